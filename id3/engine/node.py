"""A node of a tree, and the conditions that lead to it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from id3.frames import Floats

from .dataset import MISSING, EncodedColumn
from .splitter import LOW

if TYPE_CHECKING:
    from .tree import Tree

Path = tuple[Any, ...]  # the branches from the root, as in Condition.step
Choice = str | tuple[str, Any] | None  # a column, a column and its cut, or stop
Forced = Mapping[Path, Choice]


class Stop(IntEnum):
    """Why a node is a leaf, in order of precedence."""

    PURE = 0
    IDENTICAL_ROWS = 1
    FORCED = 2
    MAX_DEPTH = 3
    MIN_ROWS = 4
    MIN_BRANCH_ROWS = 5
    MIN_GAIN = 6
    MIN_ENTROPY = 7
    PRUNED = 8
    MAX_QUESTIONS = 9
    NONE = 10


class Forcing(IntEnum):
    """How a node stands to the forced splits."""

    FREE = 0
    ON_THE_WAY = 1
    ASKED = 2
    STOPPED = 3


UNSEARCHED = -2  # in place of a column
NODE = np.dtype(
    [
        *[(name, "f8") for name in ("impurity", "mean", "gain")],
        ("threshold", "f8"),  # only a forced one; others lie between the codes below and above
        *[(name, "i8") for name in ("parent", "branch", "depth", "first_child", "children")],
        *[(name, "i8") for name in ("start", "rows")],  # its stretch of the tree's rows
        *[(name, "i8") for name in ("label", "agreeing")],  # the majority, and its rows
        *[(name, "i8") for name in ("column", "below", "above")],
        *[(name, "i1") for name in ("stop", "forcing")],
        ("is_pruned", "?"),
    ],
    align=True,
)


@dataclass(frozen=True)
class Condition:
    """A range, a set of categories, or missing. With none of these it means "is known"."""

    column: str
    above: Any = None
    at_most: Any = None
    values: tuple[Any, ...] = ()
    missing: bool = False
    source: EncodedColumn | None = field(default=None, compare=False, repr=False)  # for wording

    @property
    def step(self) -> Any:
        """This branch's name in a path: a category, "<=", ">", or None for missing."""
        if self.missing:
            return None
        if self.values:
            return self.values[0]
        return "<=" if self.above is None else ">"

    @property
    def bounds(self) -> list[tuple[str, Any]]:
        """A range's signs and cuts. One branch has at most one."""
        both = (">", self.above), ("<=", self.at_most)
        return [(sign, cut) for sign, cut in both if cut is not None]

    def is_step(self, step: Any) -> bool:
        """A group of categories answers to any of them."""
        return step in self.values if self.values else step == self.step


def branch_condition(
    column: EncodedColumn, branch: int, codes: Iterable[int], cut: float
) -> Condition:
    """The meaning of one branch, which has these codes if its column is a category."""
    if branch == MISSING:
        return Condition(column.name, missing=True)
    if column.kind == "category":
        return Condition(column.name, values=tuple(column.distinct[code - 1] for code in codes))
    if branch == LOW:
        return Condition(column.name, at_most=column.threshold(cut), source=column)
    return Condition(column.name, above=column.threshold(cut), source=column)


def merge(path: Iterable[Condition]) -> list[Condition]:
    """One condition per column. Further down a path, a condition is always the tighter one."""
    merged: dict[str, Condition] = {}
    for condition in path:
        if earlier := merged.get(condition.column):
            condition = replace(
                condition,
                above=earlier.above if condition.above is None else condition.above,
                at_most=earlier.at_most if condition.at_most is None else condition.at_most,
            )
        merged[condition.column] = condition
    return list(merged.values())


