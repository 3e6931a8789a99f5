"""The list of columns, with a tick for each that the tree may use."""

import streamlit as st

from .state import session
from .study import Study
from .widgets import table_options


def column_chooser(study: Study) -> None:
    summary = study.table.column_summary.copy()
    summary.insert(0, "Use", summary["Column"].isin([study.target, *study.features]))
    summary.loc[summary["Column"] == study.target, "Note"] = "the column to predict"
    # The editor remembers its ticks, so it starts afresh for other columns or after a refusal.
    key = f"columns-{id(study)}-{study.target}-{session().refusals_seen}"

    def apply_ticks() -> None:
        unused = set(study.unused)
        for row, change in st.session_state[key]["edited_rows"].items():
            (unused.discard if change["Use"] else unused.add)(summary["Column"][row])
        session().attempt(study.leave_out, unused)

    st.data_editor(
        summary,
        key=key,
        on_change=apply_ticks,
        disabled=list(summary.columns[1:]),
        **table_options(summary, most_rows=9),
    )
