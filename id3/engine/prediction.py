"""Sending new rows down a tree, a level at a time."""

from collections.abc import Callable
from operator import itemgetter

import numpy as np
import pandas as pd

from .arrays import Floats, Ints, Mask, Records, look_up
from .dataset import Dataset
from .questions import choose_branches

# Columns and rows → those cells' readings, and which of them hold something unreadable.
Reader = Callable[[Ints, Ints], tuple[Floats, Mask]]


def descend(data: Dataset, nodes: Records, asks: Mask, start: Ints, read: Reader) -> Ints:
    """Where each row ends: at a leaf, or at a question with no branch for its value."""
    width = data.blank_branch + 1
    links = nodes["parent"] * width + nodes["branch"]
    children = links.argsort()
    links = links[children]

    at, rows = start.copy(), np.arange(len(start))
    while len(rows := rows[asks[at[rows]]]):
        asked, level = pd.factorize(at[rows])
        questions = nodes["question"].at(level)
        readings, unreadable = read(questions["column"][asked], rows)
        branches = choose_branches(data, questions, itemgetter(asked), readings)
        child = look_up(links, children, at[rows] * width + branches)
        fits = (child >= 0) & (branches >= 0) & ~unreadable
        rows = rows[fits]
        at[rows] = child[fits]
    return at


def frame_reader(data: Dataset, used: Ints, frame: pd.DataFrame) -> Reader:
    """Reads a frame, which needs only the used columns."""
    columns = [data.columns[index] for index in used]
    readings = np.empty((len(used), len(frame)))
    unreadable = np.empty((len(used), len(frame)), bool)
    for line, column in enumerate(columns):
        readings[line], unreadable[line] = column.read(frame[column.name])

    def read(columns: Ints, rows: Ints) -> tuple[Floats, Mask]:
        cells = used.searchsorted(columns), rows
        return readings[cells], unreadable[cells]

    return read


def own_reader(data: Dataset, own_rows: Ints) -> Reader:
    """Reads some of the dataset's own rows, which are encoded already."""
    return lambda columns, rows: (data.readings(columns, own_rows[rows]), np.zeros(len(rows), bool))
