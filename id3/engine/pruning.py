"""Cost-complexity pruning: keep a question only if the tree below it pays for its extra leaves.

cost of a tree = Σ over its leaves of (share of the rows × entropy + strength)
"""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints, Runs
from .forcing import ASKED
from .store import NodeStore

ROUNDING = 1e-12


def leaf_costs(store: NodeStore, ids: Ints) -> Floats:
    """The entropy that each node would leave as a leaf, per row of its whole tree."""
    nodes = store.nodes
    return nodes["rows"][ids] * nodes["entropy"][ids] / nodes["rows"][nodes["root"][ids]]


def strengths_survived(store: NodeStore, asking: Ints, strengths: ArrayLike) -> Ints:
    """For each question, how many of the rising strengths it survives. They come level by level."""
    if not len(asking):
        return asking
    nodes, strengths = store.nodes, np.asarray(strengths)
    levels = np.split(asking, Runs.of(nodes["depth"][asking]).first[1:])
    survived = np.zeros(store.size, int)

    # From the bottom up: what each question saves, with the best pruning of those below it.
    saved_below = np.zeros((0, len(strengths)))
    below = asking[:0]
    place = np.zeros(store.size, int)
    for level in reversed(levels):
        extra_leaves = nodes["children"][level] - 1
        removed = nodes["rows"][level] * nodes["question"]["gain"][level]
        saved = (removed / nodes["rows"][nodes["root"][level]])[:, None]
        saved = saved - extra_leaves[:, None] * strengths
        place[level] = np.arange(len(level))
        np.add.at(saved, place[nodes["parent"][below]], saved_below)
        saved[nodes["forcing"][level] == ASKED] = np.inf  # which saves its ancestors too
        survived[level] = ((saved > ROUNDING) | (strengths == 0)).sum(axis=1)
        below, saved_below = level, saved.clip(min=0)

    # From the top down: no question outlives its parent.
    for level in levels[1:]:
        survived[level] = np.minimum(survived[level], survived[nodes["parent"][level]])
    return survived[asking]
