"""Searching for the settings that do best on unseen rows."""

from collections.abc import Iterable
from dataclasses import replace
from math import log2
from typing import NamedTuple

import numpy as np
import pandas as pd

from id3.concurrency import Progress, part, quietly
from id3.engine.builder import Grower
from id3.engine.dataset import Dataset
from id3.engine.pruning import survives_pruning
from id3.engine.settings import Settings
from id3.frames import Ints

from .copies import first_of_group
from .splitting import Folds

STRENGTHS = [0.0] + [
    float(f"{digits}e{power}") for power in range(-5, 0) for digits in (1, 1.5, 2, 3, 5, 7)
]
# Gain with a branch per value is not among them: it shatters the rows, and seldom wins.
METHODS = [
    Settings(categories="two_groups"),
    Settings(categories="two_groups", criterion="gain_ratio"),
    Settings(criterion="gain_ratio"),
]
LARGER_BRANCH = 5
MANY_ROWS, ENOUGH_TEST_ROWS = 3_000, 10_000
DOUBLING = 0.25  # standard errors that a tree of twice the leaves must gain


class Trial(NamedTuple):
    settings: Settings
    right: int  # test rows, over all folds
    leaves: int


def tune(
    frame: pd.DataFrame,
    target: str,
    features: Iterable[str] | None = None,
    progress: Progress = quietly,
) -> Settings:
    """The settings of the smallest tree that does about as well as the best, with no limits."""
    data = Dataset(frame, target, features)
    return tune_on(data, first_of_group(data), np.arange(len(data)), progress)


def tune_on(data: Dataset, groups: Ints, rows: Ints, progress: Progress) -> Settings:
    """Try each way of choosing questions, then larger branches for the best of them."""
    if np.ptp(groups[rows]) == 0:  # one row leaves nothing to try
        return Settings()
    folds = Folds(data.labels, groups, rows, 5 if len(rows) < MANY_ROWS else 3, ENOUGH_TEST_ROWS)
    tested = sum(map(len, folds.test))
    can_group = (data.code_counts[data.is_category] > 3).any()  # blank, and over two values
    methods = METHODS if can_group else [Settings(), Settings(criterion="gain_ratio")]
    steps = [part(progress, number, len(methods) + 1) for number in range(len(methods) + 1)]

    trials: list[Trial] = []
    for method, step in zip(methods, steps, strict=False):
        trials += _every_strength(data, folds, method, step)
    best = _smallest_of_the_best(trials, tested).without_limits()
    trials += _every_strength(data, folds, replace(best, min_branch_rows=LARGER_BRANCH), steps[-1])
    return _smallest_of_the_best(trials, tested)


def _smallest_of_the_best(trials: list[Trial], tested: int) -> Settings:
    most = max(trial.right for trial in trials)
    error = np.sqrt(most * (tested - most) / tested)

    def worth(trial: Trial) -> tuple[float, int]:
        return trial.right - DOUBLING * error * log2(trial.leaves), -trial.leaves

    return max(trials, key=worth).settings


def _every_strength(
    data: Dataset, folds: Folds, method: Settings, progress: Progress
) -> list[Trial]:
    """Each pruned tree is a top part of the whole one, so one growth scores them all."""
    right, leaves = np.zeros((2, len(STRENGTHS)), int)
    for number, (training, test) in enumerate(zip(folds.training, folds.test, strict=True)):
        tree = Grower.on_rows(data, training).grow(method, part(progress, number, len(folds.test)))
        nodes, counts = tree.records, tree.counts_on(test)
        # Each split is credited with the test rows that its children get right and it would not.
        children, parents = np.arange(1, len(nodes)), nodes["parent"][1:]
        changes = counts[children, nodes["label"][1:]] - counts[children, nodes["label"][parents]]
        for at, strength in enumerate(STRENGTHS):
            is_split = survives_pruning(tree, strength)
            right[at] += counts[0, nodes["label"][0]] + changes[is_split[parents]].sum()
            leaves[at] += 1 + np.count_nonzero(is_split[parents]) - np.count_nonzero(is_split)
    return [
        Trial(replace(method, pruning=strength), *scores)
        for strength, *scores in zip(STRENGTHS, right.tolist(), leaves.tolist(), strict=True)
    ]
