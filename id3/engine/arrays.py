"""Array idioms that let one NumPy call serve many nodes.

A *run* is a stretch of neighbouring entries that belong together, such as one node's rows.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Records = NDArray[Any]


def run_edges(*keys: Ints) -> Mask:
    """One flag per gap, both ends included: True where a run of equal keys starts or ends."""
    edges = np.empty(len(keys[0]) + 1, bool)
    edges[0] = edges[-1] = True
    np.not_equal(keys[0][1:], keys[0][:-1], out=edges[1:-1])
    for key in keys[1:]:
        edges[1:-1] |= key[1:] != key[:-1]
    return edges


class Runs:
    """The runs of equal keys in sorted arrays."""

    def __init__(self, *keys: Ints) -> None:
        edges = run_edges(*keys).nonzero()[0]
        self.first, self.lengths = edges[:-1], edges[1:] - edges[:-1]

    def sum(self, values: Ints | Mask) -> Ints:
        return np.add.reduceat(values, self.first, dtype=np.int64)

    def spread(self, per_run: NDArray[Any]) -> NDArray[Any]:
        """Give each entry its run's value."""
        return per_run.repeat(self.lengths)

    def either_side(self, values: Ints) -> tuple[Ints, Ints]:
        """Within each run: the sum up to and including each entry, and the sum after it."""
        running = values.cumsum()
        before = running[self.first] - values[self.first]
        through = np.concatenate([before[1:], running[-1:]])
        return running - self.spread(before), self.spread(through) - running


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """Several ranges end to end: starts [0, 10] and lengths [2, 3] give 0, 1, 10, 11, 12."""
    return np.arange(lengths.sum()) + (starts - lengths.cumsum() + lengths).repeat(lengths)


def look_up(sorted_keys: Ints, values: Ints, wanted: Ints) -> Ints:
    """The value filed under each wanted key, or -1."""
    position = sorted_keys.searchsorted(wanted).clip(max=len(sorted_keys) - 1)
    return np.where(sorted_keys[position] == wanted, values[position], -1)


def narrow(values: Ints, limit: int) -> Ints:
    """The same numbers, from 0 to limit, in the smallest type, which NumPy sorts fastest."""
    return values.astype(np.min_scalar_type(limit) if limit < 2**32 else np.int64, copy=False)
