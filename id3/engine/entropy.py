"""The formulas of ID3.

entropy              H = Σ p·log₂(1/p), over the classes' shares p
conditional entropy  the branches' entropies, each weighted by its share of the rows
gain                 H − conditional entropy
split information    the entropy of the branch sizes
gain ratio           gain ÷ split information
"""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints, Mask

TIE = 1e-9  # scores this close are equal
IMPOSSIBLE = 2**62  # in NLogN's units, the entropy left by a split that is not allowed


def entropy_terms(counts: ArrayLike) -> Floats:
    """Each class's p·log₂(1/p). Classes lie along the last axis; an absent one adds nothing."""
    counts = np.asarray(counts)
    rows = counts.sum(axis=-1, keepdims=True)
    return counts / rows * np.log2(rows / np.maximum(counts, 1))


def entropy(counts: ArrayLike) -> Floats:
    """How mixed the classes are, in bits: 0 for one class, 1 for an even mix of two."""
    return entropy_terms(counts).sum(axis=-1)


def gain_ratio(gain: Floats, split_information: Floats) -> Floats:
    return gain / split_information


def is_best(scores: Floats) -> Mask:
    """Which scores along the first axis tie for the highest. NaN is out of the running."""
    return scores >= np.fmax.reduce(scores) - TIE


class NLogN:
    """A table of n·log₂n, which turns entropy into sums that need no logarithm or division:

        rows × entropy = nlogn(rows) − Σ nlogn(rows of each class)

    The entries are scaled to whole numbers. Sums of floats drift, and would break ties.
    """

    def __init__(self, most_rows: int) -> None:
        n = np.arange(most_rows + 1)
        exact = n * np.log2(np.maximum(n, 1))
        self.one_bit = 2.0**60 / max(exact[-1], 1)
        self._table = (exact * self.one_bit).round().astype(np.int64)

    def __call__(self, n: Ints) -> Ints:
        return self._table.take(n)

    def tie_margin(self, rows: Ints) -> Ints:
        return (rows * (TIE * self.one_bit)).astype(np.int64)

    def bits_per_row(self, total: Ints, rows: Ints) -> Floats:
        return total / self.one_bit / rows
