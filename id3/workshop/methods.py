"""The three classic methods, and a tree that is kept to compare with another."""

from collections import deque
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.explain import words
from id3.explain.reasons import why
from id3.settings import Settings
from id3.wording import unused_name

METHODS: dict[str, dict[str, Any]] = {
    "ID3": {"criterion": "gain", "categories": "each"},
    "C4.5-style": {"criterion": "gain_ratio", "categories": "each"},
    "CART": {"criterion": "gini", "categories": "two_groups"},
}


def method_of(settings: Settings) -> str | None:
    """None for a mixture, such as gain with two groups."""
    return next((name for name in METHODS if replace(settings, **METHODS[name]) == settings), None)


def first_difference(trees: list[Tree]) -> list[Node] | None:
    """The highest node at which the trees do not all do the same, as each of them has it."""
    waiting = deque([[tree.nodes[0] for tree in trees]])
    while waiting:
        nodes = waiting.popleft()
        if any(_what_it_does(node) != _what_it_does(nodes[0]) for node in nodes):
            return nodes
        waiting += map(list, zip(*(node.children for node in nodes), strict=True))
    return None


def _what_it_does(node: Node) -> Any:
    return [child.condition for child in node.children] or node.label


def own_way(node: Node) -> str:
    """What a tree does where it parts from the others, and why."""
    reason = why(node, node.tree.candidates(node))
    if node.is_leaf:
        return f"It answers {words.quoted([node.label])}. {reason}"
    sides = [words.branch_text(child.condition, most_values=3) for child in node.children]
    return f"It splits {words.quoted([node.column])} into {words.quoted(sides, most=3)}. {reason}"


def disagreements(rows: pd.DataFrame, answers: dict[str, pd.Index], target: str) -> pd.DataFrame:
    """The rows that got different answers, with those beside the real one."""
    first, *others = answers.values()
    differ = np.any([each != first for each in others], axis=0)
    given = {unused_name(name, rows): each[differ] for name, each in answers.items()}
    rows = rows[differ]
    return pd.concat(
        [rows[target], pd.DataFrame(given, rows.index), rows.drop(columns=target)], axis=1
    )
