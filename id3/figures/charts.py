"""Figures of one column at a time."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from id3.engine.candidates import Candidate
from id3.engine.tree import Tree
from id3.evaluation.result import Evaluation
from id3.wording import count_text

from .palette import COLOURS, NEUTRAL, class_styles
from .plotting import (
    MOST_CATEGORIES,
    MOST_POINTS_IN_A_STRIP,
    OTHERS,
    Axis,
    add_points,
    blank_figure,
    literal,
    position,
    sampled,
    time_ticks,
)

HEIGHT = 235
MOST_CUTS = 400
CUT_LINE = {"color": NEUTRAL, "width": 2, "dash": "dash"}


class Chart(NamedTuple):
    figure: go.Figure
    note: str = ""  # what was left out or merged


def feature_chart(tree: Tree, rows: pd.DataFrame, candidate: Candidate) -> Chart:
    """One column against the target: counts for categories, points for numbers and dates."""
    if candidate.kind == "category":
        return _class_counts_by_value(tree, rows, candidate.column)
    shown = sampled(rows[[candidate.column, tree.target]], MOST_POINTS_IN_A_STRIP)
    x, y = Axis.of(shown[candidate.column]), Axis.in_lanes(shown[tree.target])
    figure = blank_figure(HEIGHT, xaxis=x.layout(False), yaxis=y.layout(False), showlegend=False)
    figure.layout.yaxis.range = figure.layout.yaxis.range[::-1]
    add_points(figure, tree, shown[tree.target], x, y)
    if candidate.threshold is not None:
        cut = position(candidate.threshold)
        figure.add_shape(type="line", x0=cut, x1=cut, y0=0, y1=1, yref="paper", line=CUT_LINE)
    return Chart(figure, points_note(rows, len(shown), [candidate.column]))


def points_note(rows: pd.DataFrame, drawn: int, number_columns: list[str]) -> str:
    notes = []
    if len(rows) > drawn:
        notes.append(f"A random {drawn:,} of {len(rows):,} rows.")
    if blanks := int(rows[number_columns].isna().any(axis=1).sum()):
        notes.append(f"Not drawn: {count_text(blanks, 'row')} with a blank.")
    return " ".join(notes)


def _class_counts_by_value(tree: Tree, rows: pd.DataFrame, column: str) -> Chart:
    axis = Axis.of(rows[column])
    lanes = axis.lanes or []
    figure = blank_figure(
        max(HEIGHT, 70 + 20 * len(lanes)),
        barmode="stack",
        xaxis={"title": {"text": "rows", "standoff": 4}},
        yaxis=axis.layout(False) | {"range": [len(lanes) - 0.5, -0.5]},
        uniformtext={"minsize": 11, "mode": "hide"},
        showlegend=False,
    )
    for label, style in class_styles(tree).items():
        counts = axis.positions[rows[tree.target] == label].value_counts()
        figure.add_bar(
            x=counts.to_numpy(),
            y=counts.index,
            orientation="h",
            marker_color=style.colour,
            texttemplate=f"{style.glyph} %{{x:,}}",
            textposition="inside",
            textangle=0,
            hovertemplate=f"{literal(label)}: %{{x:,}}<extra></extra>",
        )
    note = f"The {MOST_CATEGORIES} commonest values; the rest share one bar."
    return Chart(figure, note if OTHERS in lanes else "")


def gain_chart(candidate: Candidate) -> Chart:
    """Gain against cut point, with the best cut marked."""
    thresholds, gains, cuts = candidate.gain_by_cut(MOST_CUTS)
    figure = blank_figure(
        280,
        xaxis={"title": {"text": f"cut point for {literal(candidate.column)}"}},
        yaxis={"title": {"text": "gain (bits)"}, "rangemode": "tozero"},
        showlegend=False,
    )
    hover = "≤ %{x}: gain %{y:.4f}<extra></extra>"
    if candidate.kind == "time":
        thresholds, hover = [*map(position, thresholds)], "gain %{y:.4f}<extra></extra>"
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
        marker={"symbol": "star", "size": 15, "color": COLOURS[5]},
        hovertemplate=hover,
    )
    figure.layout.margin.t = 30
    note = f"{count_text(cuts, 'cut')} tried; the star is the best."
    if cuts > MOST_CUTS:
        note += f" The line joins the best of each of {MOST_CUTS} stretches."
    return Chart(figure, note)


def curve_chart(curve: pd.DataFrame, now: Evaluation) -> Chart:
    """Accuracy against tree size. Each step to the right multiplies the questions."""
    most = max(curve["questions"].max(), now.questions)
    ticks = [tick for tick in (0, 1, 3, 10, 30, 100, 300, 1000, 10_000, 100_000) if tick <= most]
    figure = blank_figure(
        290,
        xaxis={"title": {"text": "questions"}, "tickvals": np.log1p(ticks), "ticktext": ticks},
        yaxis={"title": {"text": "times right in 100"}},
    )
    for name, shares, colour, dash in (
        ("Its own rows", curve["training"], NEUTRAL, "dash"),
        ("Unseen rows", curve["unseen"], COLOURS[0], "solid"),
    ):
        figure.add_scatter(
            x=np.log1p(curve["questions"]),
            y=100 * shares,
            customdata=curve["questions"],
            name=name,
            mode="lines+markers",
            line={"color": colour, "dash": dash},
            hovertemplate="%{customdata:,.0f} questions: %{y:.1f}<extra></extra>",
        )
    figure.add_scatter(
        x=[np.log1p(now.questions)] * 2,
        y=[100 * now.training_accuracy, 100 * now.accuracy],
        name="Your settings",
        mode="markers",
        marker={"symbol": "star", "size": 15, "color": COLOURS[5]},
        hovertemplate="%{y:.1f}<extra></extra>",
    )
    return Chart(figure, "More questions always help on its own rows. Only unseen rows count.")
