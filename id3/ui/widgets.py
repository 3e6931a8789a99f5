"""Pieces that several pages show."""

import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from id3.concurrency import Progress
from id3.data.cells import Cells
from id3.engine.node import Node
from id3.errors import InputError
from id3.explain.words import node_text, path_text, value_text
from id3.export.spreadsheet import ending, to_csv
from id3.figures.plotting import Chart
from id3.state.table import TableState
from id3.wording import count_text, unused_name

from .controls import control
from .text import plain
from .visitor import release, session

MOST_LISTED_NODES = 200
ROW_HEIGHT = 28
QUIET_SECONDS = 0.4  # quicker work shows no progress bar
SECONDS_BETWEEN_UPDATES = 0.1


def node_picker(state: TableState, node: Node, drawn: Iterable[Node] = ()) -> None:
    """A list of the nodes. A big tree lists those nearby, and takes any node's number."""
    nodes = node.tree.nodes
    listed: Sequence[Node] = nodes
    is_big = len(nodes) > MOST_LISTED_NODES
    if is_big:
        drawn = drawn or state.view.folds.drawn(node.tree, node)
        listed = sorted({*drawn, *node.children[:MOST_LISTED_NODES]}, key=lambda near: near.index)
    by_text = {node_text(each): each for each in listed}

    with st.container(horizontal=True, wrap=False):
        control(
            st.selectbox,
            "Node",
            "node",
            node_text(node),
            lambda text: state.view.select(by_text.get(text, node)),
            options=list(by_text),
            label_visibility="collapsed",
            filter_mode="contains",
        )
        if is_big:
            control(
                st.number_input,
                "Node number",
                "node-number",
                node.number,
                lambda number: state.view.select(nodes[min(number, len(nodes)) - 1]),
                min_value=1,
                label_visibility="collapsed",
                icon=":material/tag:",
                width=100,
            )


def axis_pickers(state: TableState, axes: list[str]) -> list[str]:
    """Two different columns. Choosing the other axis's column swaps them."""

    def choose(side: int, column: str) -> None:
        state.view.axes = axes[::-1] if column in axes else axes.copy()
        state.view.axes[side] = column

    for side, (label, place) in enumerate(zip(("Across", "Up"), st.columns(2), strict=True)):
        with place:
            change = partial(choose, side)
            features = state.table.features
            control(st.selectbox, label, label.lower(), axes[side], change, options=features)
    return axes


def table_options(frame: pd.DataFrame, most_rows: int) -> dict[str, Any]:
    height = 36 + ROW_HEIGHT * min(len(frame), most_rows)
    return {"height": height, "row_height": ROW_HEIGHT, "hide_index": True, "placeholder": ""}


def table(frame: pd.DataFrame, most_rows: int = 12, **options: Any) -> None:
    """A compact table. Its text is shown literally."""
    st.dataframe(frame, **table_options(frame, most_rows) | options)


def rows(frame: pd.DataFrame, most_rows: int = 17, **options: Any) -> None:
    """A visitor's own rows, unrounded, and fetched as they scroll into view."""
    unrounded = st.column_config.NumberColumn(format="%.15g")
    columns = dict.fromkeys(frame.select_dtypes(float), unrounded)
    for name, dates in frame.select_dtypes("datetime").items():
        if dates.equals(dates.dt.normalize()):
            columns[name] = st.column_config.DateColumn(format="YYYY-MM-DD")
    frame = frame.copy(deep=False)
    for name, times in frame.select_dtypes("timedelta").items():
        frame[name] = times.map({each: value_text(each) for each in times.dropna().unique()})
    table(frame, most_rows, column_config=columns, lazy=True, **options)


def scores(frame: pd.DataFrame, most_rows: int = 12) -> None:
    """A long table whose fractions are bits or shares."""
    number = st.column_config.NumberColumn(format="%.3f")
    table(frame, most_rows, column_config=dict.fromkeys(frame.select_dtypes(float), number))


def paged[T](items: list[T], at_once: int) -> list[T]:
    """The items on the page that the visitor chose; all of them if they are few."""
    if len(items) <= at_once:
        return items
    start = st.selectbox(
        "Columns to show",
        range(0, len(items), at_once),
        format_func=lambda at: f"Columns {at + 1}–{min(at + at_once, len(items))} of {len(items)}",
        label_visibility="collapsed",
        width=220,
    )
    return items[start : start + at_once]


def download(label: str, rows: Callable[[], pd.DataFrame], file_name: str) -> None:
    """The rows are gathered only when they are asked for."""
    st.download_button(label, lambda: to_csv(rows()), file_name, "text/csv", on_click="ignore")


def download_rows(rows: pd.DataFrame, file_name: str) -> None:
    """Some of a visitor's rows, each with its number in their sheet."""
    numbers = rows.index.to_series(name=unused_name("row", rows))
    download("Download these rows (CSV)", partial(pd.concat, [numbers, rows], axis=1), file_name)


def download_like(
    cells: Cells, label: str, content: Callable[[], bytes], name: str, **options: Any
) -> None:
    """A file of the kind that these cells came from."""
    kind = "Excel" if cells.workbook else "CSV"
    file_name = name + ending(cells)
    st.download_button(f"{label} ({kind})", content, file_name, on_click="ignore", **options)


def _close_rows() -> None:
    session().state.view.listed = None


@st.dialog("The rows of this group", width="large", on_dismiss=_close_rows)
def rows_dialog(state: TableState, node: Node) -> None:
    reached, target = node.tree.rows_at(node), node.tree.target
    st.markdown(f"**{plain(path_text(node, most_values=3))}** · {count_text(node.rows, 'row')}")
    first = dict.fromkeys([*state.table.set_aside, target, *(each.column for each in node.rule)])
    names = [name for name in first if state.table.columns[name].distinct > 1]
    rows(reached[[*names, *reached.columns.drop(names)]], most_rows=13, hide_index=False)
    download_rows(reached, state.file_name(f"group-{node.number}.csv"))


def file_opener(label: str, name: str, open_file: Callable[[str, bytes], object]) -> None:
    """An uploader that hands its file over and empties, or says why the file will not do.

    Unlike the sidebar's, it acts before the run begins, since the tree may depend on its file.
    """
    key = f"{name}-{session().uploads_seen}"

    def hand_over() -> None:
        if file := st.session_state[key]:
            session().uploads_seen += 1
            try:
                with session().room_to_read(file.getvalue()):
                    open_file(file.name, file.getvalue())
            except InputError as error:
                st.session_state[f"{name}-refusal"] = str(error)
            release(file)

    st.file_uploader(label, key=key, on_change=hand_over)
    if refusal := st.session_state.pop(f"{name}-refusal", None):
        st.error(plain(refusal))


def chart(drawing: Chart, key: str) -> None:
    # Plotly's toolbar can offer to send a chart to its cloud, so it gets only these buttons.
    config = {"displaylogo": False, "modeBarButtons": [["toImage", "resetScale2d"]]}
    st.plotly_chart(drawing.figure, key=key, config=config)
    if drawing.note:
        st.caption(drawing.note)


def progress_bar(place: Any, text: str, quiet_seconds: float = QUIET_SECONDS) -> Progress:
    due = time.monotonic() + quiet_seconds

    def show(share: float) -> None:
        nonlocal due
        st.session_state.get("visit")  # here Streamlit stops a run that a newer one replaces
        if time.monotonic() >= due:
            place.progress(float(share), text)
            due = time.monotonic() + SECONDS_BETWEEN_UPDATES

    return show
