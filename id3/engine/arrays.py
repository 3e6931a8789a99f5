"""Array idioms that let one NumPy call serve many nodes.

A *run* is a stretch of neighbouring entries that belong together, such as one node's rows.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from id3.frames import Floats as Floats
from id3.frames import Ints as Ints
from id3.frames import Mask as Mask

CELLS_IN_CACHE = 100_000  # a pass of this size stays in the processor's cache


class Records(dict[str, Any]):
    """Arrays of one length, by name. A field may be Records itself."""

    def at(self, index: Any) -> "Records":
        return Records(
            (name, field.at(index) if isinstance(field, Records) else field[index])
            for name, field in self.items()
        )

    def put(self, index: Any, values: dict[str, Any]) -> None:
        for name, value in values.items():
            if isinstance(value, dict):
                self[name].put(index, value)
            else:
                self[name][index] = value


def run_edges(*keys: Ints | Floats) -> Mask:
    """One flag per gap, both ends included: True where a run of equal keys starts or ends."""
    edges = np.empty(len(keys[0]) + 1, bool)
    edges[0] = edges[-1] = True
    np.not_equal(keys[0][1:], keys[0][:-1], out=edges[1:-1])
    for key in keys[1:]:
        edges[1:-1] |= key[1:] != key[:-1]
    return edges


class Runs:
    """Runs of the given lengths, end to end."""

    def __init__(self, lengths: Ints, ends: Ints | None = None) -> None:
        ends = lengths.cumsum() if ends is None else ends
        self.lengths, self.first, self.last = lengths, ends - lengths, ends - 1

    @classmethod
    def of(cls, *keys: Ints) -> "Runs":
        """The runs of equal keys in sorted arrays."""
        edges = run_edges(*keys).nonzero()[0]
        return cls(edges[1:] - edges[:-1], edges[1:])

    @property
    def numbers(self) -> Ints:
        """Which run each entry is in."""
        return self.spread(np.arange(len(self.lengths)))

    @property
    def places(self) -> Ints:
        """Each entry's position in its run."""
        return np.arange(self.last[-1] + 1) - self.spread(self.first)

    def sum(self, values: Ints | Mask) -> Ints:
        if len(values) > 16 * len(self.first) or len(values) < 500:
            return np.add.reduceat(values, self.first, dtype=np.int64)
        # reduceat is slow on short runs. If the running sum overflows, its differences still hold.
        return differences(values.astype(np.int64, copy=False).cumsum().take(self.last))

    def spread(self, per_run: NDArray[Any]) -> NDArray[Any]:
        """Give each entry its run's value."""
        return per_run.repeat(self.lengths, -1)


def differences(sums: Ints) -> Ints:
    """Undoes cumsum, along the last axis."""
    steps = np.empty_like(sums)
    steps[..., 0] = sums[..., 0]
    np.subtract(sums[..., 1:], sums[..., :-1], out=steps[..., 1:])
    return steps


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """Several ranges end to end: starts [0, 10] and lengths [2, 3] give 0, 1, 10, 11, 12."""
    numbers = (starts - lengths.cumsum() + lengths).repeat(lengths)
    numbers += np.arange(len(numbers))
    return numbers


def look_up(sorted_keys: Ints, values: Ints, wanted: Ints) -> Ints:
    """The value filed under each wanted key, or -1."""
    position = sorted_keys.searchsorted(wanted).clip(max=len(sorted_keys) - 1)
    return np.where(sorted_keys[position] == wanted, values[position], -1)


def whole_type(limit: int) -> Any:
    """NumPy sorts and adds 32-bit numbers twice as fast as 64-bit ones."""
    return np.int32 if limit < 2**31 else np.int64


def sort_stably(keys: Ints, limit: int) -> tuple[Ints, Ints]:
    """Keys below a limit, sorted along the last axis, and the flat positions that they came from.

    Sorting numbers that carry their own position is several times as fast as argsort.
    """
    bits = keys.size.bit_length()
    packed = keys.astype(whole_type(limit << bits))
    packed <<= bits
    packed |= np.arange(keys.size, dtype=packed.dtype).reshape(keys.shape)
    packed.sort()
    return packed >> bits, (packed & ((1 << bits) - 1)).astype(np.int64, copy=False)


def stable_order(keys: Ints, limit: int) -> Ints:
    """The positions alone. With few different keys, it is quicker to pick out each in turn."""
    if limit > 4 or keys.size < 1000:
        return sort_stably(keys, limit)[1]
    found = [(keys == key).ravel().nonzero()[0] for key in range(limit)]
    return np.concatenate([each.reshape(*keys.shape[:-1], -1) for each in found], axis=-1)
