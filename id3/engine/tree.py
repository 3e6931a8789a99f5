"""A finished tree: plain arrays in depth-first order."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, overload
from weakref import WeakValueDictionary

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from id3.errors import InputError
from id3.frames import Floats, Ints, Mask, as_frame
from id3.settings import Settings

from .candidates import Candidate, candidates_at, chosen_split
from .criteria import TIE, entropy
from .dataset import MISSING, Dataset
from .node import Choice, Condition, Forced, Node, Path, Stop
from .smoothing import smoothed
from .splitter import HIGH, LOW, NO_CUT, Records

MOST_NODES_REMEMBERED = 50


class Nodes(Sequence[Node]):
    """A node refers to its tree, so a tree that held its nodes would be freed only much later."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def __len__(self) -> int:
        return len(self._tree.records)

    @overload
    def __getitem__(self, at: int) -> Node: ...
    @overload
    def __getitem__(self, at: slice) -> list[Node]: ...
    def __getitem__(self, at: int | slice) -> Node | list[Node]:
        found = range(len(self))[at]
        return (
            [*map(self._tree.node, found)] if isinstance(found, range) else self._tree.node(found)
        )

    def __repr__(self) -> str:
        return repr(self[:])


class Tree:
    def __init__(
        self,
        data: Dataset,
        settings: Settings,
        records: Records,  # one for each node
        groups: Ints,  # for two groups: a node, and a code that leads to it
        rows: Ints,  # of the dataset; each node has a stretch of them
        forced: Forced,
        candidates: dict[Any, Any],  # shared with the trees that differ only in their limits
        regrow: Callable[[Dataset, Settings, Ints, int], Tree],
    ) -> None:
        self.data, self.settings, self.records = data, settings, records
        self._groups, self._rows, self._wanted = groups, rows, forced
        self._candidates, self._regrow = candidates, regrow
        self._nodes = WeakValueDictionary[int, Node]()
        self.rules: dict[int, list[Condition]] = {0: []}  # as far as they have been asked for
        self.is_leaf: Mask = records["stop"] != Stop.NONE.value

        self.target: str = data.target
        self.features: list[str] = [column.name for column in data.columns]
        self.classes: list[Any] = [] if settings.is_for_amount else data.classes
        self.rows_left_out = data.rows_left_out  # their target was missing
        self.leaf_count = int(np.count_nonzero(self.is_leaf))
        self.question_count = len(records) - self.leaf_count
        self.depth = int(records["depth"].max() - records["depth"][0])

    def __repr__(self) -> str:
        return f"<Tree for {self.target!r}: {len(self.records)} nodes, {self.leaf_count} leaves>"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_nodes": None, "_candidates": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _nodes=WeakValueDictionary())

    # Its nodes

    @property
    def nodes(self) -> Nodes:
        """Depth first, root first."""
        return Nodes(self)

    def node(self, index: int) -> Node:
        return self._nodes.get(index) or self._nodes.setdefault(index, Node(self, index))

    @cached_property
    def ends(self) -> Ints:
        """A node's descendants are the entries after it, up to its end."""
        return self.records["start"].searchsorted(self.records["start"] + self.records["rows"])

    @cached_property
    def cuts(self) -> Floats:
        """Each node's threshold as a number, or NaN."""
        nodes, cuts = self.records, self.records["threshold"].copy()
        is_found = ~self.is_leaf & (nodes["below"] != NO_CUT) & np.isnan(cuts)
        for index in self._used:
            if (at := np.flatnonzero(is_found & (nodes["column"] == index))).size:
                cuts[at] = self.data.columns[index].midpoints(
                    nodes["below"][at], nodes["above"][at]
                )
        return cuts

    @cached_property
    def class_counts(self) -> Ints:
        """Indexed [node, class]."""
        if not self.classes:
            return np.empty((len(self.records), 0), int)
        leaves = np.flatnonzero(self.is_leaf)
        leaf_of_row = leaves.repeat(self.records["rows"][leaves])
        return self._count(leaf_of_row, self.data.labels[self._rows], len(self.classes))

    @cached_property
    def entropies(self) -> Floats:
        return entropy(self.class_counts)

    @cached_property
    def values(self) -> Floats:
        """Each node's own rows: the share of each class or, in one column, their mean amount."""
        nodes = self.records
        return (
            self.class_counts / nodes["rows"][:, None] if self.classes else nodes["mean"][:, None]
        )

    @cached_property
    def estimates(self) -> Floats:
        """The values after smoothing, from which the tree predicts."""
        nodes = self.records
        return smoothed(self.values, nodes["parent"], nodes["rows"], self.settings.smoothing)

    @cached_property
    def predictions(self) -> NDArray[Any]:
        """Each node's position in `classes`, or its amount. Of tied classes, the first wins."""
        if not self.classes:
            return self.estimates[:, 0]
        if not self.settings.smoothing:
            return self.records["label"]
        return (self.estimates >= self.estimates.max(axis=1, keepdims=True) - TIE).argmax(axis=1)

    def _count(self, ends_at: Ints, labels: Ints, classes: int) -> Ints:
        """How many rows pass through each node, by class, given the node where each ends."""
        size = len(self.records) + 1
        ending = np.bincount((ends_at + 1) * classes + labels, minlength=size * classes)
        before = ending.reshape(size, classes).cumsum(axis=0, dtype=np.int32)
        return before[self.ends] - before[:-1]

    def group(self, node: Node) -> list[int]:
        """The codes that lead to a node, if it is one of two groups."""
        nodes, codes = self._groups_by_node
        return codes[slice(*nodes.searchsorted([node.index, node.index + 1]))].tolist()

    @cached_property
    def _groups_by_node(self) -> Ints:
        return self._groups[np.lexsort(self._groups.T[::-1])].T.astype(int, order="C")

    @cached_property
    def _used(self) -> list[int]:
        return np.unique(self.records["column"][~self.is_leaf]).tolist()

    @property
    def asked(self) -> list[str]:
        """The features that some node splits."""
        return [self.features[index] for index in self._used]

    @property
    def purity(self) -> float:
        """The share of its own rows that the tree gets right."""
        self._require_classes()
        right = self.records["agreeing"]
        if self.settings.smoothing:
            right = self.class_counts[np.arange(len(right)), self.predictions]
        return float(right[self.is_leaf].sum() / self.records["rows"][0])

    @property
    def mean_error(self) -> float:
        """How far its own rows' amounts lie from its estimates, on average."""
        estimates = self.predictions[self.is_leaf].repeat(self.records["rows"][self.is_leaf])
        return float(abs(self.data.amounts[self._rows] - estimates).mean())

    def find(self, path: Iterable[Any]) -> Node:
        """The node at the end of a path, or the last one on it that this tree has."""
        node = self.nodes[0]
        for step in path:
            child = next((child for child in node.children if child.condition.is_step(step)), None)
            if child is None:
                break
            node = child
        return node

    @cached_property
    def forced(self) -> dict[Path, Choice]:
        """The forced splits that were made."""
        found = {path: self.find(path) for path in self._wanted}
        return {
            path: self._wanted[path]
            for path, node in found.items()
            if node.depth == len(path) and node.is_forced
        }

    @property
    def notes(self) -> list[str]:
        return [
            f"The forced split at {path!r} is dropped: no such node can be split that way."
            for path in self._wanted
            if path not in self.forced
        ]

    @cached_property
    def replay(self) -> dict[Path, Choice]:
        """The forced splits and the questions above them, to force the same on other rows."""
        above = {node for path in self.forced for node in self.find(path).lineage[:-1]}
        return {node.path: node.choice for node in above} | self.forced

    def has_the_splits_of(self, other: Tree) -> bool:
        def outline(tree: Tree) -> list[bytes]:
            columns = np.where(tree.is_leaf, -1, tree.records["column"])
            return [field.tobytes() for field in (tree.values, columns, tree.cuts)]

        return outline(self) == outline(other)

    def stop_reasons(self) -> Counter[str]:
        """How many leaves each reason made."""
        counts = zip(Stop, np.bincount(self.records["stop"][self.is_leaf]).tolist(), strict=False)
        return Counter({reason.name.lower(): leaves for reason, leaves in counts if leaves})

    def importances(self) -> pd.Series:
        """Each column's share of all the impurity that the tree removes, largest first."""
        splits = self.records[~self.is_leaf]
        removed = np.bincount(splits["column"], splits["rows"] * splits["gain"], len(self.features))
        shares = pd.Series(removed / (removed.sum() or 1), self.features, name="importance")
        return shares.sort_values(ascending=False, kind="stable")

    # One node's rows, and the splits that it could have made

    def rows_at(self, node: Node, most: int | None = None) -> pd.DataFrame:
        """The rows that reached a node, in the table's order."""
        return self.data.frame.iloc[np.sort(self._rows_of(node))[:most]]

    def _rows_of(self, node: Node) -> Ints:
        if node.tree is not self:
            raise InputError("That node is from another tree. Use tree.find(node.path).")
        return self._rows[self.records["start"][node.index] :][: node.rows]

    def candidates(self, node: Node) -> list[Candidate]:
        """Each column's best split at a node: the winner first, the rest by the criterion."""
        rows = self._rows_of(node)
        key = int(self.records["start"][node.index]), len(rows)
        if (found := self._candidates.get(key)) is None:
            if len(self._candidates) >= MOST_NODES_REMEMBERED:
                self._candidates.clear()
            method, rows = self.settings.without_limits(), rows.copy()
            found = self._candidates[key] = candidates_at(self.data, method, rows)
        return [*found]

    def try_split(self, node: Node, choice: str | tuple[str, Any]) -> Candidate | None:
        """Any column, or column and cut, scored at a node. None if it does not divide the rows."""
        return chosen_split(self.data, self.settings, self._rows_of(node), choice)

    def entropy_table(self, node: Node) -> pd.DataFrame:
        """The candidates as a table."""
        scores = ["child_impurity", "gain", "split_information", "gain_ratio"]
        fields = ["column", "threshold", *scores, "standing"]
        lines = [[getattr(each, name) for name in fields] for each in self.candidates(node)]
        table = pd.DataFrame(lines, columns=fields)
        return table.rename(columns={"child_impurity": "conditional_entropy"})

    def top_part(self, is_kept: Mask, records: Records) -> Tree:
        """A tree of some of the nodes, whose records are these."""
        index_of, records = is_kept.cumsum() - 1, records[is_kept]
        records["parent"][1:] = index_of[records["parent"][1:]]
        groups = self._groups[is_kept[self._groups[:, 0]]]
        groups[:, 0] = index_of[groups[:, 0]]
        return Tree(
            self.data,
            self.settings,
            records,
            groups,
            self._rows,
            {},
            self._candidates,
            self._regrow,
        )

    def unpruned(self, node: Node) -> Tree:
        """The last is kept, since a pruned node stays selected while the strength is changed."""
        settings, rows = replace(self.settings, pruning=0, max_questions=None), self._rows_of(node)
        key = settings, int(self.records["start"][node.index]), len(rows)
        kept = self._candidates.get("unpruned")
        if kept is None or kept[0] != key:
            kept = self._candidates["unpruned"] = (
                key,
                self._regrow(self.data, settings, rows, node.depth),
            )
        return kept[1]

    # Predicting

    def predict(self, frame: pd.DataFrame) -> pd.Series:
        """One class or amount for each row."""
        return self.trace(frame)["answer"].rename(self.target)

    def predict_proba(self, frame: pd.DataFrame) -> pd.DataFrame:
        """For each row, the classes' smoothed shares of the training rows that end with it."""
        self._require_classes()
        at = self.trace(frame)["node"] - 1
        return pd.DataFrame(self.estimates[at], at.index, self.classes)

    def trace(self, frame: pd.DataFrame) -> pd.DataFrame:
        """For each row: its prediction, the node that gave it, and whether a value was unseen."""
        frame = as_frame(frame, self.asked)
        values = np.empty((len(self._used), len(frame)))
        is_foreign = np.empty(values.shape, bool)
        for line, name in enumerate(self.asked):
            values[line], is_foreign[line] = self.data.by_name[name].values(frame[name])
        at = self._descend(values, is_foreign)
        answers = self.predictions[at]
        if self.classes:
            answers = pd.Index(self.classes).take(answers)
        columns = {"answer": answers, "node": at + 1, "unseen": ~self.is_leaf[at]}
        return pd.DataFrame(columns, frame.index)

    def apply(self, rows: Ints) -> Ints:
        """The index of the node where each of some rows of the dataset ends."""
        values = np.empty((len(self._used), len(rows)))
        for line, index in enumerate(self._used):
            values[line] = self.data.columns[index].decode(self.data.codes[index, rows])
        return self._descend(values, np.zeros(values.shape, bool))

    def counts_of(self, frame: pd.DataFrame) -> pd.DataFrame:
        """How many of another table's rows reach each node, by their class if they have one."""
        frame = as_frame(frame, [self.target])
        labels, classes = pd.factorize(frame[self.target], sort=True)
        if not self.classes:
            labels, classes = labels.clip(max=0), ["rows"]
        at = self.trace(frame)["node"].to_numpy() - 1
        counts = self._count(at[labels >= 0], labels[labels >= 0], len(classes))
        return pd.DataFrame(counts.astype(int), columns=list(classes))

    def class_index(self, label: Any) -> int:
        self._require_classes()
        if label not in self.classes:
            raise InputError(f"“{label}” is not one of the classes of “{self.target}”.")
        return self.classes.index(label)

    def _require_classes(self) -> None:
        if not self.classes:
            raise InputError("This tree is for an amount, so it has no classes.")

    def deviations_on(self, rows: Ints) -> tuple[Ints, Floats, float]:
        """How far some rows of the dataset lie from the root's values.

        Gives the rows that reach each node, the sums of their deviations, and the sum of all their
        squares. A class is a 1 in its own column, and 0 in the others.
        """
        at, centre = self.apply(rows), self.values[0]
        counts = self._count(at, np.zeros_like(at), 1)
        if self.classes:
            totals = self._count(at, self.data.labels[rows], len(self.classes))
            squares = len(rows) * (1 + centre @ centre) - 2 * totals[0] @ centre
            return counts[:, 0], totals - counts * centre, squares
        deviations = self.data.amounts[rows] - centre
        before = np.bincount(at + 1, deviations, len(self.ends) + 1).cumsum()[:, None]
        return counts[:, 0], before[self.ends] - before[:-1], deviations @ deviations

    def _descend(self, values: Floats, is_foreign: Mask) -> Ints:
        """Where each row ends: at a leaf, or at a split with no branch for its value."""
        nodes, (links, children) = self.records, self._links
        at, rows = np.zeros(values.shape[1], int), np.arange(values.shape[1])
        while len(rows := rows[~self.is_leaf[at[rows]]]):
            columns = nodes["column"][at[rows]]
            cells = np.searchsorted(self._used, columns), rows
            value, side = values[cells], np.where(values[cells] > self.cuts[at[rows]], HIGH, LOW)
            branches = np.where(self.data.is_category[columns], value, side)
            wanted = at[rows] << 32 | np.where(np.isnan(value), MISSING, branches).astype(int)
            found = links.searchsorted(wanted).clip(max=len(links) - 1)
            fits = (links[found] == wanted) & ~is_foreign[cells]
            rows = rows[fits]
            at[rows] = children[found[fits]]
        return at

    @cached_property
    def _links(self) -> tuple[Ints, Ints]:
        """Every parent << 32 | branch in order, and its child. A group has one for each code."""
        others = np.setdiff1d(np.arange(1, len(self.records)), self._groups[:, 0])
        children = np.concatenate([others, self._groups[:, 0]])
        branches = np.concatenate([self.records["branch"][others], self._groups[:, 1]])
        links = self.records["parent"][children].astype(int) << 32 | branches
        return np.sort(links), children[links.argsort()]
