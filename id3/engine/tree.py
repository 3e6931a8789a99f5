"""A finished tree: arrays in depth-first order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd

from id3.caching import cached_property
from id3.frames import as_frame

from .arrays import Ints, stable_order
from .candidates import Candidate, candidates_at, chosen_candidate
from .conditions import Condition, Path
from .forcing import Choice
from .node import Node
from .prediction import Reader, descend, frame_reader, own_reader
from .questions import no_questions
from .settings import Settings
from .stopping import NO_STOP, STOP_REASONS
from .store import NO_PARENT, NodeStore


class Tree:
    def __init__(
        self,
        store: NodeStore,
        settings: Settings,
        ids: Ints,
        stops: Ints,
        unpruned: Callable[[int], Tree],  # grows on from a node's id
    ) -> None:
        depth_first = stable_order(store.nodes["start"][ids], len(store.order))  # parents first
        self._store, self.data, self._unpruned = store, store.data, unpruned
        self._ids, self._stops = ids[depth_first], stops[depth_first]
        self._is_leaf = self._stops != NO_STOP

        records = self._records = store.nodes.at(self._ids)
        index_of_id = np.zeros(store.size, np.int64)
        index_of_id[self._ids] = np.arange(len(ids))
        records["parent"] = index_of_id[records["parent"]]
        records["parent"][0] = NO_PARENT
        records["question"].put(self._is_leaf.nonzero()[0], no_questions(1))
        self._labels = records["counts"].argmax(axis=1)  # a tie goes to the first class
        # A node's descendants are the entries after it, up to its end.
        self._ends = records["start"].searchsorted(records["start"] + records["rows"])

        self.settings = settings
        self.target: str = self.data.target
        self.features: list[str] = [column.name for column in self.data.columns]
        self.classes: list[Any] = self.data.classes
        self.rows_left_out = self.data.rows_left_out  # their target was blank
        self.leaf_count = int(self._is_leaf.sum())
        self.question_count = len(ids) - self.leaf_count
        self.depth = int(records["depth"].max() - records["depth"][0])
        self._wanted = {} if records["depth"][0] else store.forced  # paths start at the root
        self._rules: dict[int, list[Condition]] = {0: []}
        self._used = np.bincount(records["question"]["column"][~self._is_leaf]).nonzero()[0]

    def __repr__(self) -> str:
        return f"<Tree for {self.target!r}: {len(self._ids)} nodes, {self.leaf_count} leaves>"

    def _repr_svg_(self) -> str:
        """A notebook shows the picture."""
        from id3.figures.diagram import picture  # only here does the engine look outwards

        return picture(self)

    @cached_property
    def nodes(self) -> list[Node]:
        """Depth first, root first."""
        return [Node(self, index) for index in range(len(self._ids))]

    @property
    def asked(self) -> list[str]:
        """The features that some node asks about."""
        return [self.features[index] for index in self._used]

    @property
    def purity(self) -> float:
        """The share of its own rows that the tree gets right."""
        right = self._records["counts"][self._is_leaf].max(axis=1).sum()
        return float(right / self._records["rows"][0])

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

    def has_the_questions_of(self, other: Tree) -> bool:
        def outline(tree: Tree) -> list[bytes]:
            fields = (tree._records["question"][name] for name in ("column", "threshold"))
            return [field.tobytes() for field in (tree._records["counts"], *fields)]

        return outline(self) == outline(other)

    def stop_reasons(self) -> Counter[str]:
        """How many leaves each reason made."""
        counts = zip(STOP_REASONS, np.bincount(self._stops).tolist(), strict=False)
        return Counter({reason: leaves for reason, leaves in counts if reason and leaves})

    def rows_at(self, node: Node, most: int | None = None) -> pd.DataFrame:
        """The rows that reached a node, in the table's order."""
        return self.data.frame.iloc[np.sort(self._store.rows(self._ids[[node.index]]))[:most]]

    def candidates(self, node: Node) -> list[Candidate]:
        """Each column's best question at a node: the winner first, the rest by the criterion."""
        return candidates_at(self._store, int(self._ids[node.index]))

    def try_question(self, node: Node, choice: str | tuple[str, Any]) -> Candidate | None:
        """Any column, or column and cut, scored at a node. None if it does not divide the rows."""
        return chosen_candidate(self._store, int(self._ids[node.index]), choice)

    def entropy_table(self, node: Node) -> pd.DataFrame:
        """The candidates as a table."""
        scores = ["conditional_entropy", "gain", "split_information", "gain_ratio"]
        fields = ["column", "threshold", *scores, "standing"]
        lines = [[getattr(each, name) for name in fields] for each in self.candidates(node)]
        return pd.DataFrame(lines, columns=fields)

    def trace(self, frame: pd.DataFrame) -> pd.DataFrame:
        """For each row: its answer, the node that gave it, and whether a value was unseen."""
        frame = as_frame(frame, self.asked)
        at = self._descend(len(frame), frame_reader(self.data, self._used, frame))
        answers, unseen = pd.Index(self.classes).take(self._labels[at]), ~self._is_leaf[at]
        return pd.DataFrame({"answer": answers, "node": at + 1, "unseen": unseen}, frame.index)

    def predict(self, frame: pd.DataFrame) -> pd.Series:
        """One class per row."""
        return self.trace(frame)["answer"].rename(self.target)

    def own_answers(self, rows: Ints) -> Ints:
        """The answers to some of the dataset's rows, as positions in `classes`."""
        return self._labels[self._descend(len(rows), own_reader(self.data, rows))]

    def counts_of(self, frame: pd.DataFrame) -> pd.DataFrame:
        """How many of another table's rows reach each node, by their class."""
        frame = as_frame(frame, [self.target])
        labels, classes = pd.factorize(frame[self.target], sort=True)
        at = self.trace(frame)["node"].to_numpy()
        ending = np.zeros((len(self._ids) + 1, len(classes)), int)
        np.add.at(ending, (at[labels >= 0], labels[labels >= 0]), 1)
        before = ending.cumsum(axis=0)
        return pd.DataFrame(before[self._ends] - before[:-1], columns=list(classes))

    def _descend(self, rows: int, read: Reader) -> Ints:
        return descend(self.data, self._records, ~self._is_leaf, np.zeros(rows, int), read)

    def importances(self) -> pd.Series:
        """Each column's share of all the entropy that the tree removes, largest first."""
        asking = ~self._is_leaf
        columns, gains = (self._records["question"][name][asking] for name in ("column", "gain"))
        removed = np.bincount(columns, self._records["rows"][asking] * gains, len(self.features))
        shares = pd.Series(removed / (removed.sum() or 1), self.features, name="importance")
        return shares.sort_values(ascending=False, kind="stable")
