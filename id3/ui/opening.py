"""The top of the sidebar: choose, upload or paste a table, and say what to predict."""

from typing import Any

import streamlit as st

from id3.data.samples import SAMPLES
from id3.data.target import is_amount, likely_targets
from id3.engine.tree import Tree
from id3.errors import InputError
from id3.explain.words import value_text
from id3.figures.lettering import wrapped
from id3.state.session import Session
from id3.state.table import TableState

from .controls import attempt, control, refusal
from .text import plain
from .visitor import release

FORMATS = "CSV, TSV, TXT, xlsx, xls, ods or ARFF, up to 200 MB. It needs no preparation."
ALL_ALIKE, SUGGESTED = "(all alike)", 4


def table_controls(session: Session) -> None:
    picker = st.container()  # filled after the upload, which adds to its list
    with st.container(key="open"):
        uploader = st.empty()
        if st.button("Paste", key="paste", icon=":material/content_paste:"):
            _paste_dialog(session)
    # A new key empties the uploader once its file has moved into the list.
    if file := _uploader(uploader, session):
        with st.spinner("Reading the file…"):
            session.upload(file.name, file)
        release(file)
        _uploader(uploader, session)

    with st.container(key="upload-refusal"):
        refusal("upload")

    state = session.state
    with picker:
        names = session.table_names
        control(st.selectbox, "Table", "table", state.name, session.open, options=names)
    control(
        st.selectbox,
        "Column to predict :gray[(target)]",
        "target",
        state.table.target,
        lambda target: state.revise(target=target),
        options=list(state.table.columns),
    )


def focus_control(state: TableState, tree: Tree) -> None:
    """For an amount, whether to estimate it; and for classes, the one to look for."""
    table = state.table
    if is_amount(table.target, table.columns[table.target]):
        control(
            st.toggle,
            "Cut it into ranges",
            "as-ranges",
            not table.has_amount,
            lambda ranges: state.revise(ranges=ranges),
            help="Ranges such as low and high are classes, which ID3 and entropy need.",
        )
    if tree.classes:
        by_text = {value_text(label): label for label in tree.classes}
        options = [ALL_ALIKE] * (len(by_text) != 2) + [*by_text]
        focus = state.focus(tree)
        control(
            st.selectbox,
            "Look for",
            "focus-on",
            ALL_ALIKE if focus is None else value_text(focus),
            lambda text: state.focus_on(by_text.get(text)),
            options=options,
        )


def target_question(state: TableState) -> None:
    """Where the column to predict is only a guess. One click answers it."""
    table = state.table
    likely = likely_targets(table.columns, table.set_aside)
    others = [name for name in likely if name != table.target]

    def choose(name: str | None) -> None:
        if name:
            attempt("question", state.revise, target=name)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="question"):
        st.markdown("**What do you want to predict?**", width="content")
        for at, name in enumerate([*others[: SUGGESTED - 1], table.target]):
            label = plain(shortened(name)) + " :gray[(as now)]" * (name == table.target)
            st.button(label, f"predict-{at}", on_click=choose, args=(name,), size="small")
        if len(others) >= SUGGESTED:
            st.selectbox(
                "Another column",
                [name for name in table.columns if name in likely],
                None,
                key="predict-other",
                on_change=lambda: choose(st.session_state["predict-other"]),
                placeholder="Another column",
                label_visibility="collapsed",
                width=180,
            )
    refusal("question")


def shortened(name: str) -> str:
    return " ".join(wrapped(name, 14, 200, 1))


def closer(session: Session) -> None:
    """Behind a second click, since it cannot be undone."""
    name = session.state.name
    if name in SAMPLES:
        return
    # The keys hold the name, so that a double click cannot close the next table too.
    with st.popover("Close this table", key=f"closing-{name}"):
        st.markdown("Its settings, edits and splits go too. Your file stays as it is.")
        st.button("Close it", f"close-{name}", on_click=session.close, args=(name,), type="primary")


def _uploader(place: Any, session: Session) -> Any:
    key = f"upload-{session.uploads_seen}"
    return place.file_uploader("Or open your own table", key=key, help=FORMATS)


@st.dialog("Paste cells", width="medium")
def _paste_dialog(session: Session) -> None:
    with st.form("pasting", border=False):
        cells = st.text_area(
            "Copy the cells in your spreadsheet, with the column names, and paste them here.",
            key="pasted",
            height=260,
        )
        if st.form_submit_button("Open these cells", key="open-pasted", type="primary"):
            try:
                session.paste(cells)
            except InputError as error:
                st.error(plain(f"These cells were not opened. {error}"))
            else:
                st.rerun()
