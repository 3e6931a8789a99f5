"""A tree → the nested dictionary of tutorials: {column: {branch: subtree or class}}."""

import json
from typing import Any

from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.explain.words import branch_text, value_text

DEEPEST_INDENT = 20


def to_dict(tree: Tree) -> Any:
    """A tree with no question is just its class."""
    parts: dict[Node, Any] = {}
    for node in reversed(tree.nodes):
        branches = {key: parts.pop(child) for key, child in _branches(node).items()}
        parts[node] = {node.column: branches} if branches else node.label
    return parts[tree.nodes[0]]


def to_json(tree: Tree) -> str:
    """json.dumps would recurse, and fail on a deep tree."""
    parts: dict[Node, str] = {}
    for node in reversed(tree.nodes):
        margin = "\n" + "  " * min(node.depth, DEEPEST_INDENT)
        branches = [
            f"{margin}  {_json(value_text(key))}: {parts.pop(child)}"
            for key, child in _branches(node).items()
        ]
        asks = f"{{{_json(str(node.column))}: {{{','.join(branches)}{margin}}}}}"
        parts[node] = asks if branches else _json(node.label)
    return parts[tree.nodes[0]] + "\n"


def _branches(node: Node) -> dict[Any, Node]:
    branches = {}
    for child in node.children:
        values = child.condition.values
        key = values[0] if len(values) == 1 else branch_text(child.condition)
        key = key if values else key.replace("≤", "<=")
        while key in branches:  # a category may itself be called “(blank)”
            key += " "
        branches[key] = child
    return branches


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=value_text)
