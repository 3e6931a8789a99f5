"""Hierarchical shrinkage (Agarwal and others, 2022): the fewer the rows, the less a split counts.

Going down a path, each change in a mean or a share is divided by 1 + smoothing ÷ the parent's rows.
"""

import numpy as np

from id3.frames import Floats, Ints

from . import compiled


def smoothed(values: Floats, parents: Ints, rows: Ints, smoothing: float) -> Floats:
    """`values` has a line for each node. Parents come before their children; a root's is -1."""
    if not smoothing:
        return values
    result = np.array(values, float, order="C")
    kept = 1 / (1 + smoothing / rows[parents])
    _shrink(result.copy(), parents.astype(np.int64), kept, result)
    return result


@compiled
def _shrink(values: Floats, parents: Ints, kept: Floats, result: Floats) -> None:
    for node, parent in enumerate(parents):
        for at in range(values.shape[1] if parent >= 0 else 0):
            change = values[node, at] - values[parent, at]
            result[node, at] = result[parent, at] + kept[node] * change
