"""Showing that long work is under way."""

import time
from typing import Any

import streamlit as st

from id3.engine.progress import Progress

QUIET_SECONDS = 0.4  # quicker work shows no progress bar
SECONDS_BETWEEN_UPDATES = 0.1


def progress_bar(place: Any, text: str, quiet_seconds: float = QUIET_SECONDS) -> Progress:
    due = time.monotonic() + quiet_seconds

    def show(share: float) -> None:
        nonlocal due
        st.session_state.get("session")  # here Streamlit stops a run that a newer one replaces
        if time.monotonic() >= due:
            place.progress(float(share), text)
            due = time.monotonic() + SECONDS_BETWEEN_UPDATES

    return show
