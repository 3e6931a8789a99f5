"""What the Plotly figures share: safe text, sampling, axes and points."""

import html
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from id3.engine.tree import Tree
from id3.explain.words import BLANK, value_text
from id3.frames import kind_of
from id3.wording import count_text

from .palette import ABOVE, BELOW, class_styles

MOST_POINTS, MOST_POINTS_IN_A_STRIP = 2000, 600  # six strips share a page
MOST_CATEGORIES = 12
MOST_TRACES = 20  # each is slow to draw, so beyond this only a legend is worth one per class
OTHERS = "(all others)"
HOUR = pd.Timedelta(hours=1)
HOUR_STEPS = [1 / 360, 1 / 60, 1 / 12, 1 / 4, 1 / 2, 1, 2, 3, 6, 12, 24]
STAR = {"symbol": "star", "size": 15, "color": ABOVE}


class Chart(NamedTuple):
    figure: go.Figure
    note: str = ""  # what was left out or merged


def literal(value: Any) -> str:
    """Text that Plotly will not read as a tag, an entity, mathematics or a template."""
    escaped = html.escape(value_text(value), quote=False)
    return escaped.replace("$", "&#36;").replace("%", "&#37;")


def position(value: Any) -> Any:
    """Where a value goes on an axis. Plotly has no axis for times, so those are hours."""
    return value / HOUR if isinstance(value, timedelta) else value


def time_ticks(hours: pd.Series) -> dict[str, Any]:
    span = hours.max() - hours.min()
    if not span > 0:
        return {}
    step = next((step for step in HOUR_STEPS if span / step <= 7), np.ceil(span / 7))
    ticks = step * np.arange(hours.min() // step, hours.max() // step + 2)
    return {"tickvals": ticks, "ticktext": [value_text((tick * HOUR).round("s")) for tick in ticks]}


def blank_figure(height: int, **layout: Any) -> go.Figure:
    margin = {"l": 10, "r": 10, "t": 10, "b": 10}
    legend = {"orientation": "h", "y": 1, "yanchor": "bottom", "traceorder": "normal"}
    return go.Figure(layout={"height": height, "margin": margin, "legend": legend, **layout})


def points(
    rows: pd.DataFrame, columns: list[str], most: int = MOST_POINTS
) -> tuple[pd.DataFrame, str]:
    """The rows to draw, and a note on the others. A blank number has no place on an axis."""
    numbers = [name for name in columns if kind_of(rows[name]) != "category"]
    placed, notes = rows.dropna(subset=numbers), []
    if len(placed) > most:
        notes.append(f"A random {most:,} of {len(placed):,} rows are drawn.")
    if blanks := len(rows) - len(placed):
        notes.append(f"Not drawn: {count_text(blanks, 'row')} with a blank.")
    return placed.sample(most, random_state=0) if len(placed) > most else placed, " ".join(notes)


@dataclass
class Axis:
    """Where a column's values go: numbers and dates as they are, categories in numbered lanes."""

    name: str
    positions: pd.Series  # NaN for what cannot be placed
    lanes: list[Any] | None = None  # a category, None for blank, or OTHERS
    times: pd.Series | None = None

    @classmethod
    def of(cls, cells: pd.Series) -> Axis:
        if kind_of(cells) == "category":
            return cls.in_lanes(cells)
        if kind_of(cells) == "time":
            return cls(cells.name, cells / HOUR, times=cells)
        return cls(cells.name, cells.mask(cells.isin([np.inf, -np.inf])))

    @classmethod
    def in_lanes(cls, cells: pd.Series) -> Axis:
        counts = cells.value_counts()
        lanes = counts[:MOST_CATEGORIES].sort_index().index.tolist()
        positions = pd.Series(pd.Index(lanes).get_indexer(cells), cells.index)
        for lane, members in ((OTHERS, cells.notna() & (positions < 0)), (None, cells.isna())):
            if members.any():
                positions[members] = len(lanes)
                lanes.append(lane)
        return cls(cells.name, positions, lanes)

    def of_rows(self, index: pd.Index) -> Axis:
        times = None if self.times is None else self.times[index]
        return Axis(self.name, self.positions[index], self.lanes, times)

    @property
    def note(self) -> str:
        if OTHERS not in (self.lanes or []):
            return ""
        return f"Beyond the {MOST_CATEGORIES} commonest, values are drawn together as {OTHERS}."

    @property
    def lane_names(self) -> list[str]:
        return [BLANK if lane is None else literal(lane) for lane in self.lanes or []]

    def spread_out(self, seed: int) -> pd.Series:
        """Positions with a little noise within lanes, so that points do not hide each other."""
        if self.lanes is None:
            return self.positions
        return self.positions + np.random.default_rng(seed).uniform(-0.3, 0.3, len(self.positions))

    def layout(self, titled: bool = True) -> dict[str, Any]:
        layout: dict[str, Any] = {"title": {"text": literal(self.name) if titled else None}}
        if self.lanes is not None:
            lanes = len(self.lanes)
            layout |= {"tickvals": list(range(lanes)), "ticktext": self.lane_names}
            layout |= {"range": [-0.5, lanes - 0.5], "showgrid": False}
        if self.times is not None:
            layout |= time_ticks(self.positions)
        return layout | {"zeroline": False, "automargin": True}


def add_points(figure: go.Figure, tree: Tree, labels: pd.Series, x: Axis, y: Axis) -> None:
    across, up = x.spread_out(seed=0), y.spread_out(seed=1)
    values = "<br>".join(
        f"{literal(axis.name)}: %{{{side if axis.times is None else f'customdata[{at}]'}}}"
        for at, (side, axis) in enumerate((("x", x), ("y", y)))
        if axis.lanes is None
    )
    times = {
        at: axis.times.map(value_text) for at, axis in enumerate((x, y)) if axis.times is not None
    }
    texts = pd.DataFrame(times, columns=[0, 1]).fillna("") if times else None
    styles = class_styles(tree)

    def add(members: Any, colour: Any, symbol: Any, **options: Any) -> None:
        size = 8 if len(labels) < 600 else 5
        marker = {"color": colour, "symbol": symbol, "size": size, "opacity": 0.75}
        options["customdata"] = None if texts is None else texts[members].to_numpy()
        figure.add_scatter(
            x=across[members], y=up[members], mode="markers", marker=marker, **options
        )

    if not styles:
        add(
            slice(None),
            labels,
            "circle",
            hovertemplate=f"%{{marker.color:,}}<br>{values}<extra></extra>",
        )
        low, high = labels.quantile([0.02, 0.98])  # or one outlier would leave the rest one colour
        bar = {"title": {"text": literal(tree.target)}, "thickness": 12}
        scale = {
            "colorscale": [BELOW, "#B8BEC6", ABOVE],
            "cmin": low,
            "cmax": high,
            "colorbar": bar,
        }
        figure.update_traces(marker=scale, showlegend=False)
    if len(styles) > MOST_TRACES and not figure.layout.showlegend:
        each = [styles[label] for label in labels]
        add(
            slice(None),
            [style.colour for style in each],
            [style.marker for style in each],
            hovertext=[*map(literal, labels)],
            hovertemplate=f"%{{hovertext}}<br>{values}<extra></extra>",
        )
        return
    for label, style in styles.items():
        if (members := labels == label).any():
            hover = f"{literal(label)}<br>{values}<extra></extra>"
            add(members, style.colour, style.marker, name=literal(label), hovertemplate=hover)
