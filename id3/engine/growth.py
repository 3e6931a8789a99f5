"""The algorithm: ask each impure node its best question, until something says stop."""

import threading
from collections.abc import Callable, Iterable
from itertools import count

import numpy as np
import pandas as pd

from .arrays import Ints
from .dataset import Dataset
from .entropy import is_best
from .nodes import ROOT, NodeStore
from .settings import Settings
from .stopping import NO_STOP, OUT_OF_QUESTIONS, first_stop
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
    new = np.array([ROOT])
    waiting = np.array([], int)  # nodes with a question to ask and no reason to stop

    for step in count():
        stop = first_stop(store, new, settings)
        reached.append(new)
        stops.append(stop)
        waiting = np.append(waiting, new[stop == NO_STOP])
        if not len(waiting) or step == settings.max_questions:
            break

        if settings.max_questions is None:  # a whole level in each step
            progress(1 - store.nodes["rows"][waiting].sum() / len(store.data))
            ask = np.ones(len(waiting), bool)
        else:  # one question in each step
            progress(step / settings.max_questions)
            ask = waiting == _most_useful(store, waiting)
        new, waiting = store.children(waiting[ask]), waiting[~ask]

    ids, stop = np.concatenate(reached), np.concatenate(stops)
    stop[np.isin(ids, waiting)] = OUT_OF_QUESTIONS
    return Tree(store, settings, ids, stop)


def _most_useful(store: NodeStore, ids: Ints) -> int:
    """The node whose question removes the most entropy; of equals, the first depth first."""
    nodes = store.nodes
    best = ids[is_best(nodes["rows"][ids] * nodes["question"]["gain"][ids])]
    return best[nodes["start"][best].argmin()]
