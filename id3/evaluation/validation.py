"""Two ways to try trees on unseen rows: cross-validation, and rows that were kept back."""

from collections.abc import Iterable
from dataclasses import replace
from math import nan
from typing import Any

import numpy as np
import pandas as pd

from id3.concurrency import Progress, part, quietly
from id3.engine.builder import Grower
from id3.engine.dataset import Dataset, as_floats
from id3.engine.node import Forced
from id3.engine.tree import Tree
from id3.errors import InputError
from id3.frames import Floats, Ints, as_frame
from id3.settings import Criterion, Settings

from .copies import copied_test_rows, first_alike, first_of_group, id_column
from .ranking import Ranking
from .result import Evaluation, Mismatch
from .splitting import Folds
from .tuning import tune_on

MANY_ROWS = 2_000
ENOUGH_TEST_ROWS = 50_000  # these pin an accuracy down to half a point
CURVE_QUESTIONS = [0, 1, 2, 3, 4, 6, 8, 12, 20, 30, 50, 100, 200, 500]


def evaluate(
    frame: pd.DataFrame,
    target: str,
    features: Iterable[str] | None = None,
    settings: Settings | None = None,
    test: pd.DataFrame | None = None,
    forced: Forced | None = None,
) -> Evaluation:
    """Cross-validate or, given test rows, try the frame's one tree on those."""
    grower, settings = Grower(frame, target, features), settings or Settings()
    replay = grower.grow(settings, forced=forced).replay if forced else {}
    return validator(grower, test, settings.is_for_amount).evaluate(settings, forced=replay)


def evaluate_tuning(
    frame: pd.DataFrame,
    target: str,
    features: Iterable[str] | None = None,
    criterion: Criterion | None = None,
) -> Evaluation:
    """Cross-validate id3.tune itself, so that no search sees the rows that test its tree."""
    data = Dataset(frame, target, features)
    return CrossValidation(data, criterion == "variance").evaluate_tuning(criterion=criterion)


def cross_validate(tree: Tree) -> Evaluation:
    """Trees grown as this one was."""
    folds = CrossValidation(tree.data, tree.settings.is_for_amount)
    return folds.evaluate(tree.settings, forced=tree.replay)


class CrossValidation:
    def __init__(self, data: Dataset, is_amount: bool = False) -> None:
        self.data, count = data, 10 if len(data) <= MANY_ROWS else 5
        self._id, self.groups = id_column(data), first_of_group(data)
        strata, rows = data.strata(is_amount), np.arange(len(data))
        self.folds = Folds(strata, self.groups, rows, count, ENOUGH_TEST_ROWS)
        self._growers = [Grower.on_rows(data, rows) for rows in self.folds.training]

    def evaluate(
        self, settings: Settings, progress: Progress = quietly, forced: Forced | None = None
    ) -> Evaluation:
        trees = [
            grower.grow(settings, part(progress, number, len(self._growers)), forced)
            for number, grower in enumerate(self._growers)
        ]
        return self._examine(trees, forced)

    def evaluate_tuning(
        self,
        progress: Progress = quietly,
        forced: Forced | None = None,
        criterion: Criterion | None = None,
    ) -> Evaluation:
        trees = []
        for number, rows in enumerate(self.folds.training):
            step = part(progress, number, len(self.folds.training))
            settings = tune_on(self.data, self.groups, rows, step, criterion)
            trees.append(Grower.on_rows(self.data, rows).grow(settings, forced=forced))
        return replace(self._examine(trees, forced), tuned="exactly")

    def _examine(self, trees: list[Tree], forced: Forced | None) -> Evaluation:
        data, rows, classes = self.data, np.concatenate(self.folds.test), trees[0].classes
        ends = [tree.apply(test) for tree, test in zip(trees, self.folds.test, strict=True)]
        order = rows.argsort()
        return Evaluation(
            **_predictions(trees, ends, order),
            classes=classes,
            actual=(data.labels if classes else data.amounts)[rows[order]],
            frame=data.frame,
            positions=rows[order],
            usual_answer=(
                classes[np.bincount(data.labels).argmax()] if classes else data.amounts.mean()
            ),
            folds=self.folds.count,
            id_column=self._id,
            groups=self.groups[rows[order]],
            forced=bool(forced),
        )


