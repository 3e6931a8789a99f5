"""What a tree has found, in sentences."""

from typing import Any

import pandas as pd

from id3.engine.tree import Tree
from id3.evaluation.result import Evaluation

from .groups import FEWEST_ROWS, group_figures, level_name
from .words import level_text, path_text, quoted, share_text, times_text

FINDINGS = 3
MAIN_GROUPS = 16  # finer ones have too many conditions to be told in a sentence


def question(tree: Tree, focus: Any) -> str:
    target = _target_text(tree)
    if not tree.classes:
        return f"What goes with a high or low {target}?"
    if focus is None:
        return f"What goes with each {target}?"
    return f"Where is {target} most often {quoted([focus])}?"


def _target_text(tree: Tree) -> str:
    """A name that is a sentence of its own, as in a survey, stands in quotes."""
    name = str(tree.target)
    return quoted([name.rstrip("?？")]) if name.count(" ") > 2 or {"?", "？"} & {*name} else name


def findings(tree: Tree, focus: Any, result: Evaluation) -> list[str]:
    """Up to three sentences on groups that luck does not explain, or why there are none."""
    table = group_figures(tree, focus, MAIN_GROUPS)
    if table["rows"].max() < FEWEST_ROWS:
        return [f"No group has {FEWEST_ROWS} rows, and smaller groups are too small to trust."]
    if tree.question_count == 0:
        return ["This tree asks no question, so it has no groups to compare."]
    table = table[table["stands_out"]]
    if table.empty:
        return ["No group differs from the rest by more than luck could explain."]
    if result.is_guessing:
        return [
            f"Some groups look different, but that could be luck: on {len(result.actual):,} test "
            "rows, the tree did not clearly beat guessing."
        ]
    if tree.classes and focus is None:  # the surest group of each class, the largest first
        surest = table.sort_values("low", ascending=False).drop_duplicates("class")
        chosen = surest.nlargest(FINDINGS, "rows")
    else:
        is_above = table[level_name(tree)] > table["overall"]
        above, below = table[is_above], table[~is_above]
        # By the cautious end of their intervals, so that a large group beats a lucky small one.
        above, below = above.nlargest(FINDINGS, "low"), below.nsmallest(FINDINGS, "high")
        lows = below[: max(1, FINDINGS - len(above))]
        chosen = pd.concat([above[: FINDINGS - len(lows)], lows])
    return [_finding(tree, group) for group in chosen.to_dict("records")]


def _finding(tree: Tree, group: dict[str, Any]) -> str:
    where, rows = path_text(tree.nodes[group["node"] - 1], most_values=3), f"{group['rows']:,}"
    level, overall = (level_text(group[name], tree) for name in (level_name(tree), "overall"))
    times, target = group["times"], _target_text(tree)
    if not tree.classes:
        return (
            f"{target} averages {level} in the {rows} rows where {where}. "
            f"Over all rows it is {overall}."
        )
    label = quoted([group["class"]])
    start = f"{target} is {label} in {level} of the {rows} rows where {where}."
    if times < 1:
        return f"{start} Over all rows it is {overall}."
    return (
        f"{start} That is {times_text(times)} times the overall {overall}, "
        f"and {share_text(group['share'])} of all the {label} rows."
    )
