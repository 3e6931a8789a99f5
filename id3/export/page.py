"""A tree → one web page in which its boxes can be clicked. It holds none of the table's rows."""

from typing import Any

from id3.engine.tree import Tree
from id3.evaluation.result import Evaluation
from id3.explain.trust import trust_sentence
from id3.figures.boxes import Look
from id3.figures.folding import EVERYTHING, fixed_view
from id3.figures.viewing import picture_data, reason
from id3.templates import render

MOST_CANDIDATES = 100


def to_page(tree: Tree, evaluation: Evaluation | None = None, look: Look | None = None) -> str:
    look, drawn = look or Look(), fixed_view(tree, 0, EVERYTHING)
    data: dict[str, Any] = picture_data(tree, drawn, look) | {
        "reasons": {node.number: reason(node, look, MOST_CANDIDATES) for node in drawn},
        "selected": 1,
        "canSelect": True,
        "mode": "explore",
        "tools": {},
    }
    trust = trust_sentence(evaluation, look.focus) if evaluation else ""
    return render("page", target=tree.target, trust=trust, data=data)
