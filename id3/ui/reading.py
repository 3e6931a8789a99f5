"""An account of how a file was read, with the means to overrule it; and a table's own rows."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from id3.data.cells import Cells
from id3.data.formats.text import ENCODINGS, SEPARATORS
from id3.data.new_rows import NewRows, RowsFile
from id3.data.table import Table
from id3.export import table_file
from id3.state.table import TableState

from . import widgets
from .controls import attempt, control, refusal
from .grid import grid
from .text import note_text, plain

MOST_EDITED_ROWS, MOST_EDITED_CELLS = 2_000, 50_000
PREVIEW_ROWS = 10
MOST_NOTES = 60

Revise = Callable[..., object]  # takes the fields of Choices


def preview(state: TableState) -> None:
    """The rows as they were read or, for a small table, as text that can be edited."""
    table = state.table
    is_small = len(table.raw) <= MOST_EDITED_ROWS and table.raw.size <= MOST_EDITED_CELLS
    with st.container(horizontal=True, vertical_alignment="center", key="rows-bar"):
        st.markdown("##### Rows", anchors=False, width="content")
        too_large = f"Only for up to {MOST_EDITED_ROWS:,} rows and {MOST_EDITED_CELLS:,} cells"
        editing = st.toggle(
            "Edit",
            key="edit",
            disabled=not is_small,
            help=None if is_small else too_large,
            persist_state="session",
        )
        if table.cells.edited:
            undo = partial(attempt, "cells", state.undo_edits)
            st.button("Undo edits", "undo", on_click=undo, size="small")
            name, save = state.file_name("edited"), partial(table_file, table)
            widgets.download_like(table.cells, "Download", save, name, size="small")
    if editing and is_small:
        # The grid can only number rows one after another.
        first, last = table.cells.row_numbers[[0, -1]]
        cells = table.raw.set_axis(pd.RangeIndex(first, first + len(table.raw)))
        options = {"num_rows": "dynamic", "hide_index": bool(cells.index[-1] != last)}
        grid("cells", cells, state.edit, PREVIEW_ROWS, **options)
        st.caption("Double-click a cell. Add a row at the bottom, or tick one and press Delete.")
    else:
        rows = table.frame.copy(deep=False)
        rows[table.target] = table.columns[table.target].values  # the amounts, not their ranges
        widgets.rows(rows.set_axis(table.cells.row_numbers), PREVIEW_ROWS, hide_index=False)
        refusal("cells")


def account(state: TableState) -> None:
    """How the table was read."""
    with st.container(horizontal=True, vertical_alignment="center", key="notes-bar"):
        st.markdown("##### How it was read", anchors=False, width="stretch")
        with st.popover("Change", key="reading"):
            _overrides(state.table, state.revise, key="")
    _decisions(state.table, state.revise, key="")


def other_file(
    file: RowsFile, rows: NewRows | None, change: Callable[[RowsFile | None], object]
) -> None:
    """How a file of new rows or test rows was read. It is open to view if anything is in doubt."""

    def revise(**changes: Any) -> None:
        change(file.revised(**changes))

    is_doubtful = not rows or any(note.doubtful for note in rows.decisions)
    with st.expander(f"How “{plain(file.name)}” was read", expanded=is_doubtful):
        if rows:
            _decisions(rows, revise, "file-")
        with st.container(horizontal=True):
            if rows:
                with st.popover("Change", key="file-reading"):
                    _overrides(rows, revise, "file-")
            st.button(
                "Remove this file",
                "file-remove",
                on_click=partial(attempt, "file-notes", change, None),
            )


def _decisions(read: Table | NewRows, revise: Revise, key: str) -> None:
    """Each note, with a button that decides otherwise where there is another way."""
    cells, notes = read.cells, read.decisions
    choice = partial(_choice, cells, revise, key)
    if len(cells.sheet_names) > 1:
        choice(st.selectbox, "Sheet", "sheet", options=cells.sheet_names, width=320)
    if len(cells.encodings) > 1:
        choice(
            st.radio,
            "Which letters look right? :gray[(encoding)]",
            "encoding",
            options=[*cells.encodings],
            format_func=lambda encoding: plain(cells.encodings.get(encoding, encoding)),
        )

    refusal(f"{key}notes")
    with st.container(key=f"{key}notes"):
        for number, note in enumerate(notes[:MOST_NOTES]):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.markdown(plain(note_text(note)), width="stretch")
                if note.offer:
                    overrule = partial(attempt, f"{key}notes", revise, **note.changes)
                    label = plain(note.offer)
                    st.button(label, f"{key}offer-{number}", on_click=overrule, size="small")
        if len(notes) > MOST_NOTES:
            st.markdown(f"There are {len(notes) - MOST_NOTES:,} more notes like these.")
        if not notes:
            st.markdown("Every row and column is taken as it stands.")


def _overrides(read: Table | NewRows, revise: Revise, key: str) -> None:
    found, choice = read.cells.found, partial(_choice, read.cells, revise, key, in_popover=True)
    for name, label, names in (
        ("encoding", "Alphabet :gray[(encoding)]", ENCODINGS),
        ("separator", "Between cells :gray[(separator)]", SEPARATORS),
    ):
        if name in found:
            names = names | {found[name]: names.get(found[name], found[name].upper())}
            choice(st.selectbox, label, name, options=[*names], format_func=names.get)
    if "header_row" in found:
        label = "Row of column names :gray[(header; 0 for none)]"
        choice(st.number_input, label, "header_row", min_value=0)
    if read.choices.keep_all_rows:
        skip = partial(attempt, f"{key}notes", revise, keep_all_rows=False)
        st.button("Skip headings, totals and footnotes again", f"{key}skip", on_click=skip)


def _choice(
    cells: Cells, revise: Revise, key: str, widget: Any, label: str, name: str, **options: Any
) -> None:
    value = cells.found[name]
    control(widget, label, key + name, value, lambda chosen: revise(**{name: chosen}), **options)
