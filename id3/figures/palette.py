"""One colour and one shape per class, for the whole app."""

from typing import Any, NamedTuple

from id3.engine.tree import Tree
from id3.explain.words import value_text

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#999999")
# Thirteen shapes against eight colours: no pair repeats within 104 classes.
SHAPES = (
    ("●", "circle"),
    ("■", "square"),
    ("▲", "triangle-up"),
    ("◆", "diamond"),
    ("▼", "triangle-down"),
    ("★", "star"),
    ("✚", "cross"),
    ("○", "circle-open"),
    ("□", "square-open"),
    ("△", "triangle-up-open"),
    ("◇", "diamond-open"),
    ("▽", "triangle-down-open"),
    ("☆", "star-open"),
)
NEUTRAL = "#7A8694"  # readable on light and dark pages


class Style(NamedTuple):
    name: str
    colour: str
    glyph: str
    marker: str  # Plotly's name for the glyph


def class_styles(tree: Tree) -> dict[Any, Style]:
    return {
        label: Style(value_text(label), COLOURS[index % len(COLOURS)], *SHAPES[index % len(SHAPES)])
        for index, label in enumerate(tree.classes)
    }


def tint(colour: str, strength: float) -> str:
    """White at strength 0, the colour itself at 1."""
    channels = (round(255 + (channel - 255) * strength) for channel in bytes.fromhex(colour[1:]))
    return "#" + bytes(channels).hex()
