"""A grid whose cells can be changed, tied to the table that it shows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from id3.data.table import Table

from .controls import refusal
from .visitor import session
from .widgets import table_options

INDEX_IN_DISGUISE = "_index\u200b"  # the reader takes this invisible mark out of every name


@dataclass
class Draft:
    """Streamlit reports all the edits since a grid began, so its first cells must be kept."""

    version: int
    cells: pd.DataFrame
    leads_to: tuple[Table, int]  # the table, and the count of refusals, that its edits explain


def grid(
    name: str,
    cells: pd.DataFrame,
    change: Callable[[pd.DataFrame], object],
    most_rows: int,
    **options: Any,
) -> None:
    """Calls `change` with all the cells. Starts afresh if the table changes in any other way."""
    visitor = session()
    draft = st.session_state.get(f"{name}-draft")
    now = visitor.state.table, visitor.refusals_seen
    if not draft or draft.leads_to != now or f"{name}-{draft.version}" not in st.session_state:
        draft = Draft(draft.version + 1 if draft else 0, cells, now)
        st.session_state[f"{name}-draft"] = draft
    key = f"{name}-{draft.version}"
    has_fixed_rows = "num_rows" not in options  # then its edits apply to the newest cells
    shown = cells if has_fixed_rows else draft.cells

    # The editor keeps the name “_index” for itself.
    shown = shown.rename(columns={"_index": INDEX_IN_DISGUISE})

    def report() -> None:
        edited = _edited(shown, st.session_state[key])
        visitor.attempt(name, change, edited.set_axis(cells.columns, axis=1))
        draft.leads_to = visitor.state.table, draft.leads_to[1]

    st.data_editor(shown, key=key, on_change=report, **table_options(shown, most_rows) | options)
    refusal(name)


def _edited(cells: pd.DataFrame, edits: dict[str, Any]) -> pd.DataFrame:
    rows = cells.to_dict("records")
    for position, changes in edits["edited_rows"].items():
        rows[position] |= changes
    kept = [row for position, row in enumerate(rows) if position not in edits["deleted_rows"]]
    return pd.DataFrame([*kept, *edits["added_rows"]], columns=cells.columns)
