"""Searching for the settings that do best on unseen rows.

The score is the squared error: of an amount, or of each class's chance (the Brier score). Counting
right answers would see no point in a question that raises a rare class's chance from 5% to 45%.
"""

from collections.abc import Iterable
from dataclasses import replace
from math import log2, sqrt
from typing import NamedTuple

import numpy as np
import pandas as pd

from id3.concurrency import Progress, part, quietly
from id3.engine.builder import Grower
from id3.engine.dataset import Dataset
from id3.engine.pruning import survives_pruning
from id3.engine.smoothing import smoothed
from id3.engine.tree import Tree
from id3.frames import Floats, Ints
from id3.settings import Criterion, Settings, round_rows

from .copies import first_of_group
from .splitting import Folds

STRENGTHS = [0.0] + [
    float(f"{digits}e{power}") for power in range(-5, 0) for digits in (1, 1.5, 2, 3, 5, 7)
]
SMOOTHINGS = [0.0, 3.0, 10.0, 30.0, 100.0, 300.0]
MANY_ROWS, ENOUGH_TEST_ROWS = 3_000, 10_000
DOUBLING = 0.15  # twice the leaves must lower the error by this share, over √(test rows)


class Trial(NamedTuple):
    settings: Settings
    error: float  # over all folds
    leaves: int


def tune(
    frame: pd.DataFrame,
    target: str,
    features: Iterable[str] | None = None,
    progress: Progress = quietly,
    criterion: Criterion | None = None,
) -> Settings:
    """The settings of the smallest tree that does about as well as the best, with no limits.

    Without a criterion, the target is classes, and both gain and gain ratio are tried.
    """
    data = Dataset(frame, target, features)
    return tune_on(data, first_of_group(data), np.arange(len(data)), progress, criterion)


def tune_on(
    data: Dataset, groups: Ints, rows: Ints, progress: Progress, criterion: Criterion | None = None
) -> Settings:
    """Try each way of choosing questions, then smaller and larger branches for the best of them."""
    methods = _methods(data, criterion)
    strata = data.strata(methods[0].is_for_amount)
    if np.ptp(groups[rows]) == 0:  # one row leaves nothing to try
        return methods[0]
    folds = Folds(strata, groups, rows, 5 if len(rows) < MANY_ROWS else 3, ENOUGH_TEST_ROWS)
    unit = float(data.amounts[rows].var()) if methods[0].is_for_amount else 1.0
    middle = round_rows(sqrt(len(rows)) / 2)
    others = sorted({1, round_rows(2 * sqrt(len(rows)))} - {middle})
    steps = (part(progress, at, len(methods) + len(others)) for at in range(99))

    def best_of(trials: list[Trial]) -> Settings:
        price = DOUBLING * min(each.error for each in trials) / sqrt(sum(map(len, folds.test)))
        return min(trials, key=lambda t: (t.error + price * log2(t.leaves), t.leaves)).settings

    trials: list[Trial] = []
    for method in methods:
        trials += _trials(data, folds, replace(method, min_branch_rows=middle), unit, next(steps))
    method = best_of(trials).without_limits()
    for size in others:
        trials += _trials(data, folds, replace(method, min_branch_rows=size), unit, next(steps))
    return best_of(trials)


def _methods(data: Dataset, criterion: Criterion | None) -> list[Settings]:
    """Only gain ratio is tried with a branch per value. The others would split too finely."""
    can_group = (data.code_counts[data.is_category] > 3).any()  # blank, and over two values
    criteria: list[Criterion] = [criterion] if criterion else ["gain", "gain_ratio"]
    return [
        Settings(criterion=each, categories="two_groups" if can_group else "each")
        for each in criteria
    ] + [Settings(criterion="gain_ratio")] * bool(can_group and "gain_ratio" in criteria)


def _trials(
    data: Dataset, folds: Folds, method: Settings, unit: float, progress: Progress
) -> list[Trial]:
    """Each pruning strength, with its best smoothing.

    Every pruned tree is a top part of the whole one, so one growth scores them all.
    """
    errors, leaves = np.zeros((len(STRENGTHS), len(SMOOTHINGS))), np.zeros(len(STRENGTHS), int)
    for number, (training, test) in enumerate(zip(folds.training, folds.test, strict=True)):
        tree = Grower.on_rows(data, training).grow(method, part(progress, number, len(folds.test)))
        changes = _error_changes(tree, test)
        for at, strength in enumerate(STRENGTHS):
            is_split = survives_pruning(tree, strength * unit)
            is_kept = np.append(True, is_split[tree.records["parent"][1:]])
            errors[at] += changes @ is_kept
            leaves[at] += np.count_nonzero(is_kept) - np.count_nonzero(is_split)
    errors = (errors / (unit or 1)).round(9)  # so that float noise breaks no tie
    return [
        Trial(replace(method, pruning=strength * unit, smoothing=SMOOTHINGS[at]), error[at], size)
        for strength, error, at, size in zip(
            STRENGTHS, errors, errors.argmin(axis=1), leaves.tolist(), strict=True
        )
    ]


def _error_changes(tree: Tree, test: Ints) -> Floats:
    """[smoothing, node]: its error on its test rows, less its parent's on the same rows."""
    nodes, parents = tree.records, tree.records["parent"][1:]
    rows, totals, squares = tree.deviations_on(test)
    deviations = tree.values - tree.values[0]
    changes = np.full((len(SMOOTHINGS), len(nodes)), squares)
    for line, smoothing in zip(changes, SMOOTHINGS, strict=True):
        # Σ (y − e)² = Σ y² − 2 e Σ y + n e², and Σ y² is the same under either estimate e.
        estimates = smoothed(deviations, nodes["parent"], nodes["rows"], smoothing)
        lengths = np.einsum("ij,ij->i", estimates, estimates)
        steps = np.einsum("ij,ij->i", estimates[1:] - estimates[parents], totals[1:])
        line[1:] = rows[1:] * (lengths[1:] - lengths[parents]) - 2 * steps
    return changes
