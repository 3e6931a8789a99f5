"""The Predict page's three ways to ask: question by question, a whole row, or a file."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from id3.data.new_rows import NewRows, RowsFile
from id3.data.notation import parse_time
from id3.engine.node import Condition, Node
from id3.engine.tree import Tree
from id3.errors import InputError
from id3.explain import words
from id3.explain.answers import follow, verdict, with_answers
from id3.export import answers_file
from id3.state.table import TableState
from id3.wording import count_text

from . import reading, widgets
from .text import class_mix, plain

MOST_BUTTONS = 8


def questions(state: TableState, tree: Tree) -> Node:
    """Returns the node that the answers so far lead to."""
    node, is_final = follow(tree, state.view.answered)

    def answer(*conditions: Condition) -> None:
        state.view.answered = [*conditions]

    if is_final:
        _answer(state, node)
    else:
        if node.parent:
            st.caption(plain(f"So far: {words.path_text(node, most_values=3)}"))
        st.markdown(f"#### {plain(words.headline(node))}", anchors=False)
        with st.container(key="answers"):
            _options(node, partial(answer, *node.conditions))
    stopped_early = is_final and not node.is_leaf
    if node.parent or stopped_early:
        with st.container(horizontal=True):
            before = node.conditions if stopped_early else node.conditions[:-1]
            st.button("← Back", "back", on_click=answer, args=tuple(before))
            st.button("Start again", "again", on_click=answer)
    return node


def _options(node: Node, answer: Callable[[Condition], None]) -> None:
    column = str(node.column)
    known = [child.condition for child in node.children if not child.condition.missing]
    options = {words.branch_text(condition, 12): condition for condition in known}
    if len(options) <= MOST_BUTTONS:
        for number, (text, condition) in enumerate(options.items()):
            label, key = plain(text), f"answer-{number}"
            st.button(label, key, on_click=answer, args=(condition,), width="stretch")
    else:
        key = f"answer-{node.number}"

        def choose() -> None:
            if st.session_state[key] in options:  # emptying the list is no answer
                answer(options[st.session_state[key]])

        st.selectbox("Answer", [*options], None, key=key, on_change=choose)
    with st.container(horizontal=True):
        # Not knowing is a blank, just as an empty field or cell is.
        st.button("I don't know", "unknown", None, answer, (Condition(column, missing=True),))
        if known[0].values:
            st.button("Something else", "else", None, answer, (Condition(column, values=(None,)),))


def one_row(state: TableState, tree: Tree) -> Node:
    """A field for each column that the tree asks about. Returns the node that answers."""
    result = st.container(key="answer")
    asked = [name for name in tree.importances().index if name in tree.asked]
    st.caption("It starts as one of the table's rows. An empty field is a blank.")
    row = {}
    with st.container(key="fields"):
        for at, name in enumerate(asked):
            if at % 2 == 0:
                places = st.columns(2, gap="xsmall")
            with places[at % 2]:
                row[name] = _field(tree, name, key=f"field-{state.name}-{name}")
    trace = tree.trace(pd.DataFrame([row], dtype=object))
    node = tree.nodes[trace["node"].iloc[0] - 1]
    with result:
        _answer(state, node)
    return node


def _field(tree: Tree, name: str, key: str) -> Any:
    column = tree.data.by_name[name]
    has_times = column.kind == "date" and bool((column.distinct % 86_400).any())
    key, first = f"{key}-{column.kind}-{has_times}", tree.data.frame[name].iloc[0]
    if key not in st.session_state:  # a widget can only be emptied if its own default is empty
        as_date = pd.Timestamp.to_pydatetime if has_times else pd.Timestamp.date
        as_shown: dict[str, Callable[[Any], Any]] = {
            "number": float,
            "date": as_date,
            "time": words.value_text,
            "category": str,
        }
        st.session_state[key] = None if pd.isna(first) else as_shown[column.kind](first)
    label = plain(name)
    options: dict[str, Any] = {"key": key, "persist_state": "session"}
    if column.kind == "number":
        return st.number_input(label, value=None, format="%.15g", step=1.0, **options)
    if column.kind == "time":
        text = (st.text_input(label, None, placeholder="14:30", **options) or "").strip()
        time = pd.to_timedelta(parse_time(text)[0], "us")
        return (text or None) if pd.isna(time) else time
    if column.kind == "date":
        field: Any = st.datetime_input if has_times else st.date_input
        return field(label, None, datetime(1, 1, 1), datetime(9999, 12, 31), **options)
    return st.selectbox(
        label, column.distinct.tolist(), None, accept_new_options=True, placeholder="", **options
    )


def _answer(state: TableState, node: Node) -> None:
    heading, sureness = verdict(node, state.focus(node.tree))
    st.markdown(f"#### {plain(heading)}", anchors=False)
    st.markdown(plain(sureness))
    class_mix(node)
    if not node.is_leaf:
        column = words.quoted([node.column])
        st.markdown(plain(f"⚠️ Without a {column} that it knows, the tree stops early."))
    if node.parent:
        st.markdown(plain(f"Because {words.path_text(node, most_values=3)}."))


def new_file(state: TableState, tree: Tree) -> None:
    def open_file(name: str, content: bytes) -> None:
        try:
            state.predict_for(RowsFile(name, content))
        except InputError as error:
            raise InputError(f"“{name}” was not opened. {error}") from error

    needs = f" It needs {words.quoted(tree.asked, most=8)}." if tree.asked else ""
    label = plain(f"A file of new rows, in any format that the app opens.{needs}")
    widgets.file_opener(label, "new-rows", open_file)
    if not (file := state.new_file):
        return
    rows, answers = None, st.container()
    try:
        with answers, st.spinner("Answering…"):
            rows = state.experiment.new_rows(file)
            answered = with_answers(tree, rows, state.focus(tree), is_rounded=True)
        with answers:
            _answers(tree, state.focus(tree), file.name, rows, answered)
    except InputError as error:
        answers.error(plain(f"“{file.name}” does not fit this tree. {error}"))
    reading.other_file(file, rows, state.predict_for)


def _answers(tree: Tree, focus: Any, name: str, rows: NewRows, answered: pd.DataFrame) -> None:
    added = answered.columns[len(rows.cells.raw.columns) :]
    sheet = f", sheet “{rows.cells.found['sheet']}”" if len(rows.cells.sheet_names) > 1 else ""
    summary = [f"“{name}”{sheet}: {count_text(len(rows.frame), 'row')} answered."]
    if unseen := int((answered[added[-1]] == "yes").sum()):
        summary.append(
            f"⚠️ {unseen:,} had a value that the tree does not know, so trust the answer less."
        )
    if any(note.doubtful for note in rows.decisions):
        summary.append("⚠️ Check how the file was read, below.")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(plain(" ".join(summary)), width="stretch")
        widgets.download_like(
            rows.cells,
            "Download with answers",
            partial(answers_file, tree, rows, focus),
            f"{name.rpartition('.')[0] or name}-answers",
            type="primary",
        )
    shown = answered[[*added[:-2], added[-1], *rows.cells.raw, added[-2]]]
    caption = "About 8 in 10 real amounts lie between “likely from” and “likely to”."
    if tree.classes:
        caption = (
            "A chance or a confidence runs from 0 to 1. A small group's is held back from both."
        )
    widgets.rows(shown, most_rows=9, hide_index=False)
    st.caption(caption)