def _predictions(trees: list[Tree], ends: list[Ints], order: Ints) -> dict[str, Any]:
    """The fields of an Evaluation that follow from the nodes where its rows ended."""
    predicted, lines, estimates = [], [], list[Floats]()
    for tree, at in zip(trees, ends, strict=True):
        line, reached = pd.factorize(at)
        predicted.append(tree.predictions[at])
        lines.append(line + sum(map(len, estimates)))
        estimates.append(tree.estimates[reached])
    accuracy, auc, mae = np.mean([*map(_training_scores, trees)], axis=0).tolist()
    return {
        "predicted": np.concatenate(predicted)[order],
        "ends": np.concatenate(lines)[order],
        "estimates": np.concatenate(estimates),
        "training_accuracy": accuracy,
        "training_auc": auc,
        "training_mae": mae,
        "questions": float(np.mean([tree.question_count for tree in trees])),
        "trees": len(trees),
    }


def _training_scores(tree: Tree) -> tuple[float, float, float]:
    if len(tree.classes) != 2:
        return (tree.purity, nan, nan) if tree.classes else (nan, nan, tree.mean_error)
    counts = tree.class_counts[tree.is_leaf]
    ranking = Ranking(tree.estimates[tree.is_leaf, 1], counts.sum(axis=1), counts[:, 1])
    return tree.purity, ranking.auc, nan


class HoldOut:
    def __init__(self, grower: Grower, test: pd.DataFrame, is_amount: bool = False) -> None:
        target = grower.data.target
        test = as_frame(test, [target])
        self._grower, self._test = grower, test[test[target].notna()]
        if self._test.empty:
            raise InputError(f"No test row has a value for “{target}”, so none can be marked.")
        cells = self._test[target]
        if is_amount:
            self._classes, self._actual = [], as_floats(cells, "number")
            if not np.isfinite(self._actual).all():
                raise InputError(f"A test row's “{target}” is not a number. Remove that row.")
        else:
            self._classes = list(dict.fromkeys([*grower.data.classes, *cells.unique().tolist()]))
            self._actual = pd.Index(self._classes).get_indexer(cells)
        self._copies = copied_test_rows(grower.data, self._test)
        self._left_out = len(test) - len(self._test)
        self._mismatches = _mismatches(grower.data, self._test, is_amount)
        self._id, self._groups, self._known_ids = id_column(grower.data), None, 0
        if self._id in self._test:
            ids = self._test[self._id]
            self._groups = first_alike(ids)
            self._known_ids = int((ids.notna() & ids.isin(grower.data.frame[self._id])).sum())

    def evaluate(
        self, settings: Settings, progress: Progress = quietly, forced: Forced | None = None
    ) -> Evaluation:
        tree, rows = self._grower.grow(settings, progress, forced), np.arange(len(self._test))
        return Evaluation(
            **_predictions([tree], [tree.trace(self._test)["node"].to_numpy() - 1], rows),
            classes=self._classes,
            actual=self._actual,
            frame=self._test,
            positions=rows,
            usual_answer=tree.nodes[0].label,
            folds=None,
            copies=self._copies,
            id_column=self._id if self._id in self._test else None,
            groups=self._groups,
            known_ids=self._known_ids,
            left_out=self._left_out,
            mismatches=[
                each for each in self._mismatches if each.column in (tree.target, *tree.asked)
            ],
            forced=bool(forced),
        )


def _mismatches(data: Dataset, test: pd.DataFrame, is_amount: bool) -> list[Mismatch]:
    """The columns in which most test rows hold something that no training row does."""
    found = []
    for name in (
        name for name in [data.target] * (not is_amount) + [*data.by_name] if name in test
    ):
        ours, theirs = data.frame[name].dropna(), test[name].dropna()
        if name == data.target:
            strangers = theirs[~theirs.isin(data.classes)]
        else:
            strangers = theirs[data.by_name[name].values(theirs)[1]]
        # In a column of names, most test rows are bound to be new.
        is_expected = name != data.target and ours.nunique() > len(ours) / 2
        if len(theirs) and len(ours) and not is_expected and len(strangers) > len(theirs) / 2:
            found.append(Mismatch(name, [*strangers.unique()], [*ours.unique()]))
        elif theirs.empty and len(test) >= 5 and len(ours) > 0.9 * len(data):
            found.append(Mismatch(name, [], [*ours.unique()]))
    return found


Validator = CrossValidation | HoldOut


def validator(grower: Grower, test: pd.DataFrame | None, is_amount: bool) -> Validator:
    if test is None:
        return CrossValidation(grower.data, is_amount)
    return HoldOut(grower, test, is_amount)


def growth_curve(validator: Validator, settings: Settings, progress: Progress) -> pd.DataFrame:
    """Training and unseen scores by number of questions, with every other limit lifted."""
    method = replace(settings.without_limits(), smoothing=settings.smoothing)
    whole = validator.evaluate(method, progress)  # first, since the others are its top parts
    results = [
        validator.evaluate(replace(method, max_questions=most))
        for most in CURVE_QUESTIONS
        if most < whole.questions
    ]
    return pd.DataFrame([each.curve_point for each in [*results, whole]])
