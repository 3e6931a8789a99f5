"""Counting rows by node, class, column and value, for many nodes and columns at once."""

import numpy as np

from id3.caching import cached_property

from .arrays import CELLS_IN_CACHE, Ints, Runs, differences, sort_stably, whole_type
from .dataset import Dataset
from .level import Level

COUNTERS_WORTH_A_SORT = 4  # for each cell


class Bundle:
    """Columns that are counted together. Their codes, numbered end to end, are its *values*."""

    def __init__(self, data: Dataset, columns: Ints) -> None:
        self._data, self.columns, self._values = data, columns, Runs(data.code_counts[columns])
        self.width = int(self._values.lengths.sum())  # how many values there are

    @cached_property
    def column_of(self) -> Ints:
        return self._values.numbers

    @cached_property
    def code_of(self) -> Ints:
        return self._values.places

    @cached_property
    def cells(self) -> Ints:
        """[row, column]. Side by side, a row's values are fetched in one go."""
        kind = np.min_scalar_type(self.width)
        codes = self._data.codes[self.columns].astype(kind, copy=False)
        return np.ascontiguousarray((codes + self._values.first.astype(kind)[:, None]).T)


class Tally:
    """An *entry* for each value in each pile, with its count of rows. They go pile by pile.

    `by_trial` orders the entries by node, column and value instead. There, those that share a value
    form the `value_runs`, and the values of one column at one node form the `trials`.
    """

    def __init__(self, level: Level, bundle: Bundle, keys: Ints, counts: Ints) -> None:
        self.level, self.bundle, self.counts, width = level, bundle, counts, bundle.width
        self.pile_of_entry = keys // width
        self.value_of_entry = keys - self.pile_of_entry * width
        keys = (level.node_of_pile * width).take(self.pile_of_entry) + self.value_of_entry
        keys, self.by_trial = sort_stably(keys, len(level.sizes) * width)
        self.value_runs = Runs.of(keys)
        keys = keys.take(self.value_runs.first).astype(np.int64)
        node = keys // width
        self.values = keys - node * width
        self.value_counts = self.sum_by_value(counts)
        self.trials = Runs.of(node, bundle.column_of.take(self.values))

    def sum_by_value(self, per_entry: Ints) -> Ints:
        return self.value_runs.sum(per_entry.take(self.by_trial))

    def by_column(self, per_trial: Ints) -> Ints:
        """As [column, node]."""
        return per_trial.reshape(-1, len(self.bundle.columns)).T

    def renumbered(self, new_values: Ints) -> "Tally":
        """The same rows, with these in place of `values`."""
        width = self.bundle.width
        keys = self.pile_of_entry.take(self.by_trial) * width + self.value_runs.spread(new_values)
        keys, order = sort_stably(keys, len(self.level.pile_sizes) * width)
        counts = self.counts.take(self.by_trial.take(order))
        return Tally(self.level, self.bundle, keys.astype(np.int64), counts)


def count(level: Level, bundle: Bundle) -> Tally:
    """With a counter for each possible entry while those are few, and otherwise by sorting."""
    possible = len(level.pile_sizes) * bundle.width
    is_compact = possible <= COUNTERS_WORTH_A_SORT * len(level.rows) * len(bundle.columns)
    kind = np.int64 if is_compact else whole_type(possible)
    pile_keys = np.arange(0, possible, bundle.width, dtype=kind)
    pile_ends = level.pile_sizes.cumsum()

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
    entries = Runs.of(cells)
    return Tally(level, bundle, cells.take(entries.first).astype(np.int64), entries.lengths)
