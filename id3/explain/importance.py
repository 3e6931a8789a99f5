"""Which columns matter: alone, in this tree, and in which direction."""

from typing import Any

import numpy as np
import pandas as pd

from id3.engine.candidates import Candidate
from id3.engine.tree import Tree

from .groups import FEWEST_ROWS
from .words import condition_text, level_text, quoted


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
    excess[rows[:, 0] < min(FEWEST_ROWS, rows.sum() / 10)] = -np.inf  # too few rows to tell
    at, about = np.unravel_index(excess.argmax(), excess.shape)
    if excess[at, about] <= 0:
        return ""
    rest = np.delete(rows * values, at, 0)[:, about].sum() / np.delete(rows, at).sum()
    where = condition_text(branches[at].condition, most_values=3)
    here, elsewhere = level_text(float(values[at, about]), tree), level_text(rest, tree)
    if not tree.classes:
        return f"Higher where {where}: {here} against {elsewhere}."
    return f"More {quoted([tree.classes[about]])} where {where}: {here} against {elsewhere}."
