"""Sliding a cut through sorted values, for many trials at once."""

from typing import NamedTuple

import numpy as np

from .arrays import Ints, Mask, Runs, differences
from .entropy import IMPOSSIBLE, NLogN


class Slide:
    """Runs of lines, whose rows move from the right of a cut to its left, a line at a time.

    Blanks come first in their run and stay in a third branch, so the cut after them is "known or
    blank". `blanks` has an entry for each run, or a line of those for each of several columns.
    """

    def __init__(self, nlogn: NLogN, runs: Runs, rows_so_far: Ints, blanks: Ints) -> None:
        ends = rows_so_far.take(runs.last)
        self.nlogn, self.runs, self.sizes = nlogn, runs, differences(ends)
        self.blanks, self.known = blanks, self.sizes - blanks
        self.has_blanks = bool(np.count_nonzero(blanks))
        self.left = rows_so_far - runs.spread(ends - self.known)
        if self.has_blanks:
            np.maximum(self.left, 0, out=self.left)
        self.right = runs.spread(self.known)
        self.right -= self.left
        self.terms = nlogn(self.left)
        self.terms += nlogn(self.right)

    def changes(self) -> Ints:
        """What each line adds to the terms. A whole run's changes add up to 0."""
        changes, first = differences(self.terms), self.runs.first
        changes[..., first] = self.terms.take(first, -1) - self.nlogn(self.known)
        return changes

    def too_small(self, least: int) -> Mask:
        """The cuts that do not leave two branches of so many rows."""
        left, right = self.left < least, self.right < least
        if self.has_blanks:
            return (left & right) | ((left | right) & self.runs.spread(self.blanks < least))
        return left | right


class BestCuts(NamedTuple):
    line: Ints  # the cut comes after it
    ties: Ints  # later cuts that are as good
    remainder: Ints
    branch_sizes: Ints


class Cuts:
    """The cut after each line of each trial. For the values and classes 1A 1B 2A 2A, f for nlogn:

        line      left  right  remainder
        1, A, 1   A     B A A  (not allowed: the next line has the same value)
        1, B, 1   A B   A A    f(2) + f(2) − [f(1) + f(1) + f(2)] = 2 bits
        2, A, 2   all   none   (not allowed: one branch)

    The terms before the bracket come from sliding through the trial, and those inside it from
    sliding through its piles. A line changes only one pile, so more classes are no more work.
    """

    def __init__(self, trials: Slide, first_brackets: Ints, min_branch_rows: int) -> None:
        self.trials, self._too_small = trials, trials.too_small(min_branch_rows)
        self._blank_terms = trials.nlogn(trials.blanks)
        self._common = self._blank_terms - first_brackets

    def scores(self, bracket_changes: Ints, same_next: Mask | bool = False) -> Ints:
        """Each cut's remainder, but for what all the cuts of its trial have in common."""
        scores = np.subtract(self.trials.terms, bracket_changes, out=bracket_changes)
        return np.maximum(scores, (same_next | self._too_small) * IMPOSSIBLE, out=scores)

    def remainders(self, scores: Ints) -> Ints:
        """From one score for each trial, or any number for a single trial."""
        return np.where(scores == IMPOSSIBLE, IMPOSSIBLE, scores + self._common)

    def best(self, scores: Ints) -> BestCuts:
        """Each trial's first best cut. The scores may have a line for each of several columns."""
        trials, runs = self.trials, self.trials.runs
        least = np.minimum.reduceat(scores, runs.first, -1)
        good_enough = runs.spread(least + trials.nlogn.tie_margin(trials.sizes))
        tied = (scores <= good_enough).ravel().nonzero()[0]
        column_starts = np.arange(0, scores.size, scores.shape[-1]).reshape(*least.shape[:-1], 1)
        tied_so_far = tied.searchsorted(column_starts + runs.last, "right")
        counts = differences(tied_so_far.ravel()).reshape(least.shape)
        line = tied.take(tied_so_far - counts)
        terms = trials.terms.take(line if trials.has_blanks else line - column_starts)
        return BestCuts(
            line, counts - 1, self.remainders(scores.take(line)), terms + self._blank_terms
        )
