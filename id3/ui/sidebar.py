"""The sidebar of every page: the table, the column to predict and the settings."""

from enum import StrEnum
from math import inf
from typing import Any, NamedTuple

import streamlit as st

from id3.engine.builder import warm_up
from id3.engine.tree import Tree
from id3.evaluation.tuning import SMOOTHINGS, STRENGTHS
from id3.explain.reasons import tree_summary
from id3.explain.words import MEASURES, setting_name, value_text
from id3.settings import ROUND_ROWS, Settings
from id3.state.session import Session
from id3.state.settings import IN_THE_CRITERIONS_UNITS
from id3.state.table import TableState

from .controls import control
from .opening import focus_control, table_controls
from .text import plain
from .visitor import session
from .widgets import progress_bar

PATIENCE, POLL_SECONDS = 0.3, 0.4  # for tuning


class Limit(StrEnum):
    NONE = "no limit"  # a slider cannot hold None


NO_LIMIT = Limit.NONE


class Slider(NamedTuple):
    term: str
    help: str
    stops: list[Any]  # closer together where a step matters more


class Radio(NamedTuple):
    label: str
    help: str
    options: dict[str, str]


_SIZES = [*range(21), 25, 30, 40, 50, 75, 100, 200]
_SHARES = [step / 20 for step in range(1, 21)]
SIZE = Slider(
    "size",
    "The most questions in the whole tree (max splits). The most useful are asked first.",
    [*_SIZES, NO_LIMIT],
)
LIMITS = {
    "max_depth": Slider(
        "max depth",
        "The most questions that any one row is asked.",
        [*range(1, 13), 15, 20, 30, NO_LIMIT],
    ),
    "min_rows": Slider(
        "min rows", "A group with fewer rows than this is not split.", ROUND_ROWS[1:]
    ),
    "min_gain": Slider(
        "{unit}",
        "A question is not asked if it removes less {name} than this.",
        [0.0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.03, *_SHARES],
    ),
    "min_entropy": Slider(
        "{unit}",
        "A group with less {name} than this is not split. With 0, all its rows agree.",
        [0.0, *_SHARES, 1.1, 1.2, 1.3, 1.4, 1.5, 1.75, 2.0, 3.0],
    ),
    "min_branch_rows": Slider(
        "min leaf",
        "A question needs two branches of at least this many rows.",
        ROUND_ROWS,
    ),
    "pruning": Slider(
        "cost-complexity",
        "Grows the whole tree, then cuts back each question that removes less {name} than this, "
        "per row of the table, for each answer that it adds.",
        STRENGTHS,
    ),
}
SMOOTHING = Slider(
    "shrinkage",
    "Moves the chances and estimates of small groups towards those of the boxes above them. "
    "A question that is asked of this many rows counts half.",
    SMOOTHINGS,
)
CHOICES = {
    "criterion": Radio(
        "Choose questions by :gray[(criterion)]",
        "Gain favours columns with many values. Gain ratio corrects for that.",
        {
            "gain": "Information gain (ID3)",
            "gain_ratio": "Gain ratio (C4.5)",
            "gini": "Gini (CART)",
        },
    ),
    "categories": Radio(
        "Split categories into",
        "Two groups keep a tree narrow when a column has many values.",
        {"each": "A branch per value (ID3)", "two_groups": "Two groups (binary)"},
    ),
}


def resized(questions: int, is_larger: bool) -> int | None:
    """The next stop of the size slider."""
    if is_larger:
        return next((size for size in _SIZES if size > questions), None)
    return max((size for size in _SIZES if size < questions), default=0)


def sidebar(session: Session) -> Tree:
    """Draw the controls, and grow the tree that they ask for."""
    with st.sidebar:
        table_controls(session)
        state = session.state
        focus = st.container(key="focus")
        status = st.container(key="summary")
        summary = status.empty()
        with summary, st.spinner("Getting ready. After installing, this takes ten seconds, once."):
            warm_up()
        is_tuning = state.follow_tuning(PATIENCE) is not None  # first, for the sliders to show it
        _slider(state, "max_questions", SIZE)
        _buttons(state, is_tuning)
        _limits(state)

    with st.spinner("Growing the tree…"):
        tree = state.grow(progress_bar(summary, "Growing the tree…"))
    summary.markdown(plain(tree_summary(tree)))
    with focus:
        focus_control(state, tree)
    return tree


