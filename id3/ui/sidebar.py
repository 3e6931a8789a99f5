"""The sidebar of every page: the table, the column to predict and the settings."""

from enum import StrEnum
from math import inf
from typing import Any, NamedTuple

import streamlit as st

from id3.engine.builder import warm_up
from id3.engine.tree import Tree
from id3.evaluation.tuning import STRENGTHS
from id3.explain.reasons import tree_summary
from id3.explain.words import SETTING_NAMES, value_text
from id3.state.session import Session
from id3.state.settings import Tuning
from id3.state.table import TableState

from .controls import control
from .opening import table_controls
from .text import plain
from .widgets import progress_bar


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


_ROWS = [*range(1, 11), 15, 20, 30, 50, 75, 100, 200, 500, 1000, 5000]
_BITS = [step / 20 for step in range(1, 21)]
SLIDERS = {
    "max_questions": Slider(
        "max splits",
        "The most questions in the whole tree. The most useful are asked first.",
        [*range(21), 25, 30, 40, 50, 75, 100, 200, NO_LIMIT],
    ),
    "max_depth": Slider(
        "max depth",
        "The most questions that any one row is asked.",
        [*range(1, 13), 15, 20, 30, NO_LIMIT],
    ),
    "min_rows": Slider("min rows", "A group with fewer rows than this is not split.", _ROWS[1:]),
    "min_gain": Slider(
        "bits",
        "A question is not asked if it removes less entropy than this.",
        [0.0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.03, *_BITS],
    ),
    "min_entropy": Slider(
        "bits",
        "A group less mixed than this is not split. 0 is pure; 1 is an even mix of two classes.",
        [0.0, *_BITS, 1.1, 1.2, 1.3, 1.4, 1.5, 1.75, 2.0, 3.0],
    ),
    "min_branch_rows": Slider(
        "min leaf",
        "A question needs two branches of at least this many rows.",
        _ROWS,
    ),
    "pruning": Slider(
        "cost-complexity",
        "Grows the whole tree, then cuts back the questions that do not earn this many bits per "
        "row for each answer that they add.",
        STRENGTHS,
    ),
}
CHOICES = {
    "criterion": Radio(
        "Choose questions by :gray[(criterion)]",
        "Gain favours columns with many values. Gain ratio corrects for that.",
        {"gain": "Information gain (ID3)", "gain_ratio": "Gain ratio (C4.5)"},
    ),
    "categories": Radio(
        "Split categories into",
        "Two groups keep a tree narrow when a column has many values.",
        {"each": "A branch per value (ID3)", "two_groups": "Two groups (binary)"},
    ),
}


def sidebar(session: Session) -> Tree:
    """Draw the controls, and grow the tree that they ask for."""
    with st.sidebar:
        table_controls(session)
        state = session.state
        summary = st.container(key="summary").empty()
        with summary, st.spinner("Getting ready. After installing, this takes ten seconds, once."):
            warm_up()
        if state.settings.tuning is Tuning.DUE:  # first, so that the sliders show what it found
            state.tune(progress_bar(summary, "Trying settings…", quiet_seconds=0))
        for name, slider in SLIDERS.items():
            _slider(state, name, slider)
        _buttons(state)

    with st.spinner("Growing the tree…"):
        tree = state.grow(progress_bar(summary, "Growing the tree…"))
    summary.markdown(plain(tree_summary(tree)))
    return tree


def _buttons(state: TableState) -> None:
    with st.container(horizontal=True, wrap=False, gap="xxsmall", key="more"):
        if state.settings.before_tuning:
            st.button("Undo tuning", "untune", on_click=state.settings.undo_tuning, width="stretch")
        else:
            look: dict[str, Any] = {"type": "primary", "width": "stretch"}
            purpose = "Find the settings that do best on unseen rows"
            st.button("Tune for me", "tune", purpose, state.settings.ask_for_tuning, **look)
        with st.popover("More"):
            for name, choice in CHOICES.items():
                _choice(state, name, choice)
        st.button("Reset", "reset", "Back to the starting settings", on_click=state.reset)


def _slider(state: TableState, name: str, slider: Slider) -> None:
    value, stops = getattr(state.settings.current, name), slider.stops
    if value is not None and value not in stops:  # from a link or a lesson file
        stops = sorted([*stops, value], key=lambda stop: inf if stop is NO_LIMIT else stop)
    control(
        st.select_slider,
        f"{SETTING_NAMES[name]} :gray[({slider.term})]",
        name,
        NO_LIMIT if value is None else value,
        lambda stop: state.settings.adjust(**{name: None if stop == NO_LIMIT else stop}),
        options=stops,
        format_func=lambda stop: (
            stop if stop == NO_LIMIT else value_text(stop) if 0 < stop < 1 else f"{stop:,g}"
        ),
        help=slider.help,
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
