"""Compare: trees side by side. And other rows: trees grown on resamples."""

from typing import Any

import pandas as pd
import streamlit as st

from id3.engine.tree import Tree
from id3.evaluation.resampling import TREES
from id3.explain import words
from id3.explain.changes import size_table
from id3.figures.boxes import Look
from id3.figures.diagram import drawing, fitting
from id3.figures.folding import Folding, Room, fixed_view
from id3.state.comparison import Contender, unseen_answers
from id3.state.table import TableState
from id3.ui import widgets
from id3.ui.text import plain, wrapping_table
from id3.ui.widgets import progress_bar
from id3.wording import count_text
from id3.workshop import methods

PAGE_WIDTH = 1020
THUMBNAIL = Room(width=4, depth=2, branches=3)
MOST_FIRST_COLUMNS = 8


def compare(state: TableState, tree: Tree) -> None:
    comparison, shown = state.comparison, (state.experiment, tree, state.tuned)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Keep this tree", "keep", None, comparison.keep, shown, type="primary")
        st.button("Compare the three methods", "three", None, comparison.compare_methods)
    waiting = st.empty()
    trees = comparison.contenders(*shown, progress_bar(waiting, "Trying the trees on unseen rows…"))
    waiting.empty()
    if not trees:
        st.markdown(
            "Keep the tree, then change the method, a setting, the columns or the rows. "
            "Both trees will stand here."
        )
        return

    parting = methods.first_difference([each for each, _ in trees.values()])
    if parting is None:
        st.markdown("**The trees are the same.** Change the method, a setting or the columns.")
    else:
        where = f"where {words.path_text(parting[0], 3)}" if parting[0].parent else "at the top"
        st.markdown(f"**They first part {plain(where)}.** That box has a purple frame.")
    wrapping_table(size_table(trees, state.focus(tree)), "scores")
    if not (unseen := unseen_answers(trees)):
        st.info(
            "The rows or the test rows have changed since the tree was kept, "
            "so the two scores are from different tests."
        )
    for at, (place, (name, (each, _))) in enumerate(
        zip(st.columns(len(trees)), trees.items(), strict=True)
    ):
        node = parting[at] if parting else each.nodes[0]
        with place:
            st.markdown(f"**{name}.** {plain(methods.own_way(node)) if parting else ''}")
            look = Look(marked=node if parting else None)
            st.image(fitting(each, Folding().drawn(each, node), look, PAGE_WIDTH / len(trees)))

    _disagreements(state, trees, unseen)


def _disagreements(state: TableState, trees: dict[str, Contender], unseen: Any) -> None:
    noun = "unseen row" if unseen else "row"
    caption = "All were tested on the same rows, each time by a tree grown that way without them."
    if not unseen:
        frame = state.table.frame.set_axis(state.table.cells.row_numbers)
        unseen = frame, {name: pd.Index(each.tree.predict(frame)) for name, each in trees.items()}
        caption = "These are the two pictures' answers to the table as it is now."
    rows = methods.disagreements(unseen[0], unseen[1], state.table.target)
    st.markdown(f"##### They disagree on {count_text(len(rows), noun)}", anchors=False)
    if any(result.tuned == "partly" or result.forced for _, result in trees.values()):
        caption += " Settings or splits that were chosen seeing those rows may be flattered."
    st.caption(caption)
    if len(rows):
        widgets.rows(rows, most_rows=8, hide_index=False)
        widgets.download_rows(rows, "disagreements.csv")


def other_rows(state: TableState, tree: Tree) -> None:
    st.markdown(
        f"Would other rows give another tree? Each of {TREES} trees got a random resample of the "
        "table: as many rows, some drawn twice and some not at all :gray[(bootstrap)]."
    )
    waiting = st.empty()
    plain_vote, forest = state.experiment.votes(tree, progress_bar(waiting, "Growing trees…"))
    waiting.empty()
    firsts, scores = st.columns([2, 3], gap="medium")
    with firsts:
        st.markdown("##### Which column comes first :gray[(variance)]", anchors=False)
        counts = plain_vote.use["first"].nlargest(MOST_FIRST_COLUMNS)
        counts = counts[counts > 0]
        table = {
            "Column": counts.index,
            "Trees": [f"{round(TREES * n)} of {TREES}" for n in counts],
        }
        wrapping_table(pd.DataFrame(table), "scores")
    with scores:
        st.markdown("##### Does a vote do better?", anchors=False)
        lines = {
            "One tree, on average": plain_vote.alone,
            f"The vote of {TREES} trees (bagging)": plain_vote.together,
            "The vote, with random columns at each question (a forest)": forest.together,
        }
        frame = pd.DataFrame(
            {
                "Who answers": name,
                "Right on unseen rows": f"{score.accuracy:.1%}",
                "AUC": f"{score.auc:.2f}",
            }
            for name, score in lines.items()
        )
        wrapping_table(frame if len(tree.classes) == 2 else frame.drop(columns="AUC"), "scores")
        st.caption(
            "Each row is answered only by the trees that never drew it (out of bag). "
            "The trees have "
            "your settings, but none of your own splits. A vote helps most when they have no limit."
        )
    st.markdown("##### The tops of some trees that differ", anchors=False)
    with st.container(horizontal=True):
        for each in plain_vote.examples:
            st.image(drawing(each, fixed_view(each, 0, THUMBNAIL), Look(is_brief=True)))
