"""The algorithm: ask each impure node its best question, until something says stop."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import count

import numpy as np
import pandas as pd

from .arrays import Ints, Runs
from .dataset import Dataset
from .entropy import TIE
from .forcing import ASKED, FREE, Forced
from .progress import Progress, quietly
from .pruning import strengths_survived
from .settings import Settings
from .stopping import NO_STOP, OUT_OF_QUESTIONS, PRUNED, first_stop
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
    return Grower(frame, target, features).grow(settings or Settings(), forced=forced)


class Grower:
    """Grows trees from one table and keeps its work, so a new limit repeats no search."""

    def __init__(
        self, frame: pd.DataFrame, target: str, features: Iterable[str] | None = None
    ) -> None:
        self.data = Dataset(frame, target, features)
        self._forest = Forest(self.data, [np.arange(len(self.data))])

    def grow(
        self, settings: Settings, progress: Progress = quietly, forced: Forced | None = None
    ) -> Tree:
        """progress hears the share done between steps, and may raise to abandon the tree."""
        return self._forest.grow(settings, progress, forced)[0]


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
            ids, stops = _grow(store, settings, progress)
            unpruned = partial(self._unpruned, store, settings)
            members = [store.nodes["root"][ids] == root for root in store.roots]
            return [Tree(store, settings, ids[each], stops[each], unpruned) for each in members]

    def _unpruned(self, store: NodeStore, settings: Settings, top: int) -> Tree:
        settings = replace(settings, pruning=0, max_questions=None)
        with self._lock:
            ids, stops = ask(store, np.array([top]), partial(first_stop, store, settings))
            return Tree(store, settings, ids, stops, partial(self._unpruned, store, settings))


def _grow(store: NodeStore, settings: Settings, progress: Progress) -> tuple[Ints, Ints]:
    """First the limits, then pruning, then the number of questions."""
    stop_at: Callable[[Ints], Ints] = partial(first_stop, store, settings)
    if settings.pruning:
        ids, stops = ask(store, store.roots, stop_at, progress=progress)
        asking = ids[stops == NO_STOP]
        stop_of = np.empty(store.size, int)
        stop_of[ids] = stops
        stop_of[asking[strengths_survived(store, asking, [settings.pruning]) == 0]] = PRUNED
        stop_at, progress = stop_of.take, quietly
    return ask(store, store.roots, stop_at, settings.max_questions, progress)


def ask(
    store: NodeStore,
    new: Ints,
    stop_at: Callable[[Ints], Ints],
    max_questions: int | None = None,
    progress: Progress = quietly,
) -> tuple[Ints, Ints]:
    """Grow from some nodes. Returns the nodes reached, parents first, and why each stopped."""
    all_rows = store.nodes["rows"][new].sum()
    reached: list[Ints] = []
    stops: list[Ints] = []
    waiting = np.array([], int)  # nodes with a question to ask and no reason to stop

    for step in count():
        stop = stop_at(new)
        reached.append(new)
        stops.append(stop)
        waiting = np.append(waiting, new[stop == NO_STOP])
        is_forced = store.nodes["forcing"][waiting] == ASKED
        is_spent = max_questions is not None and step >= max_questions
        if not len(waiting) or (is_spent and not is_forced.any()):
            break

        if is_spent:
            asked, waiting = waiting[is_forced], waiting[~is_forced]
        elif max_questions is None:  # a whole level in each step
            progress(1 - store.nodes["rows"][waiting].sum() / all_rows)
            asked, waiting = waiting, waiting[:0]
        else:  # one question in each step
            progress(step / max_questions)
            asked, waiting = _most_useful(store, waiting)
        new = store.children(asked)

    ids, stop = np.concatenate(reached), np.concatenate(stops)
    stop[np.isin(ids, waiting)] = OUT_OF_QUESTIONS
    return ids, stop


def _most_useful(store: NodeStore, ids: Ints) -> tuple[Ints, Ints]:
    """Each tree's question that removes the most entropy (of equals, the first), and the rest."""
    nodes = store.nodes
    ids = ids[nodes["start"][ids].argsort()]
    trees = Runs(nodes["root"][ids])
    removed = nodes["rows"][ids] * nodes["question"]["gain"][ids]
    removed[nodes["forcing"][ids] != FREE] = np.inf  # forced questions, and the way to them
    tied = (removed >= trees.spread(np.maximum.reduceat(removed, trees.first)) - TIE).nonzero()[0]
    best = tied[tied.searchsorted(trees.first)]
    return ids[best], np.delete(ids, best)
