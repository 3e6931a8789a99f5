"""Dividing a node's rows among its children."""

from typing import Any, NamedTuple

import numpy as np

from id3.frames import Ints

from . import compiled
from .dataset import MISSING
from .node import UNSEARCHED, Forcing
from .splitter import (
    BY_CUT,
    BY_VALUE,
    HIGH,
    LOW,
    NO_CUT,
    Problem,
    Record,
    Records,
    Scratch,
    best_split,
    prepare,
    summarise,
)

NEXT_NODE, END_OF_NODES, GROUPS_USED, MOST_VALUES = range(4)
NODES_AT_ONCE = 4000


class Room(NamedTuple):
    """One thread's room to add nodes in."""

    counters: Ints  # indexed by the four names above
    stack: Ints  # of the nodes that wait
    groups: Ints  # for two groups: a child, and a code that leads to it
    child_of_code: Ints
    child_of_row: Ints
    sizes: Ints  # by child
    positions: Ints  # where each child's next entry goes
    spare: Ints

    @classmethod
    def of(cls, p: Problem, counters: Ints) -> Room:
        rows, values = p.lines.shape[1], p.code_counts.max(initial=3, where=p.ways != BY_CUT)
        counters[MOST_VALUES] = values
        return cls(
            counters=counters,
            stack=np.empty(rows + 1, int),
            groups=np.empty((values + 4 * NODES_AT_ONCE, 2), np.int32),
            child_of_code=np.empty(values, np.uint32),
            child_of_row=np.empty(len(p.labels), np.uint32),
            sizes=np.empty(values, int),
            positions=np.empty(values, np.uint32),
            spare=np.empty(rows, int),
        )

    def reserve(self, first: int, nodes: int) -> int:
        """Take the node numbers from this one on, if ours run low. Returns the first one left."""
        if self.counters[END_OF_NODES] - self.counters[NEXT_NODE] >= self.counters[MOST_VALUES]:
            return first
        end = first + 2 * self.counters[MOST_VALUES] + nodes  # so at most half go unused
        self.counters[[NEXT_NODE, END_OF_NODES]] = first, end
        return int(end)

    def take_groups(self) -> Ints:
        used, self.counters[GROUPS_USED] = self.counters[GROUPS_USED], 0
        return self.groups[:used].copy()


@compiled
def has_room(room: Room) -> bool:
    """Whether any one more split would fit."""
    nodes = room.counters[END_OF_NODES] - room.counters[NEXT_NODE]
    return min(nodes, len(room.groups) - room.counters[GROUPS_USED]) >= room.counters[MOST_VALUES]


@compiled
def add_node(
    p: Problem,
    s: Scratch,
    node: Record,
    parent: int,
    branch: int,
    depth: int,
    start: int,
    rows: int,
) -> None:
    summary = summarise(p, s, start, rows)
    node["parent"], node["branch"], node["depth"] = parent, branch, depth
    node["start"], node["rows"], node["impurity"] = start, rows, summary.impurity
    node["label"], node["agreeing"] = s.classes[0], s.totals[s.classes[0]]
    node["mean"], node["column"], node["threshold"] = summary.mean, UNSEARCHED, np.nan


@compiled
def partition(p: Problem, s: Scratch, room: Room, nodes: Records, number: int) -> None:
    """Make a node's children, unless an earlier tree has. Missing values go to the last."""
    node = nodes[number]
    if node["children"]:
        return
    start, rows = node["start"], node["rows"]
    first, codes = room.counters[NEXT_NODE], p.codes[node["column"]]
    known, is_cut = known_branches(p, s, room, nodes, node), p.ways[node["column"]] == BY_CUT

    room.sizes[: known + 1] = 0
    for row in p.lines[0, start : start + rows]:
        code = codes[np.uint32(row)]
        child = np.uint32(code > node["below"]) if is_cut else room.child_of_code[code]
        child = np.uint32(known) if code == MISSING else child
        room.child_of_row[np.uint32(row)] = child
        room.sizes[child] += 1
    children = known + (room.sizes[known] > 0)
    for line in range(len(p.lines)):
        sort_by_child(room, p.lines[line, start : start + rows], children)

    for child in range(children):
        branch = MISSING if child == known else nodes[first + child]["branch"]
        size, depth = room.sizes[child], node["depth"] + 1
        add_node(p, s, nodes[first + child], number, branch, depth, start, size)
        start += size
    node["first_child"], node["children"] = first, children
    room.counters[NEXT_NODE] += children


@compiled
def known_branches(p: Problem, s: Scratch, room: Room, nodes: Records, node: Record) -> int:
    """Name the branches for values that are known, and say which codes take each. Their count."""
    first, column, count = room.counters[NEXT_NODE], node["column"], 0
    if p.ways[column] != BY_VALUE:
        nodes[first]["branch"] = LOW
        nodes[first + 1]["branch"] = HIGH
    if p.ways[column] == BY_CUT:
        return 1 if node["below"] == NO_CUT else 2

    # The search kept only its winner's score, so the values are found again.
    summary = prepare(p, s, node["start"], node["rows"])
    least = 1 if node["forcing"] == Forcing.ASKED else p.min_branch_rows
    last = lowest = MISSING
    for cell in s.cells[: best_split(p, s, summary, column, least)]:
        code = cell["code"]
        if code == last:
            continue
        if p.ways[column] == BY_VALUE:
            child, nodes[first + count]["branch"] = count, code
        else:  # the first value's group comes first
            lowest = code if lowest == MISSING else lowest
            child = int(s.group_of[code] != s.group_of[lowest])
            used = room.counters[GROUPS_USED]
            room.groups[used, 0], room.groups[used, 1] = first + child, code
            room.counters[GROUPS_USED] += 1
        room.child_of_code[code], count, last = child, max(count, child + 1), code
    return count


@compiled
def sort_by_child(room: Room, entries: Ints, children: int) -> None:
    """Each child's entries keep their order, so a sorted column stays sorted."""
    if children == 2:  # the usual case, written without an `if` for the processor to guess at
        low: Any = np.uint64(0)
        high: Any = np.uint64(0)
        for entry in entries:
            child = np.uint64(room.child_of_row[np.uint32(entry)])
            entries[low] = room.spare[high] = entry
            low, high = low + (child ^ np.uint64(1)), high + child
        copy(room.spare[:high], entries[low:])
        return
    room.positions[0] = 0
    for earlier in range(children - 1):
        room.positions[earlier + 1] = room.positions[earlier] + room.sizes[earlier]
    for entry in entries:
        branch = room.child_of_row[np.uint32(entry)]
        room.spare[room.positions[branch]] = entry
        room.positions[branch] += 1
    copy(room.spare[: len(entries)], entries)


@compiled
def copy(source: Ints, target: Ints) -> None:
    for at in range(len(source)):
        target[at] = source[at]
