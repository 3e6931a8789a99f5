"""Growing trees from a DataFrame, and keeping the work for the next one."""

import threading
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from .arrays import Ints
from .dataset import Dataset
from .forcing import Forced
from .growth import grow_from, grow_within
from .progress import Progress, quietly
from .settings import Settings
from .stopping import first_stop
from .store import NodeStore
from .tree import Tree


def grow(
    frame: pd.DataFrame,
    target: str,
    features: Iterable[str] | None = None,
    settings: Settings | None = None,
    forced: Forced | None = None,
) -> Tree:
    """Grow a tree that predicts the target column from the features (by default, all others)."""
    return Grower(frame, target, features).grow(settings, forced=forced)


class Grower:
    """Grows trees from one table and keeps its work, so a new limit repeats no search."""

    def __init__(
        self, frame: pd.DataFrame, target: str, features: Iterable[str] | None = None
    ) -> None:
        self.data = Dataset(frame, target, features)
        self._forest = Forest(self.data, [np.arange(len(self.data))])

    def grow(
        self,
        settings: Settings | None = None,
        progress: Progress = quietly,
        forced: Forced | None = None,
    ) -> Tree:
        """progress hears the share done between steps, and may raise to abandon the tree."""
        return self._forest.grow(settings or Settings(), progress, forced)[0]


class Forest:
    """A tree for each sample of a table's rows."""

    def __init__(self, data: Dataset, samples: list[Ints]) -> None:
        self._samples = samples
        self._store = NodeStore(data, Settings(), samples, {})
        self._lock = threading.Lock()

    def grow(
        self, settings: Settings, progress: Progress = quietly, forced: Forced | None = None
    ) -> list[Tree]:
        method, forced = settings.without_limits(), forced or {}
        with self._lock:
            if (self._store.settings, self._store.forced) != (method, forced):
                self._store = NodeStore(self._store.data, method, self._samples, forced)
            store = self._store
            ids, stops = grow_within(store, settings, progress)
            unpruned = partial(self._unpruned, store, settings)
            members = [store.nodes["root"][ids] == root for root in store.roots]
            return [Tree(store, settings, ids[each], stops[each], unpruned) for each in members]

    def _unpruned(self, store: NodeStore, settings: Settings, top: int) -> Tree:
        settings = replace(settings, pruning=0, max_questions=None)
        with self._lock:
            ids, stops = grow_from(store, np.array([top]), partial(first_stop, store, settings))
            return Tree(store, settings, ids, stops, partial(self._unpruned, store, settings))
