"""Scoring the three ways to split: a branch per value, a cut, and two groups.

Each takes a Tally and returns every trial's best split. Entropies here are totals over the
rows (rows × entropy) in the units of NLogN; entropy.py has the identity behind the sums.
"""

from typing import NamedTuple

import numpy as np

from .arrays import Ints, Runs, run_edges
from .dataset import BLANK
from .entropy import TIE, NLogN
from .tally import Tally

IMPOSSIBLE = 2**62  # the remainder of a split that lacks two large enough branches
ORDERINGS = 4  # two_groups lines the values up by at most this many classes


class Splits(NamedTuple):
    """One split for each trial."""

    remainder: Ints  # rows × conditional entropy
    branch_sizes: Ints  # Σ nlogn(rows of each branch), for the split information
    cuts: Ints | None = None  # cuts: lines of the code below, the code above, and how many tie
    members: Ints | None = None  # two groups: lines of trial, code and group (0 or 1)


class Cuts(NamedTuple):
    """For each line of a tally, the cut just after it."""

    remainder: Ints
    left: Ints
    right: Ints


def split_by_value(tally: Tally, nlogn: NLogN, min_branch_rows: int) -> Splits:
    """A branch for each value present, and one for blanks."""
    branches = Runs(tally.trial, tally.code)
    rows = branches.sum(tally.rows)
    remainder = nlogn(rows) - branches.sum(nlogn(tally.rows))
    trials = Runs(tally.trial[branches.first])
    allowed = trials.sum(rows >= min_branch_rows) >= 2
    return Splits(np.where(allowed, trials.sum(remainder), IMPOSSIBLE), trials.sum(nlogn(rows)))


def score_cuts(tally: Tally, trials: Runs, nlogn: NLogN, min_branch_rows: int) -> Cuts:
    """Slide a cut through each trial, moving one line's rows at a time from right to left.

    Blanks stay in a third branch. Their lines come first and move nothing, so the cut after
    them is "known or blank". For the values and classes 1A 1B 2A 2A, with f for nlogn:

        line      left  right  remainder
        1, A, 1   A     B A A  (not allowed: the next line has the same value)
        1, B, 1   A B   A A    f(2) + f(2) − [f(1) + f(1) + f(2)] = 2 bits
        2, A, 2   all   none   (not allowed: one branch)
    """
    blanks = (tally.code == BLANK).nonzero()[0]
    moved = tally.rows.copy()
    moved[blanks] = 0
    left, right = trials.either_side(moved)

    # Σ nlogn(rows of each class in each branch), before any row has moved …
    by_class = tally.label.argsort(kind="stable")
    class_trial, class_moved = tally.trial[by_class], moved[by_class]
    classes = Runs(class_trial, tally.label[by_class])
    class_left, class_right = classes.either_side(class_moved)
    class_terms = nlogn(class_left) + nlogn(class_right)
    unmoved = nlogn(class_left[classes.first] + class_right[classes.first])
    at_start = np.zeros(len(trials.first), np.int64)
    np.add.at(at_start, class_trial[classes.first], unmoved)
    np.add.at(at_start, tally.trial[blanks], nlogn(tally.rows[blanks]))

    # … and how each line changes it. Only the line's own class is affected, so the work does not
    # grow with the number of classes. A whole trial's changes add up to 0, ready for the next.
    class_change = class_terms.copy()
    class_change[1:] -= class_terms[:-1]
    class_change[classes.first] = class_terms[classes.first] - unmoved
    change = np.empty_like(class_change)
    change[by_class] = class_change

    blank = trials.sum(tally.rows) - left[trials.first] - right[trials.first]
    remainder = nlogn(left) + nlogn(right) + trials.spread(nlogn(blank) - at_start)
    remainder -= change.cumsum()

    big_left, big_right = left >= min_branch_rows, right >= min_branch_rows
    big_blank = trials.spread(blank >= min_branch_rows)
    allowed = (big_left & big_right) | (big_blank & (big_left | big_right))
    allowed &= run_edges(tally.trial, tally.code)[1:]  # never between equal values
    remainder[~allowed] = IMPOSSIBLE
    return Cuts(remainder, left, right)


