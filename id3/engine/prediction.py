"""Sending new rows down a tree, a level at a time."""

import numpy as np
import pandas as pd

from .arrays import Ints, Mask, Records, look_up
from .dataset import Dataset, require_columns
from .questions import NO_COLUMN, choose_branches


def descend(data: Dataset, nodes: Records, frame: pd.DataFrame) -> tuple[Ints, Mask]:
    """Where each row ends, and whether it stopped early because no branch fits its value."""
    column_of_node = nodes["question"]["column"]
    used = np.unique(column_of_node[column_of_node != NO_COLUMN])
    columns = [data.columns[index] for index in used]
    require_columns(frame, [column.name for column in columns])
    readings = np.empty((len(used), len(frame)))
    unreadable = np.empty((len(used), len(frame)), bool)
    for line, column in enumerate(columns):
        readings[line], unreadable[line] = column.read(frame[column.name])

    width = data.blank_branch + 1
    links = nodes["parent"][1:] * width + nodes["branch"][1:]
    by_link = links.argsort()
    links, children = links[by_link], by_link + 1

    at = np.zeros(len(frame), np.int64)
    rows = np.arange(len(frame))
    while len(rows := rows[column_of_node[at[rows]] != NO_COLUMN]):
        asked, level = pd.factorize(at[rows])
        cells = used.searchsorted(column_of_node[level])[asked], rows
        branches = choose_branches(data, nodes["question"][level], asked, readings[cells])
        child = look_up(links, children, at[rows] * width + branches)
        fits = (child >= 0) & (branches >= 0) & ~unreadable[cells]
        rows = rows[fits]
        at[rows] = child[fits]
    return at, column_of_node[at] != NO_COLUMN
