"""Scoring the three ways to split: a branch per value, a cut, and two groups.

Each takes a Tally and returns every trial's best split. Entropies here are totals over the
rows (rows × entropy) in the units of NLogN; entropy.py has the identity behind the sums.
"""

from typing import NamedTuple

import numpy as np

from .arrays import Ints, Runs, ranges, run_edges, stable_order
from .dataset import BLANK
from .entropy import TIE, NLogN
from .tally import LineUp, Tally

IMPOSSIBLE = 2**62  # the remainder of a split that lacks two large enough branches
ORDERINGS = 4  # two_groups lines the values up by at most this many classes


class Splits(NamedTuple):
    """One split for each trial."""

    remainder: Ints  # rows × conditional entropy
    branch_sizes: Ints  # Σ nlogn(rows of each branch), for the split information
    cuts: Ints | None = None  # cuts: lines of the code below, the code above, and how many tie
    members: Ints | None = None  # two groups: lines of trial, code and group (0 or 1)


def split_by_value(tally: Tally, nlogn: NLogN, min_branch_rows: int) -> Splits:
    """A branch for each value present, and one for blanks."""
    branches = Runs(tally.trial, tally.code)
    rows = branches.sum(tally.rows)
    remainder = nlogn(rows) - branches.sum(nlogn(tally.rows))
    trials = Runs(tally.trial[branches.first])
    allowed = trials.sum(rows >= min_branch_rows) >= 2
    return Splits(np.where(allowed, trials.sum(remainder), IMPOSSIBLE), trials.sum(nlogn(rows)))


class Slide:
    """Slides a cut through each trial, moving one line's rows at a time from right to left.

    Blanks stay in a third branch. Their lines come first and move nothing, so the cut after
    them is "known or blank". For the values and classes 1A 1B 2A 2A, with f for nlogn:

        line      left  right  remainder
        1, A, 1   A     B A A  (not allowed: the next line has the same value)
        1, B, 1   A B   A A    f(2) + f(2) − [f(1) + f(1) + f(2)] = 2 bits
        2, A, 2   all   none   (not allowed: one branch)

    With one row on each line, what is worked out here holds whatever order the lines come in, so
    one Slide then serves every column.
    """

    def __init__(self, tally: Tally, nlogn: NLogN, min_branch_rows: int) -> None:
        self.nlogn = nlogn
        trials = self.trials = Runs(tally.trial)
        blanks = (tally.code == BLANK).nonzero()[0]
        moved = tally.rows.copy()
        moved[blanks] = 0
        left, right = self.left, self.right = trials.either_side(moved)

        # Σ nlogn(rows of each class in each branch), before any row has moved …
        by_class = self.by_class = stable_order(tally.label, int(tally.label.max()) + 1)
        class_trial = tally.trial.take(by_class)
        classes = Runs(class_trial, tally.label.take(by_class))
        class_left, class_right = classes.either_side(moved.take(by_class))
        class_terms = nlogn(class_left) + nlogn(class_right)
        unmoved = nlogn(class_left[classes.first] + class_right[classes.first])
        at_start = np.zeros(len(trials.first), np.int64)
        np.add.at(at_start, class_trial[classes.first], unmoved)
        np.add.at(at_start, tally.trial[blanks], nlogn(tally.rows[blanks]))

        # … and how each line changes it. Only the line's own class is affected, so the work does
        # not grow with the number of classes. A whole trial's changes add up to 0.
        self._class_change = class_terms.copy()
        self._class_change[1:] -= class_terms[:-1]
        self._class_change[classes.first] = class_terms[classes.first] - unmoved

        self.rows = trials.sum(tally.rows)
        blank = self.rows - left[trials.first] - right[trials.first]
        self._before_changes = nlogn(left) + nlogn(right) + trials.spread(nlogn(blank) - at_start)
        small_left, small_right = left < min_branch_rows, right < min_branch_rows
        small_blank = trials.spread(blank < min_branch_rows)
        self._too_small = (small_left & small_right) | (small_blank & (small_left | small_right))

    def remainders(self, by_class: Ints, *values: Ints) -> Ints:
        """The remainder of the cut after each line. There is none between equal values.

        The arrays hold one tally's lines, or a row of lines for each of several columns.
        """
        change = np.empty(by_class.size, np.int64)
        change[by_class] = self._class_change
        remainders = change.cumsum(out=change).reshape(by_class.shape)
        np.subtract(self._before_changes, remainders, out=remainders)
        same_next = ~run_edges(*(each.ravel() for each in values))[1:].reshape(by_class.shape)
        return np.maximum(remainders, (same_next | self._too_small) * IMPOSSIBLE, out=remainders)

    def best(self, remainders: Ints) -> tuple[Ints, Ints, Splits]:
        """Per trial: the first best line to cut after, how many others tie, and that split."""
        trials, lines = self.trials, len(self.left)
        least = np.minimum.reduceat(remainders, trials.first, axis=-1)
        good_enough = (least + _tie_margin(self.rows, self.nlogn)).repeat(trials.lengths, axis=-1)
        tied = (remainders <= good_enough).ravel().nonzero()[0]
        column_starts = np.arange(0, remainders.size, lines)[:, None]
        first_tied = tied.searchsorted(column_starts + trials.first)
        line = tied[first_tied]
        left, right = self.left[line - column_starts], self.right[line - column_starts]
        branch_sizes = self.nlogn(left) + self.nlogn(right) + self.nlogn(self.rows - left - right)
        ties = np.append(first_tied.ravel()[1:], len(tied)) - first_tied.ravel() - 1
        return line.ravel(), ties, Splits(remainders.take(line.ravel()), branch_sizes.ravel())


