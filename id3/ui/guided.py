"""Guided lessons: the list of them, and the prompt that follows a learner from page to page."""

import streamlit as st

from id3.state.session import Session
from id3.workshop.lessons import LESSONS, Lesson

from .text import plain
from .visitor import session


def lesson_list() -> None:
    st.caption(
        "Each takes about five minutes. It opens a sample afresh; your own tables stay as they are."
    )
    for number, lesson in enumerate(LESSONS):
        if number % 3 == 0:
            places = st.columns(3, border=True)
        with places[number % 3]:
            st.markdown(f"##### {number + 1}. {lesson.title}", anchors=False)
            st.markdown(lesson.summary)
            st.button(
                "Start",
                f"lesson-{number}",
                None,
                session().go_to_prompt,
                (lesson, 0),
                type="primary",
            )


def prompt_bar(visitor: Session) -> None:
    if visitor.guide is None:
        return
    lesson, number = visitor.guide
    with st.container(horizontal=True, vertical_alignment="center", key="lesson"):
        where = f"{lesson.title} ({number + 1} of {len(lesson.prompts)})"
        st.markdown(f"**{where}** {plain(lesson.prompts[number].text)}", width="stretch")
        _button("Back", "prompt-back", visitor, lesson, number - 1)
        _button("Next", "prompt-next", visitor, lesson, number + 1)
        st.button("End", "prompt-end", on_click=visitor.end_guide, size="small")


def _button(label: str, key: str, visitor: Session, lesson: Lesson, number: int) -> None:
    exists = 0 <= number < len(lesson.prompts)
    st.button(
        label, key, None, visitor.go_to_prompt, (lesson, number), disabled=not exists, size="small"
    )
