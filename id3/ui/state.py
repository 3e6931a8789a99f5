"""What one visitor's session holds, and how controls are tied to it."""

import io
from collections.abc import Callable
from itertools import count
from typing import Any, BinaryIO

import streamlit as st

from id3.data.reader import read_table
from id3.data.samples import SAMPLES
from id3.errors import InputError

from .study import Study


class Session:
    def __init__(self) -> None:
        self.studies: dict[str, Study] = {}
        self.refusal: str | None = None  # shown once, in the sidebar
        self.uploads_seen = self.refusals_seen = 0
        self.open(next(iter(SAMPLES)))

    @property
    def table_names(self) -> list[str]:
        return [*(name for name in self.studies if name not in SAMPLES), *SAMPLES]

    def open(self, name: str) -> None:
        if name not in self.studies:
            sample = SAMPLES[name]
            lesson = f"{sample.lesson} Data: {sample.credit}."
            self.studies[name] = Study(name, sample.read(), lesson)
        for study in self.studies.values():
            study.bench.rest()
        self.study = self.studies[name]

    def upload(self, file_name: str, file: BinaryIO) -> None:
        try:
            self.add(f"{file_name} (yours)" if file_name in SAMPLES else file_name, file)
        except InputError as error:
            self.refusal = f"“{file_name}” was not opened. {error}"
        self.uploads_seen += 1

    def paste(self, cells: str) -> None:
        names = (f"Pasted cells {number}" for number in count(1))
        name = next(name for name in names if name not in self.studies)
        self.add(name, io.BytesIO(cells.encode(errors="replace")), encoding="utf-8")

    def add(self, name: str, file: BinaryIO, **choices: Any) -> None:
        self.studies[name] = Study(name, read_table(file, **choices))
        self.open(name)

    def attempt(self, change: Callable[..., object], *arguments: Any, **named: Any) -> None:
        try:
            change(*arguments, **named)
        except InputError as error:
            self.refusal = str(error)
            self.refusals_seen += 1


def session() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    return st.session_state["session"]


def control(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    change: Callable[[Any], object],
    in_popover: bool = False,
    **options: Any,
) -> None:
    """Draw a widget that shows a value kept in the session, and reports changes to it."""
    if in_popover:
        key = _renewed(key, value)
    if st.session_state.get(key) != value:  # always setting it would tug at a moving slider
        st.session_state[key] = value
    # The default matters too: on another page this is a new widget, and starts from it.
    if widget in (st.selectbox, st.radio):
        options["index"] = options["options"].index(value)
    else:
        options["value"] = value
    widget(
        label,
        key=key,
        on_change=lambda: session().attempt(change, st.session_state[key]),
        **options,
    )


def _renewed(key: str, value: Any) -> str:
    """A closed popover misses a new value, and would send its old one back as a change."""
    version = st.session_state.get(f"{key}-version", 0)
    if st.session_state.get(f"{key}-{version}", value) != value:
        version = st.session_state[f"{key}-version"] = version + 1
    return f"{key}-{version}"
