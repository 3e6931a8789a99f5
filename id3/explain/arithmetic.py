"""The formulas with a node's real numbers in them. No user text goes in."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from id3.engine.candidates import Candidate
from id3.engine.criteria import entropy, gini
from id3.engine.node import Node

from .words import figure_text, measure

MOST_AMOUNTS = 7  # enough to show that the sum goes on


class Notation(NamedTuple):
    fraction: str
    log: str
    square: str
    minus: str
    times: str
    divided: str
    comma: str
    most_terms: float


LATEX = Notation(
    r"\frac{{{}}}{{{}}}", r"\log_2", r"\left({}\right)^2", "-", r"\times", r"\div", "{,}", 6
)
PRINT = Notation("{}/{}", " log₂ ", "({})²", "−", " ×", "÷", ",", inf)


def entropy_sum(counts: Iterable[int], signs: Notation = LATEX) -> str:
    """The right-hand side of H = …, for these class counts or branch sizes."""
    counts = [count for count in counts if count]
    terms = [f"{share}{signs.log}{share}" for share in _shares(counts, signs)]
    return f"{signs.minus}{_joined(terms, signs.minus, signs)} = {_figure(entropy(counts), signs)}"


def impurity_sum(counts: Iterable[int], criterion: str, signs: Notation = LATEX) -> str:
    if criterion != "gini":
        return entropy_sum(counts, signs)
    counts = [count for count in counts if count]
    terms = ["1", *map(signs.square.format, _shares(counts, signs))]
    return f"{_joined(terms, signs.minus, signs)} = {_figure(gini(counts), signs)}"


def impurity_formula(node: Node) -> list[str]:
    """In LaTeX, as parts between which a line may break."""
    tree, criterion = node.tree, node.tree.settings.criterion
    if tree.classes:
        start = r"G = 1 - \sum p^2" if criterion == "gini" else r"H = -\sum p\log_2 p"
        terms, result = impurity_sum(node.counts.values(), criterion).rsplit(" = ", 1)
        first, *others = f"= {terms}".split(" - ")
        unit = rf"\text{{{measure(tree).unit}}}"
        return [start, first, *(f"- {term}" for term in others), f"= {result}{unit}"]
    amounts = tree.rows_at(node, MOST_AMOUNTS)[tree.target]
    squares = [LATEX.square.format(f"{amount:.7g} - {_mean(node)}") for amount in amounts]
    total = " + ".join(squares if len(squares) <= 3 else [*squares[:2], r"\cdots"])
    return [
        r"V = \frac{1}{n}\sum (y - \bar y)^2",
        f"= {LATEX.fraction.format(total, node.rows)}",
        f"= {_figure(node.impurity, LATEX)}",
    ]


def _mean(node: Node) -> str:
    return f"{node.mean:.7g}" if node.mean >= 0 else f"({node.mean:.7g})"


def candidate_formulas(node: Node, candidate: Candidate, signs: Notation = LATEX) -> dict[str, str]:
    """From the branches' impurities to the gain and its ratio, one named step at a time."""
    weighted = [
        f"{signs.fraction.format(each.rows, node.rows)}{signs.times} "
        f"{_figure(each.impurity, signs)}"
        for each in candidate.branches
    ]
    after, gain = _figure(candidate.child_impurity, signs), _figure(candidate.gain, signs)
    steps = {
        f"{measure(node.tree).title} after": f"{_joined(weighted, '+', signs)} = {after}",
        "Gain": f"{_figure(node.impurity, signs)} {signs.minus} {after} = {gain}",
    }
    if measure(node.tree).name == "entropy":
        information, ratio = map(figure_text, (candidate.split_information, candidate.gain_ratio))
        steps["Split information"] = entropy_sum((each.rows for each in candidate.branches), signs)
        steps["Gain ratio"] = f"{gain} {signs.divided} {information} = {ratio}"
    return steps


def _shares(counts: list[int], signs: Notation) -> list[str]:
    return [signs.fraction.format(count, sum(counts)) for count in counts]


def _figure(value: object, signs: Notation) -> str:
    return figure_text(float(value)).replace(",", signs.comma)  # type: ignore[arg-type]


def _joined(terms: Sequence[str], sign: str, signs: Notation) -> str:
    if len(terms) > signs.most_terms:
        terms = [*terms[:3], r"\cdots", terms[-1]]
    return f" {sign} ".join(terms)
