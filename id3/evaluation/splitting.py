"""Dividing rows into those that grow a tree and those that test it."""

from collections.abc import Collection
from dataclasses import dataclass
from math import ceil
from typing import Literal

import numpy as np
import pandas as pd

from id3.data.new_rows import RowsFile
from id3.data.set_aside import repeating_id
from id3.errors import InputError
from id3.frames import Ints, as_frame

from .copies import first_alike

SEED, SEEDS = 42, range(2**32)
PERCENTS = range(5, 91)
TOO_FEW_ROWS = "It takes at least two rows to test a tree: one to grow it and one to try it on."


@dataclass(frozen=True)
class Testing:
    """A choice of where the unseen rows come from."""

    method: Literal["folds", "hold_out", "file"] = "folds"
    percent: int = 30
    seed: int = SEED
    stratified: bool = False
    file: RowsFile | None = None

    def __post_init__(self) -> None:
        are_whole = type(self.percent) is type(self.seed) is int
        if not (are_whole and self.percent in PERCENTS and self.seed in SEEDS):
            raise InputError("Keep back 5 to 90 per cent of the rows, with a whole number as seed.")


def hold_out(
    frame: pd.DataFrame,
    target: str,
    share: float = 0.3,
    seed: int = SEED,
    stratified: bool = False,
    features: Collection[str] | None = None,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Training rows and test rows. Unstratified, they are those of scikit-learn's split.

    Where an ID repeats, the IDs are divided instead. `features` shows which columns are unused.
    """
    frame = as_frame(frame, [target])
    if int(seed) not in SEEDS:
        raise InputError("The seed must be a whole number from 0 to 4,294,967,295.")
    frame = frame[frame[target].notna()]
    name = repeating_id(frame, target, features)
    groups = np.arange(len(frame)) if name is None else first_alike(frame[name])
    firsts = np.flatnonzero(groups == np.arange(len(frame)))
    size = ceil(share * len(firsts))
    if not 0 < size < len(firsts):
        raise InputError(f"Testing on {share:.0%} of {len(frame):,} rows leaves one side empty.")
    if stratified:
        order = _class_by_class(pd.factorize(frame[target], sort=True)[0][firsts], seed)
        tested = order[(2 * np.arange(size) + 1) * len(firsts) // (2 * size)]
    else:
        tested = np.random.RandomState(seed).permutation(len(firsts))[:size]
    is_test = np.isin(groups, firsts[tested])
    return frame[~is_test], frame[is_test]


class Folds:
    """Rows dealt out like cards, class by class, so that every fold has the same mix.

    A row goes wherever the first of its group goes.
    """

    def __init__(self, labels: Ints, groups: Ints, rows: Ints, count: int, enough: int) -> None:
        card_of_row, cards = pd.factorize(groups[rows])
        if len(cards) < 2:
            raise InputError(TOO_FEW_ROWS)
        self.count = min(count, len(cards))
        fold_of_card = np.empty(len(cards), int)
        fold_of_card[_class_by_class(labels[cards], SEED)] = np.arange(len(cards)) % self.count
        fold_of = fold_of_card[card_of_row]
        # A long table has enough test rows before every fold has had its turn.
        turns = range(min(self.count, ceil(enough * self.count / len(rows))))
        self.training = [rows[fold_of != fold] for fold in turns]
        self.test = [rows[fold_of == fold] for fold in turns]


def _class_by_class(labels: Ints, seed: int) -> Ints:
    shuffled = np.random.RandomState(seed).permutation(len(labels))
    return shuffled[labels[shuffled].argsort(kind="stable")]
