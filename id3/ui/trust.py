"""The Evaluate page's parts, and the sentence that the Tree page shares."""

from typing import Any

import pandas as pd
import streamlit as st

from id3.data.new_rows import RowsFile
from id3.engine.tree import Tree
from id3.evaluation.result import Evaluation
from id3.evaluation.splitting import PERCENTS, SEEDS
from id3.explain import words
from id3.explain.changes import change_text
from id3.explain.trust import sources_text, trust_sentence
from id3.figures.palette import COLOURS
from id3.state.table import TableState
from id3.templates import part
from id3.wording import count_text, unused_name

from . import reading, widgets
from .components import choosing
from .controls import control
from .text import plain
from .widgets import progress_bar

METHODS = {
    "folds": "Every row in turn :gray[(cross-validation)]",
    "hold_out": "Rows kept back :gray[(hold-out)]",
    "file": "A separate test file",
}
LETTERS_IN_HALF_A_PAGE = 75
RIGHT, WRONG = COLOURS[2], COLOURS[5]


def sentence_place(state: TableState, tree: Tree) -> Any:
    """Room for the sentence, so that nothing moves when it is ready."""
    place = st.container(key="trust").empty()
    if known := state.experiment.known_evaluation(tree, state.tuned):
        place.markdown(plain(trust_sentence(known, state.focus(tree))))
    else:
        place.markdown(":gray[Trying the tree on unseen rows…]")
    return place


def fill_sentence(state: TableState, tree: Tree, place: Any) -> Evaluation:
    progress = progress_bar(place, "Trying the tree on unseen rows…")
    result = state.experiment.evaluate(tree, state.tuned, progress)
    place.markdown(plain(trust_sentence(result, state.focus(tree))))
    return result


def what_changed(state: TableState, tree: Tree, place: Any) -> None:
    """It names the accuracies once both are known."""
    if state.view.before is None:
        place.markdown(
            "This tree sorts the rows by asking questions. Follow the branches from the first "
            "box to an answer, and click any box to see why it is there."
        )
        return
    was = state.experiment.known_evaluation(*state.view.before)
    now = state.experiment.known_evaluation(tree, state.tuned)
    scores = (was, now) if was and now else None
    change = change_text(state.view.before.tree, tree, scores, state.focus(tree))
    place.markdown(f"{plain(change)} :green[●] marks a new box.")


def testing_controls(state: TableState) -> None:
    testing = state.experiment.testing

    def choice(widget: Any, label: str, name: str, **options: Any) -> None:
        value = getattr(testing, name)
        control(widget, label, name, value, lambda new: state.test_by(**{name: new}), **options)

    choice(
        st.radio, "Test on", "method", options=[*METHODS], format_func=METHODS.get, horizontal=True
    )
    if testing.method == "hold_out":
        with st.container(horizontal=True, vertical_alignment="bottom"):
            choice(
                st.number_input,
                "Per cent kept back",
                "percent",
                min_value=PERCENTS[0],
                max_value=PERCENTS[-1],
                step=5,
                width=170,
            )
            choice(
                st.number_input,
                "Shuffle :gray[(seed)]",
                "seed",
                min_value=0,
                max_value=SEEDS[-1],
                width=170,
            )
            choice(st.checkbox, "Keep the same mix :gray[(stratified)]", "stratified")
    if testing.method == "file":
        _test_file(state)


def _test_file(state: TableState) -> None:
    def use(file: RowsFile | None) -> None:
        state.test_by(file=file)

    label = "A file with the same columns, including the one to predict"
    widgets.file_opener(label, "test-file", lambda name, content: use(RowsFile(name, content)))
    if state.experiment.test_refusal:
        st.error(plain(state.experiment.test_refusal))
    if state.experiment.test is None:
        st.caption("Until a file can test the tree, every row is tested in turn.")
    if file := state.experiment.testing.file:
        reading.other_file(file, state.experiment.test_file, use)


def matrix_is_wide(result: Evaluation) -> bool:
    letters = [len(words.value_text(label)) + 4 for label in result.classes]
    return max([20, *letters]) + sum(letters) > LETTERS_IN_HALF_A_PAGE


def confusion_matrix(state: TableState, result: Evaluation) -> None:
    def cell(down: int, across: int, count: int, rows: int) -> tuple[int, str, str]:
        strength = round(30 + 110 * count / max(rows, 1))
        return count, f"{RIGHT if down == across else WRONG}{strength:02x}", f"{down} {across}"

    def choose(choice: str) -> None:
        down, across = map(int, choice.split())
        state.view.cell = None if state.view.cell == (down, across) else (down, across)

    lines = [
        [cell(down, across, count, sum(counts)) for across, count in enumerate(counts)]
        for down, counts in enumerate(result.confusion.to_numpy().tolist())
    ]
    names, chosen = map(words.value_text, result.classes), " ".join(map(str, state.view.cell or ()))
    choosing(part("confusion", [*names], lines, chosen), "confusion", choose)


def test_rows(state: TableState, tree: Tree, result: Evaluation) -> None:
    cell = state.view.cell if max(state.view.cell or [0]) < len(result.classes) else None
    rows, answers = result.rows(cell)
    count = count_text(len(rows), "row")
    heading = f"The {count} that it got wrong" if len(rows) else "It got no row wrong"
    if cell:
        real, answer = (words.quoted([result.classes[side]]) for side in cell)
        heading = f"{count} of {real} that it answered {answer}"
    if not tree.classes:
        heading, answers = (
            "The test rows, furthest off first",
            answers.round(words.amount_decimals(words.spread(tree)) + 1),
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"##### {plain(heading)}", anchors=False, width="content")
        if cell:
            st.button(
                "Show all mistakes",
                "mistakes",
                None,
                setattr,
                (state.view, "cell", None),
                size="small",
            )
    if not tree.classes:
        st.caption(sources_text(result))
    if len(rows):
        answers = answers.rename(unused_name("answered" if tree.classes else "estimated", rows))
        shown = pd.concat([rows[tree.target], answers, rows.drop(columns=tree.target)], axis=1)
        widgets.rows(shown, most_rows=8, hide_index=False)
        widgets.download_rows(shown, "test-rows.csv")
