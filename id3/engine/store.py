"""Every node found so far, in arrays. Trees with different limits are top parts of these."""

from typing import Any

import numpy as np

from .arrays import Ints, Records, Runs, ranges, sort_stably, whole_type
from .conditions import branch_condition
from .dataset import Dataset
from .entropy import entropy
from .forcing import ASKED, FREE, ON_THE_WAY, STOPPED, Forced, chosen_question, column_and_cut
from .level import Level
from .passes import Passes
from .questions import no_questions, route
from .search import Contest
from .settings import Settings

NO_PARENT = -1


class NodeStore:
    """Searches and splits nodes on demand, each at most once.

    A node's id is its position in `nodes`. There is a root for each sample of rows, so that the
    trees of a cross-validation share their passes.

    A node's rows are the slice order[start : start + rows]. Its children divide that slice in
    branch order, so sorting nodes by start, then depth, lists them depth first. Until a node is
    split, its slice is sorted by class, as a Level needs.
    """

    def __init__(
        self, data: Dataset, settings: Settings, samples: list[Ints], forced: Forced
    ) -> None:
        self.data, self.settings, self.forced = data, settings, dict(forced)
        for choice in filter(None, forced.values()):
            column_and_cut(data, choice)  # a mistake is refused even if its node is never reached
        self._passes = Passes(data, settings, range(len(data.columns)))
        roots = [Level.of_one_node(data, rows) for rows in samples]
        self.order = np.concatenate([root.rows for root in roots])
        self._opened: dict[int, Contest] = {}
        self.size = 0
        self.nodes = _no_nodes(0, len(data.classes))
        self.roots, starts = np.arange(len(samples)), Runs(np.array([*map(len, samples)])).first
        counts = np.concatenate([root.class_counts for root in roots])
        self._append(counts, root=self.roots, parent=NO_PARENT, start=starts)
        self._forced_below: dict[int, Forced] = {}  # with paths that start at that node
        for root in self.roots.tolist():
            self._force(root, self.forced)

    def search(self, ids: Ints) -> None:
        """Find the best question at these nodes."""
        ids = ids[~self.nodes["searched"][ids]]
        if len(ids):
            self.nodes["question"].put(ids, self._contest(ids).winners())
            self.nodes["searched"][ids] = True

    def contest_at(self, node: int) -> Contest:
        """One node's search in full, kept because a node stays open while limits change."""
        if node not in self._opened:
            level = Level.of_one_node(self.data, self.rows(np.array([node])))  # it may be split
            self._opened[node] = Contest(level, self._passes)
        return self._opened[node]

    def question_at(self, node: int, choice: str | tuple[str, Any]) -> Records | None:
        rows = self.rows(np.array([node]))
        return chosen_question(self.data, self.settings, rows, choice)

    def rows(self, ids: Ints) -> Ints:
        """These nodes' rows, node by node."""
        return self.order.take(self._places(ids))

    def children(self, ids: Ints) -> Ints:
        """The nodes that these nodes' questions lead to."""
        if len(unsplit := ids[self.nodes["children"][ids] == 0]):
            self._split(unsplit)
        return ranges(self.nodes["first_child"][ids], self.nodes["children"][ids])

    def _contest(self, ids: Ints) -> Contest:
        level = Level(self.data, self.rows(ids), self.nodes["counts"][ids])
        return Contest(level, self._passes)

    def _force(self, node: int, forced: Forced) -> None:
        if not forced or self.nodes["entropy"][node] == 0:
            return
        self._forced_below[node] = forced
        if () not in forced:
            self.nodes["forcing"][node] = ON_THE_WAY
        elif (choice := forced[()]) is None:
            self.nodes["forcing"][node] = STOPPED
        elif (question := self.question_at(node, choice)) is not None:
            self.nodes.put([node], {"forcing": ASKED, "question": question, "searched": True})

    def _force_children(self, parent: int) -> None:
        question, forced = self.nodes["question"].at(parent), self._forced_below[parent]
        for child in self.children(np.array([parent])).tolist():
            way = branch_condition(self.data, question, self.nodes["branch"][child])
            below = {path[1:]: forced[path] for path in forced if path and way.is_step(path[0])}
            self._force(child, below)

    def _split(self, ids: Ints) -> None:
        """Sort each node's rows by branch, and add a child for each run of them."""
        nodes, width = self.nodes, self.data.blank_branch + 1
        places, sizes = self._places(ids), nodes["rows"][ids]
        rows = self.order.take(places)
        branches = route(self.data, nodes["question"].at(ids), rows, sizes)

        limit = len(ids) * width
        keys = np.arange(0, limit, width, dtype=whole_type(limit)).repeat(sizes) + branches
        keys, by_child = sort_stably(keys, limit)
        order = self.order.copy()  # a finished tree may be reading the old one
        order[places] = rows = rows.take(by_child)
        self.order = order

        labels = self.data.labels.take(rows)
        piles = Runs.of(keys, labels)
        children = Runs.of(keys.take(piles.first))
        # Stored class by class, since NumPy is slow to add up many short rows.
        counts = np.zeros((len(children.first), len(self.data.classes)), np.int32, order="F")
        counts[children.numbers, labels.take(piles.first)] = piles.lengths

        first_rows = piles.first.take(children.first)
        asked, branch = np.divmod(keys.take(first_rows), width)
        parent, siblings = ids.take(asked), Runs.of(asked)
        nodes.put(ids, {"first_child": self.size + siblings.first, "children": siblings.lengths})
        root, depth = nodes["root"][parent], nodes["depth"][parent] + 1
        start = places.take(first_rows)
        self._append(counts, root=root, parent=parent, branch=branch, depth=depth, start=start)
        for parent in ids[nodes["forcing"][ids] != FREE].tolist():
            self._force_children(parent)

    def _append(self, counts: Ints, **fields: Any) -> None:
        start, self.size = self.size, self.size + len(counts)
        if self.size > len(self.nodes["rows"]):
            roomier = _no_nodes(2 * self.size + 1000, len(self.data.classes))
            roomier.put(slice(start), self.nodes.at(slice(start)))
            self.nodes = roomier
        fields.update(counts=counts, rows=counts.sum(axis=1), entropy=entropy(counts))
        self.nodes.put(slice(start, self.size), fields)

    def _places(self, ids: Ints) -> Ints:
        return ranges(self.nodes["start"][ids], self.nodes["rows"][ids])


def _no_nodes(count: int, classes: int) -> Records:
    whole_numbers = "root", "parent", "branch", "depth", "start", "rows", "first_child", "children"
    return Records(
        {name: np.zeros(count, np.int64) for name in whole_numbers},
        counts=np.zeros((count, classes), np.int32),
        entropy=np.zeros(count),
        searched=np.zeros(count, bool),
        forcing=np.zeros(count, np.int8),
        question=no_questions(count),
    )
