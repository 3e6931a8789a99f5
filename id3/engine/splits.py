"""Scoring the three ways to split: a branch per value, a cut, and two groups.

Each returns every trial's best split. Entropies here are totals over the rows (rows × entropy) in
the units of NLogN; entropy.py has the identity behind the sums.
"""

from typing import NamedTuple

import numpy as np

from .arrays import Ints, Runs
from .cuts import BestCuts, Cuts, Slide
from .dataset import BLANK
from .entropy import IMPOSSIBLE
from .tally import Tally

ORDERINGS = 4  # two_groups orders the values by at most this many classes


class Splits(NamedTuple):
    """One split for each trial. Arrays are indexed [column, node]."""

    remainder: Ints  # rows × conditional entropy
    branch_sizes: Ints  # Σ nlogn(rows of each branch), for the split information
    cuts: Ints | None = None  # cuts: the code below, the code above, and how many tie
    members: Ints | None = None  # two groups: each value's column, node, code and group (0 or 1)


def split_by_value(tally: Tally, min_branch_rows: int) -> Splits:
    """A branch for each value present, and one for blanks."""
    nlogn, trials = tally.level.data.nlogn, tally.trials
    branch_sizes = trials.sum(nlogn(tally.value_counts))
    remainder = branch_sizes - trials.sum(tally.sum_by_value(nlogn(tally.counts)))
    allowed = trials.sum(tally.value_counts >= min_branch_rows) >= 2
    return Splits(*map(tally.by_column, (np.where(allowed, remainder, IMPOSSIBLE), branch_sizes)))


def split_by_cut(tally: Tally, min_branch_rows: int) -> Splits:
    """The best cut of a number column."""
    after, ties, remainder, branch_sizes = map(tally.by_column, _best_cuts(tally, min_branch_rows))
    below, above = tally.bundle.code_of.take(tally.values.take([after, after + 1], mode="clip"))
    return Splits(remainder, branch_sizes, np.array([below, above, ties]))


def split_two_numbers(tally: Tally, min_branch_rows: int) -> Splits:
    """A column of just two numbers, such as 0 and 1, has one cut, so nothing needs to slide."""
    below, above, ties = 1, 2, 0
    cuts = np.array([below, above, ties])[:, None, None]
    return split_by_value(tally, min_branch_rows)._replace(cuts=cuts)


def split_in_two_groups(tally: Tally, min_branch_rows: int) -> Splits:
    """Order the values by their share of one class, then cut that ordering like a number.

    With two classes this finds the best of all divisions. With more, it tries each of the
    node's commonest classes and keeps the best.
    """
    level, trials, columns = tally.level, tally.trials, len(tally.bundle.columns)
    piles = level.piles_by_node
    rank_of_pile = np.empty_like(level.pile_sizes)
    rank_of_pile[np.lexsort((-level.pile_sizes, level.node_of_pile))] = piles.places
    rank_of_entry = rank_of_pile.take(tally.pile_of_entry)
    # With two classes, the second ordering would mirror the first.
    tries = np.where(piles.lengths > 2, piles.lengths, 1).clip(max=ORDERINGS).repeat(columns)
    margin = level.data.nlogn.tie_margin(level.sizes).repeat(columns)
    trial, code = trials.numbers, tally.bundle.code_of.take(tally.values)

    remainder = np.full(len(trials.first), IMPOSSIBLE)
    branch_sizes = np.zeros_like(remainder)
    group, place = np.zeros(len(code), bool), np.empty_like(code)
    for rank in range(tries.max()):
        share = tally.sum_by_value(tally.counts * (rank_of_entry == rank)) / tally.value_counts
        share[code == BLANK] = -1  # blanks stay first
        place[np.lexsort((share, trial))] = np.arange(len(code))
        best = _best_cuts(tally.renumbered(tally.values.take(place)), min_branch_rows)

        better = (best.remainder < remainder - margin) & (rank < tries)
        remainder[better] = best.remainder[better]
        branch_sizes[better] = best.branch_sizes[better]
        group = np.where(trials.spread(better), place > trials.spread(best.after), group)

    column = tally.bundle.columns.take(tally.bundle.column_of.take(tally.values))
    members = np.array([column, trial // columns, code, group]).compress(code != BLANK, axis=1)
    return Splits(tally.by_column(remainder), tally.by_column(branch_sizes), members=members)


def every_cut(tally: Tally, min_branch_rows: int) -> tuple[Cuts, Ints]:
    """The cut after each of a tally's values, and their scores."""
    level, bundle, nlogn = tally.level, tally.bundle, tally.level.data.nlogn

    def slide(runs: Runs, values: Ints, counts: Ints) -> Slide:
        starts_blank = bundle.code_of.take(values.take(runs.first)) == BLANK
        return Slide(nlogn, runs, counts.cumsum(), counts.take(runs.first) * starts_blank)

    pile_runs = Runs.of(tally.pile_of_entry, bundle.column_of.take(tally.value_of_entry))
    piles = slide(pile_runs, tally.value_of_entry, tally.counts)
    trials = slide(tally.trials, tally.values, tally.value_counts)
    brackets = level.sum_by_node(tally.by_column(nlogn(piles.known) + nlogn(piles.blanks)))
    cuts = Cuts(trials, brackets.T.ravel(), min_branch_rows)
    # Each trial's changes add up to 0, so one running sum serves them all.
    changes = piles.changes().take(tally.by_trial).cumsum()
    return cuts, cuts.scores(changes.take(tally.value_runs.last))


def _best_cuts(tally: Tally, min_branch_rows: int) -> BestCuts:
    cuts, scores = every_cut(tally, min_branch_rows)
    return cuts.best(scores)
