"""What a node asks, and which branch a row takes. Growth and prediction both route rows here."""

import numpy as np

from .arrays import Floats, Ints, Records, look_up
from .dataset import Dataset

NO_COLUMN = -1

QUESTION = np.dtype(
    [
        ("column", np.int64),  # NO_COLUMN if nothing divides the rows
        ("gain", np.float64),
        ("threshold", np.float64),  # NaN for categories, and for "known or blank"
        ("groups", object),  # two_groups only: a line of codes above a line of their branches
    ]
)


def midpoints(below: Floats, above: Floats) -> Floats:
    """Halfway between neighbours, without float noise: 3.35, not 3.3499999999999996."""
    with np.errstate(invalid="ignore"):  # halfway from −∞ to ∞
        middle = below / 2 + above / 2
    size = np.maximum(abs(below), abs(above)).clip(max=1e308)
    decimals = 14 - np.floor(np.log10(size)).astype(int)  # a float holds 15 digits for certain
    tidy = np.array(list(map(round, middle.tolist(), decimals.tolist()))) + 0.0  # never −0
    # Very close neighbours leave no room for a tidy number, or for any number at all.
    for fallback in (middle, below):
        tidy = np.where((below <= tidy) & (tidy < above), tidy, fallback)
    return tidy


def choose_branches(data: Dataset, questions: Records, asked: Ints, readings: Floats) -> Ints:
    """Each row's branch, given which question it is asked and its reading in that column.

    A cut has branches 0 (≤, or known) and 1 (>). Two groups are 0 and 1, with -1 for a value in
    neither. Otherwise a category's branch is its code. Blanks take data.blank_branch.
    """
    is_category = data.is_category[questions["column"]][asked]
    is_blank = np.isnan(readings)
    branches = np.where(is_category, readings, readings > questions["threshold"][asked])
    branches[is_blank] = data.blank_branch
    branches = branches.astype(np.int64)

    all_groups = questions["groups"].tolist()
    if grouped := [index for index, groups in enumerate(all_groups) if groups is not None]:
        codes, sides = np.concatenate([all_groups[index] for index in grouped], axis=1)
        owners = np.repeat(grouped, [all_groups[index].shape[1] for index in grouped])
        rows, width = is_category & ~is_blank, data.blank_branch
        branches[rows] = look_up(owners * width + codes, sides, (asked * width + branches)[rows])
    return branches


def route(data: Dataset, questions: Records, asked: Ints, rows: Ints) -> Ints:
    """choose_branches for the dataset's own rows."""
    return choose_branches(data, questions, asked, data.readings(questions["column"][asked], rows))
