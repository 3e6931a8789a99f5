"""Two columns against each other, with the tree's cuts drawn across the points."""

from collections import deque
from collections.abc import Container, Iterator
from itertools import islice, pairwise
from typing import Any, NamedTuple

import pandas as pd

from id3.engine.node import Condition, Node
from id3.explain.words import condition_text

from .palette import NEUTRAL
from .plotting import OTHERS, Axis, Chart, add_points, blank_figure, literal, points, position

MOST_CUTS = 60
MOST_LABELS = 2

Span = list[tuple[Any, Any]]  # the stretches of an axis that a node's rows can lie in


class Cut(NamedTuple):
    node: Node
    x: tuple[Any, Any]
    y: tuple[Any, Any]
    sides: tuple[Condition, Condition]  # the branches that meet here
    partial: bool  # a question about some third column came first


def starting_pair(top: Node) -> list[str]:
    """The two columns that the tree asks first, or else the most promising."""
    below = sorted(top.tree.nodes[top.index : top.index + top.size], key=lambda node: -node.rows)
    asked = [node.column for node in below[:50] if node.column is not None]
    return list(dict.fromkeys(asked + [each.column for each in top.tree.candidates(top)]))[:2]


def scatter_chart(
    top: Node,
    rows: pd.DataFrame,
    across: str,
    up: str,
    asked: Container[Node] | None = None,
    height: int = 500,
) -> Chart:
    """If some questions are given, only their cuts are drawn."""
    tree, (shown, left_out) = top.tree, points(rows, [across, up])
    x, y = Axis.of(shown[across]), Axis.of(shown[up])
    figure = blank_figure(height, xaxis=x.layout(), yaxis=y.layout(), showlegend=asked is None)
    add_points(figure, tree, shown[tree.target], x, y)
    if asked is not None:  # the axes must not move as cuts are added
        for side, axis in ((figure.layout.xaxis, x), (figure.layout.yaxis, y)):
            side.range = next(iter(_whole(axis)), None)

    lines = list(islice(cuts(top, x, y), MOST_CUTS + 1))
    lines = [cut for cut in lines if asked is None or cut.node in asked]
    for place, cut in enumerate(lines[:MOST_CUTS]):
        question = " | ".join(condition_text(side, most_values=3) for side in cut.sides)
        figure.add_scatter(
            x=cut.x,
            y=cut.y,
            mode="lines+text",
            text=["", _label(cut) if place < MOST_LABELS else ""],
            textposition="top center" if cut.node.column == across else "top left",
            line={
                "color": NEUTRAL,
                "width": max(1.5, 3.5 - 0.6 * (cut.node.depth - top.depth)),
                "dash": "dot" if cut.partial else "solid",
            },
            showlegend=False,
            hovertemplate=f"Node {cut.node.number}: {literal(question)}<extra></extra>",
        )

    notes = ["Lines are the tree's cuts."]
    if not lines and any(top.cuts_below(name).size for name in (across, up)):
        notes = ["The tree's cuts in these columns do not run between the values that are drawn."]
    elif not lines:
        notes = ["The tree makes no cut in these columns."]
    if any(cut.partial for cut in lines):
        notes.append("Dotted ones follow a question on another column, so cut only some points.")
    if len(lines) > MOST_CUTS:
        notes.append(f"Only the first {MOST_CUTS} are drawn.")
    return Chart(figure, " ".join(filter(None, [*notes, left_out, x.note or y.note])))


def cuts(top: Node, x: Axis, y: Axis) -> Iterator[Cut]:
    """The lines that the questions from top down draw, each within its own region."""
    axes = {axis.name: axis for axis in (x, y)}
    pending = deque([(top, {name: _whole(axis) for name, axis in axes.items()}, False)])
    while pending:
        node, region, partial = pending.popleft()
        if node.is_leaf or not all(region.values()):
            continue
        if node.column not in axes:
            pending += [(child, region, True) for child in node.children]
            continue
        axis, other = (x, y) if node.column == x.name else (y, x)
        spans = [_within(region[axis.name], axis, child.condition) for child in node.children]
        parts = sorted((part, at) for at, span in enumerate(spans) for part in span)
        for ((_, end), before), ((start, _), after) in pairwise(parts):
            if end == start:  # two branches meet here
                for stretch in region[other.name]:
                    line = ((end, end), stretch) if axis is x else (stretch, (end, end))
                    sides = node.children[before].condition, node.children[after].condition
                    yield Cut(node, *line, sides, partial)
        for child, span in zip(node.children, spans, strict=True):
            pending.append((child, region | {axis.name: span}, partial))


def _label(cut: Cut) -> str:
    return "" if cut.node.threshold is None else literal(cut.node.threshold)


def _whole(axis: Axis) -> Span:
    if axis.lanes is not None:
        return [(-0.5, len(axis.lanes) - 0.5)]
    if axis.positions.isna().all():
        return []
    low, high = axis.positions.min(), axis.positions.max()
    margin = (high - low) * 0.03
    return [(low - margin, high + margin)]


def _within(span: Span, axis: Axis, condition: Condition) -> Span:
    """The part of a span that meets a condition."""
    if axis.lanes is not None:
        wanted = [None] if condition.missing else condition.values
        stretches: Span = []
        for index, lane in enumerate(axis.lanes):
            if lane is not OTHERS and lane in wanted:
                joins = bool(stretches) and stretches[-1][1] == index - 0.5
                stretches.append((stretches.pop()[0] if joins else index - 0.5, index + 0.5))
        return stretches
    if condition.missing:
        return []
    [(low, high)] = span
    low = low if condition.above is None else max(low, position(condition.above))
    high = high if condition.at_most is None else min(high, position(condition.at_most))
    return [(low, high)] if low < high else []
