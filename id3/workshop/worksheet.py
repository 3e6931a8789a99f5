"""Exercises → a printable sheet to fill in, and its key with every sum."""

from functools import partial
from typing import Any

import pandas as pd

from id3.engine.candidates import Candidate
from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.explain import words
from id3.explain.arithmetic import PRINT, candidate_formulas, impurity_sum
from id3.explain.reasons import why
from id3.explain.tables import impurity_table
from id3.figures.diagram import to_svg
from id3.templates import render

from .exercises import repeats
from .steps import candidates_on_offer

SPARE_LINES, CUTS_TO_TRY = 18, 3


def worksheet(exercises: list[Tree]) -> str:
    return _handout("worksheet", "Worksheet", exercises, blanks_for=_blanks)


def answer_key(exercises: list[Tree]) -> str:
    return _handout(
        "answer_key",
        "Answer key",
        exercises,
        picture=to_svg,
        why=why,
        mix_text=lambda tree, counts: words.mix_text(dict(zip(tree.classes, counts, strict=True))),
        impurity_sum=partial(impurity_sum, criterion=exercises[0].settings.criterion, signs=PRINT),
        formulas=partial(candidate_formulas, signs=PRINT),
        candidates_on_offer=candidates_on_offer,
        every_cut=_every_cut,
    )


def _handout(name: str, title: str, exercises: list[Tree], **values: Any) -> str:
    return render(
        name,
        title=title,
        exercises=exercises,
        repeats=repeats(exercises),
        rows_of=rows_of,
        words=words,
        **values,
    )


def rows_of(tree: Tree) -> pd.DataFrame:
    rows = words.as_texts(tree.data.frame[[*tree.features, tree.target]])
    return rows.set_axis(range(1, len(rows) + 1))


def _blanks(tree: Tree) -> dict[str, Any]:
    """The tables to fill in."""
    root, candidates = tree.nodes[0], candidates_on_offer(tree.nodes[0])
    name, is_gini = words.measure(tree).title, tree.settings.criterion == "gini"
    classes = impurity_table(root).rename(columns={"Probability p": "Share p"})
    classes[classes.columns[1:]] = ""
    classes.loc[len(root.counts)] = [f"{name} ({'1 − ' * is_gini}the sum)", "", "", ""]
    headings = ["Column", "Branch", "Rows of each class", name, f"{name} after", "Gain"]
    headings += ["Split info.", "Gain ratio"] * (tree.settings.criterion == "gain_ratio")
    gains = [
        [candidate.column if at == 0 else "", branch, *[""] * (len(headings) - 2)]
        for candidate in candidates
        for at, branch in enumerate(_branches_to_fill(candidate))
    ]
    return {
        "classes": classes,
        "gains": pd.DataFrame(gains, columns=headings),
        "spare": pd.DataFrame("", range(SPARE_LINES), ["Rows where", *headings]),
        "has_cuts": any(candidate.kind != "category" for candidate in candidates),
    }


def _branches_to_fill(candidate: Candidate) -> list[str]:
    if candidate.threshold is None:
        return [words.branch_text(condition) for condition, *_ in candidate.branches]
    return ["≤", ">", *[words.BLANK] * (len(candidate.branches) > 2)] * CUTS_TO_TRY


def _every_cut(node: Node, candidate: Candidate) -> list[Candidate]:
    cuts = [] if candidate.threshold is None else candidate.gain_by_cut(at_most=node.rows)[0]
    return [*filter(None, (node.tree.try_split(node, (candidate.column, cut)) for cut in cuts))]
