"""What a tree has found: the groups that stand out, and the columns that matter."""

from typing import Any

import numpy as np
import pandas as pd

from id3.engine.candidates import Candidate
from id3.engine.tree import Tree
from id3.evaluation.intervals import Z, wilson
from id3.evaluation.result import Evaluation

from .trust import is_guessing
from .words import condition_text, level_text, path_text, quoted, share_text, times_text, value_text

FEWEST_ROWS = 20  # a smaller group is too small to trust
STRICT_Z = 3  # a tree picks its groups for being unusual, so the usual 1.96 would pass luck
FINDINGS = 3


def groups(tree: Tree, focus: Any = None) -> pd.DataFrame:
    """The leaves, ranked by their rate of one class or by their average amount.

    For classes without a focus, each leaf's rate is that of its own answer.
    """
    table = group_figures(tree, focus)
    table.insert(1, "rule", [path_text(tree.nodes[number - 1]) for number in table["node"]])
    return table


def group_figures(tree: Tree, focus: Any) -> pd.DataFrame:
    """The same without the rules, which take long to word in a large tree."""
    leaves = np.flatnonzero(tree.is_leaf)
    rows = tree.records["rows"][leaves]
    about = _about(tree, focus, leaves)
    values, overall = tree.values[leaves, about], tree.values[0, about]
    if tree.classes:
        (low, high), (least, most) = wilson(values, rows), wilson(values, rows, STRICT_Z)
    else:
        variances = tree.records["impurity"][leaves].clip(min=0)
        errors = np.sqrt(variances / np.where(rows > 1, rows - 1, np.nan))
        (low, high), (least, most) = (
            (values - z * errors, values + z * errors) for z in (Z, STRICT_Z)
        )
    # A multiple or a share of a total means nothing where amounts can be below zero.
    times = (
        values / overall if tree.classes or tree.data.amounts.min() >= 0 < overall[0] else np.nan
    )
    table = pd.DataFrame(
        {
            "node": leaves + 1,
            **({"class": pd.Index(tree.classes).take(about)} if tree.classes else {}),
            "rows": rows,
            level_name(tree): values,
            "low": low,
            "high": high,
            "times": times,
            "share": times * rows / tree.nodes[0].rows,
            "stands_out": (rows >= FEWEST_ROWS) & ((least > overall) | (most < overall)),
        }
    )
    return table.sort_values([level_name(tree), "rows"], ascending=False, ignore_index=True)


def level_name(tree: Tree) -> str:
    return "rate" if tree.classes else "average"


def level_heading(tree: Tree, focus: Any) -> str:
    if not tree.classes:
        return f"Average {tree.target}"
    return "Share with its answer" if focus is None else f"Rate of {quoted([focus])}"


def question(tree: Tree, focus: Any) -> str:
    if not tree.classes:
        return f"What goes with a high or low {tree.target}?"
    if focus is None:
        return f"What goes with each {tree.target}?"
    return f"Where is {tree.target} most often {quoted([focus])}?"


def rarer_class(tree: Tree) -> Any:
    """Of two, it is usually the one that people care about. Of two equal ones, the last: “Yes”."""
    counts = tree.nodes[0].counts
    return min(reversed(counts), key=counts.__getitem__) if len(counts) == 2 else None


def _about(tree: Tree, focus: Any, nodes: Any) -> Any:
    """For each node, the column of tree.values to report."""
    if focus is None:
        return tree.predictions[nodes] if tree.classes else np.zeros(len(nodes), int)
    return np.full(len(nodes), tree.class_index(focus))


def findings(tree: Tree, focus: Any, result: Evaluation) -> list[str]:
    """Up to three sentences on groups that luck does not explain, or why there are none."""
    table = group_figures(tree, focus)
    if table["rows"].max() < FEWEST_ROWS:
        return [f"No group has {FEWEST_ROWS} rows, and smaller groups are too small to trust."]
    if tree.question_count == 0:
        return ["This tree asks no question, so it has no groups to compare."]
    table = table[table["stands_out"]]
    if table.empty:
        return ["No group differs from the rest by more than luck could explain."]
    if is_guessing(result):
        return [
            "Some groups look different, but that could be luck: "
            f"on {len(result.actual):,} test rows, "
            "the tree did not clearly beat guessing."
        ]
    if tree.classes and focus is None:  # the surest group of each class, the largest first
        surest = table.sort_values("low", ascending=False).drop_duplicates("class")
        chosen = surest.nlargest(FINDINGS, "rows")
    else:
        is_above = table[level_name(tree)] > tree.values[0, _about(tree, focus, [0])[0]]
        above, below = table[is_above], table[~is_above]
        # By the cautious end of their intervals, so that a large group beats a lucky small one.
        above, below = above.nlargest(FINDINGS, "low"), below.nsmallest(FINDINGS, "high")
        lows = below[: max(1, FINDINGS - len(above))]
        chosen = pd.concat([above[: FINDINGS - len(lows)], lows])
    return [_finding(tree, group) for group in chosen.to_dict("records")]


