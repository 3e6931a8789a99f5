"""The best split of a node's rows: count them by value and class, then score the counts.

Indices are made unsigned where that is worth it: Numba then need not allow for negative ones.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from id3.concurrency import parallel_map
from id3.frames import Floats, Ints
from id3.settings import Settings

from . import compiled
from .criteria import (
    CRITERIA,
    GAIN_RATIO,
    GINI,
    TIE,
    VARIANCE,
    cost,
    gain,
    split_information,
    term,
    tie_margin,
)
from .dataset import MISSING, Dataset

Records = NDArray[np.void]
Record = Any

BY_CUT, BY_VALUE, IN_TWO_GROUPS = range(3)  # the ways to split a column
LOW, HIGH = 1, 2  # the branches of a cut or of two groups; a value's own branch is its code
NO_CUT = 2**31 - 1  # above every code, so that the split is just "known or missing"
NO_COLUMN = -1
MOST_COUNTED_CODES = 33  # a column with more is kept sorted instead
ORDERINGS = 4  # two groups orders the values by at most this many classes

# One cell of a contingency table: the rows that have one value and one class.
CELL = np.dtype([("code", "u4"), ("label", "u4"), ("rows", "i8"), ("weight", "f8")])
# One category at a node: its cells, and its place in the order of two groups.
VALUE = np.dtype([("share", "f8"), ("start", "i4"), ("end", "i4")])
# One column's best split. A cut lies between the codes `below` and `above`.
SPLIT = np.dtype(
    [("gain", "f8"), ("information", "f8"), ("score", "f8"), ("below", "i4"), ("above", "i4")]
)


class Problem(NamedTuple):
    """Some rows of a Dataset, and how to split them."""

    codes: Ints  # [column, row]
    code_counts: Ints
    ways: Ints
    labels: Ints
    amounts: Floats
    nlogn: Floats
    criterion: int
    min_branch_rows: int
    column_seed: int
    # Line 0 holds the rows, and each other line the rows in one column's order, as
    # code << 32 | row. A node's rows are the same stretch of every line.
    lines: Ints
    line_of: Ints  # for each column; 0 if it is not kept sorted

    @classmethod
    def of(cls, data: Dataset, settings: Settings, rows: Ints, only: int = -1) -> Problem:
        """If only one column will be asked about, the others need no sorting."""
        is_sorted = data.code_counts > MOST_COUNTED_CODES
        is_sorted &= only < 0 or np.arange(len(is_sorted)) == only
        line_of = is_sorted.cumsum() * is_sorted
        lines = np.empty((line_of.max() + 1, len(rows)), np.int64)
        lines[0] = rows

        def sort(column: int) -> None:
            line = lines[line_of[column]]
            np.left_shift(data.codes[column].take(rows), 32, line, dtype=np.int64)
            np.bitwise_or(line, rows, line).sort()

        parallel_map(sort, is_sorted.nonzero()[0].tolist(), lines.size)
        is_amount = settings.is_for_amount
        by_category = BY_VALUE if settings.categories == "each" else IN_TWO_GROUPS
        return cls(
            data.codes,
            data.code_counts,
            np.where(data.is_category, by_category, BY_CUT),
            np.zeros(len(data), np.uint32) if is_amount else data.labels.view(np.uint32),
            data.amounts if is_amount else np.empty(0),
            data.nlogn,
            CRITERIA[settings.criterion],
            int(settings.min_branch_rows),
            data.column_seed,
            lines,
            line_of,
        )


class Scratch(NamedTuple):
    """One thread's room to work in."""

    classes: Ints  # those at this node, the commonest first
    totals: Floats  # by class: the node's weight, and that on each side of a cut
    left: Floats
    right: Floats
    place_of: Ints  # by class: where it stands among `classes`
    places: Ints  # the same for each of the node's rows
    counts: Ints  # by code and place
    sums: Floats
    cells: Records
    reordered: Records
    values: Records
    costs: Floats  # of the cut before each cell
    group_of: Ints  # by code
    splits: Records  # by column

    @classmethod
    def of(cls, problem: Problem, classes: int) -> Scratch:
        rows, codes = problem.lines.shape[1], problem.code_counts.max()
        return cls(
            classes=np.empty(classes, np.uint32),
            totals=np.empty(classes),
            left=np.empty(classes),
            right=np.empty(classes),
            place_of=np.empty(classes, np.uint32),
            places=np.empty(rows, np.uint32),
            counts=np.zeros(MOST_COUNTED_CODES * classes, np.int32),
            sums=np.zeros(MOST_COUNTED_CODES),
            cells=np.empty(rows, CELL),
            reordered=np.empty(rows, CELL),
            values=np.empty(rows, VALUE),
            costs=np.empty(rows),
            group_of=np.zeros(codes, np.uint32),
            splits=np.empty(len(problem.ways), SPLIT),
        )


