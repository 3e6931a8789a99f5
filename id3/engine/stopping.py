"""Why a node is not split."""

import numpy as np

from .arrays import Ints, Mask, Runs
from .entropy import TIE
from .forcing import ASKED, FREE, STOPPED
from .pruning import leaf_costs
from .questions import NO_COLUMN
from .settings import Settings
from .store import NodeStore

# In order of precedence. A node's stop is a position in this list.
STOP_REASONS = (
    "pure",
    "identical_rows",
    "forced",
    "max_depth",
    "min_rows",
    "min_branch_rows",
    "min_gain",
    "min_entropy",
    "pruned",
    "max_questions",
    None,
)
NO_STOP = STOP_REASONS.index(None)
PRUNED = STOP_REASONS.index("pruned")
OUT_OF_QUESTIONS = STOP_REASONS.index("max_questions")


def first_stop(store: NodeStore, settings: Settings, ids: Ints) -> Ints:
    """Each node's first reason to be a leaf, as far as the node alone shows it."""
    nodes = store.nodes
    max_depth = np.inf if settings.max_depth is None else settings.max_depth
    forcing = nodes["forcing"][ids]
    pure = nodes["entropy"][ids] == 0
    too_deep = nodes["depth"][ids] >= max_depth
    too_small = nodes["rows"][ids] < settings.min_rows

    # Only the other nodes are worth a search.
    searched = ~(pure | too_deep | too_small | (forcing == STOPPED))
    store.search(ids[searched])
    has_question = searched & (nodes["question"]["column"][ids] != NO_COLUMN)

    applies = {
        "pure": pure,
        "identical_rows": _identical_rows(store, ids, suspects=~(pure | has_question)),
        "forced": forcing == STOPPED,
        "max_depth": too_deep,
        "min_rows": too_small,
        "min_branch_rows": ~has_question,
        "min_gain": nodes["question"]["gain"][ids] < settings.min_gain - TIE,
        "min_entropy": nodes["entropy"][ids] < settings.min_entropy - TIE,
        # Even a perfect question could not pay for one more leaf, so there is no need to ask it.
        "pruned": (leaf_costs(store, ids) < settings.pruning) & (forcing == FREE),
        "max_questions": np.zeros(len(ids), bool),
        None: np.ones(len(ids), bool),
    }
    first = np.argmax([applies[reason] for reason in STOP_REASONS], axis=0)
    return np.where(forcing == ASKED, NO_STOP, first)


def _identical_rows(store: NodeStore, ids: Ints, suspects: Mask) -> Mask:
    """Clear the suspects column by column. Those left match in every column."""
    for codes in store.data.codes:
        left = suspects.nonzero()[0]
        if not len(left):  # usually after a column or two
            break
        values, nodes = codes[store.rows(ids[left])], Runs(store.nodes["rows"][ids[left]])
        is_same = values == nodes.spread(values[nodes.first])
        suspects[left] = np.logical_and.reduceat(is_same, nodes.first)
    return suspects
