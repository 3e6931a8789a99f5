"""How far off a figure may be: a share of some rows, and the estimate of an amount."""

from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from id3.engine.builder import Grower
from id3.engine.tree import Tree
from id3.frames import Floats

from .copies import first_of_group
from .splitting import Folds

Z = 1.96  # 95% of a normal distribution lies within this many standard deviations
COVERAGE = 0.8
FOLDS, ENOUGH_TEST_ROWS = 5, 5_000
BORROWED_ROWS = 20  # a node's spread leans on its parent's as if it had so many more rows

_ranges = WeakKeyDictionary[Tree, Floats]()


def wilson(share: Any, rows: Any, z: float = Z) -> tuple[Any, Any]:
    """Wilson's interval for a share, which holds up with few rows and at 100%."""
    middle = (share * rows + z**2 / 2) / (rows + z**2)
    half = z * np.sqrt(share * rows * (1 - share) + z**2 / 4) / (rows + z**2)
    return (middle - half).round(12).clip(min=0), (middle + half).round(12).clip(max=1)


def likely_ranges(tree: Tree) -> Floats:
    """[node, low or high]: where about 80% of the unseen amounts that end at a node will lie.

    A node's own rows lie too close to its estimate. So trees grown the same way are tried on unseen
    rows, to see by how many of their nodes' spreads they miss (conformal prediction).
    """
    if tree not in _ranges:
        estimates, amounts = tree.predictions[:, None], tree.data.amounts
        ends = estimates + _spreads(tree)[:, None] * _usual_misses(tree)
        _ranges[tree] = ends.clip(amounts.min(), amounts.max())
    return _ranges[tree]


def _usual_misses(tree: Tree) -> Floats:
    data, groups = tree.data, first_of_group(tree.data)
    if np.ptp(groups) == 0:
        return np.zeros(2)
    folds = Folds(data.strata(True), groups, np.arange(len(data)), FOLDS, ENOUGH_TEST_ROWS)
    misses = []
    for training, test in zip(folds.training, folds.test, strict=True):
        other = Grower.on_rows(data, training).grow(tree.settings, forced=tree.replay)
        at = other.apply(test)
        misses.append((data.amounts[test] - other.predictions[at]) / _spreads(other)[at])
    low, high = np.quantile(np.concatenate(misses), [(1 - COVERAGE) / 2, (1 + COVERAGE) / 2])
    return np.array([min(low, 0), max(high, 0)])  # a range always holds its estimate


def _spreads(tree: Tree) -> Floats:
    nodes = tree.records
    variances = nodes["impurity"].clip(min=0).tolist()
    for at, (parent, rows) in enumerate(nodes[["parent", "rows"]][1:].tolist(), 1):
        variances[at] += (variances[parent] - variances[at]) / (1 + rows / BORROWED_ROWS)
    return np.sqrt(variances).clip(min=1e-150)