class Summary(NamedTuple):
    """A node's rows, before any split."""

    start: int
    rows: int
    classes: int
    mean: float
    cost: float
    impurity: float
    tie: float


@compiled
def summarise(p: Problem, s: Scratch, start: int, rows: int) -> Summary:
    """Also leaves the node's classes and their totals in the scratch arrays."""
    entries, classes = p.lines[0, start : start + rows], 0
    s.totals[:] = 0
    if p.criterion == VARIANCE:
        # Amounts are measured from their mean, or those near a billion would drown in rounding.
        first, total, squares = p.amounts[entries[0]], 0.0, 0.0
        for row in entries:
            total += p.amounts[row] - first
        mean = first + total / rows
        for row in entries:
            s.totals[0] += p.amounts[row] - mean
            squares += (p.amounts[row] - mean) ** 2
        s.classes[0], node_cost = 0, cost(VARIANCE, p.nlogn, rows, s.totals[0] ** 2)
        variance = (squares + node_cost) / rows
        return Summary(start, rows, 1, mean, node_cost, variance, tie_margin(VARIANCE, variance))

    for row in entries:
        s.totals[p.labels[np.uint32(row)]] += 1
    terms = 0.0
    for label in range(len(s.totals)):
        if s.totals[label]:
            terms += term(p.criterion, p.nlogn, s.totals[label])
            at, classes = classes, classes + 1
            while at and s.totals[s.classes[at - 1]] < s.totals[label]:
                s.classes[at], at = s.classes[at - 1], at - 1
            s.classes[at] = label
    node_cost = cost(p.criterion, p.nlogn, rows, terms)
    impurity = (node_cost + rows * (p.criterion == GINI)) / rows
    return Summary(start, rows, classes, np.nan, node_cost, impurity, TIE)


@compiled
def best_column(p: Problem, s: Scratch, start: int, rows: int) -> int:
    """Try every column, and leave each one's split in s.splits."""
    node = prepare(p, s, start, rows)
    for column in range(len(p.ways)):
        best_split(p, s, node, column, p.min_branch_rows)
    if p.column_seed:
        drop_half(s.splits, p.column_seed + 7919 * start + rows)
    return winner(s.splits, p.criterion, node.tie)


@compiled
def drop_half(splits: Records, seed: int) -> None:
    """Of the columns that can split, keep a random half. The same seed keeps the same ones."""
    usable = 0
    for split in splits:
        usable += not np.isnan(split["gain"])
    wanted = (usable + 1) // 2
    for split in splits:
        if not np.isnan(split["gain"]):
            seed = seed % 2**31 * 48271 % (2**31 - 1)  # Lehmer's random numbers
            if seed % usable < wanted:
                wanted -= 1
            else:
                split["gain"] = np.nan
            usable -= 1


@compiled
def winner(splits: Records, criterion: int, tie: float) -> int:
    """Score each column's split. Returns the leftmost of the best."""
    total_gain, usable = 0.0, 0
    for split in splits:
        if not np.isnan(split["gain"]):
            total_gain, usable = total_gain + split["gain"], usable + 1
    best = -np.inf
    for split in splits:
        split["score"] = split["gain"]
        if criterion == GAIN_RATIO and usable:
            # The ratio flatters lopsided splits, so as in C4.5 it needs an average gain or more.
            is_eligible = split["gain"] >= total_gain / usable - tie
            split["score"] = split["gain"] / split["information"] if is_eligible else np.nan
        best = split["score"] if split["score"] > best else best
    for column, split in enumerate(splits):
        if split["score"] >= best - tie:
            return column
    return NO_COLUMN


@compiled
def prepare(p: Problem, s: Scratch, start: int, rows: int) -> Summary:
    """Number the classes that are present, so that a small node has a small table."""
    node = summarise(p, s, start, rows)
    for place in range(node.classes):
        s.place_of[s.classes[place]] = place
    for at, row in enumerate(p.lines[0, start : start + rows]):
        s.places[at] = s.place_of[p.labels[np.uint32(row)]]
    return node


