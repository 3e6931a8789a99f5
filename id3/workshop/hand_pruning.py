"""Reduced-error pruning, one question at a time, from the leaves up."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from id3.engine.node import Node
from id3.engine.pruning import cut_at
from id3.engine.tree import Tree


class Dilemma(NamedTuple):
    """A question, and the kept-back rows that reach it."""

    node: Node
    rows: int
    right_with: int
    right_without: int

    @property
    def should_cut(self) -> bool:
        """The books' rule: a question must earn its place, so a tie cuts it."""
        return self.right_without >= self.right_with


class HandPruning:
    def __init__(self, tree: Tree, test_counts: pd.DataFrame) -> None:
        self.whole, self.cuts = tree, list[bool]()  # for each question that has been decided
        questions = np.flatnonzero(~tree.is_leaf)
        self._order = questions[np.lexsort((-questions, tree.ends[questions]))].tolist()
        self._rows = test_counts.sum(axis=1).tolist()
        counts = test_counts.reindex(columns=tree.classes, fill_value=0).to_numpy()
        nodes, self._parents = np.arange(len(counts)), tree.records["parent"]
        self._as_leaf = counts[nodes, tree.predictions]
        # The rows that a node gets right, less those that its parent's answer would.
        self._credit = self._as_leaf - counts[nodes, tree.predictions[self._parents]]
        self._rewind()

    def _rewind(self) -> None:
        """`_worth` is what each question adds, as the tree below it now stands."""
        cuts, self.cuts = self.cuts, []
        self._worth = np.bincount(self._parents[1:], self._credit[1:], len(self._parents)).astype(
            int
        )
        for is_cut in cuts:
            self.decide(is_cut)

    @property
    def dilemma(self) -> Dilemma | None:
        if len(self.cuts) == len(self._order):
            return None
        at = self._order[len(self.cuts)]
        without = int(self._as_leaf[at])
        return Dilemma(
            self.whole.nodes[at], self._rows[at], without + int(self._worth[at]), without
        )

    def decide(self, is_cut: bool) -> None:
        if len(self.cuts) < len(self._order):
            at = self._order[len(self.cuts)]
            if at and not is_cut:
                self._worth[self._parents[at]] += self._worth[at]
            self.cuts.append(is_cut)

    def undo(self) -> None:
        del self.cuts[-1:]
        self._rewind()

    def start_again(self) -> None:
        self.cuts = []
        self._rewind()

    def finish(self) -> None:
        while dilemma := self.dilemma:
            self.decide(dilemma.should_cut)

    @property
    def tree(self) -> Tree:
        """As it stands now."""
        return cut_at(
            self.whole, [at for at, cut in zip(self._order, self.cuts, strict=False) if cut]
        )
