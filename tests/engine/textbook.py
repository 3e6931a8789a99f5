"""ID3 the slow, obvious way: recursion over lists of dicts. It shares no code with the engine."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from math import log2
from statistics import mean, pvariance

TIE = 1e-9


@dataclass
class Split:
    column: str
    threshold: float | None
    branches: dict  # step → rows
    gain: float
    ratio: float


@dataclass
class Node:
    path: tuple
    rows: list
    stop_reason: str | None = None
    split: Split | None = None
    children: list = field(default_factory=list)

    def depth_first(self):
        return [self, *(node for child in self.children for node in child.depth_first())]


def entropy_of(counts):
    return -sum(count / sum(counts) * log2(count / sum(counts)) for count in counts)


def entropy(rows):
    return entropy_of(Counter(row["y"] for row in rows).values())


def impurity(rows, settings):
    targets = [row["y"] for row in rows]
    if settings.criterion == "variance":
        return pvariance(targets)
    if settings.criterion == "gini":
        return 1 - sum((count / len(rows)) ** 2 for count in Counter(targets).values())
    return entropy(rows)


def first_best(options, score):
    top = max(map(score, options), default=None)
    return next((option for option in options if score(option) >= top - TIE), None)


def divisions(rows, column, settings):
    """Every way to divide the known values: (threshold, {step: values}), preferred first."""
    values = sorted({row[column] for row in rows} - {None})
    if not values:
        return
    if not isinstance(values[0], str):
        yield None, {"<=": values}
        for cut, (low, high) in enumerate(pairwise(values), 1):
            yield (low + high) / 2, {"<=": values[:cut], ">": values[cut:]}
    elif settings.categories == "each":
        yield None, {value: [value] for value in values}
    else:
        yield None, {values[0]: values}
        counts = Counter(row["y"] for row in rows)
        commonest = sorted(counts, key=lambda label: (-counts[label], label))
        ys = {value: [row["y"] for row in rows if row[column] == value] for value in values}
        orders = [
            {value: ys[value].count(label) / len(ys[value]) for value in values}
            for label in commonest[: 4 if len(counts) > 2 else 1]
        ]
        if settings.criterion == "variance":
            orders = [{value: mean(ys[value]) for value in values}]
        for order in orders:
            line = sorted(values, key=order.get)
            for cut in range(1, len(line)):
                groups = sorted([sorted(line[:cut]), sorted(line[cut:])])
                yield None, {group[0]: group for group in groups}


def best_split(rows, column, settings):
    splits = []
    for threshold, division in divisions(rows, column, settings):
        branches = {
            step: members
            for step, values in {**division, None: [None]}.items()
            if (members := [row for row in rows if row[column] in values])
        }
        sizes = [len(members) for members in branches.values()]
        if sum(size >= settings.min_branch_rows for size in sizes) >= 2:
            after = sum(
                len(members) / len(rows) * impurity(members, settings)
                for members in branches.values()
            )
            gain = impurity(rows, settings) - after
            splits.append(Split(column, threshold, branches, gain, gain / entropy_of(sizes)))
    return first_best(splits, lambda split: split.gain)


def choose(rows, columns, settings):
    splits = [split for column in columns if (split := best_split(rows, column, settings))]
    if settings.criterion != "gain_ratio" or not splits:
        return first_best(splits, lambda split: split.gain)
    average = sum(split.gain for split in splits) / len(splits)
    splits = [split for split in splits if split.gain >= average - TIE]
    return first_best(splits, lambda split: split.ratio)


def build(rows, columns, settings, path=()):
    split = choose(rows, columns, settings)
    if impurity(rows, settings) == 0:
        return Node(path, rows, "pure")
    if all(len({row[column] for row in rows}) == 1 for column in columns):
        return Node(path, rows, "identical_rows")
    if settings.max_depth is not None and len(path) >= settings.max_depth:
        return Node(path, rows, "max_depth")
    if len(rows) < settings.min_rows:
        return Node(path, rows, "min_rows")
    if split is None:
        return Node(path, rows, "min_branch_rows")
    if split.gain < settings.min_gain - TIE:
        return Node(path, rows, "min_gain")
    if impurity(rows, settings) < settings.min_entropy - TIE:
        return Node(path, rows, "min_entropy")
    children = [
        build(members, columns, settings, (*path, step)) for step, members in split.branches.items()
    ]
    return Node(path, rows, None, split, children)


def prune(node, cost_of_leaf, settings):
    """Returns the cost of the best subtree, and cuts the rest."""
    as_leaf = len(node.rows) * impurity(node.rows, settings) + cost_of_leaf
    as_question = sum(prune(child, cost_of_leaf, settings) for child in node.children)
    if node.children and as_leaf <= as_question + TIE:
        node.stop_reason, node.split, node.children = "pruned", None, []
    return as_question if node.children else as_leaf


def grow(rows, columns, settings):
    root = build([row for row in rows if row["y"] is not None], columns, settings)
    if settings.pruning:
        prune(root, settings.pruning * len(root.rows), settings)
    if settings.max_questions is not None:
        waiting = [root] if root.split else []
        for _ in range(settings.max_questions):
            if node := first_best(waiting, lambda node: len(node.rows) * node.split.gain):
                at = waiting.index(node)
                waiting[at : at + 1] = [child for child in node.children if child.split]
        for node in waiting:
            node.stop_reason, node.split, node.children = "max_questions", None, []
    return root
