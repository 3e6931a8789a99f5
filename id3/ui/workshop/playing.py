"""You against ID3: choose a node's question yourself."""

import streamlit as st

from id3.engine.candidates import Candidate
from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.explain import words
from id3.explain.changes import size_table
from id3.figures.charts import feature_chart
from id3.state.table import TableState
from id3.ui import widgets
from id3.ui.text import plain, wrapping_table
from id3.ui.viewer import viewer
from id3.ui.widgets import progress_bar
from id3.wording import count_text

MOST_CUTS = 200


def play(state: TableState, tree: Tree, node: Node) -> None:
    _game_buttons(state, words.method_name(tree))
    picture, side = st.columns([11, 9])
    with picture, st.container(key="stage"):
        drawn = viewer(state, node, state.view.select, mode="play")
    with side:
        widgets.node_picker(state, node, drawn)
        with st.container(key="move"):
            question = _choose(state, node)
        comparison, chart = st.empty(), st.container()
    if question:
        with chart:
            widgets.chart(feature_chart(node, question), key="trial")

    progress = progress_bar(comparison, "Trying both trees on unseen rows…")
    rival = state.experiment.grow_rival(state.settings.current, progress)
    scores = [state.experiment.evaluate(each, state.tuned, progress) for each in (rival, tree)]
    with comparison.container():
        wrapping_table(
            size_table(
                {"Yours": (tree, scores[1]), f"{words.method_name(tree)}'s": (rival, scores[0])}
            ),
            "scores",
        )
        if scores[1].forced:
            st.caption("Splits that were chosen seeing all rows may be flattered.")


def _game_buttons(state: TableState, method: str) -> None:
    game = state.game
    with st.container(horizontal=True, vertical_alignment="center", key="step-bar"):
        st.button("Undo", "game-undo", on_click=game.undo, disabled=not game.history)
        if game.open_paths:
            st.button(f"Let {method} finish", "game-finish", on_click=game.let_id3_finish)
        else:
            st.button("Build it all by hand", "game-start", on_click=state.start_by_hand)
        st.button(
            f"Back to {method}'s tree", "game-clear", on_click=game.clear, disabled=not game.moves
        )
        left = len(game.open_paths)
        to_do = f"{count_text(left, 'mixed box', 'mixed boxes')} to go."
        st.caption(
            to_do if left else "Click a box, then choose its question. ✎ marks yours.",
            width="stretch",
        )


def _choose(state: TableState, node: Node) -> Candidate | None:
    """Returns the question that is being tried."""
    tree, candidates = node.tree, node.tree.candidates(node)
    best = candidates[0]
    usable = {each.column for each in candidates if each.standing != "one_value"}
    if node.stop_reason == "pure" or not usable:
        st.markdown(
            f"There is nothing to ask here. The answer is {plain(words.quoted([node.label]))}."
        )
        return None

    columns = [name for name in tree.features if name in usable]
    key = f"{state.name}-{node.path}-{node.rows}-{node.choice}"
    column = st.selectbox(
        "Your question", columns, columns.index(node.column or columns[0]), key=f"column-{key}"
    )
    question = tree.try_split(node, column)
    if question and question.threshold is not None:
        is_asked = column == node.column and node.threshold is not None
        start = node.threshold if is_asked else question.threshold
        cuts = sorted({*question.gain_by_cut(MOST_CUTS)[0], start})
        if len(cuts) > 1:
            cut = st.select_slider(
                "Cut at", cuts, start, words.value_text, key=f"cut-{key}-{column}"
            )
            question = tree.try_split(node, (column, cut))
    if not question:
        return None

    # When building by hand, naming ID3's column would give the game away.
    named = "" if node.path in state.game.open_paths else f", {words.question_text(best)}"
    rival = (
        f"{words.method_name(tree)}'s{named}: {words.merit_text(best, tree)}."
        if best.can_split
        else ""
    )
    st.markdown(f"**Yours: {words.merit_text(question, tree)}.** {plain(rival)}")
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Ask this", "game-ask", None, state.play, (node, question), type="primary")
        st.button("Stop here", "game-stop", None, state.play, (node, None))
        if node.is_forced:
            st.button(
                f"Leave it to {words.method_name(tree)}",
                "game-back",
                None,
                state.game.hand_back,
                (node,),
            )
    return question
