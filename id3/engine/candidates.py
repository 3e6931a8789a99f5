"""The splits that were considered at one node, worked out again by the same splitter."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from id3.concurrency import parallel_map
from id3.errors import InputError
from id3.frames import Floats, Ints, Kind
from id3.settings import Settings

from .criteria import CRITERIA, entropy, gain, gini, split_information, tie_margin
from .dataset import MISSING, Dataset
from .node import Condition, branch_condition
from .splitter import (
    HIGH,
    IN_TWO_GROUPS,
    LOW,
    NO_CUT,
    SPLIT,
    Problem,
    Record,
    Scratch,
    best_split,
    prepare,
    winner,
)

Standing = Literal[
    "best", "tied", "beaten", "below_average_gain", "small_branches", "one_value", "chosen"
]


class Branch(NamedTuple):
    condition: Condition
    counts: Ints  # rows of each class; for an amount, just the rows
    impurity: float
    mean: float  # of an amount

    @property
    def rows(self) -> int:
        return int(self.counts.sum())


class Source(NamedTuple):
    """One node's rows, and how they are split."""

    data: Dataset
    method: Settings
    rows: Ints


class Search:
    """One column's search at one node, kept open to see more than its winner."""

    def __init__(self, source: Source, index: int) -> None:
        self.source, self.index, problem = source, index, Problem.of(*source, only=index)
        self.scratch = scratch = Scratch.of(problem, source.data.class_count(source.method))
        self.node = prepare(problem, scratch, 0, len(source.rows))
        count = best_split(problem, scratch, self.node, index, problem.min_branch_rows)
        self.split, self.codes = scratch.splits[index].copy(), scratch.cells["code"][:count]
        self.is_grouped = problem.ways[index] == IN_TWO_GROUPS

    def cuts(self) -> tuple[Ints, Ints, Floats]:
        """Every allowed cut: the codes on either side, and its cost."""
        codes, costs = self.codes.astype(int), self.scratch.costs[1 : len(self.codes)]
        at = np.flatnonzero((codes[:-1] != MISSING) & (costs < np.inf) & (codes[0] != codes[-1]))
        return codes[at], codes[at + 1], costs[at]

    def gain(self, branch_costs: float) -> float:
        return gain(self.node.cost, branch_costs, self.node.rows, self.node.tie)

    def best(self) -> Candidate:
        column, split = self.source.data.columns[self.index], self.split
        cut, groups, can_split = np.nan, None, not np.isnan(split["gain"])
        if can_split and split["below"] != NO_CUT:
            cut = column.midpoints(split["below"][None], split["above"][None])[0]
        elif can_split and self.is_grouped:
            codes = np.setdiff1d(self.codes, [MISSING])
            is_first = self.scratch.group_of[codes] == self.scratch.group_of[codes[0]]
            groups = codes[is_first], codes[~is_first]
        return Candidate(
            column=column.name,
            kind=column.kind,
            standing="chosen",
            gain=float(split["gain"]),
            split_information=float(split["information"]),
            node_impurity=self.node.impurity,
            index=self.index,
            cut=float(cut),
            below=int(split["below"]),
            _groups=groups,
            _source=self.source,
        )