def split_by_cut(tally: Tally, nlogn: NLogN, min_branch_rows: int) -> Splits:
    """The best cut of a number column."""
    line, ties, splits = _best_cuts(tally, nlogn, min_branch_rows)
    below, above = tally.code[line], tally.code.take(line + 1, mode="clip")
    return splits._replace(cuts=np.array([below, above, ties]))


def split_row_by_row(rows: LineUp, slide: Slide, classes: int) -> Splits:
    """split_by_cut for columns without blanks, where few rows share a value."""
    line, ties, splits = slide.best(slide.remainders(stable_order(rows.label, classes), rows.value))
    below, above = rows.value.take([line, line + 1], mode="clip") % rows.codes
    return splits._replace(cuts=np.array([below, above, ties]))


def split_two_numbers(tally: Tally, nlogn: NLogN, min_branch_rows: int) -> Splits:
    """A column of just two numbers, such as 0 and 1, has one cut, so nothing needs to slide."""
    splits = split_by_value(tally, nlogn, min_branch_rows)
    below, above, ties = 1, 2, 0
    return splits._replace(cuts=np.tile([[below], [above], [ties]], len(splits.remainder)))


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
    value_rows, value_trial = values.sum(tally.rows), tally.trial[values.first]

    remainder = np.full(len(trials.first), IMPOSSIBLE)
    branch_sizes = np.zeros_like(remainder)
    group = np.zeros(len(tally.rows), bool)
    for rank, label in enumerate(commonest.T[: tries.max()]):
        share = values.sum(tally.rows * (tally.label == trials.spread(label))) / value_rows
        share[tally.code[values.first] == BLANK] = -1  # blanks stay first
        by_share = np.lexsort((share, value_trial))
        order = ranges(values.first[by_share], values.lengths[by_share])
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
    slide = Slide(tally, nlogn, min_branch_rows)
    return slide.best(slide.remainders(slide.by_class, tally.trial, tally.code))


def _tie_margin(rows: Ints, nlogn: NLogN) -> Ints:
    return (rows * (TIE * nlogn.one_bit)).astype(np.int64)
