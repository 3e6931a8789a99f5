"""Array idioms that let one NumPy call serve many nodes.

A *run* is a stretch of neighbouring entries that belong together, such as one node's rows.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Records = NDArray[Any]
T = TypeVar("T")
R = TypeVar("R")

CELLS_WORTH_THREADS, MOST_THREADS = 1_500_000, 4


def run_edges(*keys: Ints | Floats) -> Mask:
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
        if len(values) > 16 * len(self.first):
            return np.add.reduceat(values, self.first, dtype=np.int64)
        # reduceat is slow on short runs. If the running sum overflows, its differences still hold.
        sums = values.astype(np.int64, copy=False).cumsum().take(self.first + self.lengths - 1)
        sums[1:] -= sums[:-1].copy()
        return sums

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


def whole_type(limit: int) -> Any:
    """NumPy sorts and adds 32-bit numbers twice as fast as 64-bit ones."""
    return np.int32 if limit < 2**31 else np.int64


def stable_order(keys: Ints, limit: int) -> Ints:
    """argsort(kind="stable") along the last axis, as flat positions, for keys below a limit.

    Sorting numbers that carry their own position is several times as fast.
    """
    if limit <= 2:
        sides = [(keys == key).ravel().nonzero()[0] for key in (0, 1)]
        return np.concatenate([side.reshape(*keys.shape[:-1], -1) for side in sides], axis=-1)
    bits = keys.size.bit_length()
    kind = whole_type(limit << bits)
    packed = (keys.astype(kind, copy=False) << bits) | np.arange(keys.size, dtype=kind).reshape(
        keys.shape
    )
    packed.sort()
    return (packed & ((1 << bits) - 1)).astype(np.int64)


def each(work: Callable[[T], R], items: Sequence[T], cells: int) -> Iterable[R]:
    """map. NumPy works outside Python's lock, so a large job is shared between the cores."""
    if cells < CELLS_WORTH_THREADS or len(items) < 2:
        return map(work, items)
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS)) as pool:
        return list(pool.map(work, items))
