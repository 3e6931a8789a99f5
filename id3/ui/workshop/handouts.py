"""Worksheets, their key, and homework."""

from functools import partial

import streamlit as st

from id3.engine.tree import Tree
from id3.settings import Settings
from id3.state.table import TableState
from id3.ui.controls import control
from id3.wording import count_text
from id3.workshop import exercises
from id3.workshop.homework import homework
from id3.workshop.worksheet import answer_key, worksheet

MOST_VERSIONS, USUAL_VERSIONS = 40, 4
FILES = {
    "worksheet": ("Download the worksheet", worksheet),
    "answer-key": ("Download the answer key", answer_key),
    "homework": ("Download it as homework", homework),
}


def worksheets(state: TableState) -> None:
    view, can_be_whole = state.view, exercises.can_be_set_whole(state.experiment.exercise_source)
    if view.versions is None or not (view.versions or can_be_whole):
        view.versions = 0 if can_be_whole else USUAL_VERSIONS

    def chosen() -> list[Tree]:
        """Read when a file is asked for, so that a key always fits its sheets."""
        settings = state.settings.current
        method = Settings(criterion=settings.criterion, categories=settings.categories)
        return state.experiment.exercises(method, view.versions)

    choices, preview = st.columns([1, 2], gap="medium")
    with choices:
        control(
            st.selectbox,  # unlike a typed number, a choice is made before a button can be pressed
            "Rows to work on",
            "versions",
            view.versions,
            partial(setattr, view, "versions"),
            options=[*range(not can_be_whole, MOST_VERSIONS + 1)],
            format_func=lambda count: (
                count_text(count, "small sample") if count else "The whole table"
            ),
        )
        for name, (label, write) in FILES.items():
            st.download_button(
                label,
                partial(lambda write: write(chosen()), write),
                state.file_name(f"{name}.html"),
                on_click="ignore",
                width="stretch",
                type="primary" if name == "worksheet" else "secondary",
            )
        if repeated := exercises.repeats(chosen()):
            different = count_text(len(chosen()) - len(repeated), "different version")
            st.warning(f"This table gives only {different}. The others repeat them, and say so.")
        st.caption(
            "Each sample is a numbered version. Print the sheet and the key from your browser. "
            "The homework is a page that marks itself, also on a phone with no internet. All "
            "three follow the method, have no limits, and show rows of the table."
        )
        show_key = st.toggle("Preview the key")
    with preview:
        st.iframe((answer_key if show_key else worksheet)(chosen()[:1]), height=600)
