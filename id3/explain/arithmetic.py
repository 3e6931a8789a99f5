"""The formulas with a node's real numbers in them, as LaTeX. No user text goes in."""

from collections.abc import Iterable, Sequence

from id3.engine.candidates import Candidate
from id3.engine.entropy import entropy
from id3.engine.tree import Node

from .words import bits_text

MOST_TERMS = 6


def entropy_sum(counts: Iterable[int]) -> str:
    """The right-hand side of H = …, for these class counts or branch sizes."""
    counts = [count for count in counts if count]
    rows = sum(counts)
    shares = [rf"\frac{{{count}}}{{{rows}}}" for count in counts]
    terms = _joined([rf"{share}\log_2{share}" for share in shares], "-")
    return f"-{terms} = {bits_text(float(entropy(counts)))}"


def entropy_formula(node: Node) -> str:
    return rf"H = -\sum p\log_2 p = {entropy_sum(node.counts.values())}\text{{ bits}}"


def candidate_formulas(node: Node, candidate: Candidate) -> dict[str, str]:
    """From the branches' entropies to the gain ratio, one named step at a time."""
    sizes = [int(branch.counts.sum()) for branch in candidate.branches]
    weighted = [
        rf"\frac{{{size}}}{{{node.rows}}}\times {bits_text(float(entropy(branch.counts)))}"
        for size, branch in zip(sizes, candidate.branches, strict=True)
    ]
    after, gain = bits_text(candidate.conditional_entropy), bits_text(candidate.gain)
    split_information = bits_text(candidate.split_information)
    return {
        "Entropy after": f"{_joined(weighted, '+')} = {after}",
        "Gain": f"{bits_text(node.entropy)} - {after} = {gain}",
        "Split information": entropy_sum(sizes),
        "Gain ratio": rf"{gain} \div {split_information} = {bits_text(candidate.gain_ratio)}",
    }


def _joined(terms: Sequence[str], sign: str) -> str:
    if len(terms) > MOST_TERMS:
        terms = [*terms[:3], r"\cdots", terms[-1]]
    return f" {sign} ".join(terms)
