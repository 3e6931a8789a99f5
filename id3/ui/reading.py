"""The Data page's account of the file: its rows, what was decided, and how to overrule that."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from id3.data.formats.text import ENCODINGS, RARER_ENCODINGS, SEPARATORS

from . import widgets
from .grid import grid
from .state import control, session
from .study import Study
from .text import note_text, plain

MOST_EDITED_ROWS, MOST_EDITED_CELLS = 2_000, 50_000
PREVIEW_ROWS = 10
MOST_NOTES = 60


def preview(study: Study) -> None:
    """The rows as they were read or, for a small table, as text that can be edited."""
    table = study.table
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
            undo = partial(session().attempt, study.undo_edits)
            st.button("Undo edits", "undo", on_click=undo, size="small")
            widgets.download("Download (CSV)", table.raw, "edited.csv", size="small")
    if editing and is_small:
        # The grid can only number rows one after another.
        first, last = table.cells.row_numbers[[0, -1]]
        cells = table.raw.set_axis(pd.RangeIndex(first, first + len(table.raw)))
        options = {"num_rows": "dynamic", "hide_index": bool(cells.index[-1] != last)}
        grid("cells", cells, study.edit, PREVIEW_ROWS, **options)
        st.caption("Double-click a cell. Add a row at the bottom, or tick one and press Delete.")
    else:
        rows = table.frame.copy(deep=False)
        rows[table.target] = table.columns[table.target].values  # the amounts, not their ranges
        widgets.rows(rows.set_axis(table.cells.row_numbers), PREVIEW_ROWS, hide_index=False)


def decisions(study: Study) -> None:
    """Each note, with a button that decides otherwise where there is another way."""
    found = study.table.cells.found
    with st.container(horizontal=True, vertical_alignment="center", key="notes-bar"):
        st.markdown("##### How it was read", anchors=False, width="stretch")
        with st.popover("Change", key="reading"):
            _overrides(study, found)
    if len(sheets := study.table.cells.sheet_names) > 1:
        _choice(study, st.selectbox, "Sheet", "sheet", options=sheets)

    notes = study.table.decisions
    with st.container(key="notes"):
        for number, note in enumerate(notes[:MOST_NOTES]):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.markdown(plain(note_text(note)), width="stretch")
                if note.offer:
                    overrule = partial(session().attempt, study.revise, **note.changes)
                    st.button(plain(note.offer), f"offer-{number}", on_click=overrule, size="small")
        if len(notes) > MOST_NOTES:
            st.markdown(f"There are {len(notes) - MOST_NOTES:,} more notes like these.")
        if not notes:
            st.markdown("Every row and column is taken as it stands.")


def _overrides(study: Study, found: dict[str, Any]) -> None:
    for name, label, names in (
        ("encoding", "Alphabet :gray[(encoding)]", ENCODINGS | RARER_ENCODINGS),
        ("separator", "Between cells :gray[(separator)]", SEPARATORS),
    ):
        if name in found:
            names = names | {found[name]: names.get(found[name], found[name].upper())}
            _choice(study, st.selectbox, label, name, options=[*names], format_func=names.get)
    if "header_row" in found:
        label = "Row of column names :gray[(header; 0 for none)]"
        _choice(study, st.number_input, label, "header_row", min_value=0)
    if study.table.choices.keep_all_rows:
        skip = partial(session().attempt, study.revise, keep_all_rows=False)
        st.button("Skip units, totals and footnotes again", on_click=skip)


def _choice(study: Study, widget: Any, label: str, name: str, **options: Any) -> None:
    value, options["in_popover"] = study.table.cells.found[name], name != "sheet"
    control(widget, label, name, value, lambda chosen: study.revise(**{name: chosen}), **options)