@compiled
def best_split(p: Problem, s: Scratch, node: Summary, column: int, least: int) -> int:
    """Fill in s.splits[column]. Returns the count of its cells.

    A split needs two branches of the `least` number of rows. If there is none, its gain is NaN.
    """
    cells, split = s.cells[: contingency_table(p, s, node, column)], s.splits[column]
    split["below"] = split["above"] = NO_CUT
    if cells[0]["code"] == cells[-1]["code"]:
        branch_costs, size_terms = np.inf, 0.0
    elif p.ways[column] == BY_VALUE:
        branch_costs, size_terms = split_by_value(p, s, node, cells, least)
    elif p.ways[column] == IN_TWO_GROUPS:
        branch_costs, size_terms = split_in_two_groups(p, s, node, cells, least)
    else:
        branch_costs, size_terms, at = split_by_cut(p, s, node, cells, least)
        if at and cells[at - 1]["code"] != MISSING:
            split["below"], split["above"] = cells[at - 1]["code"], cells[at]["code"]
    if branch_costs == np.inf:
        split["gain"] = split["information"] = np.nan
    else:
        split["gain"] = gain(node.cost, branch_costs, node.rows, node.tie)
        split["information"] = split_information(p.nlogn, node.rows, size_terms)
    return len(cells)


@compiled
def contingency_table(p: Problem, s: Scratch, node: Summary, column: int) -> int:
    """Write the cells that have rows into s.cells, in order of value. Returns their count."""
    entries = p.lines[p.line_of[column], node.start : node.start + node.rows]
    is_amount = p.criterion == VARIANCE
    if p.line_of[column]:  # in order already, and so varied that each row may as well be a cell
        for at, entry in enumerate(entries):
            cell, row = s.cells[np.uint32(at)], np.uint32(entry)
            cell["code"], cell["label"], cell["rows"] = entry >> 32, p.labels[row], 1
            cell["weight"] = p.amounts[row] - node.mean if is_amount else 1.0
        return node.rows

    codes, classes, size = p.codes[column], np.uint32(node.classes), 0
    for at, row in enumerate(entries):
        code = codes[np.uint32(row)]
        s.counts[code * classes + s.places[np.uint32(at)]] += 1
        if is_amount:
            s.sums[code] += p.amounts[np.uint32(row)] - node.mean
    for code in range(p.code_counts[column]):
        for place in range(node.classes):
            slot = np.uint32(code * node.classes + place)
            if s.counts[slot]:
                cell, size = s.cells[size], size + 1
                cell["code"], cell["label"], cell["rows"] = code, s.classes[place], s.counts[slot]
                cell["weight"] = s.sums[code] if is_amount else s.counts[slot]
                s.counts[slot] = s.sums[code] = 0
    return size


@compiled
def split_by_cut(
    p: Problem, s: Scratch, node: Summary, cells: Records, least: int
) -> tuple[float, float, int]:
    """Move the cells one by one from the right of a cut to its left.

    Returns the best cut's cost, the terms of its branch sizes, and the first cell to its right.
    Missing values come first and stay in a third branch, so the first cut is "known or missing".
    """
    criterion, nlogn = p.criterion, p.nlogn
    for label in s.classes[: node.classes]:
        s.left[label] = 0
    first = missing_rows = 0
    while cells[first]["code"] == MISSING:
        s.left[cells[first]["label"]] += cells[first]["weight"]
        first, missing_rows = first + 1, missing_rows + cells[first]["rows"]
    missing_terms = left_terms = right_terms = 0.0
    for label in s.classes[: node.classes]:
        s.right[label] = s.totals[label] - s.left[label]
        missing_terms += term(criterion, nlogn, s.left[label])
        right_terms += term(criterion, nlogn, s.right[label])
        s.left[label] = 0
    missing_cost = cost(criterion, nlogn, missing_rows, missing_terms)
    large_sides_needed = 1 if missing_rows >= least else 2

    best, code, known = np.inf, np.uint32(MISSING), node.rows - missing_rows
    left_rows, costs = 0, s.costs[first:]
    for at, cell in enumerate(cells[first:]):
        total, right_rows = np.inf, known - left_rows
        large_sides = int(left_rows >= least) + int(right_rows >= least)
        if cell["code"] != code and large_sides >= large_sides_needed:
            total = missing_cost + cost(criterion, nlogn, left_rows, left_terms)
            total += cost(criterion, nlogn, right_rows, right_terms)
        costs[np.uint32(at)], best, code = total, min(best, total), cell["code"]

        label, weight = cell["label"], cell["weight"]
        left, right = s.left[label], s.right[label]
        s.left[label], s.right[label] = left + weight, right - weight
        left_terms -= term(criterion, nlogn, left)
        left_terms += term(criterion, nlogn, left + weight)
        right_terms -= term(criterion, nlogn, right)
        right_terms += term(criterion, nlogn, right - weight)
        left_rows += cell["rows"]

    at, left_rows = first, 0  # of the cuts that tie, the lowest
    while s.costs[at] > best + node.tie * node.rows:
        at, left_rows = at + 1, left_rows + cells[at]["rows"]
    return s.costs[at], nlogn[left_rows] + nlogn[known - left_rows] + nlogn[missing_rows], at


