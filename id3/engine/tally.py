"""Counting rows by node, class, column and value, for many nodes and columns at once."""

import numpy as np

from id3.caching import cached_property

from .arrays import CELLS_IN_CACHE, Ints, Runs, differences, ranges, sort_stably, whole_type
from .dataset import Dataset
from .level import Level

COUNTERS_WORTH_A_SORT = 4  # for each cell


class Bundle:
    """Columns that are counted together. Their codes, numbered end to end, are its *values*."""

    def __init__(self, data: Dataset, columns: Ints) -> None:
        self._data, self.columns, self._code_counts = data, columns, data.code_counts[columns]
        self.value_count = int(self._code_counts.sum())

    @cached_property
    def column_of(self) -> Ints:
        return np.arange(len(self.columns)).repeat(self._code_counts)

    @cached_property
    def code_of(self) -> Ints:
        return ranges(np.zeros_like(self.columns), self._code_counts)

    @cached_property
    def cells(self) -> Ints:
        """[row, column]. Side by side, a row's values are fetched in one go."""
        kind = np.min_scalar_type(self.value_count)
        first_values = (self._code_counts.cumsum() - self._code_counts).astype(kind)
        codes = self._data.codes[self.columns].astype(kind, copy=False)
        return np.ascontiguousarray((codes + first_values[:, None]).T)


class Tally:
    """A line for each value in each pile, with its rows. The lines go pile by pile.

    `by_trial` puts them in order of node, column and value instead. In that order, `values` are
    the runs of lines that share a value, and `trials` are runs of those values.
    """

    def __init__(self, level: Level, bundle: Bundle, keys: Ints, rows: Ints) -> None:
        self.level, self.bundle, self.rows, width = level, bundle, rows, bundle.value_count
        self.pile = keys // width
        self.value_of_line = keys - self.pile * width
        keys = (level.node_of_pile * width).take(self.pile) + self.value_of_line
        keys, self.by_trial = sort_stably(keys, len(level.sizes) * width)
        self.values = Runs.of(keys)
        keys = keys.take(self.values.first).astype(np.int64)
        node = keys // width
        self.value = keys - node * width
        self.trials = Runs.of(node, bundle.column_of.take(self.value))
        self.value_rows = self.sum_by_value(rows)

    def sum_by_value(self, per_line: Ints) -> Ints:
        return self.values.sum(per_line.take(self.by_trial))

    def by_column(self, per_trial: Ints) -> Ints:
        """As [column, node]."""
        return per_trial.reshape(-1, len(self.bundle.columns)).T

    def renumbered(self, new_values: Ints) -> "Tally":
        """The same rows, with other values in place of each trial's own."""
        width = self.bundle.value_count
        keys = self.pile.take(self.by_trial) * width + self.values.spread(new_values)
        keys, order = sort_stably(keys, len(self.level.pile_sizes) * width)
        rows = self.rows.take(self.by_trial.take(order))
        return Tally(self.level, self.bundle, keys.astype(np.int64), rows)


def count(level: Level, bundle: Bundle) -> Tally:
    """With a counter for each possible line while those are few, and otherwise by sorting."""
    possible = len(level.pile_sizes) * bundle.value_count
    is_compact = possible <= COUNTERS_WORTH_A_SORT * len(level.rows) * len(bundle.columns)
    kind = np.int64 if is_compact else whole_type(possible)
    pile_keys, pile_ends = (
        np.arange(0, possible, bundle.value_count, dtype=kind),
        level.pile_sizes.cumsum(),
    )

    def keys_of(start: int, stop: int) -> Ints:
        """For a stretch of the level's rows, each cell's pile and value as one number."""
        rows_of_pile = differences(np.maximum(np.minimum(pile_ends, stop) - start, 0))
        keys = pile_keys.repeat(rows_of_pile * len(bundle.columns))
        keys += bundle.cells.take(level.rows[start:stop], axis=0).ravel()
        return keys

    if is_compact:
        counters, step = np.zeros(possible, np.int64), CELLS_IN_CACHE // len(bundle.columns) + 1
        for start in range(0, len(level.rows), step):
            np.add.at(counters, keys_of(start, start + step), 1)
        keys = (counters > 0).nonzero()[0]
        return Tally(level, bundle, keys, counters.take(keys))
    cells = keys_of(0, len(level.rows))
    cells.sort()
    lines = Runs.of(cells)
    return Tally(level, bundle, cells.take(lines.first).astype(np.int64), lines.lengths)
