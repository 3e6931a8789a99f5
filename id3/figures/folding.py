"""Which part of a big tree is drawn. The rest is folded into "+ 240 more" boxes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from id3.engine.node import Node, Path
from id3.engine.tree import Tree

MOST_BRANCHES = 8
MOST_WHOLE = 16  # a tree with no more answers is never folded
MOST_MISFITS = 5  # questions that are tried and do not fit, before the rest stay folded


class Room(NamedTuple):
    """How much to open at once, in boxes."""

    width: int
    depth: int
    branches: int = MOST_BRANCHES  # of one node


LEGIBLE = Room(12, 6)  # about what a laptop screen shows
EVERYTHING = Room(200, 100, branches=200)  # what a page repaints in a moment
WHOLE = Room(2500, 2500, branches=2500)  # and what a saved picture holds
ONE_CLICK = Room(4, 3)

type Drawn = dict[Node, list[Node]]  # every drawn node → its drawn children
type Opened = dict[Node, int]  # every unfolded node → how many of its branches are shown


@dataclass
class Folding:
    """The reader's own folding. It is kept by path, so it outlives a change of limits."""

    show_all: bool = False
    branches_shown: dict[Path, int] = field(default_factory=dict)

    def fold(self, node: Node) -> None:
        self.branches_shown[node.path] = 0

    def unfold(self, node: Node, drawn: Drawn) -> None:
        """Show more below a node: its next branches, or its first few questions."""
        if shown := len(drawn.get(node, [])):
            self.branches_shown[node.path] = shown + MOST_BRANCHES
        else:
            for opened, count in opening(node, ONE_CLICK).items():
                self.branches_shown[opened.path] = count

    def drawn(self, tree: Tree, selected: Node, start: Opened | None = None) -> Drawn:
        """The opening view with the reader's changes. The selected node is never hidden."""
        if self.show_all or (start is None and tree.leaf_count <= MOST_WHOLE):
            start = opening(tree.nodes[0], EVERYTHING)
        shown = opening(tree.nodes[0], LEGIBLE) if start is None else dict(start)
        for path, count in self.branches_shown.items():
            if (node := tree.find(path)).depth == len(path):
                shown[node] = count
        lineage = selected.lineage
        for ancestor in lineage[:-1]:
            shown[ancestor] = shown.get(ancestor) or MOST_BRANCHES
        return _drawn(tree.nodes[0], shown, {*lineage})


def fixed_view(tree: Tree, most_leaves: int, room: Room = LEGIBLE) -> Drawn:
    """A small tree whole, or as much of a large one as there is room for."""
    root = tree.nodes[0]
    return _drawn(
        root, opening(root, EVERYTHING if tree.leaf_count <= most_leaves else room), set()
    )


def hidden_below(node: Node, drawn: Drawn) -> int:
    return node.size - 1 - sum(child.size for child in drawn[node])


def opening(top: Node, room: Room, fits: Callable[[Drawn], bool] | None = None) -> Opened:
    """Open the questions that remove the most impurity, for as long as there is room."""
    shown: Opened = {}
    waiting, width, misfits = {} if top.is_leaf else {top: 0.0}, 1, 0
    while waiting and misfits < MOST_MISFITS:
        node = max(waiting, key=waiting.__getitem__)
        del waiting[node]
        children = sorted(node.children, key=lambda child: -child.rows)
        wider = width + min(len(children), room.branches + 1) - 1
        if node is not top and (
            wider > room.width
            or (fits and not fits(_drawn(top, shown | {node: room.branches}, set())))
        ):
            misfits += 1
            continue
        shown[node], width = room.branches, wider
        for child in children[: room.branches]:
            if not child.is_leaf and child.depth - top.depth < room.depth:
                waiting[child] = child.rows * child.gain
    return shown


def _drawn(root: Node, shown: Opened, on_the_way: set[Node]) -> Drawn:
    drawn: Drawn = {}
    pending = [root]
    while pending:
        node = pending.pop()
        children = node.children if shown.get(node) else []
        largest = sorted(children, key=lambda child: -child.rows)[: shown.get(node)]
        drawn[node] = [child for child in children if child in on_the_way or child in largest]
        pending += reversed(drawn[node])
    return drawn
