"""A node's numbers, and the whole tree's, as tables for people to read."""

from itertools import compress

import pandas as pd

from id3.engine.candidates import Candidate
from id3.engine.criteria import entropy_terms
from id3.engine.node import Node
from id3.engine.tree import Tree

from .words import (
    branch_text,
    condition_text,
    figure_text,
    gain_text,
    level_text,
    measure,
    mix_text,
    prediction_text,
    setting_name,
    split_text,
    spread,
    value_text,
)

STOP_NAMES = {"pure": "pure", "identical_rows": "identical rows", "forced": "you"}
STANDINGS = {
    "chosen": "✎\u00a0yours",
    "tied": "tie",
    "beaten": "",
    "below_average_gain": "low gain",
    "small_branches": "too small",
    "one_value": "one value",
}


def impurity_table(node: Node) -> pd.DataFrame:
    """What goes into a node's impurity."""
    tree = node.tree
    if not tree.classes:
        figures = level_text(node.mean, tree), level_text(spread(tree, node), tree)
        names = ["Rows n", "Average ȳ", "Spread √V", "Variance V"]
        return pd.DataFrame([[f"{node.rows:,}", *figures, figure_text(node.impurity)]], None, names)
    counts = pd.Series(node.counts.values())
    shares, is_gini = counts / node.rows, tree.settings.criterion == "gini"
    terms = {"p²": shares**2} if is_gini else {"−p log₂ p": entropy_terms(counts)}
    names = [*map(value_text, node.counts)]
    table = pd.DataFrame({"Class": names, "Rows": counts, "Probability p": shares, **terms})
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
            f"{measure(node.tree).title} after": candidate.child_impurity,
            "Gain": candidate.gain,
            **_further_scores(node, candidate),
            "Result": "" if is_pure else standings[candidate.standing],
        }
        for candidate in candidates
    )


def _further_scores(node: Node, candidate: Candidate) -> dict[str, float | str]:
    if not node.tree.classes:
        return {"Share removed": gain_text(candidate.gain, node) if candidate.can_split else ""}
    if node.tree.settings.criterion == "gini":
        return {}
    return {"Split information": candidate.split_information, "Gain ratio": candidate.gain_ratio}


def brief_candidate_table(node: Node, candidates: list[Candidate]) -> pd.DataFrame:
    scores = {
        "gain": ["Gain", "Entropy after"],
        "gain_ratio": ["Gain", "Gain ratio"],
        "gini": ["Gain", "Gini after"],
        "variance": ["Share removed"],
    }[node.tree.settings.criterion]
    return candidate_table(node, candidates)[["Column", "Best cut", *scores, "Result"]]


def children_table(node: Node, most: int) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Branch": branch_text(child.condition, most_values=3),
            "Rows": mix_text(child.counts, most=3),
            measure(node.tree).title: child.impurity,
        }
        for child in node.children[:most]
    )


def branch_table(node: Node, candidate: Candidate) -> pd.DataFrame:
    """The impurity that a candidate leaves, branch by branch."""
    tree, branches = node.tree, candidate.branches
    rows, impurities = (
        pd.Series(each) for each in zip(*((b.rows, b.impurity) for b in branches), strict=True)
    )
    present = {"Average": [level_text(branch.mean, tree) for branch in branches]}
    if tree.classes:
        counts = pd.DataFrame([each.counts for each in branches], columns=_count_headings(tree))
        present = dict(counts.loc[:, counts.any()])
    return pd.DataFrame(
        {
            "Branch": [branch_text(branch.condition) for branch in branches],
            "Rows": rows,
            **present,
            measure(tree).title: impurities,
            "Weight": rows / node.rows,
            f"Weight × {measure(tree).name}": rows / node.rows * impurities,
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
            measure(tree).title: node.impurity,
            "Asks": None if node.is_leaf else str(node.column),
            "Gain": None if node.is_leaf else node.gain,
            "Answer": prediction_text(node) if node.is_leaf else None,
            "Stopped by": _stop_name(node),
            **dict(zip(headings, node.counts.values(), strict=True)),
        }
        for node in tree.nodes
    )
    if test_counts is not None:
        log.insert(log.columns.get_loc("Rows") + 1, "Test rows", test_counts.sum(axis=1))
    return log.astype({"Parent": "Int64", "Gain": float})


def _stop_name(node: Node) -> str | None:
    if (reason := node.stop_reason) is None:
        return None
    return STOP_NAMES.get(reason) or setting_name(reason, node.tree.settings.criterion)


def _count_headings(tree: Tree) -> list[str]:
    # The prefix keeps a class named "Rows" or "Gain" from replacing that column.
    return [f"# {value_text(label)}" for label in tree.classes]
