"""The tree as if-then rules."""

import pandas as pd

from id3.engine.node import Node
from id3.engine.tree import Tree

from .words import path_text, share_text, value_text


def deciding_nodes(tree: Tree) -> dict[Node, list[Node]]:
    """Each node → its children, depth first. Where all the answers below agree, it has none."""
    found, index = {}, 0
    while index < len(tree.nodes):
        node = tree.nodes[index]
        is_settled = node.is_leaf or len(node.predictions_below) == 1
        found[node] = [] if is_settled else node.children
        index += node.size if is_settled else 1
    return found


def rule_nodes(tree: Tree) -> list[Node]:
    """One node per rule: the leaves, or the top of a subtree whose leaves all agree."""
    return [node for node, children in deciding_nodes(tree).items() if not children]


def rules_table(nodes: list[Node], most: int | None = None) -> pd.DataFrame:
    """The rules that cover the most rows, largest first."""
    largest = sorted(nodes, key=lambda node: -node.rows)[:most]
    return pd.DataFrame(
        {
            "If": path_text(node),
            "Then": value_text(node.label),
            "Rows": f"{node.rows:,}",
            "Purity": share_text(node.purity) if node.tree.classes else "",
            "Node": node.number,
        }
        for node in largest
    )