def _buttons(state: TableState, is_tuning: bool) -> None:
    """Tune for me keeps its place, so that a second click does not undo the first."""
    settings = state.settings
    with st.container(horizontal=True, wrap=False, gap="xxsmall", key="more"):
        st.button(
            "Tune for me", "tune", None, settings.ask_for_tuning, type="primary", width="stretch"
        )
        with st.popover("More"):
            for name, choice in CHOICES.items():
                if not (name == "criterion" and state.table.has_amount):
                    _choice(state, name, choice)
            _slider(state, "smoothing", SMOOTHING, in_popover=True)
            purpose = "A branch per value, no smoothing, and no limit but the size"
            st.button("Use the textbook's settings", "textbook", purpose, state.use_textbook)
        st.button("Reset", "reset", "Back to the starting settings", on_click=state.reset)
    with st.container(key="tuning"):
        if is_tuning:
            _tuning_progress()
        elif settings.note:
            st.info(settings.note)
        elif settings.before_tuning:
            st.button(
                "Undo tuning",
                "untune",
                None,
                settings.undo_tuning,
                type="tertiary",
                icon=":material/undo:",
            )


@st.fragment(run_every=POLL_SECONDS)
def _tuning_progress() -> None:
    state = session().state
    share = state.follow_tuning(patience=0)
    if share is None:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.progress(min(share, 1.0), "Trying settings…")
        st.button("Cancel", "cancel", on_click=state.settings.adjust, size="small")


def _limits(state: TableState) -> None:
    """Closed, the group still names the limits that are in force."""
    current, unlimited = state.settings.current, Settings()
    is_sample = state.sample is not None
    with st.expander(
        "Other limits :gray[(stopping criteria)]", is_sample, key=f"limits-{is_sample}"
    ):
        for name, slider in LIMITS.items():
            _slider(state, name, slider)
    in_force = [
        f"{setting_name(name, current.criterion)}: {_stop_text(state, name, _shown(state, name))}"
        for name in LIMITS
        if getattr(current, name) != getattr(unlimited, name)
    ]
    with st.container(key="in-force"):
        if in_force:
            st.caption("  \n".join(map(plain, in_force)))


def _unit(state: TableState, name: str) -> float:
    return state.experiment.unit if name in IN_THE_CRITERIONS_UNITS else 1


def _shown(state: TableState, name: str) -> Any:
    value, unit = getattr(state.settings.current, name), _unit(state, name)
    return NO_LIMIT if value is None else value if unit == 1 else float(f"{value / unit:.6g}")


def _stop_text(state: TableState, name: str, stop: Any) -> str:
    if stop == NO_LIMIT:
        return str(stop)
    if state.table.has_amount and name in IN_THE_CRITERIONS_UNITS:
        return f"{value_text(float(f'{100 * stop:.3g}'))}%"
    return value_text(stop) if 0 < stop < 1 else f"{stop:,g}"


def _slider(state: TableState, name: str, slider: Slider, in_popover: bool = False) -> None:
    criterion, value, stops = state.settings.current.criterion, _shown(state, name), slider.stops
    if value not in stops:  # from a link or a lesson file
        stops = sorted([*stops, value], key=lambda stop: inf if stop is NO_LIMIT else stop)
    measure = MEASURES[criterion]
    unit = "share of all" if state.table.has_amount else measure.unit.strip() or "impurity"
    control(
        st.select_slider,
        f"{setting_name(name, criterion)} :gray[({slider.term.format(unit=unit)})]",
        name,
        value,
        lambda stop: state.settings.adjust(
            **{name: None if stop == NO_LIMIT else stop * _unit(state, name)}
        ),
        in_popover,
        options=stops,
        format_func=lambda stop: _stop_text(state, name, stop),
        help=slider.help.format(name=measure.name),
    )


def _choice(state: TableState, name: str, choice: Radio) -> None:
    control(
        st.radio,
        choice.label,
        name,
        getattr(state.settings.current, name),
        lambda option: state.settings.adjust(**{name: option}),
        in_popover=True,
        options=list(choice.options),
        format_func=choice.options.get,
        help=choice.help,
    )
