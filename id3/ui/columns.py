"""The Data page's choices about columns: which to use, their kinds, and a target's ranges."""

from functools import partial
from typing import Any, get_args

import pandas as pd
import streamlit as st

from id3.data.ranges import MOST_RANGES, Ranges
from id3.errors import InputError
from id3.frames import Kind
from id3.state.table import TableState

from .controls import control
from .grid import grid


def column_chooser(state: TableState) -> None:
    table = state.table
    summary = table.column_summary.copy()
    summary.insert(0, "Use", summary["Column"].isin([table.target, *table.features]))

    def apply(edited: pd.DataFrame) -> None:
        changed = edited.set_index("Column")
        use = changed["Use"][(edited["Use"] != summary["Use"]).to_numpy()].to_dict()
        kinds = changed["Kind"][(edited["Kind"] != summary["Kind"]).to_numpy()].to_dict()
        if table.target in use:
            raise InputError(f"“{table.target}” is the column to predict. Choose another first.")
        if kinds:
            state.revise(use=use, kinds=kinds)
        elif use:
            state.revise(use=use)

    kind = st.column_config.SelectboxColumn(options=get_args(Kind), required=True)
    fixed = ["Column", "Blanks", "Distinct values"]
    grid("columns", summary, apply, 9, disabled=fixed, column_config={"Kind": kind})


def range_editor(state: TableState, ranges: Ranges) -> None:
    """A line for each range: its name, and where it ends."""

    def recut(count: int) -> None:
        state.revise(range_count=count)

    def change(part: str, position: int, value: Any) -> None:
        parts: dict[str, list[Any]] = {"cuts": [*ranges.cuts], "range_names": [*ranges.names]}
        parts[part][position] = value
        state.revise(**parts)

    count = len(ranges.names)
    options: dict[str, Any] = {"min_value": 2, "max_value": MOST_RANGES, "width": 200}
    control(st.number_input, "Number of ranges", "ranges", count, recut, **options)
    for at, name in enumerate(ranges.names):
        shown: dict[str, Any] = {"label_visibility": "collapsed" if at else "visible"}
        with st.container(horizontal=True, wrap=False):
            rename = partial(change, "range_names", at)
            control(st.text_input, "Name", f"range-name-{at}", name, rename, width=200, **shown)
            if at < len(ranges.cuts):
                move, cut = partial(change, "cuts", at), ranges.cuts[at]
                options = {"format": "%.15g", "width": 112}  # too narrow for + and − buttons
                control(st.number_input, "Up to", f"cut-{at}", cut, move, **options, **shown)
