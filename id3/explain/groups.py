"""A tree's groups, ranked by their rates or averages."""

import heapq
from typing import Any

import numpy as np
import pandas as pd

from id3.engine.tree import Tree
from id3.evaluation.intervals import Z, wilson
from id3.frames import Ints

from .words import level_text, path_text, quoted, share_text, times_text, value_text

FEWEST_ROWS = 20  # a smaller group is too small to trust
STRICT_Z = 3  # a tree picks its groups for being unusual, so the usual 1.96 would pass luck


def groups(tree: Tree, focus: Any = None) -> pd.DataFrame:
    """The leaves, ranked by their rate of one class or by their average amount.

    For classes without a focus, each leaf's rate is that of its own answer.
    """
    table = group_figures(tree, focus)
    table.insert(1, "rule", [path_text(tree.nodes[number - 1]) for number in table["node"]])
    return table


def group_figures(tree: Tree, focus: Any, most: int | None = None) -> pd.DataFrame:
    """The same without the rules. A tree with more groups gives those of its top part."""
    leaves = (
        np.flatnonzero(tree.is_leaf)
        if tree.leaf_count <= (most or tree.leaf_count)
        else _top(tree, most or 0)
    )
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
            "overall": overall,
            "times": times,
            "share": times * rows / tree.nodes[0].rows,
            "stands_out": (rows >= FEWEST_ROWS) & ((least > overall) | (most < overall)),
        }
    )
    return table.sort_values([level_name(tree), "rows"], ascending=False, ignore_index=True)


def _top(tree: Tree, most: int) -> Ints:
    """The nodes that the most useful questions lead to. Together they hold every row."""
    found, waiting = {0}, [(0.0, 0)]
    while waiting:
        node = tree.nodes[heapq.heappop(waiting)[1]]
        if node.parent and len(found) + len(node.children) - 1 > most:
            continue
        found = found - {node.index} | {child.index for child in node.children}
        for child in node.children:
            if not child.is_leaf:
                heapq.heappush(waiting, (-child.rows * child.gain, child.index))
    return np.array(sorted(found))


def level_name(tree: Tree) -> str:
    return "rate" if tree.classes else "average"


def level_heading(tree: Tree, focus: Any) -> str:
    if not tree.classes:
        return f"Average {tree.target}"
    return "Share with its answer" if focus is None else f"Rate of {quoted([focus])}"


def rarer_class(tree: Tree) -> Any:
    """Of two, it is usually the one that people care about. Of two equal ones, the last: “Yes”."""
    counts = tree.nodes[0].counts
    return min(reversed(counts), key=counts.__getitem__) if len(counts) == 2 else None


def _about(tree: Tree, focus: Any, nodes: Any) -> Any:
    """For each node, the column of tree.values to report."""
    if focus is None:
        return tree.predictions[nodes] if tree.classes else np.zeros(len(nodes), int)
    return np.full(len(nodes), tree.class_index(focus))


def groups_table(tree: Tree, focus: Any, most: int) -> pd.DataFrame:
    """For people to read. Where the first question alone gives more groups, the largest."""
    figures, lines = group_figures(tree, focus, most).nlargest(most, "rows").sort_index(), []
    levels = figures[level_name(tree)]
    start = min(levels.min(), 0)  # of the bars
    for group, level in zip(figures.to_dict("records"), levels, strict=True):
        is_small, has_times = group["rows"] < FEWEST_ROWS, not np.isnan(group["times"])
        name = f" {value_text(group['class'])}" if tree.classes and focus is None else ""
        interval = f"{level_text(group['low'], tree)} to {level_text(group['high'], tree)}"
        lines.append(
            {
                "node": group["node"],
                "rule": path_text(tree.nodes[group["node"] - 1], most_values=3),
                "rows": f"{group['rows']:,}",
                "level": level_text(level, tree) + name,
                # A few amounts that happen to be alike would give a falsely narrow one.
                "interval": "" if is_small and not tree.classes else interval,
                "times": f"{times_text(group['times'])}×" if has_times else "–",
                "share": share_text(group["share"]) if has_times else "–",
                "length": (level - start) / ((levels.max() - start) or 1),
                "is_above": level >= group["overall"],
                "is_small": is_small,
            }
        )
    return pd.DataFrame(lines)
