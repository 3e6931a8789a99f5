"""Counting rows by column, node, value and class, for many nodes at once."""

from typing import NamedTuple

import numpy as np

from .arrays import Ints, Runs, whole_type
from .dataset import Dataset

CELLS_PER_PASS = 200_000  # about what fits the processor's cache


class Level:
    """The rows of some nodes, node by node."""

    def __init__(self, data: Dataset, rows: Ints, class_counts: Ints) -> None:
        self.data, self.rows, self.class_counts = data, rows, class_counts
        self.sizes = class_counts.sum(axis=1)
        self.node_of_row = np.arange(len(self.sizes), dtype=np.int32).repeat(self.sizes)
        self.labels = data.labels.take(rows)

    def keys(self, columns: Ints, codes: int, classes: int) -> Ints:
        """(column, node, code, label) packed into one number, like the digits of a counter."""
        per_column = len(self.sizes) * codes * classes
        kind = whole_type(len(columns) * per_column)
        cells = np.empty((len(columns), len(self.rows)), self.data.codes.dtype)
        for line, column in zip(cells, columns.tolist(), strict=True):
            self.data.codes[column].take(self.rows, out=line, mode="clip")  # clip needs no buffer
        keys = cells.astype(kind, copy=False)
        keys *= classes
        keys += self.node_of_row * kind(codes * classes) + self.labels
        if len(columns) > 1:
            keys += np.arange(len(columns), dtype=kind)[:, None] * per_column
        return keys


class Tally(NamedTuple):
    """A long table of the combinations that occur, sorted by trial, code and label.

    A *trial* is one column at one node. Trials run through the nodes, column by column.
    """

    trial: Ints
    code: Ints
    label: Ints
    rows: Ints

    def take(self, order: Ints) -> "Tally":
        return Tally(*(field.take(order) for field in self))


def is_compact(combinations: int, cells: int) -> bool:
    """Whether a counter for every possible combination is cheaper than sorting the cells."""
    return combinations <= 2 * cells


def count(level: Level, columns: Ints) -> Tally:
    codes, classes = int(level.data.code_counts[columns].max()), len(level.data.classes)
    per_column = len(level.sizes) * codes * classes
    step, found, counts = max(1, CELLS_PER_PASS // len(level.rows)), [], []
    for start in range(0, len(columns), step):
        keys = level.keys(columns[start : start + step], codes, classes).ravel()
        if is_compact(per_column, len(level.rows)):
            counters = np.bincount(keys)
            present = (counters > 0).nonzero()[0]
            counts.append(counters[present])
        else:
            keys.sort()
            runs = Runs(keys)
            present = keys[runs.first].astype(np.int64)
            counts.append(runs.lengths)
        found.append(present + start * per_column)

    keys = np.concatenate(found, dtype=whole_type(len(columns) * per_column), casting="unsafe")
    value = keys // classes
    trial = value // codes
    return Tally(trial, value - trial * codes, keys - value * classes, np.concatenate(counts))


class LineUp(NamedTuple):
    """For each column, a level's rows sorted by node and value. Nothing is counted together."""

    value: Ints  # a packed (column, node, code); the code is value % codes
    label: Ints
    codes: int


def line_up(level: Level, columns: Ints) -> LineUp:
    codes, bits = int(level.data.code_counts[columns].max()), len(level.data.classes) - 1
    bits = bits.bit_length()
    keys = level.keys(columns, codes, 1 << bits)
    keys.sort()
    return LineUp(keys >> bits, keys & ((1 << bits) - 1), codes)
