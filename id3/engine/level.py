"""The nodes that are searched together."""

import numpy as np

from .arrays import Ints, Runs, stable_order
from .dataset import Dataset


class Level:
    """The rows of some nodes, node by node and then class by class.

    A *pile* is one node's rows of one class. A *trial* is one column at one node.
    """

    def __init__(self, data: Dataset, rows: Ints, class_counts: Ints) -> None:
        self.data, self.rows, self.class_counts = data, rows, class_counts
        present = (class_counts > 0).ravel().nonzero()[0]
        self.pile_sizes = class_counts.take(present).astype(np.int64)
        self.node_of_pile = present // len(data.classes)
        self.piles_by_node = Runs.of(self.node_of_pile)
        self.sizes = self.sum_by_node(self.pile_sizes)

    @classmethod
    def of_one_node(cls, data: Dataset, rows: Ints) -> "Level":
        """From rows in any order."""
        labels = data.labels.take(rows)
        counts = np.bincount(labels, minlength=len(data.classes))
        return cls(data, rows.take(stable_order(labels, len(counts))), counts[None])

    def sum_by_node(self, per_pile: Ints) -> Ints:
        return np.add.reduceat(per_pile, self.piles_by_node.first, -1)
