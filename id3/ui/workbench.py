"""A table's training and test rows, with the trees and evaluations made from them so far."""

import io
from collections.abc import Hashable
from dataclasses import replace

import numpy as np
import pandas as pd

from id3.caching import cached_property
from id3.data.new_rows import NewRows, read_rows
from id3.data.notes import Note
from id3.data.table import Table
from id3.engine.forcing import Forced
from id3.engine.growers import Forest, Grower, grow
from id3.engine.progress import Progress, quietly
from id3.engine.settings import Settings
from id3.engine.tree import Tree
from id3.errors import InputError
from id3.evaluation.examiners import CrossValidation, Examiner, examiner, growth_curve
from id3.evaluation.result import Evaluation, Tuned
from id3.evaluation.splitting import hold_out
from id3.evaluation.testing import Testing

MOST_REMEMBERED = 30
EXERCISE_POOL = 20_000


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
        self._tree: tuple[Forced, Tree] | None = None
        self._test_counts: tuple[Tree, pd.DataFrame] | None = None
        self._new_rows: tuple[bytes, NewRows] | None = None
        self._evaluations: dict[Hashable, Evaluation] = {}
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

    @cached_property
    def _rival_forest(self) -> Forest:
        return Forest(self.grower.data, [np.arange(len(self.grower.data))])

    @cached_property
    def exercise_source(self) -> Tree:
        """For worksheets, which depend neither on the settings nor on the test rows."""
        table = self.table
        frame = table.frame[table.frame[table.target].notna()]
        rows = frame.sample(EXERCISE_POOL, random_state=0) if len(frame) > EXERCISE_POOL else frame
        return grow(rows, table.target, table.features, Settings(max_depth=0))

    def grow(self, settings: Settings, forced: Forced, progress: Progress) -> Tree:
        kept = self._tree
        if kept is None or (kept[0], kept[1].settings) != (forced, settings):
            kept = self._tree = forced, self.grower.grow(settings, progress, forced)
        return kept[1]

    def grow_rival(self, settings: Settings, progress: Progress) -> Tree:
        """ID3's own tree, without the forced splits."""
        if self._tree and not self._tree[0]:
            return self.grow(settings, {}, progress)
        return self._rival_forest.grow(settings, progress)[0]

    def test_counts(self, tree: Tree) -> pd.DataFrame | None:
        if self.test is None:
            return None
        kept = self._test_counts
        if kept is None or kept[0] is not tree:
            kept = self._test_counts = tree, tree.counts_of(self.test)
        return kept[1]

    def new_rows(self, content: bytes) -> NewRows:
        kept = self._new_rows
        if kept is None or kept[0] is not content:
            kept = self._new_rows = content, read_rows(io.BytesIO(content), self.table)
        return kept[1]

    def known_evaluation(self, tree: Tree, tuned: Tuned) -> Evaluation | None:
        return self._evaluations.get(_key(tree, tuned))

    def evaluate(self, tree: Tree, tuned: Tuned, progress: Progress = quietly) -> Evaluation:
        """Tuned settings have seen every training row, so the search itself is cross-validated."""
        if known := self.known_evaluation(tree, tuned):
            return known
        if tuned == "exactly" and isinstance(self._examiner, CrossValidation):
            result = self._examiner.evaluate_tuning(progress, tree.replay)
        else:
            result = self._examiner.evaluate(tree.settings, progress, tree.replay)
        if len(self._evaluations) > MOST_REMEMBERED:
            self._evaluations.clear()
        result = self._evaluations[_key(tree, tuned)] = replace(result, tuned=tuned)
        return result

    def curve(self, settings: Settings, progress: Progress) -> pd.DataFrame:
        method = settings.without_limits()
        if method not in self._curves:
            self._curves[method] = growth_curve(self._examiner, method, progress)
        return self._curves[method]

    def rest(self) -> None:
        """Let go of the searches, which take several times as much memory as the table."""
        self._tree = self._test_counts = self._new_rows = None
        for name in ("grower", "_examiner", "_rival_forest"):
            vars(self).pop(name, None)


def _key(tree: Tree, tuned: Tuned) -> Hashable:
    return tree.settings, tuned, frozenset(tree.replay.items())
