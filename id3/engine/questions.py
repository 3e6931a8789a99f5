"""What a node asks, and which branch a row takes. Growth and prediction both route rows here."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .arrays import Floats, Ints, Records, look_up
from .dataset import BLANK, Dataset

NO_COLUMN = -1
NO_CUT = 2**31 - 1  # above every code
POWERS_OF_TEN = 10.0 ** np.arange(23)  # larger ones are not exact


def no_questions(count: int) -> Records:
    return Records(
        column=np.full(count, NO_COLUMN),  # stays so if nothing divides the rows
        gain=np.zeros(count),
        threshold=np.full(count, np.nan),  # NaN for categories, and for "known or blank"
        last_code=np.full(count, NO_CUT, np.int32),  # of the last value at or below the threshold
        groups=np.empty(count, object),  # two_groups: a line of codes above a line of branches
    )


def midpoints(below: Floats, above: Floats) -> Floats:
    """Halfway between neighbours, without float noise: 3.35, not 3.3499999999999996."""
    size = np.minimum(np.maximum(abs(below), abs(above)), 1e308)
    decimals = 14 - np.floor(np.log10(size)).astype(int)  # a float holds 15 digits for certain
    with np.errstate(invalid="ignore"):  # halfway from −∞ to ∞
        middle = below / 2 + above / 2
        tidy = _rounded(middle, decimals) + 0.0  # never −0
    # Very close neighbours leave no room for a tidy number, or for any number at all.
    for fallback in (middle, below):
        tidy = np.where((below <= tidy) & (tidy < above), tidy, fallback)
    return tidy


def _rounded(numbers: Floats, decimals: Ints) -> Floats:
    """Python's exact round, which is slow, is asked only where float arithmetic may differ."""
    scale = POWERS_OF_TEN.take(decimals, mode="clip")
    whole = np.rint(scaled := numbers * scale)
    is_sure = (abs(scaled - whole) < 0.5) & (decimals >= 0) & (decimals < len(POWERS_OF_TEN))
    rounded, unsure = whole / scale, (~is_sure).nonzero()[0]
    rounded[unsure] = [*map(round, numbers[unsure].tolist(), decimals[unsure].tolist())]
    return rounded


def choose_branches(
    data: Dataset, questions: Records, spread: Callable[[Any], Any], values: Floats | Ints
) -> Ints:
    """Each row's branch, given its reading or its code. spread gives each row its question's entry.

    A cut has branches 0 (≤, or known) and 1 (>). Two groups are 0 and 1, with -1 for a value in
    neither. Otherwise a category's branch is its code. Blanks take data.blank_branch.
    """
    as_codes = values.dtype.kind != "f"
    is_blank = values == BLANK if as_codes else np.isnan(values)
    branches = (values > spread(questions["last_code" if as_codes else "threshold"])).astype(
        np.int32
    )
    is_category = data.is_category[questions["column"]]
    if is_category.any():  # there is no cut, so these are 0 so far; adding is faster than where
        codes = values if as_codes else np.nan_to_num(values).clip(0, NO_CUT).astype(np.int32)
        branches += codes * spread(is_category)
    branches[is_blank] = data.blank_branch

    groups = questions["groups"][is_category].tolist()
    if groups and groups[0] is not None:
        codes, sides = np.concatenate(groups, axis=1)
        starts = np.arange(len(is_category)) * data.blank_branch
        codes += starts[is_category].repeat([each.shape[1] for each in groups])
        rows = (spread(is_category) & ~is_blank).nonzero()[0]
        branches[rows] = look_up(codes, sides, spread(starts).take(rows) + branches.take(rows))
    return branches


def route(data: Dataset, questions: Records, rows: Ints, sizes: Ints | int) -> Ints:
    """choose_branches for the rows that the questions were chosen on, so many for each."""
    codes = data.codes.take((questions["column"] * len(data)).repeat(sizes) + rows)
    return choose_branches(data, questions, lambda entries: entries.repeat(sizes), codes)


def branch_counts(data: Dataset, question: Records, rows: Ints) -> Ints:
    """How one question divides some rows, as [branch, class]. Unused branches count nothing."""
    classes = len(data.classes)
    cells = route(data, question, rows, len(rows)) * classes + data.labels.take(rows)
    return np.bincount(cells, minlength=(data.blank_branch + 1) * classes).reshape(-1, classes)