@compiled
def split_by_value(
    p: Problem, s: Scratch, node: Summary, cells: Records, least: int
) -> tuple[float, float]:
    """A branch for each value that is present, and one for missing values."""
    for label in s.classes[: node.classes]:
        s.left[label] = 0
    total, size_terms, large_branches = 0.0, 0.0, 0
    for value in s.values[: find_values(s, cells)]:
        rows, terms = 0, 0.0
        for cell in cells[value["start"] : value["end"]]:
            s.left[cell["label"]] += cell["weight"]
            rows += cell["rows"]
        for cell in cells[value["start"] : value["end"]]:
            terms += term(p.criterion, p.nlogn, s.left[cell["label"]])
            s.left[cell["label"]] = 0
        total += cost(p.criterion, p.nlogn, rows, terms)
        size_terms += p.nlogn[rows]
        large_branches += rows >= least
    return total if large_branches >= 2 else np.inf, size_terms


@compiled
def split_in_two_groups(
    p: Problem, s: Scratch, node: Summary, cells: Records, least: int
) -> tuple[float, float]:
    """Order the values by their share of one class, or their mean, and cut that like a number.

    With two classes or an amount, this finds the best of all divisions. With more classes, it tries
    the order of each of the commonest. Leaves each code's group in s.group_of.
    """
    values, reordered = s.values[: find_values(s, cells)], s.reordered[: len(cells)]
    best, best_size_terms = np.inf, 0.0
    for label in s.classes[: min(node.classes, ORDERINGS) if node.classes > 2 else 1]:
        for value in values:
            rows, weight = 0, 0.0
            for cell in cells[value["start"] : value["end"]]:
                rows += cell["rows"]
                weight += cell["weight"] if cell["label"] == label else 0.0
            value["share"] = weight / rows
            if p.criterion == VARIANCE and node.impurity:  # so that equal means are equal
                value["share"] = np.rint(weight / rows / np.sqrt(node.impurity) / TIE)
            if cells[value["start"]]["code"] == MISSING:
                value["share"] = -np.inf
        sort_by_share(values)
        at = 0
        for value in values:
            for cell in cells[value["start"] : value["end"]]:
                reordered[at], at = cell, at + 1

        total, size_terms, cut = split_by_cut(p, s, node, reordered, least)
        if total < best - node.tie * node.rows:
            best, best_size_terms = total, size_terms
            for at, cell in enumerate(reordered):
                s.group_of[cell["code"]] = at >= cut
    return best, best_size_terms


@compiled
def find_values(s: Scratch, cells: Records) -> int:
    """Note where each value's cells start and end. Returns how many values there are."""
    count = 0
    for at in range(len(cells)):
        if at == 0 or cells[at]["code"] != cells[at - 1]["code"]:
            s.values[count]["start"], count = at, count + 1
        s.values[count - 1]["end"] = at + 1
    return count


@compiled
def sort_by_share(values: Records) -> None:
    """Shell's sort, which needs no new array. Equal shares stay in the order of their codes."""
    gap = len(values)
    while gap > 1:
        gap = gap // 3 + 1 if gap > 8 else 1
        for at in range(gap, len(values)):
            share, start, end = values[at]["share"], values[at]["start"], values[at]["end"]
            while at >= gap:
                if (values[at - gap]["share"], values[at - gap]["start"]) < (share, start):
                    break
                values[at], at = values[at - gap], at - gap
            values[at]["share"], values[at]["start"], values[at]["end"] = share, start, end
