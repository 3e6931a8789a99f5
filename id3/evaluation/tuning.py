"""Searching for the settings that do best on unseen rows."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from math import log2
from typing import NamedTuple

import numpy as np
import pandas as pd

from id3.engine.arrays import Ints
from id3.engine.dataset import Dataset
from id3.engine.growth import grow_from
from id3.engine.prediction import descend, own_reader
from id3.engine.progress import Progress, part, quietly
from id3.engine.pruning import strengths_survived
from id3.engine.settings import Settings
from id3.engine.stopping import NO_STOP, first_stop
from id3.engine.store import NodeStore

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
    store = NodeStore(data, method, folds.training, {})
    ids, stops = grow_from(
        store, store.roots, partial(first_stop, store, method), progress=progress
    )
    asking = ids[stops == NO_STOP]
    survived = strengths_survived(store, asking, STRENGTHS)

    def total(at_roots: int, added: Ints) -> list[int]:
        by_last_strength = np.bincount(survived, added, len(STRENGTHS) + 1)
        return (at_roots + by_last_strength[::-1].cumsum()[-2::-1]).astype(int).tolist()

    right_at_roots, put_right = _rows_put_right(store, asking, folds)
    right = total(right_at_roots, put_right)
    leaves = total(len(store.roots), store.nodes["children"][asking] - 1)
    return [
        Trial(replace(method, pruning=strength), *scores)
        for strength, *scores in zip(STRENGTHS, right, leaves, strict=True)
    ]


def _rows_put_right(store: NodeStore, asking: Ints, folds: Folds) -> tuple[int, Ints]:
    """The test rows that the roots alone get right, and how many more each question does."""
    data, nodes = store.data, store.nodes.at(slice(store.size))
    asks = np.zeros(store.size, bool)
    asks[asking] = True
    rows, start = np.concatenate(folds.test), store.roots.repeat([*map(len, folds.test)])
    at = descend(data, nodes, asks, start, own_reader(data, rows))

    # Walk each row back up, crediting the question at each step with what it changed.
    answers, labels = nodes["counts"].argmax(axis=1), data.labels[rows]
    right_at_roots = int((answers[start] == labels).sum())
    put_right = np.zeros(store.size, int)
    while len(at):
        below_root = at >= len(store.roots)
        at, labels = at[below_root], labels[below_root]
        parents = nodes["parent"][at]
        np.add.at(put_right, parents, (answers[at] == labels) * 1 - (answers[parents] == labels))
        at = parents
    return right_at_roots, put_right[asking]
