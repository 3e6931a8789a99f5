"""The questions that were considered at one node, worked out by the search that chose one."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from id3.caching import cached_property
from id3.frames import Kind

from .arrays import Floats, Ints, Records
from .conditions import Condition, branch_condition
from .entropy import entropy, gain_ratio
from .level import Level
from .questions import branch_counts, midpoints
from .search import gain_by_cut
from .store import NodeStore

Standing = Literal[
    "best", "tied", "beaten", "below_average_gain", "small_branches", "one_value", "chosen"
]


class Branch(NamedTuple):
    condition: Condition
    counts: Ints  # rows of each class


@dataclass(frozen=True, eq=False)
class Candidate:
    """One column's best split. Its scores are NaN if the column cannot split the node."""

    column: str
    kind: Kind
    threshold: Any
    conditional_entropy: float
    gain: float
    split_information: float
    gain_ratio: float
    standing: Standing
    tied_cuts: int  # higher thresholds with the same gain
    _store: NodeStore = field(repr=False)
    _rows: Ints = field(repr=False)
    _question: Records = field(repr=False)

    @property
    def can_split(self) -> bool:
        return not np.isnan(self.gain)

    @property
    def sides(self) -> list[Condition]:
        """The two sides of a cut or of two groups; none if each value has its own branch."""
        question = self._question.at(0)
        if not self.can_split or (self.kind == "category" and question["groups"] is None):
            return []
        return [branch_condition(self._store.data, question, side) for side in (0, 1)]

    @cached_property
    def branches(self) -> list[Branch]:
        if not self.can_split:
            return []
        data = self._store.data
        counts = branch_counts(data, self._question, self._rows)
        return [
            Branch(branch_condition(data, self._question.at(0), branch), counts[branch])
            for branch in np.flatnonzero(counts.any(axis=1)).tolist()
        ]

    def gain_by_cut(self, at_most: int) -> tuple[list[Any], Floats, int]:
        """A number or date column's thresholds, their gains, and how many cuts there are.

        Past at_most, each stretch of neighbouring cuts is represented by its best.
        """
        store, index = self._store, int(self._question["column"][0])
        level = Level.of_one_node(store.data, self._rows)
        below, above, gains = gain_by_cut(level, store.settings, index)
        stretches = np.array_split(np.arange(len(gains)), max(1, min(at_most, len(gains))))
        kept = [cuts[gains[cuts].argmax()] for cuts in stretches if len(cuts)]
        thresholds = map(store.data.columns[index].threshold, midpoints(below[kept], above[kept]))
        return list(thresholds), gains[kept], len(gains)


def candidates_at(store: NodeStore, node: int) -> list[Candidate]:
    """The winner, the columns it tied with, then the rest by the criterion."""
    data, contest, rows = store.data, store.contest_at(node), store.rows(np.array([node]))
    indices = np.arange(len(data.columns))
    questions = contest.questions(indices, np.zeros_like(indices))
    gains, split_information = contest.gain[:, 0], contest.split_information[:, 0]
    leaders, eligible = contest.leaders()[:, 0], contest.eligible()[:, 0]
    ranking = np.argsort(np.where(leaders, -np.inf, -contest.scores()[:, 0].round(9)), stable=True)

    def standing(index: int) -> Standing:
        if leaders[index]:
            return "best" if index == ranking[0] else "tied"
        if not np.isnan(gains[index]):
            return "beaten" if eligible[index] else "below_average_gain"
        return "small_branches" if np.ptp(data.codes[index, rows]) else "one_value"

    return [
        Candidate(
            column=data.columns[index].name,
            kind=data.columns[index].kind,
            threshold=data.columns[index].threshold(questions["threshold"][index]),
            conditional_entropy=float(np.maximum(store.nodes["entropy"][node] - gains[index], 0)),
            gain=float(gains[index]),
            split_information=float(split_information[index]),
            gain_ratio=float(gain_ratio(gains[index], split_information[index])),
            standing=standing(index),
            tied_cuts=0 if np.isnan(gains[index]) else int(contest.tied_cuts[index, 0]),
            _store=store,
            _rows=rows,
            _question=questions.at([index]),
        )
        for index in ranking.tolist()
    ]


def chosen_candidate(
    store: NodeStore, node: int, choice: str | tuple[str, Any]
) -> Candidate | None:
    """A question of someone's own, scored like the rest. None if it does not divide the rows."""
    if (question := store.question_at(node, choice)) is None:
        return None
    column, gain = store.data.columns[question["column"][0]], float(question["gain"][0])
    rows = store.rows(np.array([node]))
    sizes = branch_counts(store.data, question, rows).sum(axis=1)
    return Candidate(
        column=column.name,
        kind=column.kind,
        threshold=column.threshold(question["threshold"][0]),
        conditional_entropy=max(float(store.nodes["entropy"][node]) - gain, 0),
        gain=gain,
        split_information=float(entropy(sizes)),
        gain_ratio=float(gain_ratio(question["gain"], entropy(sizes))[0]),
        standing="chosen",
        tied_cuts=0,
        _store=store,
        _rows=rows,
        _question=question,
    )
