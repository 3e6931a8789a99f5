"""Sliding a cut through sorted values, for many trials at once."""

from typing import NamedTuple

import numpy as np

from .arrays import Ints, Mask, Runs, differences
from .entropy import IMPOSSIBLE, NLogN


class Slide:
    """Runs of rows that move from the right of a cut to its left, some at each *step*.

    Blanks come first in their run and stay in a third branch, so the cut after them is "known or
    blank". `blanks` is indexed [run], or [column, run] to slide several columns at once.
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
        """What each step adds to the terms. A whole run's changes add up to 0."""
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
    after: Ints  # this step
    ties: Ints  # later cuts that are as good
    remainder: Ints
    branch_sizes: Ints


class Cuts:
    """The cut after each step of each trial. With f for nlogn, its remainder is

        Σ f(rows of each branch) − [Σ f(rows of each class in each branch)]

    The first sum comes from sliding through the trial, and the *bracket* from sliding through its
    piles. A row changes only its own pile's terms, so more classes are no more work.

        value, class   left  right   remainder
        1 A            A     BAA     (not allowed: the next row has the same value)
        1 B            AB    AA      f(2) + f(2) − [f(1) + f(1) + f(2)] = 2 bits
        2 A            ABA   A       (not allowed: the same value again)
        2 A            all   none    (not allowed: one branch)

    A tally moves all the rows of one value in one step.
    """

    def __init__(self, trials: Slide, first_brackets: Ints, min_branch_rows: int) -> None:
        self.trials, self._too_small = trials, trials.too_small(min_branch_rows)
        self._blank_terms = trials.nlogn(trials.blanks)
        self._common = self._blank_terms - first_brackets

    def scores(self, bracket_changes: Ints, same_next: Mask | bool = False) -> Ints:
        """Overwrites the changes with the remainders, less a constant for each trial."""
        scores = np.subtract(self.trials.terms, bracket_changes, out=bracket_changes)
        return np.maximum(scores, (same_next | self._too_small) * IMPOSSIBLE, out=scores)

    def remainders(self, scores: Ints) -> Ints:
        """Adds the constant back, to one score for each trial or to many of a single trial."""
        return np.where(scores == IMPOSSIBLE, IMPOSSIBLE, scores + self._common)

    def best(self, scores: Ints) -> BestCuts:
        """Each trial's first best cut. The scores are indexed [step] or [column, step]."""
        trials, runs = self.trials, self.trials.runs
        least = np.minimum.reduceat(scores, runs.first, -1)
        good_enough = runs.spread(least + trials.nlogn.tie_margin(trials.sizes))
        tied = (scores <= good_enough).ravel().nonzero()[0]
        column_starts = np.arange(0, scores.size, scores.shape[-1]).reshape(*least.shape[:-1], 1)
        tied_so_far = tied.searchsorted(column_starts + runs.last, "right")
        counts = differences(tied_so_far.ravel()).reshape(least.shape)
        after = tied.take(tied_so_far - counts)
        terms = trials.terms.take(after % trials.terms.size)  # the columns may share one slide
        return BestCuts(
            after, counts - 1, self.remainders(scores.take(after)), terms + self._blank_terms
        )
