"""A table that a visitor has open, and everything they chose about it."""

from dataclasses import replace
from typing import Any

import pandas as pd

from id3.data.advice import FOR_MANY_VALUES, many_valued_column
from id3.data.table import Table
from id3.engine.growth import Grower, Progress
from id3.engine.settings import Settings
from id3.engine.tree import Node, Path, Tree
from id3.figures.folding import Folds

STARTING_SETTINGS = Settings(max_questions=12)


class Study:
    settings: Settings
    _grower: Grower | None
    _tree: Tree | None

    def __init__(self, name: str, table: Table, lesson: str = "") -> None:
        self.name, self.lesson = name, lesson
        self._start_on(table)
        self.reset()

    def _start_on(self, table: Table) -> None:
        self.table = table
        self.many_valued = many_valued_column(table.frame, table.features)
        self.path: Path = ()
        self.folds = Folds()
        self.axes: list[str] = []  # the scatter plot's columns, once the visitor has chosen
        self.rest()

    def revise(self, **changes: Any) -> None:
        """Raises InputError, and changes nothing, if no tree could be grown that way."""
        self._change_to(self.table.revise(**changes))

    def edit(self, raw: pd.DataFrame) -> None:
        self._change_to(self.table.edit(raw))

    def undo_edits(self) -> None:
        self._change_to(self.table.without_edits())

    def _change_to(self, table: Table) -> None:
        before, path, folds, axes = self.table, self.path, self.folds, self.axes
        had_many_values = self.many_valued
        self._start_on(table)
        if (table.target, table.features) == (before.target, before.features):
            self.path, self.folds, self.axes = path, folds, axes
        if not table.raw.columns.equals(before.raw.columns):  # in effect, another table
            self.use_textbook()
            self._follow_advice()
        elif not had_many_values:
            self._follow_advice()

    def adjust(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)

    def reset(self) -> None:
        self.settings = STARTING_SETTINGS
        self._follow_advice()

    def _follow_advice(self) -> None:
        if self.many_valued:
            self.adjust(**FOR_MANY_VALUES)

    def use_textbook(self) -> None:
        self.adjust(**{name: getattr(Settings(), name) for name in FOR_MANY_VALUES})

    def select(self, node: Node) -> None:
        self.path = node.path

    def grow(self, progress: Progress) -> Tree:
        if self._grower is None:
            self._grower = Grower(self.table.frame, self.table.target, self.table.features)
        if self._tree is None or self._tree.settings != self.settings:
            self._tree = self._grower.grow(self.settings, progress)
        return self._tree

    def rest(self) -> None:
        """Let go of the search, which takes as much memory as the table."""
        self._grower = self._tree = None
