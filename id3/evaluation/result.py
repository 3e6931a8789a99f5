"""What trees answered on rows that they had not seen."""

from dataclasses import dataclass, field
from math import sqrt
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from id3.concurrency import cached_property
from id3.frames import Ints

# Whether a search chose the settings: all of them, without the test rows, or some, with them.
Tuned = Literal["no", "exactly", "partly"]

Z = 1.96  # 95% of a normal distribution lies within this many standard deviations


class Mismatch(NamedTuple):
    """A column that the test rows write in other codes."""

    column: str
    theirs: list[Any]  # empty if nothing in it could be read
    ours: list[Any]


@dataclass(frozen=True, eq=False)
class Evaluation:
    classes: list[Any]
    actual: Ints  # for each test row, a position in classes
    predicted: Ints
    frame: pd.DataFrame
    positions: Ints  # of the test rows in frame
    usual_answer: Any  # the commonest class of the training rows
    training_accuracy: float
    questions: float  # the trees' average
    trees: int  # how many were grown
    folds: int | None  # None for a hold-out or a test file
    forced: bool  # whether a person chose some of the questions
    tuned: Tuned = "no"
    copies: int = 0  # test rows that are training rows too
    id_column: str | None = None  # it says which rows are about the same person or thing
    groups: Ints | None = None  # a number for each test row, shared by rows that belong together
    known_ids: int = 0  # test rows whose ID is among the training rows'
    left_out: int = 0  # test rows without a class
    mismatches: list[Mismatch] = field(default_factory=list)

    @property
    def accuracy(self) -> float:
        return float((self.actual == self.predicted).mean())

    @property
    def baseline(self) -> float:
        """The accuracy of always giving the usual answer."""
        return float((self.actual == self.classes.index(self.usual_answer)).mean())

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the accuracy, which holds up with few rows and at 100%."""
        rows = self._independent_rows
        right = self.accuracy * rows
        middle = (right + Z**2 / 2) / (rows + Z**2)
        half = Z * sqrt(right * (1 - self.accuracy) + Z**2 / 4) / (rows + Z**2)
        return max(0, round(middle - half, 12)), min(1, round(middle + half, 12))

    @property
    def _independent_rows(self) -> float:
        """Rows of one person are right or wrong together, so they tell less than their number."""
        rows, groups = len(self.actual), self.groups
        if groups is None or (count := len(pd.unique(groups))) == rows:
            return rows
        errors = np.bincount(groups, (self.actual == self.predicted) - self.accuracy)
        variance = np.square(errors).sum() / rows**2
        worth = self.accuracy * (1 - self.accuracy) / variance if variance else count
        return float(np.clip(worth, count, rows))

    @cached_property
    def confusion(self) -> pd.DataFrame:
        """Rows counted by their real class (down) and the tree's answer (across)."""
        size = len(self.classes)
        counts = np.bincount(self.actual * size + self.predicted, minlength=size * size)
        return pd.DataFrame(counts.reshape(size, size), self.classes, self.classes)

    @property
    def by_class(self) -> pd.DataFrame:
        """Precision is NaN for a class that is never answered, and recall for one with no rows."""
        counts = self.confusion
        table = pd.DataFrame(
            {"rows": counts.sum(axis=1), "answered": counts.sum(), "right": np.diag(counts)}
        )
        return table.assign(
            precision=table["right"] / table["answered"], recall=table["right"] / table["rows"]
        )

    def rows(self, cell: tuple[int, int] | None = None) -> tuple[pd.DataFrame, pd.Series]:
        """The mistakes, or the rows in a cell of the confusion matrix; and the answers to them."""
        chosen = self.actual != self.predicted
        if cell:
            chosen = (self.actual == cell[0]) & (self.predicted == cell[1])
        rows = self.frame.iloc[self.positions[chosen]]
        return rows, pd.Series(pd.Index(self.classes).take(self.predicted[chosen]), rows.index)
