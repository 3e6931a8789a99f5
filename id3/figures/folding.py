"""Which part of a big tree is drawn. The rest is folded into "+ 240 more" boxes."""

from dataclasses import dataclass, field

from id3.engine.tree import Node, Path, Tree

OPENING_WIDTH = 13  # boxes along the bottom of the first picture: twelve two-way questions
UNFOLDING_WIDTH = 4  # and below a box that is opened
MOST_BRANCHES = 8

Drawn = dict[Node, list[Node]]  # every drawn node → its drawn children


@dataclass
class Folds:
    """The reader's own folding. It is kept by path, so it outlives a change of limits."""

    branches_shown: dict[Path, int] = field(default_factory=dict)

    def fold(self, node: Node) -> None:
        self.branches_shown[node.path] = 0

    def unfold(self, node: Node, drawn: Drawn) -> None:
        """Show more below a node: its next branches, or its first few questions."""
        if shown := len(drawn.get(node, [])):
            self.branches_shown[node.path] = shown + MOST_BRANCHES
        else:
            for opened, count in _opening(node, UNFOLDING_WIDTH).items():
                self.branches_shown[opened.path] = count

    def drawn(self, tree: Tree, selected: Node) -> Drawn:
        """The opening view with the reader's changes. The selected node is never hidden."""
        shown = _opening(tree.nodes[0], OPENING_WIDTH)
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


def hidden_below(node: Node, drawn: Drawn) -> int:
    return node.size - 1 - sum(child.size for child in drawn[node])


def _opening(top: Node, most_boxes: int) -> dict[Node, int]:
    """Open the questions that remove the most entropy, for as long as the picture stays narrow."""
    shown: dict[Node, int] = {}
    waiting, width = [] if top.is_leaf else [top], 1
    while waiting:
        node = max(waiting, key=lambda node: node.rows * node.gain)
        waiting.remove(node)
        children = sorted(node.children, key=lambda child: -child.rows)
        extra = min(len(children), MOST_BRANCHES + 1) - 1
        if node is top or width + extra <= most_boxes:
            shown[node], width = MOST_BRANCHES, width + extra
            waiting += [child for child in children[:MOST_BRANCHES] if not child.is_leaf]
    return shown
