"""The tree as if-then rules."""

from typing import Any

import numpy as np
import pandas as pd

from id3.engine.node import Node
from id3.engine.tree import Tree

from .answers import node_chances
from .words import path_text, prediction_text, share_text


def node_answers(tree: Tree, focus: Any = None) -> list[Any]:
    """By a node's index: its prediction or, with a focus, the chance of that class."""
    if focus is not None:
        return node_chances(tree, np.arange(len(tree.nodes)), focus).tolist()
    predictions = tree.predictions.tolist()
    return [tree.classes[at] for at in predictions] if tree.classes else predictions


def deciding_nodes(tree: Tree, focus: Any = None) -> dict[Node, list[Node]]:
    """Each node → its children, depth first. Where all the answers below agree, it has none."""
    found, index = {}, 0
    while index < len(tree.nodes):
        node = tree.nodes[index]
        is_settled = node.is_leaf or (focus is None and len(node.predictions_below) == 1)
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
            "Then": prediction_text(node),
            "Rows": f"{node.rows:,}",
            "Purity": share_text(node.counts[node.label] / node.rows) if node.tree.classes else "",
            "Node": node.number,
        }
        for node in largest
    )
