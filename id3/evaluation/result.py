"""What trees answered on rows that they had not seen."""

from dataclasses import dataclass, field
from functools import cached_property
from math import nan, sqrt
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from id3.errors import InputError
from id3.frames import Floats, Ints

from .intervals import Z, wilson
from .ranking import Ranking

# Whether a search chose the settings: all of them, without the test rows, or some, with them.
Tuned = Literal["no", "exactly", "partly"]
ScoreKind = Literal["accuracy", "ranking", "error"]

LOPSIDED = 0.8  # where one answer is right so often, being right says little
TOP_SHARE = 0.2


class Score(NamedTuple):
    """The one figure that says most about a tree, with its 95% interval."""

    kind: ScoreKind
    value: float
    low: float
    high: float
    about: Any = None  # the class that is ranked

    def lead_over(self, other: Score) -> float:
        return other.value - self.value if self.kind == "error" else self.value - other.value

    def is_about(self, other: Score) -> bool:
        """Whether they differ by under a standard error, which luck alone would often do."""
        return abs(self.value - other.value) <= (self.high - self.low) / (2 * Z)


class CurvePoint(NamedTuple):
    """The same score on the trees' own rows and on unseen ones. For a ranking it is the AUC."""

    questions: float
    training: float
    unseen: float
    kind: ScoreKind


class Mismatch(NamedTuple):
    """A column that the test rows write in other codes."""

    column: str
    theirs: list[Any]  # empty if nothing in it could be read
    ours: list[Any]


@dataclass(frozen=True, eq=False)
class Evaluation:
    classes: list[Any]  # none for an amount
    actual: NDArray[Any]  # for each test row: a position in classes, or an amount
    predicted: NDArray[Any]
    ends: Ints  # and a line of `estimates`, for the node that answered
    estimates: Floats  # [node, class]
    frame: pd.DataFrame
    positions: Ints  # of the test rows in frame
    usual_answer: Any  # the commonest class of the training rows, or their mean amount
    training_accuracy: float
    training_auc: float  # of two classes
    training_mae: float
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

    def score(self, focus: Any = None) -> Score:
        """For a rare class, the share of its rows that the fifth with the highest chances holds."""
        if not self.classes:
            errors = abs(self.actual - self.predicted)
            half = Z * errors.std() / sqrt(self._group_count)
            return Score("error", self.mae, max(self.mae - half, 0), self.mae + half)
        if self.baseline < LOPSIDED or (focus := self.rare_class(focus)) is None:
            return Score("accuracy", self.accuracy, *self.interval)
        ranking = self.ranking(focus)
        found = ranking.found_in(TOP_SHARE)
        cases = ranking.cases * self._group_count / len(self.actual)
        return Score("ranking", found, *wilson(found, cases), focus)

    @property
    def curve_point(self) -> CurvePoint:
        if not self.classes:
            return CurvePoint(self.questions, self.training_mae, self.mae, "error")
        if self.baseline >= LOPSIDED and np.isfinite(self.training_auc + self.auc):
            return CurvePoint(self.questions, self.training_auc, self.auc, "ranking")
        return CurvePoint(self.questions, self.training_accuracy, self.accuracy, "accuracy")

    @property
    def _group_count(self) -> int:
        return len(self.actual if self.groups is None else pd.unique(self.groups))

    @cached_property
    def lead(self) -> tuple[bool, bool]:
        """Whether the answers or the ranking beat guessing at all, and by more than luck."""
        if not self.classes:
            return self.mae < self.baseline_mae, self.score().high < self.baseline_mae
        rankings = [each for each in map(self.ranking, self.classes) if each.cases and each.others]
        lead = sum(each.auc - 0.5 for each in rankings)
        return (
            self.accuracy > self.baseline or lead > 0,
            self.interval[0] > self.baseline or lead > Z * sum(each.luck for each in rankings),
        )

    @property
    def is_guessing(self) -> bool:
        """Whether luck could explain the score. Test rows in other codes show nothing."""
        return not (self.mismatches or self.lead[1])

    # An amount

    @property
    def mae(self) -> float:
        """The mean absolute error."""
        return nan if self.classes else float(abs(self.actual - self.predicted).mean())

    @property
    def baseline_mae(self) -> float:
        """That of always giving the usual answer."""
        return nan if self.classes else float(abs(self.actual - self.usual_answer).mean())

    @property
    def r2(self) -> float:
        """The share of the test rows' variance that the estimates account for."""
        if self.classes or not (variance := self.actual.var()):
            return nan
        return float(1 - np.square(self.actual - self.predicted).mean() / variance)

    # Chances

    def rare_class(self, focus: Any = None) -> Any:
        """The class worth ranking by: the one in focus, or else the next after the usual answer."""
        rows = self.by_class["rows"].drop(index=[self.usual_answer])
        rows = rows[rows > 0]
        return focus if focus in rows.index else rows.idxmax() if len(rows) else None

    def ranking(self, label: Any) -> Ranking:
        at, size = self.classes.index(label), len(self.estimates)
        # A class that only the test rows have has no chance.
        chances = self.estimates[:, at] if at < self.estimates.shape[1] else np.zeros(size)
        cases = np.bincount(self.ends[self.actual == at], minlength=size)
        return Ranking(chances, np.bincount(self.ends, minlength=size), cases)

    @cached_property
    def auc(self) -> float:
        """The area under the ROC curve; of several classes, the mean of each against the rest."""
        return float(pd.Series([self.ranking(label).auc for label in self.classes]).mean())

    # Right answers

    @property
    def accuracy(self) -> float:
        return float((self.actual == self.predicted).mean()) if self.classes else nan

    @property
    def baseline(self) -> float:
        """The accuracy of always giving the usual answer."""
        if not self.classes:
            return nan
        return float((self.actual == self.classes.index(self.usual_answer)).mean())

    @property
    def interval(self) -> tuple[float, float]:
        """95%, for the accuracy."""
        low, high = wilson(self.accuracy, self._independent_rows)
        return float(low), float(high)

    @property
    def _independent_rows(self) -> float:
        """Rows of one person are right or wrong together, so they tell less than their number."""
        rows, groups = len(self.actual), self.groups
        if groups is None or (count := self._group_count) == rows:
            return rows
        errors = np.bincount(groups, (self.actual == self.predicted) - self.accuracy)
        variance = np.square(errors).sum() / rows**2
        worth = self.accuracy * (1 - self.accuracy) / variance if variance else count
        return float(np.clip(worth, count, rows))

    @cached_property
    def confusion(self) -> pd.DataFrame:
        """Rows counted by their real class (down) and the tree's answer (across)."""
        if not (size := len(self.classes)):
            raise InputError("This tree is for an amount, so it has no classes to mix up.")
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
        """The mistakes, or the rows in a cell of the confusion matrix; and the answers to them.

        For an amount they are all the rows, the furthest off first.
        """
        if not self.classes:
            order = np.argsort(-abs(self.actual - self.predicted), stable=True)
            rows = self.frame.iloc[self.positions[order]]
            return rows, pd.Series(self.predicted[order], rows.index)
        chosen = self.actual != self.predicted
        if cell:
            chosen = (self.actual == cell[0]) & (self.predicted == cell[1])
        rows = self.frame.iloc[self.positions[chosen]]
        return rows, pd.Series(pd.Index(self.classes).take(self.predicted[chosen]), rows.index)
