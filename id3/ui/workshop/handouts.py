"""Worksheets, and the ways to share a lesson."""

from functools import partial
from urllib.parse import urlencode, urljoin

import streamlit as st

from id3.engine.tree import Tree
from id3.state.table import TableState
from id3.ui import widgets
from id3.ui.controls import session
from id3.workshop import exercises, lesson_file
from id3.workshop.worksheet import answer_key, worksheet

MOST_VERSIONS = 40


def worksheets(state: TableState) -> None:
    tree = state.experiment.exercise_source
    choices, preview = st.columns([1, 2], gap="medium")
    with choices:
        ways = {False: "The whole table", True: "A small sample of it"}
        is_small = exercises.can_be_set_whole(tree)
        is_sample = not is_small or st.radio("Rows to work on", ways, format_func=ways.get)
        versions = 1
        if is_sample:
            versions = st.number_input(
                "Versions, each with a few different rows", 1, MOST_VERSIONS, 4
            )

        def chosen(versions: int) -> list[Tree]:
            return exercises.samples(tree, versions) if is_sample else [exercises.whole_table(tree)]

        save = partial(st.download_button, on_click="ignore", width="stretch")
        save(
            "Download the worksheet",
            lambda: worksheet(chosen(versions)),
            state.file_name("worksheet.html"),
            type="primary",
        )
        save(
            "Download the answer key",
            lambda: answer_key(chosen(versions)),
            state.file_name("answer-key.html"),
        )
        st.caption(
            "Open each in your browser and print it. The exercise is textbook ID3, whatever the "
            "settings. Both files show rows of the table."
        )
        show_key = st.toggle("Preview the key")
    with preview:
        st.iframe((answer_key if show_key else worksheet)(chosen(1)), height=620)


def sharing(state: TableState) -> None:
    link, file = st.columns(2, gap="large")
    with link:
        st.markdown("##### A link", anchors=False)
        if state.can_be_linked:
            st.markdown(
                "It opens this sample with these settings, your splits and the selected node."
            )
            address = urljoin(st.context.url or "", "./")
            widgets.copy_box(
                f"{address}?{urlencode(session().query)}", "Copy the link", wrap_lines=True
            )
            st.caption("The address bar holds it too. It works wherever this app can be reached.")
        else:
            st.markdown(
                "A link can only name a sample as it ships. For this table, save a lesson file."
            )
    with file:
        st.markdown("##### A lesson file", anchors=False)
        st.markdown("It reopens to the very same tree. **It contains every row of the table.**")
        fits = lesson_file.can_be_saved(state.table)
        content = partial(lesson_file.save, state.table, state.setup)
        st.download_button(
            "Save the lesson",
            content,
            state.file_name("lesson.json"),
            on_click="ignore",
            type="primary",
            disabled=not fits,
        )
        if not fits:
            st.caption("This table is too large: its lesson would pass the limit of 200 MB.")
        widgets.file_opener("Open a lesson file", "lesson-file", session().open_lesson)
