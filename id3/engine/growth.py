"""The algorithm: ask each impure node its best question, until something says stop."""

import threading
from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from .arrays import Ints, Mask
from .dataset import Dataset
from .entropy import TIE, is_best
from .nodes import STOP_REASONS, NodeStore
from .questions import NO_COLUMN
from .settings import Settings
from .tree import Tree

Progress = Callable[[float], object]


def grow(
    frame: pd.DataFrame,
    target: str,
    features: Iterable[str] | None = None,
    settings: Settings | None = None,
) -> Tree:
    """Grow a tree that predicts the target column from the features (by default, all others)."""
    return Grower(frame, target, features).grow(settings or Settings())


class Grower:
    """Grows trees from one table and keeps its work, so a new limit repeats no search."""

    def __init__(
        self, frame: pd.DataFrame, target: str, features: Iterable[str] | None = None
    ) -> None:
        self._store = NodeStore(Dataset(frame, target, features), Settings())
        self._lock = threading.Lock()

    def grow(self, settings: Settings, progress: Progress = lambda share: None) -> Tree:
        """progress hears the share done between steps, and may raise to abandon the tree."""
        with self._lock:
            if self._store.settings != settings.without_limits():
                self._store = NodeStore(self._store.data, settings.without_limits())
            return _grow(self._store, settings, progress)


def _grow(store: NodeStore, settings: Settings, progress: Progress) -> Tree:
    reached: list[Ints] = []
    stops: list[Ints] = []
    asked: list[Ints] = []
    new = np.array([0])  # the root
    waiting = new[:0]  # nodes that have a question and no reason to stop

    while True:
        reached.append(new)
        stops.append(_stop_reasons(store, new, settings))
        waiting = np.append(waiting, new[stops[-1] == STOP_REASONS.index("max_questions")])
        if not len(waiting) or len(asked) == settings.max_questions:
            break
        if settings.max_questions is None:  # a whole level at a time
            progress(1 - store.nodes["rows"][waiting].sum() / len(store.data))
            chosen, waiting = waiting, waiting[:0]
        else:  # one question at a time
            progress(len(asked) / settings.max_questions)
            chosen = _most_useful(store, waiting)
            waiting = waiting[waiting != chosen]
        asked.append(chosen)
        new = store.children(chosen)

    nodes, stop = np.concatenate(reached), np.concatenate(stops)
    stop[np.isin(nodes, np.concatenate([nodes[:0], *asked]))] = STOP_REASONS.index(None)
    return Tree(store, settings, nodes, stop)


def _stop_reasons(store: NodeStore, ids: Ints, settings: Settings) -> Ints:
    """Each node's first reason to be a leaf. The last, max_questions, holds until it is asked."""
    nodes = store.nodes
    entropy = nodes["entropy"][ids]
    pure = entropy == 0
    too_deep = nodes["depth"][ids] >= (np.inf if settings.max_depth is None else settings.max_depth)
    too_small = nodes["rows"][ids] < settings.min_rows

    searched = ~(pure | too_deep | too_small)
    store.search(ids[searched])
    divisible = searched & (nodes["question"]["column"][ids] != NO_COLUMN)
    identical = ~(pure | divisible)
    identical[identical] = _rows_are_identical(store, ids[identical])

    applies = {
        "pure": pure,
        "identical_rows": identical,
        "max_depth": too_deep,
        "min_rows": too_small,
        "min_branch_rows": ~divisible,
        "min_gain": nodes["question"]["gain"][ids] < settings.min_gain - TIE,
        "min_entropy": entropy < settings.min_entropy - TIE,
        "max_questions": np.ones(len(ids), bool),
    }
    return np.argmax([applies[reason] for reason in STOP_REASONS if reason], axis=0)


def _most_useful(store: NodeStore, ids: Ints) -> Ints:
    """The node whose question removes the most entropy; of equals, the first depth first."""
    nodes = store.nodes
    best = ids[is_best(nodes["rows"][ids] * nodes["question"]["gain"][ids])]
    return best[[nodes["start"][best].argmin()]]


def _rows_are_identical(store: NodeStore, ids: Ints) -> Mask:
    identical = np.ones(len(ids), bool)
    for codes in store.data.codes:
        if not identical.any():  # usually after a column or two
            break
        values, sizes = codes[store.rows(ids[identical])], store.nodes["rows"][ids[identical]]
        first = sizes.cumsum() - sizes
        identical[identical] = np.logical_and.reduceat(values == values[first].repeat(sizes), first)
    return identical
