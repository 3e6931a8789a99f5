"""The Predict page's three ways to ask: question by question, a whole row, or a file."""

from datetime import datetime
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.errors import InputError
from id3.explain import words
from id3.explain.answers import evidence_text, with_answers
from id3.export.csv_file import to_csv

from . import widgets
from .study import Study
from .text import class_mix, note_text, plain

MOST_BUTTONS = 8
SOMETHING_ELSE = object()  # the last step of a path whose answer has no branch


def questions(study: Study, tree: Tree) -> Node:
    """Returns the node that the answers so far lead to."""
    node = tree.find(study.answered)
    is_unseen = study.answered[node.depth :] == (SOMETHING_ELSE,)

    def go_to(*path: Any) -> None:
        study.answered = path

    if node.is_leaf or is_unseen:
        _answer(node)
    else:
        if node.parent:
            st.caption(plain(f"So far: {words.path_text(node, most_values=3)}"))
        st.markdown(f"#### {plain(words.headline(node))}", anchors=False)
        paths = {words.branch_text(child.condition, 12): child.path for child in node.children}
        with st.container(key="answers"):
            if len(paths) <= MOST_BUTTONS:
                for number, (text, path) in enumerate(paths.items()):
                    st.button(
                        plain(text), f"answer-{number}", on_click=go_to, args=path, width="stretch"
                    )
            else:
                key = f"answer-{node.number}"
                st.selectbox(
                    "Answer",
                    [*paths],
                    None,
                    key=key,
                    on_change=lambda: go_to(*paths.get(st.session_state[key], node.path)),
                )
            st.button(
                "Something else, or I don't know",
                "else",
                on_click=go_to,
                args=(*node.path, SOMETHING_ELSE),
                type="tertiary",
            )
    if node.parent or is_unseen:
        with st.container(horizontal=True):
            st.button(
                "← Back", "back", on_click=go_to, args=node.path if is_unseen else node.path[:-1]
            )
            st.button("Start again", "again", on_click=go_to)
    return node


def one_row(study: Study, tree: Tree) -> Node:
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
                row[name] = _field(tree, name, key=f"field-{study.name}-{name}")
    trace = tree.trace(pd.DataFrame([row], dtype=object))
    node = tree.nodes[trace["node"].iloc[0] - 1]
    with result:
        _answer(node)
    return node


def _field(tree: Tree, name: str, key: str) -> Any:
    column = tree.data.by_name[name]
    has_times = column.kind == "date" and bool((column.distinct % 86_400).any())
    key, first = f"{key}-{column.kind}-{has_times}", tree.data.frame[name].iloc[0]
    if key not in st.session_state:  # a widget can only be emptied if its own default is empty
        as_date = pd.Timestamp.to_pydatetime if has_times else pd.Timestamp.date
        as_shown = {"number": float, "date": as_date, "category": str}
        st.session_state[key] = None if pd.isna(first) else as_shown[column.kind](first)
    label = plain(name)
    options: dict[str, Any] = {"key": key, "persist_state": "session"}
    if column.kind == "number":
        return st.number_input(label, value=None, format="%.15g", step=1.0, **options)
    if column.kind == "date":
        field: Any = st.datetime_input if has_times else st.date_input
        return field(label, None, datetime(1, 1, 1), datetime(9999, 12, 31), **options)
    return st.selectbox(
        label, column.distinct.tolist(), None, accept_new_options=True, placeholder="", **options
    )


def _answer(node: Node) -> None:
    st.markdown(f"#### Answer: {plain(words.value_text(node.label))}", anchors=False)
    class_mix(node)
    if not node.is_leaf:
        column = words.quoted([node.column])
        st.markdown(plain(f"⚠️ Without a {column} that it knows, the tree stops early."))
    if node.parent:
        st.markdown(plain(f"Because {words.path_text(node, most_values=3)}."))
    st.markdown(plain(evidence_text(node)))


def new_file(study: Study, tree: Tree) -> None:
    def open_file(name: str, content: bytes) -> None:
        try:
            study.bench.new_rows(content).require(tree.asked)
        except InputError as error:
            raise InputError(f"“{name}” was not opened. {error}") from error
        study.new_file = name, content

    needs = f" It needs {words.quoted(tree.asked, most=8)}." if tree.asked else ""
    widgets.file_opener(
        plain(f"A file of new rows, in any format that the app opens.{needs}"),
        "new-rows",
        open_file,
    )
    if not study.new_file:
        return
    name, content = study.new_file
    try:
        with st.spinner("Answering…"):
            rows = study.bench.new_rows(content)
            answered = with_answers(tree, rows)
    except InputError as error:
        st.error(plain(f"“{name}” does not fit this tree. {error}"))
        return

    added = answered.columns[len(rows.cells.raw.columns) :]
    unseen = int((answered[added[-1]] == "yes").sum())
    summary = [f"“{name}”: {words.count_text(len(rows.frame), 'row')} answered."]
    summary += [note_text(note) for note in rows.decisions if note.doubtful]
    if unseen:
        summary.append(
            f"⚠️ {unseen:,} met a value with no branch, and got the commonest answer at that point."
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(plain(" ".join(summary)), width="stretch")
        header = [rows.cells.header[place] or "" for place in rows.cells.places.values()]
        separator = ";" if rows.cells.found.get("separator") == ";" else ","
        saved = partial(to_csv, answered, separator, [*header, *added])
        file_name = f"{name.rpartition('.')[0] or name}-answers.csv"
        st.download_button(
            "Download with answers (CSV)",
            saved,
            file_name,
            "text/csv",
            on_click="ignore",
            type="primary",
        )
    widgets.rows(
        answered[[*added[[0, 1, 3]], *rows.cells.raw, added[2]]], most_rows=12, hide_index=False
    )
    st.caption(
        plain(
            " ".join(
                [
                    "Confidence is the share of the rule's rows that have its answer.",
                    *(note.text for note in rows.decisions if not note.doubtful),
                ]
            )
        )
    )
