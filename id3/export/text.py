"""A tree → its rules, largest first, or the nested dictionary of tutorials."""

import json
from typing import Any

from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.explain.rules import rule_nodes, rules_table
from id3.explain.words import branch_text, path_text, share_text, value_text
from id3.wording import count_text

from .spreadsheet import to_csv

DEEPEST_INDENT = 20


def to_rules(tree: Tree) -> str:
    lines = []
    for node in sorted(rule_nodes(tree), key=lambda node: -node.rows):
        start = f"If {path_text(node)}, then" if node.parent else "Always,"
        agreeing = f"{share_text(node.purity)} of them" if tree.classes else "on average"
        evidence = f"{count_text(node.rows, 'row')}, {agreeing}"
        lines.append(f"{start} {tree.target} is {value_text(node.label)} ({evidence}).\n")
    return "".join(lines)


def to_rules_csv(tree: Tree) -> bytes:
    table = rules_table(rule_nodes(tree))
    return to_csv(table.assign(Rows=[tree.nodes[number - 1].rows for number in table["Node"]]))


def to_dict(tree: Tree) -> Any:
    """{column: {branch: subtree or class}}. A tree with no split is just its class."""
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
        for sign, cut in child.condition.bounds:
            key = f"{sign} {value_text(cut)}"
        while key in branches:  # a category may itself be called “(blank)”
            key += " "
        branches[key] = child
    return branches


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=value_text)
