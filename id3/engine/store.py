"""Every node found so far, in arrays. Trees with different limits are top parts of these."""

from typing import Any

import numpy as np

from .arrays import Ints, Records, Runs, ranges, stable_order
from .conditions import branch_condition
from .dataset import Dataset
from .entropy import NLogN, entropy
from .forcing import ASKED, FREE, ON_THE_WAY, STOPPED, Forced, chosen_question, column_and_cut
from .questions import QUESTION, route
from .search import Contest
from .settings import Settings
from .tally import Level

NO_PARENT = -1


class NodeStore:
    """Searches and splits nodes on demand, each at most once.

    A node's id is its position in `nodes`. There is a root for each sample of rows, so that the
    trees of a cross-validation share their passes.

    A node's rows are the slice order[start : start + rows]. Its children divide that slice in
    branch order, so sorting nodes by start, then depth, lists them depth first.
    """

    def __init__(
        self, data: Dataset, settings: Settings, samples: list[Ints], forced: Forced
    ) -> None:
        self.data, self.settings, self.forced = data, settings, dict(forced)
        for choice in filter(None, forced.values()):
            column_and_cut(data, choice)  # a mistake is refused even if its node is never reached
        self.nlogn = NLogN(len(data))
        self.order = np.concatenate(samples)
        self._opened: dict[int, Contest] = {}
        self.size = 0
        self.nodes = np.zeros(
            0,
            [
                ("root", np.int64),
                ("parent", np.int64),
                ("branch", np.int64),
                ("depth", np.int64),
                ("start", np.int64),
                ("rows", np.int64),
                ("counts", np.int32, (len(data.classes),)),
                ("entropy", np.float64),
                ("searched", bool),
                ("forcing", np.int8),
                ("question", QUESTION),
                ("first_child", np.int64),
                ("children", np.int64),
            ],
        )
        self.roots, sizes = np.arange(len(samples)), np.array([len(rows) for rows in samples])
        new = self._append(data.class_counts(self.order, self.roots.repeat(sizes), len(samples)))
        new["root"], new["parent"], new["start"] = self.roots, NO_PARENT, sizes.cumsum() - sizes
        self._forced_below: dict[int, Forced] = {}  # with paths that start at that node
        for root in self.roots.tolist():
            self._force(root, self.forced)

    def search(self, ids: Ints) -> None:
        """Find the best question at these nodes."""
        ids = ids[~self.nodes["searched"][ids]]
        if len(ids):
            self.nodes["question"][ids] = self._contest(ids).winners()
            self.nodes["searched"][ids] = True

    def contest_at(self, node: int) -> Contest:
        """One node's search in full, kept because a node stays open while limits change."""
        if node not in self._opened:
            self._opened[node] = self._contest(np.array([node]))
        return self._opened[node]

    def question_at(self, node: int, choice: str | tuple[str, Any]) -> Records | None:
        rows = self.rows(np.array([node]))
        return chosen_question(self.data, self.nlogn, self.settings, rows, choice)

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
        return Contest(level, self.nlogn, self.settings)

    def _force(self, node: int, forced: Forced) -> None:
        if not forced or self.nodes["entropy"][node] == 0:
            return
        self._forced_below[node], record = forced, self.nodes[node]
        if () not in forced:
            record["forcing"] = ON_THE_WAY
        elif (choice := forced[()]) is None:
            record["forcing"] = STOPPED
        elif (question := self.question_at(node, choice)) is not None:
            record["forcing"], record["question"], record["searched"] = ASKED, question[0], True

    def _force_children(self, parent: int) -> None:
        record, forced = self.nodes[parent], self._forced_below[parent]
        for child in range(record["first_child"], record["first_child"] + record["children"]):
            way = branch_condition(self.data, record["question"], self.nodes["branch"][child])
            below = {path[1:]: forced[path] for path in forced if path and way.is_step(path[0])}
            self._force(child, below)

    def _split(self, ids: Ints) -> None:
        places = self._places(ids)
        rows = self.order.take(places)
        asked = np.arange(len(ids)).repeat(self.nodes["rows"][ids])
        branches = route(self.data, self.nodes["question"][ids], asked, rows)

        width = self.data.blank_branch + 1
        keys = asked * width + branches
        by_child = stable_order(keys, len(ids) * width)
        order = self.order.copy()  # a finished tree may be reading the old one
        order[places] = rows = rows.take(by_child)
        self.order = order
        children = Runs(keys.take(by_child))
        child_of_row = children.spread(np.arange(len(children.first)))

        first_id = self.size
        new = self._append(self.data.class_counts(rows, child_of_row, len(children.first)))
        new["parent"] = ids[asked[children.first]]
        new["branch"] = branches[by_child[children.first]]
        new["root"] = self.nodes["root"][new["parent"]]
        new["depth"] = self.nodes["depth"][new["parent"]] + 1
        new["start"] = places[children.first]
        siblings = Runs(new["parent"])
        self.nodes["first_child"][ids] = first_id + siblings.first
        self.nodes["children"][ids] = siblings.lengths
        for parent in ids[self.nodes["forcing"][ids] != FREE].tolist():
            self._force_children(parent)

    def _append(self, counts: Ints) -> np.ndarray:
        start, self.size = self.size, self.size + len(counts)
        if self.size > len(self.nodes):
            roomier = np.zeros(2 * self.size, self.nodes.dtype)
            roomier[:start] = self.nodes[:start]
            self.nodes = roomier
        new = self.nodes[start : self.size]
        new["counts"], new["rows"], new["entropy"] = counts, counts.sum(axis=1), entropy(counts)
        return new

    def _places(self, ids: Ints) -> Ints:
        return ranges(self.nodes["start"][ids], self.nodes["rows"][ids])