@dataclass(frozen=True, eq=False)
class Candidate:
    """One column's best split. Its scores are NaN if the column cannot split the node."""

    column: str
    kind: Kind
    standing: Standing
    gain: float
    split_information: float
    node_impurity: float = field(repr=False)
    index: int = field(repr=False)  # the column's
    cut: float = field(repr=False)  # the threshold as a number, or NaN
    below: int = field(repr=False)  # the last code at or below it
    _groups: tuple[Ints, Ints] | None = field(repr=False)
    _source: Source = field(repr=False)

    @property
    def can_split(self) -> bool:
        return not np.isnan(self.gain)

    @property
    def threshold(self) -> Any:
        return self._source.data.columns[self.index].threshold(self.cut)

    @property
    def child_impurity(self) -> float:
        """The branches' impurities, weighted by their rows: for entropy, conditional entropy."""
        return float(np.maximum(self.node_impurity - self.gain, 0))

    @property
    def gain_ratio(self) -> float:
        return self.gain / self.split_information

    @property
    def sides(self) -> list[Condition]:
        """The two sides of a cut or of two groups; none if each value has its own branch."""
        has_sides = self.can_split and (self.kind != "category" or self._groups)
        return [self._condition(side) for side in (LOW, HIGH)] if has_sides else []

    @cached_property
    def branches(self) -> list[Branch]:
        if not self.can_split:
            return []
        data, method, rows = self._source
        branches = codes = data.codes[self.index, rows].astype(int)
        if self.sides:
            is_high = np.isin(codes, self._groups[1]) if self._groups else codes > self.below
            branches = np.where(codes == MISSING, MISSING, np.where(is_high, HIGH, LOW))
        last = NO_CUT  # where the missing values' branch sorts
        places, present = pd.factorize(np.where(branches == MISSING, last, branches), sort=True)
        classes = data.class_count(method)
        cells = places * classes + (data.labels[rows] if classes > 1 else 0)
        counts = np.bincount(cells, minlength=len(present) * classes).reshape(-1, classes)
        names = (MISSING if each == last else each for each in present.tolist())
        if method.is_for_amount:
            amounts = pd.Series(data.amounts[rows]).groupby(places)
            impurities, means = amounts.var(ddof=0).tolist(), amounts.mean().tolist()
        else:
            impurities = (gini if method.criterion == "gini" else entropy)(counts).tolist()
            means = [np.nan] * len(counts)
        return [*map(Branch, map(self._condition, names), counts, impurities, means, strict=True)]

    @cached_property
    def tied_cuts(self) -> int:
        """How many higher thresholds gain as much."""
        if np.isnan(self.cut) or self.standing == "chosen":
            return 0
        search = Search(self._source, self.index)
        *_, costs = search.cuts()
        return int((costs <= costs.min() + search.node.tie * search.node.rows).sum()) - 1

    def gain_by_cut(self, at_most: int) -> tuple[list[Any], Floats, int]:
        """A number column's thresholds, their gains, and how many cuts there are.

        Past at_most, each stretch of neighbouring cuts is represented by its best.
        """
        search, column = Search(self._source, self.index), self._source.data.columns[self.index]
        below, above, costs = search.cuts()
        stretches = np.array_split(np.arange(len(costs)), max(1, min(at_most, len(costs))))
        kept = [cuts[costs[cuts].argmin()] for cuts in stretches if len(cuts)]
        thresholds = map(column.threshold, column.midpoints(below[kept], above[kept]))
        return list(thresholds), np.array([*map(search.gain, costs[kept])]), len(costs)

    def _condition(self, branch: int) -> Condition:
        codes = self._groups[branch == HIGH] if self._groups else [branch]
        return branch_condition(self._source.data.columns[self.index], branch, codes, self.cut)


def candidates_at(data: Dataset, method: Settings, rows: Ints) -> list[Candidate]:
    """The winner, the columns it tied with, then the rest by the criterion."""

    def search(index: int) -> tuple[Candidate, Record]:  # one at a time, to spare memory
        found = Search(Source(data, method, rows), index)
        return found.best(), found.split

    indices = range(len(data.columns))
    candidates, records = zip(*parallel_map(search, indices, len(rows)), strict=True)
    splits, criterion = np.array([*records], SPLIT), CRITERIA[method.criterion]
    tie = tie_margin(criterion, candidates[0].node_impurity)
    best = winner(splits, criterion, tie)
    leads = splits["score"] >= np.fmax.reduce(splits["score"]) - tie
    scores = splits["gain"] / (splits["information"] if method.criterion == "gain_ratio" else 1)
    ranking = np.argsort(np.where(leads, -np.inf, -np.rint(scores / (tie or 1))), stable=True)

    def standing(index: int) -> Standing:
        if leads[index]:
            return "best" if index == best else "tied"
        if not np.isnan(splits["gain"][index]):
            return "below_average_gain" if np.isnan(splits["score"][index]) else "beaten"
        return "small_branches" if np.ptp(data.codes[index, rows]) else "one_value"

    return [replace(candidates[index], standing=standing(index)) for index in ranking.tolist()]


def chosen_split(
    data: Dataset, method: Settings, rows: Ints, choice: str | tuple[str, Any]
) -> Candidate | None:
    """A column's best split, or a given cut, of any size. None if it does not divide the rows."""
    index, cut = column_and_cut(data, choice)
    search = Search(Source(data, replace(method, min_branch_rows=1), rows), index)
    best = search.best()
    if cut is None or not best.can_split:
        return best if best.can_split else None
    last = int(data.columns[index].distinct.searchsorted(cut, "right"))
    below, above, costs = search.cuts()
    if not (costs := costs[(below <= last) & (last < above)]).size:
        return None
    chosen = replace(best, gain=search.gain(costs[0]), cut=cut, below=last)
    size_terms = data.nlogn[[branch.rows for branch in chosen.branches]].sum()
    return replace(chosen, split_information=split_information(data.nlogn, len(rows), size_terms))


def column_and_cut(data: Dataset, choice: str | tuple[str, Any]) -> tuple[int, float | None]:
    """The column's position, and the cut as a number."""
    name, cut = choice if isinstance(choice, tuple | list) else (choice, None)
    if not (column := data.by_name.get(name)):
        raise InputError(f"“{name}” is not one of the columns to ask about. Force one of those.")
    if cut is not None:
        value = np.nan if column.kind == "category" else column.values(pd.Series([cut]))[0][0]
        if np.isnan(value):
            raise InputError(f"“{name}” cannot be cut at “{cut}”: it is a {column.kind} column.")
        cut = float(value)
    return data.columns.index(column), cut
