"""The Tree page's one menu of exports."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from id3 import export
from id3.engine.tree import Tree
from id3.errors import InputError
from id3.export.formula import column_letters
from id3.export.sql import DATABASES
from id3.state.table import TableState

from . import widgets
from .text import plain


def download_menu(state: TableState, tree: Tree) -> None:
    menu = st.popover("Download", icon=":material/download:", key="downloads", on_change="rerun")
    if not menu.open:
        return
    experiment, tuned = state.experiment, state.tuned

    def report() -> str:
        result = experiment.evaluate(tree, tuned)
        return export.to_html(tree, result, experiment.test_counts(tree))

    files: dict[str, tuple[str, Callable[[], str | bytes]]] = {
        "Report to share (HTML)": ("report.html", report),
        "Rules (text)": ("rules.txt", partial(export.to_rules, tree)),
        "Rules (CSV)": ("rules.csv", partial(export.to_rules_csv, tree)),
        "Python function": ("predict.py", partial(export.to_python, tree, state.table)),
        "Nested dictionary (JSON)": ("tree.json", partial(export.to_json, tree)),
        "Picture source (DOT)": (
            "tree.dot",
            lambda: export.to_dot(tree, None, experiment.test_counts(tree)),
        ),
    }
    with menu, st.container(width=424, key="download-menu"):
        with st.container(horizontal=True, gap="xsmall"):
            for number, (label, (name, content)) in enumerate(files.items()):
                look: dict[str, Any] = (
                    {"width": 208} if number else {"width": 424, "type": "primary"}
                )
                st.download_button(
                    label,
                    content,
                    name if name.endswith(".py") else state.file_name(name),
                    on_click="ignore",
                    **look,
                )
        _sql(state, tree)
        st.caption("None of these holds your rows, but the questions name categories and cuts.")
        _formula(state, tree)


def _sql(state: TableState, tree: Tree) -> None:
    """No one spelling is right in every database, so none is assumed."""
    with st.container(horizontal=True, gap="xsmall"):
        database = st.selectbox(
            "Database for the SQL",
            [*DATABASES],
            None,
            lambda key: DATABASES[key].name,
            key="database",
            placeholder="SQL for which database?",
            label_visibility="collapsed",
            width=208,
        )
        try:
            sql = export.to_sql(tree, database, state.table) if database else ""
        except InputError as error:
            st.caption(plain(error))
            return
        st.download_button(
            "SQL expression",
            sql,
            state.file_name(f"{database}.sql"),
            on_click="ignore",
            disabled=not database,
            width=208,
        )


def _formula(state: TableState, tree: Tree) -> None:
    st.markdown("**Spreadsheet formula**")
    try:
        formula = export.to_formula(tree, state.table)
    except InputError as error:
        st.caption(plain(error))
        return
    cells = state.table.cells
    place = f"{column_letters(len(cells.header))}{cells.row_numbers[0]}"
    widgets.copy_box(formula, "Copy the formula")
    st.caption(
        f"Paste it into cell {place} of your own sheet, and fill down. "
        "It is written for a spreadsheet set to English."
    )
