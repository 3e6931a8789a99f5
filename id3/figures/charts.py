"""Figures of one column at a time."""

from typing import Any

import numpy as np
import pandas as pd

from id3.engine.candidates import Candidate
from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.explain.words import BLANK, level_text, share_text, value_text
from id3.wording import count_text

from .palette import ABOVE, COLOURS, NEUTRAL, class_styles
from .plotting import (
    MOST_POINTS_IN_A_STRIP,
    STAR,
    Axis,
    Chart,
    add_points,
    blank_figure,
    literal,
    points,
    position,
    time_ticks,
)

HEIGHT = 235
MOST_CUTS = 400
BANDS = 8
CUT_LINE = {"color": NEUTRAL, "width": 2, "dash": "dash"}


def feature_chart(
    node: Node, candidate: Candidate, as_rates: bool = False, focus: Any = None
) -> Chart:
    """One column against the target, for the rows at a node."""
    tree, column = node.tree, candidate.column
    rows = tree.rows_at(node)[[column, tree.target]]
    if not tree.classes:
        return _amounts(node, rows, candidate)
    if as_rates or candidate.kind == "category":
        return _bars(tree, rows, column, as_rates, focus)
    shown, note = points(rows, [column], MOST_POINTS_IN_A_STRIP)
    x, y = Axis.of(shown[column]), Axis.in_lanes(shown[tree.target])
    figure = blank_figure(HEIGHT, xaxis=x.layout(False), yaxis=y.layout(False), showlegend=False)
    figure.layout.yaxis.range = figure.layout.yaxis.range[::-1]
    add_points(figure, tree, shown[tree.target], x, y)
    _add_best_cut(figure, candidate)
    return Chart(figure, f"{note} {y.note}".strip())


def _add_best_cut(figure: Any, candidate: Candidate) -> None:
    if candidate.threshold is not None and candidate.node_impurity:
        cut = position(candidate.threshold)
        figure.add_shape(type="line", x0=cut, x1=cut, y0=0, y1=1, yref="paper", line=CUT_LINE)


def _amounts(node: Node, rows: pd.DataFrame, candidate: Candidate) -> Chart:
    """Points, with the average of each category, or of each stretch between the tree's cuts."""
    tree, column = node.tree, candidate.column
    shown, note = points(rows, [column], MOST_POINTS_IN_A_STRIP)
    whole, amounts = Axis.of(rows[column]), rows[tree.target]
    x, y = whole.of_rows(shown.index), Axis.of(shown[tree.target])
    figure = blank_figure(HEIGHT + 40, xaxis=x.layout(False), yaxis=y.layout(), showlegend=False)
    hover = {"hovertemplate": "%{y:,}<extra></extra>"}
    marker = {"color": COLOURS[4], "size": 5, "opacity": 0.6}
    figure.add_scatter(x=x.spread_out(0), y=y.positions, mode="markers", marker=marker, **hover)

    if whole.lanes is not None:
        means = amounts.groupby(whole.positions).mean()
        steps = [(lane - 0.4, lane + 0.4, mean) for lane, mean in means.items()]
        meaning = "Lines are averages."
    elif steps := _steps(node, column, whole.positions, amounts):
        meaning = "The steps are the averages between the tree's cuts."
    else:
        _add_best_cut(figure, candidate)
        meaning = "The tree does not cut this column here."
    gap = [None] * (whole.lanes is not None)
    figure.add_scatter(
        x=[each for start, end, _ in steps for each in (start, end, *gap)],
        y=[each for *_, mean in steps for each in (mean, mean, *gap)],
        text=[each for *_, mean in steps for each in [level_text(mean, tree)] * (2 + len(gap))],
        mode="lines",
        line={"color": ABOVE, "width": 3},
        hovertemplate="average %{text}<extra></extra>",
    )
    return Chart(figure, f"{meaning} {note} {whole.note}".strip())


def _steps(node: Node, column: str, places: pd.Series, amounts: pd.Series) -> list[Any]:
    """The start, end and average of each stretch between the cuts from a node down."""
    threshold = node.tree.data.by_name[column].threshold
    found = node.cuts_below(column)
    cuts = [position(threshold(cut)) for cut in found[~np.isnan(found)][:MOST_CUTS]]
    if not cuts:
        return []
    known = places.dropna()
    means = amounts[known.index].groupby(pd.Index(sorted(cuts)).searchsorted(known)).mean()
    ends = [known.min(), *sorted(cuts), known.max()]
    return [(ends[at], ends[at + 1], mean) for at, mean in means.items()]


