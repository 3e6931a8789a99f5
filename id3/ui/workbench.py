"""A table's training and test rows, with the trees and evaluations made from them so far."""

import io
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import pandas as pd

from id3.data.new_rows import read_rows
from id3.data.notes import Note
from id3.data.table import Table
from id3.engine.growth import Grower
from id3.engine.progress import Progress, quietly
from id3.engine.settings import Settings
from id3.engine.tree import Tree
from id3.errors import InputError
from id3.evaluation.examiners import CrossValidation, Examiner, examiner, growth_curve
from id3.evaluation.result import Evaluation
from id3.evaluation.splitting import SEED, hold_out

MOST_REMEMBERED = 30


@dataclass(frozen=True)
class Testing:
    """Where the unseen rows come from."""

    method: Literal["folds", "hold_out", "file"] = "folds"
    percent: int = 30
    seed: int = SEED
    stratified: bool = False
    file_name: str = ""
    file: bytes = field(default=b"", repr=False)


class Workbench:
    def __init__(self, table: Table, testing: Testing) -> None:
        """Raises InputError if the table cannot be tested that way."""
        self.table, self.test_notes = table, list[Note]()
        self.training = table.frame.set_axis(table.cells.row_numbers)
        self.test: pd.DataFrame | None = None
        if testing.method == "hold_out":
            self.training, self.test = hold_out(
                self.training, table.target, testing.percent / 100, testing.seed, testing.stratified
            )
        elif testing.method == "file" and testing.file_name:
            self._read_test_file(testing)
        self._tree: Tree | None = None
        self._test_counts: tuple[Tree, pd.DataFrame] | None = None
        self._evaluations: dict[Settings | None, Evaluation] = {}
        self._curves: dict[Settings, pd.DataFrame] = {}

    def _read_test_file(self, testing: Testing) -> None:
        table = self.table
        try:
            rows = read_rows(io.BytesIO(testing.file), table, keep_all_rows=False)
            rows.require([*table.features, table.target])
            if rows.frame[table.target].isna().all():
                raise InputError(f"No row has a value for “{table.target}”.")
        except InputError as error:
            raise InputError(f"“{testing.file_name}” cannot test this table. {error}") from error
        self.test, self.test_notes = rows.frame[rows.frame[table.target].notna()], rows.decisions

    @cached_property
    def grower(self) -> Grower:
        return Grower(self.training, self.table.target, self.table.features)

    @cached_property
    def _examiner(self) -> Examiner:
        return examiner(self.grower, self.test)

    def grow(self, settings: Settings, progress: Progress = quietly) -> Tree:
        if self._tree is None or self._tree.settings != settings:
            self._tree = self.grower.grow(settings, progress)
        return self._tree

    def test_counts(self, tree: Tree) -> pd.DataFrame | None:
        if self.test is None:
            return None
        if self._test_counts is None or self._test_counts[0] is not tree:
            self._test_counts = tree, tree.counts_of(self.test)
        return self._test_counts[1]

    def known_evaluation(self, settings: Settings, is_tuned: bool) -> Evaluation | None:
        return self._evaluations.get(None if is_tuned and self.test is None else settings)

    def evaluate(self, settings: Settings, is_tuned: bool, progress: Progress) -> Evaluation:
        """Tuned settings have seen every training row, so the search itself is cross-validated."""
        if known := self.known_evaluation(settings, is_tuned):
            return known
        if len(self._evaluations) > MOST_REMEMBERED:
            self._evaluations.clear()
        if is_tuned and isinstance(self._examiner, CrossValidation):
            result = self._evaluations[None] = self._examiner.evaluate_tuning(progress)
        else:
            result = self._evaluations[settings] = self._examiner.evaluate(settings, progress)
        return result

    def curve(self, settings: Settings, progress: Progress) -> pd.DataFrame:
        method = settings.without_limits()
        if method not in self._curves:
            self._curves[method] = growth_curve(self._examiner, method, progress)
        return self._curves[method]

    def rest(self) -> None:
        """Let go of the searches, which take several times as much memory as the table."""
        self._tree = self._test_counts = None
        for name in ("grower", "_examiner"):
            vars(self).pop(name, None)
