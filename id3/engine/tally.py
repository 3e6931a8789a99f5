"""Counting rows by column, node, value and class, for many nodes at once."""

from typing import NamedTuple

import numpy as np

from .arrays import Ints, Runs, narrow
from .dataset import Dataset


class Tally(NamedTuple):
    """A long table of the combinations that occur, sorted by trial, code and label.

    A *trial* is one column at one node.
    """

    trial: Ints
    code: Ints
    label: Ints
    rows: Ints

    def take(self, order: Ints) -> "Tally":
        return Tally(*(field[order] for field in self))


def is_compact(combinations: int, cells: int) -> bool:
    """Whether a counter for every possible combination is cheaper than sorting the cells."""
    return combinations <= 2 * cells


def count(data: Dataset, columns: Ints, rows: Ints, node_of_row: Ints) -> Tally:
    """Nodes are numbered from 0 in row order. Trials run through the nodes, column by column."""
    nodes, classes = int(node_of_row[-1]) + 1, len(data.classes)
    codes = int(data.code_counts[columns].max())
    limit = len(columns) * nodes * codes * classes

    # Pack (trial, code, label) into one whole number, like the digits of a counter.
    keys = np.empty((len(columns), len(rows)), np.int32 if limit < 2**31 else np.int64)
    for line, column in zip(keys, columns.tolist(), strict=True):
        line[:] = data.codes[column].take(rows)
    keys *= classes
    keys += (node_of_row * (codes * classes) + data.labels.take(rows)).astype(keys.dtype)
    keys += np.arange(0, limit, nodes * codes * classes, dtype=keys.dtype)[:, None]
    keys, counts = _count_keys(keys.ravel(), limit)

    value = keys // classes
    trial = value // codes
    return Tally(trial, value - trial * codes, narrow(keys - value * classes, classes), counts)


def _count_keys(keys: Ints, limit: int) -> tuple[Ints, Ints]:
    if is_compact(limit, len(keys)):
        counts = np.bincount(keys)
        present = (counts > 0).nonzero()[0]
        return present, counts[present]
    keys.sort()
    runs = Runs(keys)
    return keys[runs.first], runs.lengths
