"""How mixed some rows are (their impurity), and how much a split unmixes them.

entropy            Σ p·log₂(1/p), over the classes' shares p
Gini               1 − Σ p²
variance           the mean of (amount − mean)²
gain               the node's impurity − its branches' impurities, weighted by their rows
split information  the entropy of the branch sizes
gain ratio         gain ÷ split information

A splitter tries thousands of cuts, each one row on from the last. So it keeps a running sum of one
`term` for each class, from which `cost` follows at once. With n rows, and c of each class:

    n × entropy  = n·log₂n − Σ c·log₂c
    n × Gini     = n       − Σ c² / n
    n × variance = Σ y²    − (Σ y)² / n     as if there were one class, and each row weighed y

The n and Σ y² add up to the same in the branches as in their node, so `cost` leaves them out.
"""

import numpy as np
from numpy.typing import ArrayLike

from id3.frames import Floats

from . import compiled

GAIN, GAIN_RATIO, GINI, VARIANCE = range(4)
CRITERIA = {"gain": GAIN, "gain_ratio": GAIN_RATIO, "gini": GINI, "variance": VARIANCE}
TIE = 1e-9  # scores this close are equal


def entropy_terms(counts: ArrayLike) -> Floats:
    """Each class's p·log₂(1/p). Classes lie along the last axis; an absent one adds nothing."""
    counts = np.asarray(counts)
    rows = counts.sum(axis=-1, keepdims=True)
    return counts / rows * np.log2(rows / np.maximum(counts, 1))


def entropy(counts: ArrayLike) -> Floats:
    """In bits: 0 for one class, 1 for an even mix of two."""
    return entropy_terms(counts).sum(axis=-1)


def gini(counts: ArrayLike) -> Floats:
    """The chance that two rows drawn at random differ in class."""
    counts = np.asarray(counts)
    return 1 - np.square(counts / counts.sum(axis=-1, keepdims=True)).sum(axis=-1)


def nlogn_table(most_rows: int) -> Floats:
    """n·log₂n for every n, since looking it up is far quicker than a logarithm."""
    n = np.arange(most_rows + 1.0)
    return n * np.log2(np.maximum(n, 1))


@compiled
def uses_squares(criterion: int) -> bool:
    return criterion in (GINI, VARIANCE)


@compiled
def term(criterion: int, nlogn: Floats, weight: float) -> float:
    """What one class adds to the running sum. Its weight is its rows, or their total amount."""
    return weight * weight if uses_squares(criterion) else nlogn[np.uint32(weight)]


@compiled
def cost(criterion: int, nlogn: Floats, rows: int, terms: float) -> float:
    """rows × impurity, less the part that no split changes."""
    return -terms / max(rows, 1) if uses_squares(criterion) else nlogn[np.uint32(rows)] - terms


@compiled
def gain(node_cost: float, branch_costs: float, rows: int, tie: float) -> float:
    removed = (node_cost - branch_costs) / rows
    return removed if removed >= tie else 0.0


@compiled
def split_information(nlogn: Floats, rows: int, size_terms: float) -> float:
    """The entropy of the rows, if each branch were a class."""
    return cost(GAIN, nlogn, rows, size_terms) / rows


@compiled
def tie_margin(criterion: int, impurity: float) -> float:
    """Variance comes in the amount's own units, so its ties are relative."""
    return TIE * impurity if criterion == VARIANCE else TIE
