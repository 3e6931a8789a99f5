"""A table's settings, and how far tuning chose them."""

from dataclasses import replace
from enum import Enum, auto
from typing import Any

from id3.engine.settings import Settings
from id3.evaluation.result import Tuned

STARTING_SETTINGS = Settings(max_questions=12)
# Plain gain favours a column of many values, which then shatters the rows into tiny branches.
FOR_MANY_VALUES: dict[str, Any] = {"criterion": "gain_ratio", "categories": "two_groups"}


class Tuning(Enum):
    NONE = auto()
    DUE = auto()  # asked for, or to be done again
    DONE = auto()
    ADJUSTED = auto()  # done on these rows, and then a setting was changed
    OUTDATED = auto()  # some settings were tuned on other rows, which may now be test rows


class SettingsState:
    def __init__(self) -> None:
        self.current, self.tuning = STARTING_SETTINGS, Tuning.NONE
        self.before_tuning: Settings | None = None
        self._found: Settings | None = None

    def adjust(self, **changes: Any) -> None:
        """This also calls off a search that is under way."""
        self.current = replace(self.current, **changes)
        if self.tuning is Tuning.DUE:
            self.tuning = Tuning.OUTDATED if self.before_tuning else Tuning.NONE
        elif self.tuning in (Tuning.DONE, Tuning.ADJUSTED):
            self.tuning = Tuning.DONE if self.current == self._found else Tuning.ADJUSTED

    def use_textbook(self) -> None:
        self.adjust(**{name: getattr(Settings(), name) for name in FOR_MANY_VALUES})

    def start_over(self, settings: Settings) -> None:
        self.current, self.tuning, self.before_tuning = settings, Tuning.NONE, None

    def ask_for_tuning(self) -> None:
        self.tuning = Tuning.DUE

    def accept(self, found: Settings, tuning: Tuning = Tuning.DONE) -> None:
        self.before_tuning = self.before_tuning or self.current
        self.current, self._found, self.tuning = found, found, tuning

    def undo_tuning(self) -> None:
        self.start_over(self.before_tuning or self.current)

    def rows_changed(self) -> None:
        again = {Tuning.DONE: Tuning.DUE, Tuning.ADJUSTED: Tuning.OUTDATED}
        self.tuning = again.get(self.tuning, self.tuning)

    def tuned(self, has_test_rows: bool) -> Tuned:
        """What an evaluation must allow for. Tuning never sees the rows that are kept for tests."""
        if self.tuning is Tuning.DONE:
            return "exactly"
        is_unseen = self.tuning is Tuning.ADJUSTED and has_test_rows
        return "no" if is_unseen or not self.before_tuning else "partly"
