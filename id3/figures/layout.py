"""Where the boxes of a tree go. Each subtree is pushed up against its neighbour's outline."""

from dataclasses import dataclass, field
from math import ceil

import numpy as np

from id3.frames import Floats

STEP = 3  # outlines are kept at every so many pixels


@dataclass(eq=False)
class Shape:
    """A box and its branch's words. A length runs from the root to the leaves, a breadth across."""

    length: float
    breadth: float
    words_length: float
    words_breadth: float
    children: list[Shape] = field(default_factory=list)
    start: float = 0.0  # of the box, lengthwise
    middle: float = 0.0  # crosswise


def arrange(shapes: list[Shape], branch_length: float, gap: float) -> None:
    """Set each shape's start and middle. Parents come before their children."""
    outlines: dict[Shape, Floats] = {}  # [near or far side, step], from the start of the box
    shapes[0].start = shapes[0].middle = 0.0
    for shape in reversed(shapes):
        parts = [_band(shape.length, -shape.breadth / 2, shape.breadth / 2)]
        if children := shape.children:
            lead = max(child.words_length for child in children)
            below = _side_by_side(children, [_led(c, outlines.pop(c), lead) for c in children], gap)
            parts += [_band(branch_length, children[0].middle, children[-1].middle), below]
            for child in children:
                child.start = STEP * (parts[0].shape[1] + parts[1].shape[1] + ceil(lead / STEP))
        outlines[shape] = np.hstack(parts)
    for shape in shapes:  # so far, each place was relative to its parent's
        for child in shape.children:
            child.start += shape.start
            child.middle += shape.middle


def _band(length: float, near: float, far: float) -> Floats:
    return np.array([[near], [far]], float).repeat(ceil(length / STEP), axis=1)


def _led(shape: Shape, outline: Floats, lead: float) -> Floats:
    return np.hstack([_band(lead, -shape.words_breadth / 2, shape.words_breadth / 2), outline])


def _side_by_side(shapes: list[Shape], outlines: list[Floats], gap: float) -> Floats:
    """Their outline together, around the middle between the first and the last."""
    whole = _band(STEP * max(each.shape[1] for each in outlines), np.inf, -np.inf)
    for shape, (near, far) in zip(shapes, outlines, strict=True):
        stretch = whole[:, : len(near)]
        shape.middle = 0.0 if shape is shapes[0] else float((stretch[1] - near).max()) + gap
        stretch[0] = np.minimum(stretch[0], near + shape.middle)
        stretch[1] = far + shape.middle
    centre = shapes[-1].middle / 2
    for shape in shapes:
        shape.middle -= centre
    return whole - centre
