"""A tree → its rules, largest first, or the nested dictionary of tutorials."""

import json
from typing import Any

from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.explain.groups import group_figures, groups
from id3.explain.rules import rule_nodes, rules_table
from id3.explain.words import (
    branch_text,
    level_text,
    path_text,
    prediction_text,
    share_text,
    value_text,
)
from id3.wording import count_text

from .spreadsheet import to_csv

DEEPEST_INDENT = 20


def to_rules(tree: Tree, focus: Any = None) -> str:
    """With a focus, every group's rate of that class, the highest first."""
    lines = []
    for node in _ordered(tree, focus):
        start = f"If {path_text(node)}, then" if node.parent else "Always,"
        label = node.label if focus is None else focus
        name = value_text(label) if tree.classes else f"about {prediction_text(node)}"
        share = share_text(node.counts[label] / node.rows) if tree.classes else ""
        rows = count_text(node.rows, "row")
        if focus is not None:
            lines.append(f"{start} {tree.target} is {name} in {share} of {rows}.\n")
        else:
            evidence = (
                f"{share} of them"
                if tree.classes
                else f"which average {level_text(node.mean, tree)}"
            )
            lines.append(f"{start} {tree.target} is {name} ({rows}, {evidence}).\n")
    return "".join(lines)


def _ordered(tree: Tree, focus: Any) -> list[Node]:
    if focus is None:
        return sorted(rule_nodes(tree), key=lambda node: -node.rows)
    return [tree.nodes[number - 1] for number in group_figures(tree, focus)["node"]]


def to_rules_csv(tree: Tree, focus: Any = None) -> bytes:
    """For an amount or a class in focus, these are the groups with their figures."""
    if focus is not None or not tree.classes:
        return to_csv(groups(tree, focus))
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
