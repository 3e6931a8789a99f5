"""A table that a visitor has open, and everything they chose about it."""

from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from id3.data.advice import FOR_MANY_VALUES, many_valued_column
from id3.data.table import Table
from id3.engine.progress import Progress, quietly
from id3.engine.settings import Settings
from id3.engine.tree import Node, Path
from id3.errors import InputError
from id3.evaluation.result import Evaluation
from id3.evaluation.tuning import tune
from id3.figures.folding import Folds

from .workbench import Testing, Workbench

STARTING_SETTINGS = Settings(max_questions=12)


class Tuning(NamedTuple):
    before: Settings
    after: Settings


class Study:
    """A change that would leave no tree raises InputError, and changes nothing."""

    table: Table
    settings: Settings

    def __init__(self, name: str, table: Table, lesson: str = "") -> None:
        self.name, self.lesson = name, lesson
        self.testing = Testing()
        self.tuning: Tuning | None = None
        self.tuning_is_due = False
        self.new_file: tuple[str, bytes] | None = None  # of rows to predict
        self._start_on(table)
        self._forget_places()
        self.reset()

    # The table

    def revise(self, **changes: Any) -> None:
        self._change_to(self.table.revise(**changes))

    def edit(self, raw: pd.DataFrame) -> None:
        self._change_to(self.table.edit(raw))

    def undo_edits(self) -> None:
        self._change_to(self.table.without_edits())

    def test_by(self, **changes: Any) -> None:
        testing = replace(self.testing, **changes)
        self.bench, self.testing = Workbench(self.table, testing), testing
        self._tune_again()

    def _start_on(self, table: Table) -> None:
        self.bench, self.table = Workbench(table, self.testing), table
        self.many_valued = many_valued_column(table.frame, table.features)

    def _change_to(self, table: Table) -> None:
        before, had_many_values = self.table, self.many_valued
        self._start_on(table)
        if (table.target, table.features) != (before.target, before.features):
            self._forget_places()
        if not table.raw.columns.equals(before.raw.columns):  # in effect, another table
            self.use_textbook()
            self._follow_advice()
        elif not had_many_values and not self.is_tuned:
            self._follow_advice()
        self._tune_again()

    def _forget_places(self) -> None:
        self.path: Path = ()  # the selected node
        self.answered: Path = ()  # on the Predict page
        self.folds = Folds()
        self.axes: list[str] = []  # the scatter plot's columns, once the visitor has chosen

    def select(self, node: Node) -> None:
        self.path = node.path

    def answer_as_far_as(self, node: Node) -> None:
        self.answered = node.path

    # The settings

    def adjust(self, **changes: Any) -> None:
        self.settings, self.tuning_is_due = replace(self.settings, **changes), False

    def reset(self) -> None:
        self.settings, self.tuning_is_due = STARTING_SETTINGS, False
        self._follow_advice()

    def _follow_advice(self) -> None:
        if self.many_valued:
            self.adjust(**FOR_MANY_VALUES)

    def use_textbook(self) -> None:
        self.adjust(**{name: getattr(Settings(), name) for name in FOR_MANY_VALUES})

    def ask_for_tuning(self) -> None:
        self.tuning_is_due = True

    def tune(self, progress: Progress) -> None:
        try:
            found = tune(self.bench.training, self.table.target, self.table.features, progress)
        except InputError:
            self.tuning_is_due = False
            raise
        self.tuning, self.settings = Tuning(self.settings, found), found
        self.tuning_is_due = False

    @property
    def is_tuned(self) -> bool:
        return self.tuning is not None and self.tuning.after == self.settings

    def undo_tuning(self) -> None:
        if self.tuning:
            self.settings, self.tuning = self.tuning.before, None

    def _tune_again(self) -> None:
        """Settings that were tuned on other rows may have seen the new test rows."""
        if self.is_tuned:
            self.undo_tuning()
            self.ask_for_tuning()
        self.tuning = None

    def evaluate(self, progress: Progress = quietly) -> Evaluation:
        return self.bench.evaluate(self.settings, self.is_tuned, progress)
