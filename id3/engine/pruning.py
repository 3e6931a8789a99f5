"""Cost-complexity pruning: keep a split only if the tree below it pays for its extra leaves.

cost of a tree = Σ over its leaves of (share of the rows × impurity + strength)
"""

import numpy as np

from id3.frames import Floats, Mask

from . import compiled
from .criteria import CRITERIA, tie_margin
from .node import Forcing, Stop
from .splitter import Records
from .tree import Tree


def survives_pruning(tree: Tree, strength: float) -> Mask:
    """For each node, whether it is still split."""
    nodes = tree.records
    savings, survives = np.zeros(len(nodes)), np.empty(len(nodes), bool)
    _prune(nodes, CRITERIA[tree.settings.criterion], float(strength), savings, survives)
    return survives


def cut_at(tree: Tree, indices: list[int]) -> Tree:
    """The same tree, with these nodes as leaves."""
    is_kept, records = np.ones(len(tree.records), bool), tree.records.copy()
    for at in indices:
        is_kept[at + 1 : tree.ends[at]] = False
        records["stop"][at] = Stop.PRUNED
    return tree.top_part(is_kept, records)


def critical_strength(tree: Tree) -> float:
    """The least strength that cuts a tree down to its root: what its best part earns per leaf."""
    nodes, is_split = tree.records, ~tree.is_leaf
    strength = 0.0
    while is_split[0]:
        splits = nodes[is_split]
        removed = (splits["rows"] * splits["gain"]).sum() / nodes[0]["rows"]
        if (earned := float(removed / (splits["children"] - 1).sum())) <= strength:
            break
        strength, is_split = earned, survives_pruning(tree, earned)
    return strength


@compiled
def _prune(
    nodes: Records, criterion: int, strength: float, savings: Floats, survives: Mask
) -> None:
    # From the bottom up: what each split saves, with the best pruning of those below it.
    for at in range(len(nodes) - 1, -1, -1):
        node = nodes[at]
        if node["stop"] == Stop.NONE:
            savings[at] += node["rows"] * node["gain"] / nodes[0]["rows"]
            savings[at] -= (node["children"] - 1) * strength
            if node["forcing"] == Forcing.ASKED:
                savings[at] = np.inf  # which saves its ancestors too
        if at:
            savings[node["parent"]] += max(savings[at], 0.0)
    # From the top down: no split outlives its parent.
    for at, node in enumerate(nodes):
        has_parent = at == 0 or survives[node["parent"]]
        rounding = tie_margin(criterion, node["impurity"] * node["rows"] / nodes[0]["rows"]) / 1000
        pays = strength == 0 or savings[at] > rounding
        survives[at] = has_parent and node["stop"] == Stop.NONE and pays
