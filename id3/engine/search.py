"""Trying every column at a set of nodes, and choosing each node's winner."""

from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np

from .arrays import Floats, Ints, Mask, Records, Runs
from .dataset import BLANK, Dataset
from .entropy import TIE, NLogN, gain_ratio, is_best
from .questions import NO_COLUMN, QUESTION, midpoints
from .settings import Settings
from .splits import (
    IMPOSSIBLE,
    Splits,
    score_cuts,
    split_by_cut,
    split_by_value,
    split_in_two_groups,
    split_two_numbers,
)
from .tally import Tally, count, is_compact

CELLS_PER_PASS = 100_000  # small levels share a pass between columns, up to what fits the cache

Splitter = Callable[[Tally, NLogN, int], Splits]


class Contest:
    """Every column's best split at some nodes. Arrays are indexed [column, node].

    The rows come node by node. A column that cannot split a node scores NaN there.
    """

    def __init__(
        self,
        data: Dataset,
        nlogn: NLogN,
        settings: Settings,
        rows: Ints,
        class_counts: Ints,
        among: list[int] | None = None,
    ) -> None:
        self.data, self.settings = data, settings
        sizes = class_counts.sum(axis=1)
        node_of_row = np.arange(len(sizes)).repeat(sizes)
        shape = len(data.columns), len(sizes)
        remainder, branch_sizes = np.full(shape, IMPOSSIBLE), np.zeros(shape, np.int64)
        cuts = np.zeros((3, *shape), np.int32)
        self._below, self._above, self.tied_cuts = cuts
        self._members: list[Ints] = []

        for split, columns in self._passes(len(rows), len(sizes), among):
            best = split(count(data, columns, rows, node_of_row), nlogn, settings.min_branch_rows)
            remainder[columns] = best.remainder.reshape(len(columns), -1)
            branch_sizes[columns] = best.branch_sizes.reshape(len(columns), -1)
            if best.cuts is not None:
                cuts[:, columns] = best.cuts.reshape(3, len(columns), -1)
            if best.members is not None:
                column, node = np.divmod(best.members[0], len(sizes))
                self._members.append(np.vstack([columns[column], node, best.members[1:]]))

        self.gain = _gains(nlogn, class_counts, remainder)
        self.split_information = np.where(
            np.isnan(self.gain), np.nan, nlogn.bits_per_row(nlogn(sizes) - branch_sizes, sizes)
        )

    def scores(self) -> Floats:
        if self.settings.criterion == "gain":
            return self.gain
        return gain_ratio(self.gain, self.split_information)

    def eligible(self) -> Mask:
        """Gain ratio flatters lopsided splits, so as in C4.5 it needs an average gain or more."""
        can_split = ~np.isnan(self.gain)
        if self.settings.criterion == "gain":
            return can_split
        average = np.nansum(self.gain, axis=0) / np.maximum(can_split.sum(axis=0), 1)
        return self.gain >= average - TIE

    def leaders(self) -> Mask:
        """The columns that tie for the best score."""
        return is_best(np.where(self.eligible(), self.scores(), np.nan))

    def winners(self) -> Records:
        """Each node's question: its leftmost leader."""
        leaders = self.leaders()
        questions = self.questions(leaders.argmax(axis=0), np.arange(leaders.shape[1]))
        questions["column"][~leaders.any(axis=0)] = NO_COLUMN
        return questions

    def questions(self, columns: Ints, nodes: Ints) -> Records:
        """The best split of each given column at the node beside it."""
        questions = np.empty(len(nodes), QUESTION)
        questions["column"] = columns
        questions["gain"] = self.gain[columns, nodes]
        questions["threshold"] = np.nan

        below, above = self._below[columns, nodes], self._above[columns, nodes]
        cut = (below != BLANK) & ~np.isnan(questions["gain"])
        if cut.any():
            neighbours = (self.data.decode(columns[cut], codes[cut]) for codes in (below, above))
            questions["threshold"][cut] = midpoints(*neighbours)

        if self._members:
            self._add_groups(questions, columns, nodes)
        return questions

    def _add_groups(self, questions: Records, columns: Ints, nodes: Ints) -> None:
        """Hand each question the codes and groups that its own trial found."""
        question_of_trial = np.full(self.gain.shape, -1)
        question_of_trial[columns, nodes] = np.arange(len(nodes))
        column, node, code, group = np.concatenate(self._members, axis=1)
        question = question_of_trial[column, node]
        question, code, group = (field[question >= 0] for field in (question, code, group))

        runs = Runs(question)
        branch = group != runs.spread(group[runs.first])  # the first value's group is branch 0
        groups = np.stack([code, branch])
        for first, length in zip(runs.first.tolist(), runs.lengths.tolist(), strict=True):
            questions["groups"][question[first]] = groups[:, first : first + length]

    def _passes(
        self, rows: int, nodes: int, among: list[int] | None
    ) -> Iterator[tuple[Splitter, Ints]]:
        """Bundles of columns that are split and counted in the same way."""
        data = self.data
        by_category = split_by_value if self.settings.categories == "each" else split_in_two_groups
        bundles: dict[tuple[Splitter, bool], list[int]] = defaultdict(list)
        is_small = rows * len(data.columns) < CELLS_PER_PASS // 4  # a second pass would not pay
        for column in among or range(len(data.columns)):
            by_number = split_two_numbers if data.is_two_valued[column] else split_by_cut
            split: Splitter = by_category if data.is_category[column] else by_number
            compact = is_small or is_compact(
                nodes * int(data.code_counts[column]) * len(data.classes), rows
            )
            bundles[split, compact].append(column)
        step = max(1, CELLS_PER_PASS // rows)
        for (split, _), columns in bundles.items():
            for start in range(0, len(columns), step):
                yield split, np.array(columns[start : start + step])


def gain_by_cut(
    data: Dataset, nlogn: NLogN, settings: Settings, rows: Ints, column: int
) -> tuple[Floats, Floats, Floats]:
    """Every allowed cut of one column at one node: the readings either side, and the gain."""
    one_node = np.zeros_like(rows, np.int64)
    tally = count(data, np.array([column]), rows, one_node)
    cuts = score_cuts(tally, Runs(tally.trial), nlogn, settings.min_branch_rows)
    lines = ((cuts.remainder != IMPOSSIBLE) & (cuts.left > 0) & (cuts.right > 0)).nonzero()[0]
    readings = data.columns[column].readings
    gains = _gains(nlogn, data.class_counts(rows, one_node, 1), cuts.remainder[lines])
    return readings[tally.code[lines]], readings[tally.code[lines + 1]], gains


def _gains(nlogn: NLogN, class_counts: Ints, remainder: Ints) -> Floats:
    rows = class_counts.sum(axis=1)
    before = nlogn(rows) - nlogn(class_counts).sum(axis=1)
    gain = nlogn.bits_per_row(before - remainder, rows)
    return np.where(remainder == IMPOSSIBLE, np.nan, np.where(gain < TIE, 0, gain))
