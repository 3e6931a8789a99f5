"""The algorithm: ask each impure node its best question, until something says stop."""

from collections.abc import Callable
from functools import partial
from itertools import count

import numpy as np

from .arrays import Ints, Runs
from .entropy import TIE
from .forcing import ASKED, FREE
from .progress import Progress, quietly
from .pruning import strengths_survived
from .settings import Settings
from .stopping import NO_STOP, OUT_OF_QUESTIONS, PRUNED, first_stop
from .store import NodeStore


def grow_from(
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


def grow_within(store: NodeStore, settings: Settings, progress: Progress) -> tuple[Ints, Ints]:
    """First the limits, then pruning, then the number of questions."""
    stop_at: Callable[[Ints], Ints] = partial(first_stop, store, settings)
    if settings.pruning:
        ids, stops = grow_from(store, store.roots, stop_at, progress=progress)
        asking = ids[stops == NO_STOP]
        stop_of = np.empty(store.size, int)
        stop_of[ids] = stops
        stop_of[asking[strengths_survived(store, asking, [settings.pruning]) == 0]] = PRUNED
        stop_at, progress = stop_of.take, quietly
    return grow_from(store, store.roots, stop_at, settings.max_questions, progress)


def _most_useful(store: NodeStore, ids: Ints) -> tuple[Ints, Ints]:
    """Each tree's question that removes the most entropy (of equals, the first), and the rest."""
    nodes = store.nodes
    ids = ids[nodes["start"][ids].argsort()]
    trees = Runs.of(nodes["root"][ids])
    removed = nodes["rows"][ids] * nodes["question"]["gain"][ids]
    removed[nodes["forcing"][ids] != FREE] = np.inf  # forced questions, and the way to them
    tied = (removed >= trees.spread(np.maximum.reduceat(removed, trees.first)) - TIE).nonzero()[0]
    best = tied[tied.searchsorted(trees.first)]
    return ids[best], np.delete(ids, best)
