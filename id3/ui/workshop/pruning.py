"""Prune by hand: keep or cut each question, by the rows that were kept back."""

import pandas as pd
import streamlit as st

from id3.engine.tree import Tree
from id3.explain import words
from id3.figures.folding import MOST_WHOLE, Folding, Opened
from id3.state.table import TableState
from id3.ui.controls import attempt, refusal
from id3.ui.text import plain, wrapping_table
from id3.ui.viewer import viewer
from id3.wording import count_text
from id3.workshop.hand_pruning import Dilemma, HandPruning


def prune_by_hand(state: TableState, tree: Tree) -> None:
    test, counts = state.experiment.test, state.experiment.test_counts(tree)
    if test is None or counts is None:
        st.markdown(
            "A question always helps on the rows that grew the tree. To judge it, some rows must "
            "be kept back :gray[(reduced-error pruning)]. Every page then uses the tree grown on "
            "the rest."
        )
        st.button(
            "Keep some rows back",
            "keep-back",
            None,
            attempt,
            ("keep-back", state.test_by),
            {"method": "hold_out"},
            type="primary",
        )
        refusal("keep-back")
        return
    if not (pruning := state.view.pruning) or pruning.whole is not tree:
        pruning = state.view.pruning = HandPruning(tree, counts)
    now, dilemma = pruning.tree, pruning.dilemma

    picture, side = st.columns([12, 7])
    with picture:
        node = now.find(dilemma.node.path if dilemma else ())
        start: Opened | None = (
            None if now.leaf_count <= MOST_WHOLE else {}
        )  # or only the way to the question
        drawn = Folding().drawn(now, [*node.children, node][0], start)
        viewer(state, node, None, mode="prune", drawn=drawn)
    with side:
        if dilemma:
            _dilemma(pruning, dilemma)
        else:
            st.markdown("#### Every question is decided", anchors=False)
        with st.container(horizontal=True, gap="xsmall"):
            st.button("Undo", "prune-undo", on_click=pruning.undo, disabled=not pruning.cuts)
            if dilemma:
                st.button("Finish by the rule", "prune-finish", on_click=pruning.finish)
            if pruning.cuts:
                st.button("Start again", "prune-again", on_click=pruning.start_again)
        lines = (
            {
                "Tree": name,
                "Questions": f"{each.question_count:,}",
                "Kept-back rows right": f"{_right(each, test):,} of {len(test):,}",
            }
            for name, each in (("Before", tree), ("Now", now))
        )
        wrapping_table(pd.DataFrame(lines), "scores")
        st.caption(
            "These rows chose the cuts, so the pruned tree's score on them is flattered. A fair "
            "score needs still other rows. The cuts are an exercise: "
            "other pages keep the whole tree."
        )


def _right(tree: Tree, test: pd.DataFrame) -> int:
    return int((tree.predict(test) == test[tree.target].astype(object)).sum())


def _dilemma(pruning: HandPruning, dilemma: Dilemma) -> None:
    node, rows, right_with, right_without = dilemma
    st.markdown(
        f"#### Keep {plain(words.quoted([words.headline(node)]))} or cut it?", anchors=False
    )
    st.caption(
        f"Question {len(pruning.cuts) + 1:,} of {pruning.whole.question_count:,}. "
        f"{plain(words.path_text(node, most_values=3))}."
    )
    if rows:
        answer = plain(words.quoted([node.label]))
        st.markdown(
            "Right with the question: "
            f"**{right_with:,}** of {count_text(rows, 'kept-back row')}.  \n"
            f"Right without it, answering {answer}: **{right_without:,}**."
        )
    else:
        st.markdown("No kept-back row gets here, so nothing speaks for the question.")
    st.markdown("The books cut a question unless it gets more rows right.")
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Keep it", "prune-keep", None, pruning.decide, (False,), type="primary")
        st.button("Cut it", "prune-cut", None, pruning.decide, (True,), type="primary")
