"""Figures of how trees did on unseen rows."""

from typing import Any

import numpy as np
import pandas as pd

from id3.evaluation.result import TOP_SHARE, Evaluation

from .palette import COLOURS, NEUTRAL
from .plotting import MOST_POINTS, STAR, Chart, blank_figure, literal, points

HEIGHT = 290
GUIDE = {"color": NEUTRAL, "dash": "dash", "width": 1.5}
SCALES = {  # an axis's title, and its factor
    "accuracy": ("times right in 100", 100),
    "ranking": ("ranking (AUC)", 1),
    "error": ("typically off by", 1),
}


def curve_chart(curve: pd.DataFrame, now: Evaluation) -> Chart:
    """The score against tree size. Each step to the right multiplies the questions."""
    point = now.curve_point
    most, (title, factor) = max(curve["questions"].max(), now.questions), SCALES[point.kind]
    ticks = [tick for tick in (0, 1, 3, 10, 30, 100, 300, 1000, 10_000, 100_000) if tick <= most]
    figure = blank_figure(
        HEIGHT,
        xaxis={"title": {"text": "questions"}, "tickvals": np.log1p(ticks), "ticktext": ticks},
        yaxis={"title": {"text": title}},
    )
    for name, scores, colour, dash in (
        ("Its own rows", curve["training"], NEUTRAL, "dash"),
        (
            "Test rows" if now.copies or now.known_ids else "Unseen rows",
            curve["unseen"],
            COLOURS[0],
            "solid",
        ),
    ):
        figure.add_scatter(
            x=np.log1p(curve["questions"]),
            y=factor * scores,
            customdata=curve["questions"],
            name=name,
            mode="lines+markers",
            line={"color": colour, "dash": dash},
            hovertemplate="%{customdata:,.0f} questions: %{y:,.3r}<extra></extra>",
        )
    is_tuned = now.tuned == "exactly" and now.folds
    figure.add_scatter(
        x=[np.log1p(now.questions)] * 2,
        y=[factor * point.training, factor * point.unseen],
        name="Tuned trees, on average" if is_tuned else "Your settings",
        mode="markers",
        marker=STAR,
        hovertemplate="%{y:,.3r}<extra></extra>",
    )
    return Chart(figure, "More questions always help on its own rows. Only unseen rows count.")


def gains_chart(result: Evaluation, label: Any) -> Chart:
    """Going down the rows from the highest chance, how many of a class's rows have been found."""
    ranking = result.ranking(label)
    shares = np.linspace(0, 1, 101)
    figure = blank_figure(
        HEIGHT,
        xaxis={"title": {"text": "share of the rows, highest chance first"}, "tickformat": ".0%"},
        yaxis={"title": {"text": f"share of all {literal(label)}"}, "tickformat": ".0%"},
    )
    hover = "The top %{x:.0%} hold %{y:.0%}<extra></extra>"
    found = np.interp(shares, *ranking.gains)
    figure.add_scatter(
        x=shares, y=found, name="The tree", line_color=COLOURS[0], hovertemplate=hover
    )
    figure.add_scatter(x=[0, 1], y=[0, 1], name="A random order", mode="lines", line=GUIDE)
    star = {"mode": "markers", "marker": STAR, "hovertemplate": hover, "name": "The top fifth"}
    figure.add_scatter(x=[TOP_SHARE], y=[ranking.found_in(TOP_SHARE)], **star)
    return Chart(
        figure,
        f"AUC {ranking.auc:.2f}: how often a row of this class is ranked above another row. "
        "Guessing gives 0.50, and a perfect ranking 1.",
    )


def estimates_chart(result: Evaluation) -> Chart:
    pairs = pd.DataFrame({"real": result.actual, "estimated": result.predicted})
    shown, note = points(pairs, [], MOST_POINTS)
    figure = blank_figure(
        HEIGHT,
        xaxis={"title": {"text": "real"}},
        yaxis={"title": {"text": "estimated"}},
        showlegend=False,
    )
    figure.add_scatter(
        x=shown["real"],
        y=shown["estimated"],
        mode="markers",
        marker={"color": COLOURS[4], "size": 5, "opacity": 0.6},
        hovertemplate="real %{x:,}, estimated %{y:,.4r}<extra></extra>",
    )
    ends = [shown["real"].min(), shown["real"].max()]
    figure.add_scatter(x=ends, y=ends, mode="lines", line=GUIDE, hoverinfo="skip")
    fit = f"R² is {result.r2:.2f}: the average gives 0, and perfect estimates 1. " * bool(
        np.isfinite(result.r2)
    )
    return Chart(figure, f"{fit}Points on the line are exactly right. {note}".strip())
