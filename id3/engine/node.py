"""One node of a finished tree: a view of its entry in the tree's arrays."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from .arrays import Records
from .conditions import Condition, Path, branch_condition, merge
from .forcing import ASKED, STOPPED, Choice
from .stopping import STOP_REASONS

if TYPE_CHECKING:
    from .tree import Tree


@dataclass(frozen=True, slots=True)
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
        return dict(zip(self.tree.classes, self._get("counts").tolist(), strict=True))

    @property
    def entropy(self) -> float:
        return float(self._get("entropy"))

    @property
    def label(self) -> Any:
        """The majority class."""
        return self.tree.classes[self.tree._labels[self.index]]

    @property
    def majority(self) -> list[Any]:
        """The classes that tie for the most rows. The label is the first."""
        counts = self.counts
        return [label for label, rows in counts.items() if rows == counts[self.label]]

    @property
    def purity(self) -> float:
        """The majority's share of the rows."""
        return int(self._get("counts").max()) / self.rows

    # What it does with them

    @property
    def is_leaf(self) -> bool:
        return bool(self.tree._is_leaf[self.index])

    @property
    def stop_reason(self) -> str | None:
        """Why this is a leaf: "pure", "identical_rows", "forced", "pruned" or a setting's name."""
        return STOP_REASONS[int(self.tree._stops[self.index])]

    @property
    def is_forced(self) -> bool:
        """Whether a person chose its question, or chose to stop here."""
        return self._get("forcing") in (ASKED, STOPPED)

    @property
    def choice(self) -> Choice:
        """Its question, as `forced` would give it."""
        if self.column is None or self.threshold is None:
            return self.column
        return self.column, self.threshold

    @property
    def unpruned(self) -> Tree:
        """The tree that would grow from here with no pruning and no limit on questions."""
        return self.tree._unpruned(int(self.tree._ids[self.index]))

    @property
    def column(self) -> str | None:
        return None if self.is_leaf else self.tree.features[self._question["column"]]

    @property
    def threshold(self) -> Any:
        """Where a number or date is cut. None for any other question, and for a leaf."""
        question = self._question
        return self.tree.data.columns[question["column"]].threshold(question["threshold"])

    @property
    def gain(self) -> float:
        return float(self._question["gain"])

    @property
    def absent_values(self) -> list[Any]:
        """Categories with no branch here, unless the path already rules them out."""
        column = self.tree.data.columns[self._question["column"]]
        if self.is_leaf or column.kind != "category":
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
        return self.tree.nodes[self._get("parent")] if self.index else None

    @property
    def children(self) -> list[Node]:
        children, index, ends = [], self.index + 1, self.tree._ends
        while index < ends[self.index]:
            children.append(self.tree.nodes[index])
            index = ends[index]
        return children

    @property
    def size(self) -> int:
        """This node and all below it."""
        return int(self.tree._ends[self.index]) - self.index

    @property
    def answers_below(self) -> list[Any]:
        """The classes that the leaves from here down answer."""
        below = slice(self.index, self.index + self.size)
        labels = set(self.tree._labels[below][self.tree._is_leaf[below]].tolist())
        return [self.tree.classes[label] for label in sorted(labels)]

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
        if self.parent is None:
            raise ValueError("No branch leads to the root.")
        question = self.parent._question
        return branch_condition(self.tree.data, question, int(self._get("branch")))

    @property
    def conditions(self) -> list[Condition]:
        return [node.condition for node in self.lineage[1:]]

    @property
    def rule(self) -> list[Condition]:
        """The conditions, merged into one for each column."""
        rules, unknown = self.tree._rules, [self]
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
    def _question(self) -> Records:
        return self.tree._records["question"].at(self.index)

    def _get(self, field: str) -> Any:
        return self.tree._records[field][self.index]
