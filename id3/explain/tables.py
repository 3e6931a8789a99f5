"""A node's numbers, and the whole tree's, as tables for people to read."""

from itertools import compress

import pandas as pd

from id3.engine.candidates import Candidate
from id3.engine.criteria import entropy, entropy_terms
from id3.engine.node import Node
from id3.engine.tree import Tree

from .words import STOPPING_SETTINGS, branch_text, condition_text, mix_text, split_text, value_text

STOP_NAMES = {
    "pure": "pure",
    "identical_rows": "identical rows",
    "forced": "you",
    **STOPPING_SETTINGS,
}
STANDINGS = {
    "chosen": "✎\u00a0yours",
    "tied": "tie",
    "beaten": "",
    "below_average_gain": "low gain",
    "small_branches": "too small",
    "one_value": "one value",
}


def class_table(node: Node) -> pd.DataFrame:
    counts = pd.Series(node.counts.values())
    table = pd.DataFrame(
        {
            "Class": map(value_text, node.counts),
            "Rows": counts,
            "Probability p": counts / node.rows,
            "−p log₂ p": entropy_terms(counts),
        }
    )
    return table[counts > 0]


def candidate_table(node: Node, candidates: list[Candidate]) -> pd.DataFrame:
    standings = {**STANDINGS, "best": "not asked" if node.is_leaf else "★\u00a0best"}
    if node.is_forced and node.choice and (yours := node.tree.try_split(node, node.choice)):
        is_other = [(each.column, each.sides) != (yours.column, yours.sides) for each in candidates]
        candidates = [yours, *compress(candidates, is_other)]
    is_pure = node.stop_reason == "pure"  # every cut then gains nothing, and none is best
    return pd.DataFrame(
        {
            "Column": str(candidate.column),
            "Best cut": "" if is_pure else split_text(candidate),
            "Entropy after": candidate.child_impurity,
            "Gain": candidate.gain,
            "Split information": candidate.split_information,
            "Gain ratio": candidate.gain_ratio,
            "Result": "" if is_pure else standings[candidate.standing],
        }
        for candidate in candidates
    )


def brief_candidate_table(node: Node, candidates: list[Candidate]) -> pd.DataFrame:
    by_ratio = node.tree.settings.criterion == "gain_ratio"
    shown = ["Column", "Best cut", "Gain", "Gain ratio" if by_ratio else "Entropy after", "Result"]
    return candidate_table(node, candidates)[shown]


def children_table(node: Node, most: int) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Branch": branch_text(child.condition, most_values=3),
            "Rows": mix_text(child.counts, most=3),
            "Entropy": child.entropy,
        }
        for child in node.children[:most]
    )


def branch_table(node: Node, candidate: Candidate) -> pd.DataFrame:
    """A candidate's conditional entropy, branch by branch."""
    counts = pd.DataFrame([branch.counts for branch in candidate.branches])
    rows = counts.sum(axis=1)
    present = counts.set_axis(_count_headings(node.tree), axis=1).loc[:, counts.any().to_numpy()]
    return pd.DataFrame(
        {
            "Branch": [branch_text(branch.condition) for branch in candidate.branches],
            "Rows": rows,
            **present,
            "Entropy": entropy(counts),
            "Weight": rows / node.rows,
            "Weight × entropy": rows / node.rows * entropy(counts),
        }
    )


def build_log(tree: Tree, test_counts: pd.DataFrame | None = None) -> pd.DataFrame:
    """Every node, depth first."""
    headings = _count_headings(tree)
    log = pd.DataFrame(
        {
            "Node": node.number,
            "Parent": node.parent and node.parent.number,
            "Depth": node.depth,
            "Branch": condition_text(node.condition) if node.parent else "All rows",
            "Rows": node.rows,
            "Entropy": node.entropy,
            "Asks": None if node.is_leaf else str(node.column),
            "Gain": None if node.is_leaf else node.gain,
            "Answer": value_text(node.label) if node.is_leaf else None,
            "Stopped by": node.stop_reason and STOP_NAMES[node.stop_reason],
            **dict(zip(headings, node.counts.values(), strict=True)),
        }
        for node in tree.nodes
    )
    if test_counts is not None:
        log.insert(log.columns.get_loc("Rows") + 1, "Test rows", test_counts.sum(axis=1))
    return log.astype({"Parent": "Int64", "Gain": float})


def _count_headings(tree: Tree) -> list[str]:
    # The prefix keeps a class named "Rows" or "Gain" from replacing that column.
    return [f"# {value_text(label)}" for label in tree.classes]
