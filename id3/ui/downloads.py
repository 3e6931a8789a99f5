"""The one menu of exports, on every page."""

from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlencode, urljoin

import streamlit as st

from id3 import export
from id3.engine.tree import Tree
from id3.errors import InputError
from id3.explain.words import quoted
from id3.export.formula import column_letters
from id3.export.sql import DATABASES
from id3.state.table import TableState
from id3.workshop import lesson_file

from .components import copy_box
from .text import plain
from .visitor import session


def download_menu(state: TableState, tree: Tree) -> None:
    menu = st.popover("Download", icon=":material/download:", key="downloads", on_change="rerun")
    if not menu.open:
        return
    look, experiment, tuned = state.look(tree), state.experiment, state.tuned
    # Code gives what the picture shows: a chance where it shows rates, and otherwise the answer.
    focus = look.focus if look.shows_levels(tree) else None
    save = partial(_save, state)

    with menu, st.container(key="download-menu"):
        report_button(state, tree, "Report to share (HTML)")
        save("Picture (SVG)", "tree.svg", partial(export.to_svg, tree, look))
        save(
            "Web page with a clickable tree",
            "tree.html",
            lambda: export.to_page(tree, experiment.evaluate(tree, tuned), look),
        )
        _work(state)
        st.caption("Only “Save my work” holds your rows. Upload that file to go on another day.")
        if state.can_be_linked:
            with st.expander("A link to this tree"):
                address = f"{urljoin(st.context.url or '', './')}?{urlencode(session().query)}"
                copy_box(address, "Copy the link", wrap_lines=True)
                st.caption(
                    "It has these settings and your splits, wherever this app can be reached."
                )
        with st.expander("Rules and a spreadsheet formula"):
            save("Rules (text)", "rules.txt", partial(export.to_rules, tree, focus))
            save("Rules (CSV)", "rules.csv", partial(export.to_rules_csv, tree, focus))
            _formula(state, tree, focus)
        with st.expander("For programmers"):
            save(
                "Python function", "predict.py", partial(export.to_python, tree, state.table, focus)
            )
            _sql(state, tree, focus)
            save("Nested dictionary (JSON)", "tree.json", partial(export.to_json, tree))
            save("Picture source (DOT)", "tree.dot", partial(export.to_dot, tree, look.test_counts))
        if focus is not None:
            st.caption(plain(f"The formula, Python and SQL give the chance of {quoted([focus])}."))


def report_button(state: TableState, tree: Tree, label: str, **options: Any) -> None:
    experiment, tuned, look = state.experiment, state.tuned, state.look(tree)

    def report() -> str:
        return export.to_html(tree, experiment.evaluate(tree, tuned), look.test_counts, look.focus)

    _save(state, label, "report.html", report, type="primary", **options)


def _work(state: TableState) -> None:
    fits = lesson_file.can_be_saved(state.table)
    content = partial(lesson_file.save, state.table, state.setup)
    _save(state, "Save my work", "lesson.json", content, disabled=not fits)
    if not fits:
        st.caption("This table is too large to save: the file would pass the limit of 200 MB.")


def _save(
    state: TableState,
    label: str,
    name: str,
    content: str | Callable[[], str | bytes],
    **options: Any,
) -> None:
    name = name if name.endswith(".py") else state.file_name(name)
    options.setdefault("width", "stretch")
    st.download_button(label, content, name, on_click="ignore", **options)


def _sql(state: TableState, tree: Tree, focus: Any) -> None:
    """No one spelling is right in every database, so none is assumed."""
    database = st.radio(
        "SQL for which database?",
        [*DATABASES],
        None,
        lambda key: DATABASES[key].name,
        key="database",
    )
    try:
        if database:
            _save(
                state,
                "SQL expression",
                f"{database}.sql",
                export.to_sql(tree, database, state.table, focus),
            )
    except InputError as error:
        st.caption(plain(error))


def _formula(state: TableState, tree: Tree, focus: Any) -> None:
    try:
        formula = export.to_formula(tree, state.table, focus)
    except InputError as error:
        st.caption(plain(error))
        return
    cells = state.table.cells
    place = f"{column_letters(len(cells.header))}{cells.row_numbers[0]}"
    copy_box(formula, "Copy the formula")
    st.caption(
        f"Paste it into cell {place} of your own sheet, and fill down. "
        "It is written for a spreadsheet set to English."
    )
