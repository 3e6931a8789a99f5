"""How two trees differ: before and after a change, or yours and ID3's."""

from collections.abc import Iterable

import pandas as pd

from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.evaluation.result import Evaluation
from id3.wording import count_text

from .words import in_hundred_text, share_text


def change_text(
    before: Tree, after: Tree, scores: tuple[Evaluation, Evaluation] | None = None
) -> str:
    more = after.question_count - before.question_count
    if more:
        text = f"{count_text(abs(more), 'question')} {'more' if more > 0 else 'fewer'}"
    elif before.has_the_splits_of(after):
        text = "The same tree"
    else:
        text = "As many questions, but other ones"
    if scores is None:
        return f"{text}."
    was, now = (in_hundred_text(score.accuracy) for score in scores)
    way = "up" if scores[1].accuracy > scores[0].accuracy else "down"
    move = f"stays at {now}" if was == now else f"{way} from {was} to {now}"
    return f"{text}; accuracy on unseen rows {move} in 100."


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


def size_table(trees: dict[str, tuple[Tree, Evaluation]]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Tree": name,
            "Nodes": f"{tree.question_count + tree.leaf_count:,}",
            "Questions": f"{tree.question_count:,}",
            "Right on its own rows": share_text(tree.purity),
            "On unseen rows": share_text(result.accuracy),
        }
        for name, (tree, result) in trees.items()
    )
