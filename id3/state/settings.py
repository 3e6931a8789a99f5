"""A table's settings, and how far tuning chose them."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from id3.evaluation.result import Tuned
from id3.settings import Settings

IN_THE_CRITERIONS_UNITS = ("min_gain", "min_entropy", "pruning")


class Tuning(Enum):
    NONE = auto()
    DUE = auto()  # asked for, or to be done again
    DONE = auto()
    ADJUSTED = auto()  # done on these rows, and then a setting was changed
    OUTDATED = auto()  # some settings were tuned on other rows, which may now be test rows


class SettingsState:
    def __init__(self, settings: Settings) -> None:
        self.start_over(settings)

    def start_over(self, settings: Settings, note: str = "") -> None:
        self.current, self.tuning = settings, Tuning.NONE
        self.before_tuning: Settings | None = None
        self.note = note  # why tuning changed nothing
        self._found: Settings | None = None

    def adjust(self, **changes: Any) -> None:
        """This also calls off a search that is under way."""
        self.current, self.note = replace(self.current, **changes), ""
        if self.tuning is Tuning.DUE:
            self.tuning = Tuning.OUTDATED if self.before_tuning else Tuning.NONE
        elif self.tuning in (Tuning.DONE, Tuning.ADJUSTED):
            self.tuning = Tuning.DONE if self.current == self._found else Tuning.ADJUSTED

    def convert(self, change: Callable[[Settings], Settings]) -> None:
        """Express the same choices for another target."""
        self.current = change(self.current)
        self.before_tuning = self.before_tuning and change(self.before_tuning)

    def ask_for_tuning(self) -> None:
        if self.tuning is not Tuning.DONE:
            self.tuning, self.note = Tuning.DUE, ""

    def accept(self, found: Settings, tuning: Tuning = Tuning.DONE) -> None:
        self.before_tuning = self.before_tuning or self.current
        self.current, self._found, self.tuning = found, found, tuning

    def undo_tuning(self, note: str = "") -> None:
        self.start_over(self.before_tuning or self.current, note)

    def rows_changed(self) -> None:
        again = {Tuning.DONE: Tuning.DUE, Tuning.ADJUSTED: Tuning.OUTDATED}
        self.tuning, self.note = again.get(self.tuning, self.tuning), ""

    def tuned(self, has_test_rows: bool) -> Tuned:
        """What an evaluation must allow for. Tuning never sees the rows that are kept for tests."""
        if self.tuning is Tuning.DONE:
            return "exactly"
        is_unseen = self.tuning is Tuning.ADJUSTED and has_test_rows
        return "no" if is_unseen or not self.before_tuning else "partly"


def rescaled(settings: Settings, factor: float) -> Settings:
    """The same limits, for an impurity that is so many times as large."""
    changes: dict[str, Any] = {
        name: getattr(settings, name) * factor for name in IN_THE_CRITERIONS_UNITS
    }
    return replace(settings, **changes)
