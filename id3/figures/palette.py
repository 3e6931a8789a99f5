"""One colour and one shape per class, for the whole app."""

from math import sqrt
from typing import Any, NamedTuple

from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.explain.words import spread, value_text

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
BELOW, ABOVE = COLOURS[0], COLOURS[5]  # the two ends of the scale for rates and amounts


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


def level_colour(node: Node, focus: Any) -> tuple[str, float]:
    """Whether a node's rate or average is above or below the root's, and how far, from 0 to 1."""
    tree, about = node.tree, node.tree.class_index(focus) if node.tree.classes else 0
    value, overall = tree.values[[node.index, 0], about].tolist()
    if not tree.classes:
        distance = min(abs(value - overall) / (2 * spread(tree) or 1), 1)
    elif value > overall:  # the root, since a rare class's rates would otherwise all look alike
        distance = sqrt((value - overall) / (1 - overall))
    else:
        distance = 0.7 * (1 - value / overall)
    distance *= node.rows / (node.rows + 3)  # a row or two should not look like a finding
    return (ABOVE if value > overall else BELOW if value < overall else NEUTRAL), distance
