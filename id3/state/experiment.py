"""A table's training and test rows, with the trees and evaluations made from them so far."""

from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from id3.concurrency import Progress, part, quietly
from id3.data.new_rows import NewRows, RowsFile
from id3.data.table import Table
from id3.engine.builder import Grower, grow
from id3.engine.node import Forced
from id3.engine.tree import Tree
from id3.errors import InputError
from id3.evaluation.resampling import Resampled, resample
from id3.evaluation.result import Evaluation, Tuned
from id3.evaluation.splitting import Testing, hold_out
from id3.evaluation.tuning import tune_on
from id3.evaluation.validation import CrossValidation, HoldOut, Validator, growth_curve
from id3.explain.trust import score_text
from id3.settings import HAND_ROWS, Criterion, Settings
from id3.workshop.exercises import samples, whole_table

MOST_REMEMBERED = 30
EXERCISE_POOL = 20_000


class Experiment:
    def __init__(self, table: Table, testing: Testing) -> None:
        """Raises InputError if the rows cannot be kept back. A test file that will not do waits."""
        self.table, self.testing = table, testing
        self.training = table.frame.set_axis(table.cells.row_numbers)
        self.test_file: NewRows | None = None
        self.test_refusal = ""
        test = None
        if testing.method == "hold_out":
            share, target = testing.percent / 100, table.target
            self.training, test = hold_out(
                self.training, target, share, testing.seed, testing.stratified, table.features
            )
        elif testing.method == "file" and testing.file:
            try:
                test = self._read_test_file(testing.file)
            except InputError as error:
                self.test_refusal = f"“{testing.file.name}” cannot test this table. {error}"
        self._all_test_rows = test  # even those without a class
        self.test = None if test is None else test[test[table.target].notna()]
        # The sliders give an amount's limits as shares of its variance.
        self.unit = float(self.training[table.target].var(ddof=0) or 1) if table.has_amount else 1.0
        self._resampled: dict[tuple[Settings, bool], Resampled] = {}
        self._exercises: tuple[Hashable, list[Tree]] | None = None
        self._tree: tuple[Forced, Tree] | None = None
        self._test_counts: tuple[Tree, pd.DataFrame] | None = None
        self._new_rows: tuple[RowsFile, NewRows] | None = None
        self._evaluations: dict[Hashable, Evaluation] = {}
        self._curves: dict[Settings, pd.DataFrame] = {}

    def _read_test_file(self, file: RowsFile) -> pd.DataFrame:
        table = self.table
        rows = self.test_file = file.read(table, to_predict=False)
        rows.require([*table.features, table.target])
        if rows.unreadable[table.target].any() and rows.frame[table.target].isna().all():
            raise InputError(f"Its “{table.target}” has words, but your table's has numbers.")
        if rows.frame[table.target].isna().all():
            raise InputError(f"No row has a value for “{table.target}”.")
        return rows.frame

    @cached_property
    def grower(self) -> Grower:
        return Grower(self.training, self.table.target, self.table.features)

    @cached_property
    def _validator(self) -> Validator:
        return (
            self._folds
            if self.test is None
            else HoldOut(self.grower, self._all_test_rows, self.table.has_amount)
        )

    @cached_property
    def _folds(self) -> CrossValidation:
        return CrossValidation(self.grower.data, self.table.has_amount)

    @cached_property
    def _rival(self) -> Grower:
        return Grower.on_rows(self.grower.data)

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
        """A tree without the forced splits, which leaves the one on screen as it is."""
        if self._tree and not self._tree[0] and self._tree[1].settings == settings:
            return self._tree[1]
        return self._rival.grow(settings, progress)

    def test_counts(self, tree: Tree) -> pd.DataFrame | None:
        if self.test is None:
            return None
        kept = self._test_counts
        if kept is None or kept[0] is not tree:
            kept = self._test_counts = tree, tree.counts_of(self.test)
        return kept[1]

    def new_rows(self, file: RowsFile) -> NewRows:
        kept = self._new_rows
        if kept is None or kept[0] is not file:
            kept = self._new_rows = file, file.read(self.table, to_predict=True)
        return kept[1]

    def known_evaluation(self, tree: Tree, tuned: Tuned) -> Evaluation | None:
        return self._evaluations.get(_key(tree, tuned))

    def evaluate(self, tree: Tree, tuned: Tuned, progress: Progress = quietly) -> Evaluation:
        """Tuned settings have seen every training row, so the search itself is cross-validated."""
        if known := self.known_evaluation(tree, tuned):
            return known
        if tuned == "exactly" and isinstance(self._validator, CrossValidation):
            result = self._validator.evaluate_tuning(
                progress, tree.replay, _kept(tree.settings.criterion)
            )
        else:
            result = self._validator.evaluate(tree.settings, progress, tree.replay)
        if len(self._evaluations) > MOST_REMEMBERED:
            self._evaluations.clear()
        result = self._evaluations[_key(tree, tuned)] = replace(result, tuned=tuned)
        return result

    def curve(self, settings: Settings, progress: Progress) -> pd.DataFrame:
        method = replace(settings.without_limits(), smoothing=settings.smoothing)
        if method not in self._curves:
            self._curves[method] = growth_curve(self._validator, method, progress)
        return self._curves[method]

    def resampled(self, tree: Tree, progress: Progress, random_columns: bool = False) -> Resampled:
        kept = {key: found for key, found in self._resampled.items() if key[0] == tree.settings}
        if (key := (tree.settings, random_columns)) not in kept:
            kept[key] = resample(tree, progress, random_columns)
        self._resampled = kept
        return kept[key]

    def votes(self, tree: Tree, progress: Progress) -> list[Resampled]:
        """Without and with a random choice of columns."""
        return [self.resampled(tree, part(progress, at, 2), bool(at)) for at in range(2)]

    def exercises(self, method: Settings, versions: int | None) -> list[Tree]:
        """So many small samples, or else the whole table."""
        kept = self._exercises
        if kept is None or kept[0] != (method, versions):
            source = self.exercise_source
            trees = samples(source, versions, method) if versions else [whole_table(source, method)]
            kept = self._exercises = (method, versions), trees
        return kept[1]

    def tune(
        self, rival: Settings, criterion: Criterion, focus: Any, progress: Progress
    ) -> Settings | str:
        """Tuned settings that do at least as well as the rival, or else the reason for none.

        Only the training rows judge, so that test rows stay unseen.
        """
        data, kept = self.grower.data, _kept(criterion)
        if len(data) < HAND_ROWS:
            return (
                f"Tuning needs {HAND_ROWS} rows, or it would only follow luck. "
                f"This table has {len(data)}."
            )
        folds = self._folds
        turns = len(folds.folds.test)
        after = folds.evaluate_tuning(
            lambda share: progress(share * turns / (turns + 1)), criterion=kept
        )
        last = part(progress, turns, turns + 1)
        found = tune_on(data, folds.groups, np.arange(len(data)), last, kept)
        before = folds.evaluate(rival, lambda _: last(1))
        was, now = before.score(focus), after.score(focus)
        if now.lead_over(was) < 0 and score_text(before, was) != score_text(after, now):
            return "Tuning found nothing that does better on unseen rows, so these settings stay."
        if self.test is None:
            self._evaluations[found, "exactly", frozenset()] = after
        return found

    def rest(self) -> None:
        """Let go of the searches, which take several times as much memory as the table."""
        self._tree = self._test_counts = self._new_rows = None
        self._resampled = {}
        for name in ("grower", "_validator", "_folds", "_rival"):
            vars(self).pop(name, None)


def _kept(criterion: Criterion) -> Criterion | None:
    """Tuning may swap gain for gain ratio, but keeps to Gini or variance."""
    return criterion if criterion in ("gini", "variance") else None


def _key(tree: Tree, tuned: Tuned) -> Hashable:
    return tree.settings, tuned, frozenset(tree.replay.items())
