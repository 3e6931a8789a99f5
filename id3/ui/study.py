"""A table that a visitor has open, and everything they chose about it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from id3.data.advice import FOR_MANY_VALUES, many_valued_column
from id3.data.roles import check_roles
from id3.data.table import Table
from id3.engine.growth import Grower, Progress
from id3.engine.settings import Settings
from id3.engine.tree import Node, Path, Tree
from id3.errors import InputError
from id3.figures.folding import Folds

STARTING_SETTINGS = Settings(max_questions=12)


class Study:
    settings: Settings
    _grower: Grower | None
    _tree: Tree | None

    def __init__(self, name: str, table: Table, about: str) -> None:
        self.name, self.table, self.about = name, table, about
        self.choose_columns(table.target, table.set_aside)
        self.reset()

    @property
    def features(self) -> list[str]:
        return self.table.columns_except(self.target, *self.unused)

    def choose_columns(self, target: str, unused: Iterable[str]) -> None:
        """Raises InputError, and changes nothing, if no tree could be grown that way."""
        unused = set(unused)
        features = self.table.columns_except(target, *unused)
        check_roles(self.table.frame, target, features)
        self.target, self.unused = target, unused
        self.many_valued = many_valued_column(self.table.frame, features)
        self.path: Path = ()
        self.folds = Folds()
        self.axes: list[str] = []  # the scatter plot's columns, once the visitor has chosen
        self.rest()

    def leave_out(self, unused: set[str]) -> None:
        if self.target in unused - self.unused:
            raise InputError(f"“{self.target}” is the column to predict. Choose another first.")
        self.choose_columns(self.target, unused)

    def adjust(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)

    def reset(self) -> None:
        self.settings = STARTING_SETTINGS
        if self.many_valued:
            self.adjust(**FOR_MANY_VALUES)

    def use_textbook(self) -> None:
        self.adjust(**{name: getattr(Settings(), name) for name in FOR_MANY_VALUES})

    def select(self, node: Node) -> None:
        self.path = node.path

    def grow(self, progress: Progress) -> Tree:
        if self._grower is None:
            self._grower = Grower(self.table.frame, self.target, self.features)
        if self._tree is None or self._tree.settings != self.settings:
            self._tree = self._grower.grow(self.settings, progress)
        return self._tree

    def rest(self) -> None:
        """Let go of the search, which takes as much memory as the table."""
        self._grower = self._tree = None