@dataclass(frozen=True, slots=True, weakref_slot=True)
class Node:
    tree: Tree
    index: int

    def __repr__(self) -> str:
        what = f"answers {self.label!r}" if self.is_leaf else f"asks {self.column!r}"
        return f"<Node {self.number}: {self.rows} rows, {what}>"

    @property
    def number(self) -> int:
        return self.index + 1

    # The rows that reached it

    @property
    def rows(self) -> int:
        return int(self._get("rows"))

    @property
    def counts(self) -> dict[Any, int]:
        """Rows of every class, in sorted order, absent ones included."""
        return dict(
            zip(self.tree.classes, self.tree.class_counts[self.index].tolist(), strict=True)
        )

    @property
    def entropy(self) -> float:
        """In bits, whatever the criterion. An amount has none."""
        return float(self.tree.entropies[self.index]) if self.tree.classes else np.nan

    @property
    def impurity(self) -> float:
        """Entropy, Gini or variance, as the criterion is."""
        return float(self._get("impurity"))

    @property
    def label(self) -> Any:
        """What it predicts: without smoothing, the majority class or the mean amount."""
        classes, prediction = self.tree.classes, self.tree.predictions[self.index]
        return classes[prediction] if classes else float(prediction)

    @property
    def mean(self) -> float:
        """Of its own rows' amounts."""
        return float(self._get("mean"))

    @property
    def majority(self) -> list[Any]:
        """The classes that tie for the most rows."""
        return [label for label, rows in self.counts.items() if rows == self._get("agreeing")]

    @property
    def purity(self) -> float:
        """The majority's share of the rows."""
        return int(self._get("agreeing")) / self.rows if self.tree.classes else np.nan

    # What it does with them

    @property
    def is_leaf(self) -> bool:
        return bool(self.tree.is_leaf[self.index])

    @property
    def stop_reason(self) -> str | None:
        """Why this is a leaf: "pure", "identical_rows", "forced", "pruned" or a setting's name."""
        return Stop(self._get("stop")).name.lower() if self.is_leaf else None

    @property
    def is_forced(self) -> bool:
        """Whether a person chose its split, or chose to stop here."""
        return self._get("forcing") in (Forcing.ASKED, Forcing.STOPPED)

    @property
    def choice(self) -> Choice:
        """Its split, as `forced` would give it."""
        if self.column is None or self.threshold is None:
            return self.column
        return self.column, self.threshold

    @property
    def unpruned(self) -> Tree:
        """The tree that would grow from here with no pruning and no limit on questions."""
        return self.tree.unpruned(self)

    @property
    def column(self) -> str | None:
        return None if self.is_leaf else self.tree.features[self._get("column")]

    @property
    def threshold(self) -> Any:
        """Where a number, date or time is cut. None for any other split, and for a leaf."""
        return None if self.is_leaf else self._column.threshold(self.tree.cuts[self.index])

    @property
    def gain(self) -> float:
        return 0.0 if self.is_leaf else float(self._get("gain"))

    @property
    def absent_values(self) -> list[Any]:
        """Categories with no branch here, unless the path already rules them out."""
        if self.is_leaf or (column := self._column).kind != "category":
            return []
        possible = column.distinct.tolist()
        for condition in self.rule:
            if condition.column == column.name:
                possible = condition.values
        present = {value for child in self.children for value in child.condition.values}
        return [value for value in possible if value not in present]

    # Its place in the tree

    @property
    def depth(self) -> int:
        return int(self._get("depth"))

    @property
    def parent(self) -> Node | None:
        return self.tree.node(int(self._get("parent"))) if self.index else None

    @property
    def children(self) -> list[Node]:
        children, index, ends = [], self.index + 1, self.tree.ends
        while index < ends[self.index]:
            children.append(self.tree.node(index))
            index = int(ends[index])
        return children

    @property
    def size(self) -> int:
        """This node and all below it."""
        return int(self.tree.ends[self.index]) - self.index

    @property
    def predictions_below(self) -> list[Any]:
        """What the leaves from here down predict, each once."""
        below = slice(self.index, self.index + self.size)
        classes, is_leaf = self.tree.classes, self.tree.is_leaf[below]
        found = sorted({*self.tree.predictions[below][is_leaf].tolist()})
        return [classes[label] for label in found] if classes else found

    def cuts_below(self, column: str) -> Floats:
        """From here down, where a column is cut, each once; NaN for a split that is no cut."""
        below, tree = slice(self.index, self.index + self.size), self.tree
        asks = ~tree.is_leaf[below] & (tree.records["column"][below] == tree.features.index(column))
        return pd.unique(tree.cuts[below][asks])

    @property
    def lineage(self) -> list[Node]:
        """The nodes from the root to here."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    @property
    def condition(self) -> Condition:
        """The branch that leads here."""
        if (parent := self.parent) is None:
            raise ValueError("No branch leads to the root.")
        branch, cut = int(self._get("branch")), self.tree.cuts[parent.index]
        return branch_condition(parent._column, branch, self.tree.group(self) or [branch], cut)

    @property
    def conditions(self) -> list[Condition]:
        return [node.condition for node in self.lineage[1:]]

    @property
    def rule(self) -> list[Condition]:
        """The conditions, merged into one for each column."""
        rules, unknown = self.tree.rules, [self]
        while unknown[-1].index not in rules:
            unknown.append(unknown[-1].parent or self)
        for parent, node in pairwise(reversed(unknown)):
            rules[node.index] = merge([*rules[parent.index], node.condition])
        return rules[self.index]

    @property
    def path(self) -> Path:
        """Names this node in any tree that has it; its number changes with the limits."""
        return tuple(condition.step for condition in self.conditions)

    @property
    def _column(self) -> EncodedColumn:
        return self.tree.data.columns[self._get("column")]

    def _get(self, field: str) -> Any:
        return self.tree.records[field][self.index]
