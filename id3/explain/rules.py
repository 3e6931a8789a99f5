"""The tree as if-then rules."""

import pandas as pd

from id3.engine.tree import Node, Tree

from .words import path_text, share_text, value_text


def rule_nodes(tree: Tree) -> list[Node]:
    """One node per rule: the leaves, or the top of a subtree whose leaves all agree."""
    found, index = [], 0
    while index < len(tree.nodes):
        node = tree.nodes[index]
        if node.is_leaf or len(node.answers_below) == 1:
            found.append(node)
            index += node.size
        else:
            index += 1
    return found


def rules_table(nodes: list[Node], most: int | None = None) -> pd.DataFrame:
    """The rules that cover the most rows, largest first."""
    largest = sorted(nodes, key=lambda node: -node.rows)[:most]
    return pd.DataFrame(
        {
            "If": path_text(node),
            "Then": value_text(node.label),
            "Rows": f"{node.rows:,}",
            "Purity": share_text(node.purity),
            "Node": node.number,
        }
        for node in largest
    )