def _finding(tree: Tree, group: dict[str, Any]) -> str:
    where, rows = path_text(tree.nodes[group["node"] - 1], most_values=3), f"{group['rows']:,}"
    level, times, target = level_text(group[level_name(tree)], tree), group["times"], tree.target
    if not tree.classes:
        overall = level_text(tree.nodes[0].mean, tree)
        return (
            f"{target} averages {level} in the {rows} rows where {where}. "
            f"Over all rows it is {overall}."
        )
    label = quoted([group["class"]])
    overall = share_text(tree.values[0, tree.class_index(group["class"])])
    start = f"{target} is {label} in {level} of the {rows} rows where {where}."
    if times < 1:
        return f"{start} Over all rows it is {overall}."
    return (
        f"{start} That is {times_text(times)} times the overall {overall}, "
        f"and {share_text(group['share'])} of all the {label} rows."
    )


def groups_table(tree: Tree, focus: Any, most: int) -> pd.DataFrame:
    """For people to read. Of a tree with more groups, the largest are listed."""
    figures = group_figures(tree, focus).nlargest(most, "rows").sort_index()
    has_one_class = focus is not None or not tree.classes
    top = figures[level_name(tree)].abs().max()
    return pd.DataFrame(
        {
            "node": group["node"],
            "rule": path_text(tree.nodes[group["node"] - 1], most_values=3),
            "rows": f"{group['rows']:,}",
            "level": level_text(group[level_name(tree)], tree)
            + ("" if has_one_class else f" {value_text(group['class'])}"),
            "interval": ""
            if np.isnan(group["low"])
            else f"{level_text(group['low'], tree)} to {level_text(group['high'], tree)}",
            "times": "" if np.isnan(group["times"]) else f"{times_text(group['times'])}×",
            "share": "" if np.isnan(group["share"]) else share_text(group["share"]),
            "length": abs(group[level_name(tree)]) / (top or 1),
            "is_small": group["rows"] < FEWEST_ROWS,
        }
        for group in figures.to_dict("records")
    )


def columns_table(tree: Tree, focus: Any, most: int) -> pd.DataFrame:
    """The columns that the tree asks about and the strongest others, by their strength alone.

    Strength is the share of the root's impurity that a column's best question removes.
    """
    root, uses = tree.nodes[0], tree.importances()
    ranked = sorted(tree.candidates(root), key=lambda each: -np.nan_to_num(each.gain))
    return pd.DataFrame(
        {
            "column": each.column,
            "alone": np.nan_to_num(each.gain) / (root.impurity or 1),
            "used": uses[each.column],
            "direction": _direction(tree, focus, each),
        }
        for place, each in enumerate(ranked)
        if place < most or (place < 5 * most and uses[each.column])
    )


def _direction(tree: Tree, focus: Any, candidate: Candidate) -> str:
    """The branch of the column's best question that has the most in excess of its share."""
    if not candidate.gain > 0:
        return ""
    branches = candidate.branches
    rows = np.array([[each.rows] for each in branches])
    values = np.array(
        [each.counts / each.rows if tree.classes else [each.mean] for each in branches]
    )
    excess = rows * (values - tree.values[0])
    if focus is not None:
        excess[:, np.arange(len(tree.classes)) != tree.class_index(focus)] = -np.inf
    at, about = np.unravel_index(excess.argmax(), excess.shape)
    rest = np.delete(rows * values, at, 0)[:, about].sum() / np.delete(rows, at).sum()
    where = condition_text(branches[at].condition, most_values=2)
    here, elsewhere = level_text(float(values[at, about]), tree), level_text(rest, tree)
    if not tree.classes:
        return f"Higher where {where}: {here} against {elsewhere}."
    return f"More {quoted([tree.classes[about]])} where {where}: {here} against {elsewhere}."
