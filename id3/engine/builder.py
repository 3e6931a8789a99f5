"""ID3: unless a node should stop, find its best split, divide its rows, and go on in each part."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from id3.concurrency import CELLS_WORTH_THREADS, CORES, Progress, parallel_map, quietly
from id3.frames import Ints
from id3.settings import Settings

from . import compiled
from .candidates import chosen_split, column_and_cut
from .criteria import tie_margin
from .dataset import Dataset
from .node import NODE, UNSEARCHED, Forced, Forcing, Stop
from .partition import NODES_AT_ONCE, Room, add_node, has_room, partition
from .pruning import survives_pruning
from .splitter import HIGH, LOW, NO_COLUMN, Problem, Record, Records, Scratch, best_column
from .tree import Tree

CELLS_IN_A_TURN = 500_000  # a thread does at least so much before work is shared out again


class Limits(NamedTuple):
    max_depth: float
    min_rows: float
    min_gain: float
    min_entropy: float
    leaf_price: float  # the rows × impurity that one more leaf must remove
    one_at_a_time: bool = False  # where splits are limited in number, each waits to be chosen


@compiled
def id3(
    problem: Problem,
    scratch: Scratch,
    room: Room,
    nodes: Records,
    limits: Limits,
    waiting: int,
    row_budget: int,
) -> int:
    """The textbook's recursion, with a stack in its place: so many nodes wait on room.stack.

    It pauses when its budget or its room runs out, and returns how many nodes still wait.
    """
    while waiting and row_budget > 0 and has_room(room):
        waiting -= 1
        number = room.stack[waiting]
        node = nodes[number]
        row_budget -= node["rows"]

        node["stop"] = reason_not_to_search(problem, node, limits)
        if node["stop"] != Stop.NONE:
            continue
        find_best_split(problem, scratch, node)
        node["stop"] = reason_not_to_split(problem, node, limits)
        if node["stop"] != Stop.NONE:
            continue
        partition(problem, scratch, room, nodes, number)
        for child in range(node["first_child"], node["first_child"] + node["children"]):
            room.stack[waiting] = child
            waiting += 1
    return waiting


@compiled
def reason_not_to_search(p: Problem, node: Record, limits: Limits) -> Stop:
    if node["forcing"] == Forcing.ASKED:
        return Stop.NONE
    if node["impurity"] == 0:
        return Stop.PURE
    if node["column"] in (UNSEARCHED, NO_COLUMN) and rows_are_identical(p, node):
        return Stop.IDENTICAL_ROWS
    if node["forcing"] == Forcing.STOPPED:
        return Stop.FORCED
    if node["depth"] >= limits.max_depth:
        return Stop.MAX_DEPTH
    if node["rows"] < limits.min_rows:
        return Stop.MIN_ROWS
    return Stop.NONE


@compiled
def find_best_split(p: Problem, s: Scratch, node: Record) -> None:
    if node["column"] == UNSEARCHED:  # otherwise an earlier tree has found it
        node["column"] = best_column(p, s, node["start"], node["rows"])
        split = s.splits[node["column"]]
        node["gain"], node["below"], node["above"] = split["gain"], split["below"], split["above"]


@compiled
def reason_not_to_split(p: Problem, node: Record, limits: Limits) -> Stop:
    tie = tie_margin(p.criterion, node["impurity"])
    if node["forcing"] != Forcing.ASKED:
        if node["column"] == NO_COLUMN:
            return Stop.MIN_BRANCH_ROWS
        if node["gain"] < limits.min_gain - tie:
            return Stop.MIN_GAIN
        if node["impurity"] < limits.min_entropy - tie:
            return Stop.MIN_ENTROPY
        # Where even a perfect split could not pay for one more leaf, there is no need to make it.
        is_hopeless = node["rows"] * node["impurity"] < limits.leaf_price
        if node["is_pruned"] or (is_hopeless and node["forcing"] == Forcing.FREE):
            return Stop.PRUNED
    # A node that waits its turn stays a leaf, for this reason, unless the turn comes.
    return Stop.MAX_QUESTIONS if limits.one_at_a_time else Stop.NONE


@compiled
def rows_are_identical(p: Problem, node: Record) -> bool:
    rows = p.lines[0, node["start"] : node["start"] + node["rows"]]
    for row in rows:
        for column in range(len(p.codes)):
            if p.codes[column, row] != p.codes[column, rows[0]]:
                return False
    return True


@compiled
def depth_first(nodes: Records, waiting: Ints, found: Ints) -> int:
    """List the nodes that the last growth reached. Returns how many they are."""
    waiting[0], count, size = 0, 1, 0
    while count:
        count -= 1
        found[size], node = waiting[count], nodes[waiting[count]]
        size += 1
        for place in range(node["children"] if node["stop"] == Stop.NONE else 0):
            waiting[count] = node["first_child"] + node["children"] - 1 - place
            count += 1
    return size


class Builder:
    """Every node found so far on some rows. Trees with different limits are top parts of these."""

    def __init__(
        self, data: Dataset, method: Settings, rows: Ints, forced: Forced, depth: int = 0
    ) -> None:
        self.data, self.method, self.forced = data, method, dict(forced)
        self.problem = Problem.of(data, method, rows)
        self.cells = len(rows) * len(data.columns)
        threads = CORES if self.cells >= CELLS_WORTH_THREADS else 1
        self.counters = [np.zeros(4, int) for _ in range(threads)]  # see Room
        self.nodes, self.size = np.zeros(1, NODE), 1
        self.groups: list[Ints] = []  # a child, and a code that leads to it
        self._pruned: Ints = np.empty(0, int)  # by the last growth
        self.candidates: dict[Any, Any] = {}  # its trees share what they work out for a node
        with self._at_work():
            add_node(self.problem, self.scratches[0], self.nodes[0], -1, 0, depth, 0, len(rows))
            self._force(self.forced)

    @contextmanager
    def _at_work(self) -> Iterator[None]:
        """The threads' arrays take more memory than a tree, so they last only for one growth."""
        classes = self.data.class_count(self.method)
        self.scratches = [Scratch.of(self.problem, classes) for _ in self.counters]
        self.rooms = [Room.of(self.problem, counters) for counters in self.counters]
        try:
            yield
        finally:
            self.groups += [room.take_groups() for room in self.rooms]
            self.scratches, self.rooms = [], []

    def grow(self, settings: Settings, progress: Progress = quietly) -> Tree:
        """First the limits, then pruning, then the number of splits."""
        limits = Limits(
            np.inf if settings.max_depth is None else float(settings.max_depth),
            float(settings.min_rows),
            float(settings.min_gain),
            float(settings.min_entropy),
            float(settings.pruning) * float(self.nodes[0]["rows"]),
        )
        self.nodes["is_pruned"][self._pruned] = False
        with self._at_work():
            if settings.pruning:
                self._grow_everywhere(limits, progress)
                numbers = self._reached()
                whole = self._tree(settings, numbers)
                self._pruned = numbers[~survives_pruning(whole, settings.pruning)]
                self.nodes["is_pruned"][self._pruned] = True
                progress = quietly
            if settings.max_questions is None:
                self._grow_everywhere(limits, progress)
            else:
                self._grow_best_first(limits, settings.max_questions, progress)
            return self._tree(settings, self._reached())

    def _grow_everywhere(self, limits: Limits, progress: Progress) -> None:
        """Branches do not depend on each other, so each thread takes some, a turn at a time."""
        waiting, threads = np.zeros(1, int), len(self.rooms)

        def take_turn(thread: int) -> Ints:
            return self._run(thread, waiting[thread::threads][::-1], limits, turn)

        while len(waiting):
            self._make_room(min(self.nodes[0]["rows"], NODES_AT_ONCE))
            rows = self.nodes["rows"][waiting]
            waiting = waiting[(-rows).argsort()]
            turn = max(int(rows.max()), CELLS_IN_A_TURN // len(self.data.columns))
            turn = turn if len(waiting) >= threads else 1
            busy = range(min(threads, len(waiting)))
            waiting = np.concatenate(parallel_map(take_turn, busy, self.cells))
            progress(1 - self.nodes["rows"][waiting].sum() / self.nodes[0]["rows"])

    def _grow_best_first(self, limits: Limits, most: int, progress: Progress) -> None:
        """Make the split that removes the most impurity, then the next, up to so many."""
        waiting: list[int] = []  # depth first, which settles ties
        worths: list[float] = []
        new, at, splits, limits = range(1), 0, 0, limits._replace(one_at_a_time=True)
        while True:
            self._make_room()
            self._run(0, np.array(new), limits, len(self.data))
            for number in reversed(new):
                node = self.nodes[number]
                if node["stop"] == Stop.MAX_QUESTIONS.value:
                    is_free = node["forcing"] == Forcing.FREE.value  # else it is made first
                    waiting.insert(at, number)
                    worths.insert(at, float(node["rows"] * node["gain"]) if is_free else np.inf)
            allowed = worths
            if splits >= most:
                is_asked = self.nodes["forcing"][waiting] == Forcing.ASKED
                allowed = np.where(is_asked, worths, -1).tolist()
            if (best := max(allowed, default=-1)) < 0:
                return
            tie = tie_margin(self.problem.criterion, best) if best < np.inf else 0
            at = next(at for at, worth in enumerate(allowed) if worth >= best - tie)
            progress(min(splits / max(most, 1), 1))
            number, _, splits = waiting.pop(at), worths.pop(at), splits + 1
            self.nodes[number]["stop"] = Stop.NONE
            new = self._children(number)

    def _run(self, thread: int, waiting: Ints, limits: Limits, rows: int) -> Ints:
        room = self.rooms[thread]
        room.stack[: len(waiting)] = waiting
        count = id3(
            self.problem, self.scratches[thread], room, self.nodes, limits, len(waiting), rows
        )
        return room.stack[:count]

    def _force(self, forced: Forced) -> None:
        """The one way in for a person's choices: they are written down as if a search had won."""
        for question in filter(None, forced.values()):
            column_and_cut(self.data, question)  # a mistake is refused even if it is never reached
        waiting = [(0, forced)]
        while waiting:
            number, forced = waiting.pop()
            node = self.nodes[number]
            if not forced or node["impurity"] == 0:
                continue
            if () not in forced:
                node["forcing"] = Forcing.ON_THE_WAY
                find_best_split(self.problem, self.scratches[0], node)
            elif (choice := forced[()]) is None:
                node["forcing"] = Forcing.STOPPED
            elif split := chosen_split(self.data, self.method, self._rows(number), choice):
                node["forcing"], node["column"] = Forcing.ASKED, split.index
                node["gain"], node["below"], node["threshold"] = split.gain, split.below, split.cut
            if node["column"] >= 0:
                waiting += self._below(number, forced)

    def _below(self, number: int, forced: Forced) -> list[tuple[int, Forced]]:
        """Each child, with the forced splits whose paths go through it."""
        by_step = defaultdict[Any, dict[Any, Any]](dict)
        for path in filter(None, forced):
            by_step[path[0]][path[1:]] = forced[path]
        found: list[tuple[int, Forced]] = []
        index = self.nodes[number]["column"]
        column = self.data.columns[index]
        for child in self._children(number):
            branch = self.nodes[child]["branch"]
            steps = [{LOW: "<=", HIGH: ">"}.get(branch)]
            if branch and column.kind == "category":
                steps = column.distinct[np.unique(self.data.codes[index, self._rows(child)]) - 1]
            found.append((child, {k: v for step in steps for k, v in by_step[step].items()}))
        return found

    def _children(self, number: int) -> range:
        self._make_room()
        partition(self.problem, self.scratches[0], self.rooms[0], self.nodes, number)
        first = self.nodes[number]["first_child"]
        return range(first, first + self.nodes[number]["children"])

    def _rows(self, number: int) -> Ints:
        start = self.nodes[number]["start"]
        return self.problem.lines[0, start : start + self.nodes[number]["rows"]]

    def _make_room(self, nodes: int = 50) -> None:
        """Give each thread node numbers of its own, so that none has to wait for another."""
        for room in self.rooms:
            if not has_room(room):
                self.groups.append(room.take_groups())
                self.size = room.reserve(self.size, nodes)
        if self.size > len(self.nodes):
            roomier = np.zeros(max(self.size, 2 * len(self.nodes)), NODE)
            roomier.view(np.uint8)[: self.nodes.nbytes] = self.nodes.view(np.uint8)
            self.nodes = roomier

    def _reached(self) -> Ints:
        found = np.empty(self.size, int)
        return found[: depth_first(self.nodes, self.rooms[0].stack, found)]

    def _tree(self, settings: Settings, numbers: Ints) -> Tree:
        self.groups = [np.concatenate([*self.groups, *(room.take_groups() for room in self.rooms)])]
        index_of = np.full(self.size + 1, -1, np.int32)  # the last is for the root's parent
        index_of[numbers] = np.arange(len(numbers))
        nodes, groups = self.nodes.take(numbers), self.groups[0].copy()
        nodes["parent"], groups[:, 0] = index_of[nodes["parent"]], index_of[groups[:, 0]]
        rows, groups = self.problem.lines[0].astype(np.int32), groups[groups[:, 0] >= 0]
        return Tree(self.data, settings, nodes, groups, rows, self.forced, self.candidates, regrow)


class Grower:
    """Grows trees from one table and keeps its work, so a new limit repeats no search."""

    def __init__(
        self, frame: pd.DataFrame, target: str, features: Iterable[str] | None = None
    ) -> None:
        self._start(Dataset(frame, target, features), None)

    @classmethod
    def on_rows(cls, data: Dataset, rows: Ints | None = None) -> Grower:
        """For a table that is encoded already."""
        grower = cls.__new__(cls)
        grower._start(data, rows)
        return grower

    def _start(self, data: Dataset, rows: Ints | None) -> None:
        self.data, self._rows = data, np.arange(len(data)) if rows is None else rows
        self._builder: Builder | None = None
        self._lock = threading.Lock()

    def grow(
        self,
        settings: Settings | None = None,
        progress: Progress = quietly,
        forced: Forced | None = None,
    ) -> Tree:
        """progress hears the share done between steps, and may raise to abandon the tree."""
        settings, forced = settings or Settings(), forced or {}
        method = settings.without_limits()
        with self._lock:
            kept = self._builder and (self._builder.method, self._builder.forced)
            if self._builder is None or kept != (method, forced):
                self._builder = None  # lets go of its memory first
                self._builder = Builder(self.data, method, self._rows, forced)
            return self._builder.grow(settings, progress)


def grow(
    frame: pd.DataFrame,
    target: str,
    features: Iterable[str] | None = None,
    settings: Settings | None = None,
    forced: Forced | None = None,
) -> Tree:
    """Grow a tree that predicts the target column from the features (by default, all others)."""
    return Grower(frame, target, features).grow(settings, forced=forced)


def regrow(data: Dataset, settings: Settings, rows: Ints, depth: int) -> Tree:
    """The tree below a node that has these rows, at this depth."""
    return Builder(data, settings.without_limits(), rows, {}, depth).grow(settings)


@cache
def warm_up() -> None:
    """Load the compiled code or, once after installing, compile it."""
    frame = pd.DataFrame({"x": [1, 2, 3], "y": [*"ABA"]})
    settings = Settings(pruning=0.01, max_questions=2, smoothing=1)
    tree = grow(frame, "y", settings=settings, forced={(">",): "x"})
    tree.candidates(tree.nodes[0])
    tree.predict(frame)
