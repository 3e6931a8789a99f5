"""What a node asks, and which branch a row takes. Growth and prediction both route rows here."""

import numpy as np

from .arrays import Floats, Ints, Records, look_up
from .dataset import BLANK, Dataset

NO_COLUMN = -1
NO_CUT = 2**31 - 1  # above every code

QUESTION = np.dtype(
    [
        ("column", np.int64),  # NO_COLUMN if nothing divides the rows
        ("gain", np.float64),
        ("threshold", np.float64),  # NaN for categories, and for "known or blank"
        ("last_code", np.int32),  # the threshold as a code: that of the last value at or below it
        ("groups", object),  # two_groups only: a line of codes above a line of their branches
    ]
)


def midpoints(below: Floats, above: Floats) -> Floats:
    """Halfway between neighbours, without float noise: 3.35, not 3.3499999999999996."""
    with np.errstate(invalid="ignore"):  # halfway from −∞ to ∞
        middle = below / 2 + above / 2
    size = np.maximum(abs(below), abs(above)).clip(max=1e308)
    decimals = 14 - np.floor(np.log10(size)).astype(int)  # a float holds 15 digits for certain
    tidy = _rounded(middle, decimals) + 0.0  # never −0
    # Very close neighbours leave no room for a tidy number, or for any number at all.
    for fallback in (middle, below):
        tidy = np.where((below <= tidy) & (tidy < above), tidy, fallback)
    return tidy


def _rounded(numbers: Floats, decimals: Ints) -> Floats:
    """Python's exact round, which is slow, is asked only where float arithmetic may differ."""
    scale = 10.0 ** decimals.clip(0, 22)  # larger powers of ten are not exact
    with np.errstate(invalid="ignore"):
        whole = (numbers * scale).round()
        is_sure = (abs(numbers * scale - whole) < 0.4) & (decimals >= 0) & (decimals <= 22)
    rounded, unsure = whole / scale, (~is_sure).nonzero()[0]
    rounded[unsure] = [*map(round, numbers[unsure].tolist(), decimals[unsure].tolist())]
    return rounded


def choose_branches(
    data: Dataset, questions: Records, asked: Ints, values: Floats | Ints, as_codes: bool = False
) -> Ints:
    """Each row's branch, given which question it is asked and its reading or code in that column.

    A cut has branches 0 (≤, or known) and 1 (>). Two groups are 0 and 1, with -1 for a value in
    neither. Otherwise a category's branch is its code. Blanks take data.blank_branch.
    """
    cuts = np.ascontiguousarray(questions["last_code" if as_codes else "threshold"])
    is_blank = values == BLANK if as_codes else np.isnan(values)
    is_category = data.is_category[questions["column"]].take(asked)
    branches = (values > cuts.take(asked)).astype(np.int32)
    if is_category.any():  # there is no cut, so these are 0 so far; adding is faster than where
        codes = values if as_codes else np.nan_to_num(values).clip(0, NO_CUT).astype(np.int32)
        branches += codes * is_category
    branches[is_blank] = data.blank_branch

    all_groups = questions["groups"].tolist()
    if grouped := [index for index, groups in enumerate(all_groups) if groups is not None]:
        codes, sides = np.concatenate([all_groups[index] for index in grouped], axis=1)
        owners = np.repeat(grouped, [all_groups[index].shape[1] for index in grouped])
        rows, width = is_category & ~is_blank, data.blank_branch
        branches[rows] = look_up(owners * width + codes, sides, (asked * width + branches)[rows])
    return branches


def route(data: Dataset, questions: Records, asked: Ints, rows: Ints) -> Ints:
    """choose_branches for the rows that the questions were chosen on."""
    codes = data.codes.take((questions["column"] * len(data)).take(asked) + rows)
    return choose_branches(data, questions, asked, codes, as_codes=True)
