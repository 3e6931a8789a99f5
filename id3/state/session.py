"""What one visitor has open."""

import io
import os
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

from id3.data.limits import check_file_size, read_bytes
from id3.data.samples import SAMPLES
from id3.data.table import Table, read_table
from id3.errors import InputError
from id3.wording import unused_name
from id3.workshop import lesson_file, links
from id3.workshop.lessons import Lesson
from id3.workshop.setup import Setup

from .table import TableState

FILE_VARIABLE = "ID3_EXPLORER_FILE"
SESSION_BYTES, BYTES_TO_READ_A_BYTE = 1_000_000, 10

Room = Callable[[int], AbstractContextManager[None]]  # holds so much memory, or raises InputError


class Session:
    def __init__(self, query: Mapping[str, str], room: Room = lambda size: nullcontext()) -> None:
        self.room = room
        self.states: dict[str, TableState] = {}
        self.refusal: str | None = None  # shown once, beside the control that caused it
        self.refused_at = ""  # that control's name, or nothing for the top of the page
        self.notice = ""  # shown once, at the top
        self.uploads_seen = self.refusals_seen = 0
        self.guide: tuple[Lesson, int] | None = None  # and the number of its prompt
        self.next_page: str | None = None
        self.workshop_tab: str | None = None
        if file := starting_file():
            self._add(*file)
        if query or not file:
            self.follow_link(query)
        if not self.states:
            self.open(next(iter(SAMPLES)))

    @property
    def size(self) -> int:
        """The memory that its tables may come to need."""
        return SESSION_BYTES + sum(state.size for state in [*self.states.values()])

    @property
    def table_names(self) -> list[str]:
        return [*(name for name in self.states if name not in SAMPLES), *SAMPLES]

    @property
    def query(self) -> dict[str, str]:
        """For the URL. It says nothing about a visitor's own table."""
        state = self.state
        if not state.can_be_linked:
            return {}
        return links.to_query(state.name, state.table, state.setup)

    def open(self, name: str) -> None:
        if name not in self.states:
            self.states[name] = TableState(name, SAMPLES[name].read())
        self.rest()
        self.state = self.states[name]

    def rest(self) -> None:
        for state in self.states.values():
            state.rest()

    def follow_link(self, query: Mapping[str, str]) -> None:
        self.attempt("", lambda: self._add(*links.from_query(query)))

    def close(self, name: str) -> None:
        """Forget a table, and go back to the newest of the others."""
        self.states.pop(name, None)
        self.open(next(reversed(self.states), next(iter(SAMPLES))))

    def upload(self, file_name: str, file: BinaryIO) -> None:
        try:
            with self.room_to_read(content := file.read()):
                opened = _opened(file_name, content)
            self._add(*opened)
        except InputError as error:
            self.refusal, self.refused_at = f"“{file_name}” was not opened. {error}", "upload"
        self.uploads_seen += 1  # only now, so that a run which replaces this one gets the file too

    def room_to_read(self, content: bytes) -> AbstractContextManager[None]:
        check_file_size(len(content))  # the plainer refusal comes first
        return self.room(BYTES_TO_READ_A_BYTE * len(content))

    def paste(self, cells: str) -> None:
        names = (f"Pasted cells {number}" for number in count(1))
        name = next(name for name in names if name not in self.states)
        self._add(
            name,
            read_table(io.BytesIO(cells.encode(errors="replace")), encoding="utf-8", ranges=False),
        )

    def go_to_prompt(self, lesson: Lesson, number: int) -> None:
        scene = lesson.scene(number)
        is_set = self.guide and self.guide[0].scene(self.guide[1]) is scene
        if scene.sample and not (is_set and self.state.name == scene.sample):
            self._add(scene.sample, SAMPLES[scene.sample].read(), scene.setup)
        self.state.view.path = ()  # prompts speak of the top node
        self.guide, self.next_page = (lesson, number), lesson.prompts[number].page
        self.workshop_tab = lesson.prompts[number].tab or self.workshop_tab

    def end_guide(self) -> None:
        self.guide = None

    def _add(self, name: str, table: Table, setup: Setup | None = None) -> None:
        state, earlier = TableState(name, table, setup), self.states.get(name)
        if name not in SAMPLES and self.states:
            with self.room(state.size):  # a small workbook may hold a large table
                pass
        if (
            earlier
            and not (setup or earlier.settings.before_tuning)
            and earlier.table.features == table.features
            and earlier.table.has_amount == table.has_amount
            and earlier.settings.current != earlier.start
        ):
            state.settings.current = earlier.settings.current  # the same file, saved again
        if earlier and earlier.holds_work:
            earlier.name = unused_name(f"{name} (earlier)", self.states)
            self.states[earlier.name] = earlier
            self.notice = (
                f"“{name}” was open already. Your work on it is now listed as “{earlier.name}”."
            )
        elif earlier and name not in SAMPLES:
            self.notice = f"This file replaces the “{name}” that was open."
        self.states[name] = state
        self.open(name)

    def attempt(
        self, place: str, change: Callable[..., object], *arguments: Any, **named: Any
    ) -> None:
        try:
            change(*arguments, **named)
        except InputError as error:
            self.refusal, self.refused_at = str(error), place
            self.refusals_seen += 1


@cache
def starting_file() -> tuple[str, Table, Setup | None] | None:
    """The file that the app was started on. It is read once: a Table never changes."""
    path = os.environ.get(FILE_VARIABLE)
    return _opened(Path(path).name, read_bytes(path)) if path else None


def _opened(file_name: str, content: bytes) -> tuple[str, Table, Setup | None]:
    if lesson_file.is_lesson(content):
        return _own_name(file_name), *lesson_file.load(content)
    return _own_name(file_name), read_table(io.BytesIO(content), ranges=False), None


def _own_name(file_name: str) -> str:
    return f"{file_name} (yours)" if file_name in SAMPLES else file_name
