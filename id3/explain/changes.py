"""How two trees differ: before and after a change, or yours and ID3's."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.evaluation.result import Evaluation
from id3.wording import count_text

from .trust import score_text
from .words import share_text

MOVES = {
    "accuracy": "It gets {} right, not {}.",
    "ranking": "Its top fifth holds {}, not {}.",
    "error": "It is off by {}, not {}.",
}


def change_text(
    before: Tree,
    after: Tree,
    results: tuple[Evaluation, Evaluation] | None = None,
    focus: Any = None,
) -> str:
    more = after.question_count - before.question_count
    if more:
        text = (
            f"The tree has {count_text(abs(more), 'question')} {'more' if more > 0 else 'fewer'}."
        )
    elif before.has_the_splits_of(after):
        text = "The tree is the same."
    else:
        text = "The tree has as many questions, but other ones."
    if results is None:
        return text
    was, now = (result.score(focus) for result in results)
    old, new = score_text(results[0], was), score_text(results[1], now)
    if old == new or now.is_about(was):
        return f"{text} On unseen rows it does about the same."
    way = "better" if now.lead_over(was) > 0 else "worse"
    return f"{text} On unseen rows it does {way}. {MOVES[now.kind].format(new, old)}"


def new_nodes(before: Tree, nodes: Iterable[Node]) -> list[Node]:
    """Those that the earlier tree lacked, or where it asked something else. Parents come first."""
    twins: dict[Node | None, Node | None] = {}
    for node in nodes:
        if node.parent is None:
            twins[node] = before.nodes[0]
        else:
            siblings = parent.children if (parent := twins[node.parent]) else []
            twins[node] = next((old for old in siblings if old.condition == node.condition), None)
    return [
        node
        for node, twin in twins.items()
        if node and (twin is None or not (node.is_leaf or twin.choice == node.choice))
    ]


def size_table(trees: Mapping[str, tuple[Tree, Evaluation]], focus: Any = None) -> pd.DataFrame:
    lines = []
    for name, (tree, result) in trees.items():
        line = {
            "Tree": name,
            "Nodes": f"{tree.question_count + tree.leaf_count:,}",
            "Questions": f"{tree.question_count:,}",
            "Right on its own rows": share_text(tree.purity),
            "On unseen rows": share_text(result.accuracy),
        }
        if (score := result.score(focus)).kind == "ranking":
            line[f"“{score.about}” in its top fifth"] = share_text(score.value)
        lines.append(line)
    return pd.DataFrame(lines)
