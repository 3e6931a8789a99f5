"""Cutting number columns in which few rows share a value, so that a tally would save nothing."""

import numpy as np

from id3.caching import cached_property

from .arrays import Ints, Runs, stable_order, whole_type
from .cuts import Cuts, Slide
from .dataset import BLANK
from .level import Level
from .splits import Splits


class LineUp:
    """Sorts each node's rows by a column, and slides the cut past one row at a time.

    Moving a pile's third row, say, changes the sums alike whichever column put it third. So
    columns without blanks share their slides, and each only puts the changes in its own order.
    """

    def __init__(self, level: Level, min_branch_rows: int) -> None:
        self.level, self.min_branch_rows = level, min_branch_rows
        class_of_pile = level.piles_by_node.places  # each node numbers its own classes
        self._classes = int(class_of_pile.max()) + 1
        self._piles_by_class = stable_order(class_of_pile, self._classes)

        # A row's key packs its node, code and class into one number, like the digits of a counter.
        self._class_bits = (self._classes - 1).bit_length()
        per_node = level.data.most_codes << self._class_bits
        keys = level.node_of_pile * per_node + class_of_pile
        self._keys = keys.astype(whole_type(len(level.sizes) * per_node)).repeat(level.pile_sizes)

    def split(self, columns: Ints) -> Splits:
        level, data = self.level, self.level.data
        codes = data.codes.take(columns[:, None] * len(data) + level.rows)
        if data.has_blanks[columns].any():
            blanks = np.add.reduceat(codes == BLANK, Runs(level.pile_sizes).first, 1, np.int64)
            cuts, changes_by_class = self._slide(blanks)
        else:
            cuts, changes_by_class = self._shared_slide

        keys = codes.astype(self._keys.dtype, copy=False)
        keys <<= self._class_bits
        keys += self._keys
        keys.sort()

        # A pile's k-th row in this order makes that pile's k-th change.
        by_class = stable_order(keys & ((1 << self._class_bits) - 1), self._classes)
        changes = np.empty(keys.size, np.int64)
        changes[by_class.ravel()] = np.broadcast_to(changes_by_class, keys.shape).ravel()

        keys >>= self._class_bits
        same_next = np.zeros(keys.shape, bool)
        np.equal(keys[:, :-1], keys[:, 1:], out=same_next[:, :-1])
        best = cuts.best(cuts.scores(changes.cumsum(out=changes).reshape(keys.shape), same_next))
        node_keys = np.arange(len(level.sizes)) * data.most_codes
        below, above = keys.take([best.after, best.after + 1], mode="clip") - node_keys
        return Splits(best.remainder, best.branch_sizes, np.array([below, above, best.ties]))

    @cached_property
    def _shared_slide(self) -> tuple[Cuts, Ints]:
        return self._slide(np.zeros(len(self.level.pile_sizes), np.int64))

    def _slide(self, blanks: Ints) -> tuple[Cuts, Ints]:
        """Given each pile's blanks: the cuts, and each row's change to the bracket, by class."""
        level, nlogn, by_class = self.level, self.level.data.nlogn, self._piles_by_class
        rows_so_far = np.arange(1, len(level.rows) + 1)
        nodes = Slide(nlogn, Runs(level.sizes), rows_so_far, level.sum_by_node(blanks))
        pile_runs = Runs(level.pile_sizes[by_class])
        piles = Slide(nlogn, pile_runs, rows_so_far, blanks.take(by_class, -1))
        brackets = level.sum_by_node(nlogn(level.pile_sizes - blanks) + nlogn(blanks))
        return Cuts(nodes, brackets, self.min_branch_rows), piles.changes()
