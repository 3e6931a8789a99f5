"""Which part of a big tree is drawn. The rest is folded into "+ 240 more" boxes."""

from dataclasses import dataclass, field
from typing import NamedTuple

from id3.engine.node import Node, Path
from id3.engine.tree import Tree

MOST_BRANCHES = 8


class Room(NamedTuple):
    """How much to open at once, in boxes."""

    width: int
    depth: int
    branches: int = MOST_BRANCHES  # of one node


LEGIBLE = Room(16, 15)  # what a laptop screen can show
EVERYTHING = Room(200, 100, branches=200)  # what a page repaints in a moment
WHOLE = Room(2500, 2500, branches=2500)  # and what a saved picture holds
ONE_CLICK = Room(4, 3)
MOST_BOXES = 31  # of a LEGIBLE picture: as many as 16 answers need

Drawn = dict[Node, list[Node]]  # every drawn node → its drawn children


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
            for opened, count in _opening(node, ONE_CLICK).items():
                self.branches_shown[opened.path] = count

    def drawn(self, tree: Tree, selected: Node, room: Room = LEGIBLE) -> Drawn:
        """The opening view with the reader's changes. The selected node is never hidden."""
        if self.show_all or (room is LEGIBLE and tree.leaf_count <= room.width):
            room = EVERYTHING
        shown = _opening(tree.nodes[0], room)
        for path, count in self.branches_shown.items():
            if (node := tree.find(path)).depth == len(path):
                shown[node] = count
        lineage = selected.lineage
        for ancestor in lineage[:-1]:
            shown[ancestor] = shown.get(ancestor) or MOST_BRANCHES

        drawn: Drawn = {}
        pending, on_the_way = [tree.nodes[0]], set(lineage)
        while pending:
            node = pending.pop()
            children = node.children if shown.get(node) else []
            largest = sorted(children, key=lambda child: -child.rows)[: shown.get(node)]
            drawn[node] = [child for child in children if child in on_the_way or child in largest]
            pending += reversed(drawn[node])
        return drawn


def fixed_view(tree: Tree, most_leaves: int, room: Room = LEGIBLE) -> Drawn:
    """A small tree whole, or as much of a large one as there is room for."""
    return Folding(show_all=tree.leaf_count <= most_leaves).drawn(tree, tree.nodes[0], room)


def hidden_below(node: Node, drawn: Drawn) -> int:
    return node.size - 1 - sum(child.size for child in drawn[node])


def _opening(top: Node, room: Room) -> dict[Node, int]:
    """Open the questions that remove the most impurity, for as long as there is room."""
    shown: dict[Node, int] = {}
    waiting, width, count = {} if top.is_leaf else {top: 0.0}, 1, 1
    while waiting:
        node = max(waiting, key=waiting.__getitem__)
        del waiting[node]
        children = sorted(node.children, key=lambda child: -child.rows)
        wider = width + min(len(children), room.branches + 1) - 1
        # A question that stays folded needs a second box, which says how much is below it.
        count += wider - width + sum(not child.is_leaf for child in children[: room.branches])
        if node is not top and (wider > room.width or (room is LEGIBLE and count >= MOST_BOXES)):
            break
        shown[node], width = room.branches, wider
        for child in children[: room.branches]:
            if not child.is_leaf and child.depth - top.depth < room.depth:
                waiting[child] = child.rows * child.gain
    return shown
