"""Small tables that can be worked by hand, drawn from a larger one."""

from itertools import count

import numpy as np
import pandas as pd

from id3.engine.builder import grow
from id3.engine.tree import Tree
from id3.errors import InputError
from id3.settings import HAND_ROWS, Settings

MOST_ROWS, MOST_COLUMNS = HAND_ROWS, 8  # of a table that is set whole
SAMPLE_ROWS, SAMPLE_CLASSES = 10, 3
EFFORT = 6  # a category column counts 1.5, and a number column, with its many cuts, 3
MOST_VALUES = 5
NEARLY_CONSTANT = 0.8
DRAWS = 25


def can_be_set_whole(tree: Tree) -> bool:
    return len(tree.data) <= MOST_ROWS and len(tree.features) <= MOST_COLUMNS


def whole_table(tree: Tree, method: Settings | None = None) -> Tree:
    """The textbook tree of the same rows."""
    if not can_be_set_whole(tree):
        raise InputError(
            f"Over {MOST_ROWS} rows or {MOST_COLUMNS} columns is too much to work by hand. "
            "Set a sample instead."
        )
    return grow(tree.data.frame, tree.target, tree.features, method)


def samples(tree: Tree, versions: int, method: Settings | None = None) -> list[Tree]:
    """A textbook tree for each numbered version. A number always gives the same rows."""
    features, root = _workable_columns(tree), tree.nodes[0]
    classes = sorted(root.counts, key=lambda label: -root.counts[label])[:SAMPLE_CLASSES]
    rows = tree.data.frame[[*features, tree.target]]
    rows = rows[rows[tree.target].isin(classes)]
    if len(complete := rows.dropna()) >= 2 * SAMPLE_ROWS and complete[tree.target].nunique() > 1:
        rows = complete
    size = min(SAMPLE_ROWS, max(2, len(rows) * 3 // 4))  # leave some out, so that versions differ
    # Each class gets the same chance, or a rare one would seldom be drawn.
    labels = pd.factorize(rows[tree.target])[0]
    chances = 1 / np.bincount(labels)[labels] / (labels.max() + 1)
    pool = np.random.RandomState(0).choice(len(rows), min(len(rows), 2000), False, chances)

    trees: list[Tree] = []
    taken = set()
    for version in range(1, versions + 1):
        random, drawn = np.random.RandomState(version), []
        for draw in count(1):
            chosen = tuple(np.sort(random.choice(pool, min(size, len(pool)), replace=False)))
            small = grow(rows.iloc[list(chosen)], tree.target, settings=method)
            drawn.append(
                (_flaws(small, len(classes)) + 10 * (chosen in taken), draw, chosen, small)
            )
            if drawn[-1][0] == 0 or draw == DRAWS:
                break
        *_, chosen, small = min(drawn)
        taken.add(chosen)
        trees.append(small)
    return trees


def repeats(exercises: list[Tree]) -> dict[int, int]:
    """Each version that has an earlier one's rows → that one. A small table has only so many."""
    first: dict[tuple[int, ...], int] = {}
    found = {
        at: first.setdefault(tuple(tree.data.frame.index), at)
        for at, tree in enumerate(exercises, 1)
    }
    return {version: earlier for version, earlier in found.items() if earlier != version}


def _workable_columns(tree: Tree) -> list[str]:
    """The most telling columns, as many as there is time for, in the table's order."""
    columns = tree.data.by_name
    ranked = [columns[each.column] for each in tree.candidates(tree.nodes[0]) if each.can_split]
    simple = [
        each
        for each in ranked
        if (each.kind != "category" or len(each.distinct) <= MOST_VALUES)
        and tree.data.frame[each.name].value_counts(normalize=True).max() < NEARLY_CONSTANT
    ]
    chosen, effort = set(), 0.0
    for column in simple or ranked or columns.values():
        cost = 1.5 if column.kind == "category" else 3
        if effort + cost <= EFFORT:
            chosen.add(column.name)
            effort += cost
    return [name for name in tree.features if name in chosen]


def _flaws(tree: Tree, classes: int) -> int:
    """A good exercise has every class, two or three questions, and pure leaves."""
    flaws = [len(tree.classes) < classes, tree.question_count not in (2, 3), tree.purity < 1]
    return sum(flaws) + 4 * (tree.question_count == 0)
