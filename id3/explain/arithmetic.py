"""The formulas with a node's real numbers in them. No user text goes in."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from id3.engine.candidates import Candidate
from id3.engine.criteria import entropy
from id3.engine.node import Node

from .words import bits_text


class Notation(NamedTuple):
    fraction: str
    log: str
    minus: str
    times: str
    divided: str
    most_terms: float


LATEX = Notation(r"\frac{{{}}}{{{}}}", r"\log_2", "-", r"\times", r"\div", most_terms=6)
PRINT = Notation("{}/{}", " log₂ ", "−", " ×", "÷", most_terms=inf)


class Formulas(NamedTuple):
    after: str
    gain: str
    split_information: str
    gain_ratio: str


FORMULA_NAMES = Formulas("Entropy after", "Gain", "Split information", "Gain ratio")


def entropy_sum(counts: Iterable[int], signs: Notation = LATEX) -> str:
    """The right-hand side of H = …, for these class counts or branch sizes."""
    counts = [count for count in counts if count]
    shares = [signs.fraction.format(count, sum(counts)) for count in counts]
    terms = _joined([f"{share}{signs.log}{share}" for share in shares], signs.minus, signs)
    return f"{signs.minus}{terms} = {bits_text(float(entropy(counts)))}"


def entropy_formula(node: Node) -> str:
    return rf"H = -\sum p\log_2 p = {entropy_sum(node.counts.values())}\text{{ bits}}"


def candidate_formulas(node: Node, candidate: Candidate, signs: Notation = LATEX) -> Formulas:
    """From the branches' entropies to the gain ratio, one named step at a time."""
    sizes = [int(branch.counts.sum()) for branch in candidate.branches]
    weighted = [
        f"{signs.fraction.format(size, node.rows)}{signs.times} {bits_text(float(entropy(counts)))}"
        for size, (_, counts) in zip(sizes, candidate.branches, strict=True)
    ]
    after, gain = bits_text(candidate.child_impurity), bits_text(candidate.gain)
    split_information, ratio = map(bits_text, (candidate.split_information, candidate.gain_ratio))
    return Formulas(
        f"{_joined(weighted, '+', signs)} = {after}",
        f"{bits_text(node.entropy)} {signs.minus} {after} = {gain}",
        entropy_sum(sizes, signs),
        f"{gain} {signs.divided} {split_information} = {ratio}",
    )


def _joined(terms: Sequence[str], sign: str, signs: Notation) -> str:
    if len(terms) > signs.most_terms:
        terms = [*terms[:3], r"\cdots", terms[-1]]
    return f" {sign} ".join(terms)