def _bars(tree: Tree, rows: pd.DataFrame, column: str, as_rates: bool, focus: Any) -> Chart:
    """The classes in each category or band: counted, as shares, or as the rate of one."""
    axis = Axis.of(rows[column])
    lanes, names = (axis.positions, axis.lane_names) if axis.lanes else _bands(rows[column])
    counts = pd.crosstab(lanes, rows[tree.target]).reindex(range(len(names)), fill_value=0)
    sizes = counts.sum(axis=1)
    title = "rows" if not as_rates else "share" if focus is None else f"rate of {literal(focus)}"
    figure = blank_figure(
        max(HEIGHT, 70 + 20 * len(names)),
        barmode="stack",
        xaxis={"title": {"text": title, "standoff": 4}, "tickformat": ".0%" if as_rates else ","},
        yaxis={"tickvals": counts.index, "ticktext": names, "autorange": "reversed"},
        uniformtext={"minsize": 11, "mode": "hide"},
        showlegend=False,
    )
    is_single = as_rates and focus is not None
    for label, style in class_styles(tree).items():
        if label not in counts or (is_single and label != focus):
            continue
        shares = counts[label] / sizes
        texts = shares.map(share_text) if as_rates else counts[label].map("{:,}".format)
        figure.add_bar(
            x=shares if as_rates else counts[label],
            y=counts.index,
            orientation="h",
            marker_color=ABOVE if is_single else style.colour,
            text=texts + sizes.map(" of {:,}".format) if is_single else f"{style.glyph} " + texts,
            textposition="outside" if is_single else "inside",
            textangle=0,
            cliponaxis=False,
            hovertemplate=f"{literal(label)}: %{{text}}<extra></extra>",
        )
    if not is_single:
        return Chart(figure, axis.note)
    overall = (rows[tree.target] == focus).mean()
    figure.add_shape(
        type="line",
        x0=overall,
        x1=overall,
        y0=0,
        y1=1,
        yref="paper",
        line=CUT_LINE,
        layer="below",
        opacity=0.4,
    )
    figure.layout.xaxis.range = [0, 1.3 * (counts.get(focus, 0) / sizes).max() or 1]
    return Chart(
        figure, f"The dashed line is the overall {share_text(overall)}. {axis.note}".strip()
    )


def _bands(cells: pd.Series) -> tuple[pd.Series, list[str]]:
    """Stretches of about as many rows each, and their names."""
    known = cells.dropna()
    is_few = known.nunique() <= BANDS
    bands = known.groupby(known if is_few else np.ceil(known.rank(method="min", pct=True) * BANDS))
    names = [
        " to ".join(dict.fromkeys(map(_short, ends)))
        for ends in bands.agg(["min", "max"]).itertuples(index=False)
    ]
    lanes = bands.ngroup().reindex(cells.index, fill_value=len(names))
    return lanes, names + [BLANK] * cells.hasnans


def _short(value: Any) -> str:
    return literal(value_text(float(f"{value:.6g}") if isinstance(value, float) else value))


def gain_chart(candidate: Candidate, unit: str = "") -> Chart:
    """Gain against cut point, with the best cut marked."""
    thresholds, gains, cuts = candidate.gain_by_cut(MOST_CUTS)
    figure = blank_figure(
        280,
        xaxis={"title": {"text": f"cut point for {literal(candidate.column)}"}},
        yaxis={"title": {"text": f"gain in{unit}" if unit else "gain"}, "rangemode": "tozero"},
        showlegend=False,
    )
    hover = "≤ %{x}: gain %{y:,.4r}<extra></extra>"
    if candidate.kind == "time":
        thresholds, hover = [*map(position, thresholds)], "gain %{y:,.4r}<extra></extra>"
        figure.update_xaxes(time_ticks(pd.Series(thresholds)))
    mode = "lines+markers" if cuts < 100 else "lines"
    figure.add_scatter(x=thresholds, y=gains, mode=mode, line_color=NEUTRAL, hovertemplate=hover)
    figure.add_scatter(
        x=[position(candidate.threshold)],
        y=[candidate.gain],
        mode="markers+text",
        text=[f" ≤ {literal(candidate.threshold)}"],
        textposition="top center",
        cliponaxis=False,
        marker=STAR,
        hovertemplate=hover,
    )
    figure.layout.margin.t = 30
    note = f"{count_text(cuts, 'cut')} tried; the star is the best."
    if cuts > MOST_CUTS:
        note += f" The line joins the best of each of {MOST_CUTS} stretches."
    return Chart(figure, note)
