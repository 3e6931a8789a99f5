"""Exercises → one web page that checks each answer as it is typed."""

from math import log, log10
from typing import Any, NamedTuple

import numpy as np

from id3.engine.candidates import Candidate
from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.explain import words
from id3.explain.reasons import why
from id3.figures.diagram import to_svg
from id3.templates import render

from .steps import candidates_on_offer
from .worksheet import rows_of

LOGARITHMS = {
    log(2): "That is with the natural logarithm. Divide by ln 2 to get log₂.",
    log10(2): "That is with the logarithm to base 10. Divide by log 2 to get log₂.",
}
UNWEIGHTED = "The branches count alike there. Weight each by its share of the rows."


class Blank(NamedTuple):
    label: str
    answer: float
    slips: list[tuple[float, str]]  # what a usual mistake gives, and the hint for it


def homework(exercises: list[Tree]) -> str:
    return render(
        "homework",
        exercises=exercises,
        tasks_for=lambda tree: [_task(node) for node in tree.nodes if not node.is_leaf],
        picture=to_svg,
        words=words,
    )


def _task(node: Node) -> dict[str, Any]:
    tree, offered = node.tree, candidates_on_offer(node)
    rows = tree.data.frame.index.get_indexer(tree.rows_at(node).index)
    return {
        "path": words.path_text(node),
        "rows": rows_of(tree).iloc[rows],
        "impurity": _impurity(f"{words.measure(tree).title} of these rows", node.impurity, tree),
        "columns": [(each, _blanks(node, each)) for each in offered],
        "reason": why(node, tree.candidates(node)),
    }


def _impurity(label: str, value: float, tree: Tree) -> Blank:
    if tree.settings.criterion == "gini":
        return Blank(label, value, [(1 - value, "That is Σ p². Take it away from 1.")])
    return Blank(
        label, value, [*_other_bases(value), (-value, "The sum has a minus sign in front.")]
    )


def _other_bases(value: float) -> list[tuple[float, str]]:
    return [(value * factor, hint) for factor, hint in LOGARITHMS.items()]


def _blanks(node: Node, candidate: Candidate) -> list[Blank]:
    tree, branches, measure = node.tree, candidate.branches, words.measure(node.tree)
    after, gain = candidate.child_impurity, candidate.gain
    impurities = [each.impurity for each in branches]
    unweighted = float(np.mean(impurities)), float(np.sum(impurities))
    bases = _other_bases if measure is words.ENTROPY else lambda value: []
    blanks = [
        _impurity(
            f"{measure.title} where it is {words.branch_text(each.condition)}", each.impurity, tree
        )
        for each in branches
    ]
    blanks.append(
        Blank(
            f"{measure.title} after",
            after,
            [*((each, UNWEIGHTED) for each in unweighted), *bases(after)],
        )
    )
    slips = [(node.impurity - each, UNWEIGHTED) for each in unweighted] + bases(gain)
    slips.append(
        (after, f"That is the {measure.name} after. Take it away from the {measure.name} before.")
    )
    blanks.append(Blank("Gain", gain, slips))
    if tree.settings.criterion == "gain_ratio":
        information = candidate.split_information
        blanks.append(_impurity("Split information", information, tree))
        upside_down = (
            [(information / gain, "Divide the gain by the split information.")] if gain else []
        )
        blanks.append(Blank("Gain ratio", candidate.gain_ratio, upside_down))
    return blanks