def split_by_cut(tally: Tally, nlogn: NLogN, min_branch_rows: int) -> Splits:
    """The best cut of a number column."""
    line, ties, splits = _best_cuts(tally, nlogn, min_branch_rows)
    below, above = tally.code[line], tally.code.take(line + 1, mode="clip")
    return splits._replace(cuts=np.stack([below, above, ties]))


def split_two_numbers(tally: Tally, nlogn: NLogN, min_branch_rows: int) -> Splits:
    """A column of just two numbers, such as 0 and 1, has one cut, so nothing needs to slide."""
    splits = split_by_value(tally, nlogn, min_branch_rows)
    return splits._replace(cuts=np.tile([[1], [2], [0]], len(splits.remainder)))


def split_in_two_groups(tally: Tally, nlogn: NLogN, min_branch_rows: int) -> Splits:
    """Line the values up by their share of one class, then cut that line like a number.

    With two classes this finds the best of all divisions. With more, it tries each of the
    node's commonest classes and keeps the best.
    """
    trials, values = Runs(tally.trial), Runs(tally.trial, tally.code)
    class_rows = np.zeros((len(trials.first), int(tally.label.max()) + 1), np.int64)
    np.add.at(class_rows, (tally.trial, tally.label), tally.rows)
    commonest = (-class_rows).argsort(kind="stable")[:, :ORDERINGS]
    classes = (class_rows > 0).sum(axis=1)
    tries = np.where(classes > 2, classes, 1)  # with two, the second line mirrors the first
    margin = _tie_margin(class_rows.sum(axis=1), nlogn)
    value_rows = values.sum(tally.rows)

    remainder = np.full(len(trials.first), IMPOSSIBLE)
    branch_sizes = np.zeros_like(remainder)
    group = np.zeros(len(tally.rows), bool)
    for rank, label in enumerate(commonest.T[: tries.max()]):
        share = values.sum(tally.rows * (tally.label == trials.spread(label))) / value_rows
        share[tally.code[values.first] == BLANK] = -1  # blanks stay first
        order = np.lexsort((values.spread(share), tally.trial))
        line, _, splits = _best_cuts(tally.take(order), nlogn, min_branch_rows)

        better = (splits.remainder < remainder - margin) & (rank < tries)
        remainder[better] = splits.remainder[better]
        branch_sizes[better] = splits.branch_sizes[better]
        past_cut = np.arange(len(order)) > trials.spread(line)
        group[order] = np.where(trials.spread(better), past_cut, group[order])

    known = values.first[tally.code[values.first] != BLANK]
    members = np.stack([tally.trial[known], tally.code[known], group[known]])
    return Splits(remainder, branch_sizes, members=members)


def _best_cuts(tally: Tally, nlogn: NLogN, min_branch_rows: int) -> tuple[Ints, Ints, Splits]:
    """Each trial's best line to cut after (the first of equals), and how many tie with it."""
    trials = Runs(tally.trial)
    cuts = score_cuts(tally, trials, nlogn, min_branch_rows)
    rows = trials.sum(tally.rows)
    good_enough = np.minimum.reduceat(cuts.remainder, trials.first) + _tie_margin(rows, nlogn)
    tied = (cuts.remainder <= trials.spread(good_enough)).nonzero()[0]
    first_tied = tied.searchsorted(trials.first)
    line, ties = tied[first_tied], np.diff(first_tied, append=len(tied)) - 1
    left, right = cuts.left[line], cuts.right[line]
    branch_sizes = nlogn(left) + nlogn(right) + nlogn(rows - left - right)
    return line, ties, Splits(cuts.remainder[line], branch_sizes)


def _tie_margin(rows: Ints, nlogn: NLogN) -> Ints:
    return (rows * (TIE * nlogn.one_bit)).astype(np.int64)
