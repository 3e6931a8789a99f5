"""The top of the sidebar: choose, upload or paste a table, and say what to predict."""

from typing import Any

import streamlit as st

from id3.data.samples import SAMPLES
from id3.errors import InputError
from id3.state.session import Session

from .controls import control
from .text import plain

FORMATS = "CSV, TSV, TXT, xlsx, xls, ods or ARFF, up to 200 MB. It needs no preparation."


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
        _uploader(uploader, session)

    refusal = st.empty()  # beside the controls, where scrolling the page cannot hide it
    if session.refusal:
        refusal.error(plain(session.refusal))
        session.refusal = None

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
