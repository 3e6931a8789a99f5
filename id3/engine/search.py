"""Trying every column at a set of nodes, and choosing each node's winner."""

import numpy as np

from .arrays import Floats, Ints, Mask, Records, Runs
from .dataset import BLANK
from .entropy import IMPOSSIBLE, TIE, gain_ratio, is_best
from .level import Level
from .passes import Passes
from .questions import NO_COLUMN, midpoints, no_questions
from .settings import Settings
from .splits import every_cut
from .tally import Bundle, count


class Contest:
    """Every column's best split at some nodes. Arrays are indexed [column, node].

    A column that cannot split a node, or is in none of the passes, scores NaN there.
    """

    def __init__(self, level: Level, passes: Passes) -> None:
        self.data, self.settings, self._level = level.data, passes.settings, level
        shape = len(self.data.columns), len(level.sizes)
        remainder, self._branch_sizes = np.full(shape, IMPOSSIBLE), np.zeros(shape, np.int64)
        cuts = np.zeros((3, *shape), np.int32)
        self._below, self._above, self.tied_cuts = cuts
        self._members: list[Ints] = []

        for columns, best in passes.over(level):
            remainder[columns], self._branch_sizes[columns] = best.remainder, best.branch_sizes
            if best.cuts is not None:
                cuts[:, columns] = best.cuts
            if best.members is not None:
                self._members.append(best.members)
        self.gain = _gains(level, remainder)

    @property
    def split_information(self) -> Floats:
        nlogn, sizes = self.data.nlogn, self._level.sizes
        bits = nlogn.bits_per_row(nlogn(sizes) - self._branch_sizes, sizes)
        return np.where(np.isnan(self.gain), np.nan, bits)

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
        questions = no_questions(len(nodes))
        questions.update(column=columns, gain=self.gain[columns, nodes])

        below, above = self._below[columns, nodes], self._above[columns, nodes]
        if len(cut := ((below != BLANK) & ~np.isnan(questions["gain"])).nonzero()[0]):
            questions["last_code"][cut] = below[cut]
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

        runs = Runs.of(question)
        branch = group != runs.spread(group[runs.first])  # the first value's group is branch 0
        groups = np.stack([code, branch])
        for first, length in zip(runs.first.tolist(), runs.lengths.tolist(), strict=True):
            questions["groups"][question[first]] = groups[:, first : first + length]


def gain_by_cut(level: Level, settings: Settings, column: int) -> tuple[Floats, Floats, Floats]:
    """Every allowed cut of one column at one node: the readings either side, and the gain."""
    tally = count(level, Bundle(level.data, np.array([column])))
    cuts, scores = every_cut(tally, settings.min_branch_rows)
    has_two_sides = (cuts.trials.left > 0) & (cuts.trials.right > 0)
    allowed = (has_two_sides & (scores != IMPOSSIBLE)).nonzero()[0]
    readings = level.data.columns[column].readings[tally.values]
    gains = _gains(level, cuts.remainders(scores[allowed]))
    return readings[allowed], readings[allowed + 1], gains


def _gains(level: Level, remainder: Ints) -> Floats:
    nlogn = level.data.nlogn
    before = nlogn(level.sizes) - level.sum_by_node(nlogn(level.pile_sizes))
    gain = nlogn.bits_per_row(before - remainder, level.sizes)
    return np.where(remainder == IMPOSSIBLE, np.nan, np.where(gain < TIE, 0, gain))
