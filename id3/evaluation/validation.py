"""Two ways to try trees on unseen rows: cross-validation, and rows that were kept back."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from id3.concurrency import Progress, part, quietly
from id3.engine.builder import Grower
from id3.engine.dataset import Dataset
from id3.engine.node import Forced
from id3.engine.settings import Settings
from id3.engine.tree import Tree
from id3.errors import InputError
from id3.frames import as_frame

from .copies import copied_test_rows, first_alike, first_of_group, id_column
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
    return validator(grower, test).evaluate(settings, forced=replay)


def evaluate_tuning(
    frame: pd.DataFrame, target: str, features: Iterable[str] | None = None
) -> Evaluation:
    """Cross-validate id3.tune itself, so that no search sees the rows that test its tree."""
    return CrossValidation(Dataset(frame, target, features)).evaluate_tuning()


class CrossValidation:
    def __init__(self, data: Dataset) -> None:
        self.data, count = data, 10 if len(data) <= MANY_ROWS else 5
        self._id, self._groups = id_column(data), first_of_group(data)
        self.folds = Folds(data.labels, self._groups, np.arange(len(data)), count, ENOUGH_TEST_ROWS)
        self._growers = [Grower.on_rows(data, rows) for rows in self.folds.training]

    def evaluate(
        self, settings: Settings, progress: Progress = quietly, forced: Forced | None = None
    ) -> Evaluation:
        _require_classes(settings)
        trees = [
            grower.grow(settings, part(progress, number, len(self._growers)), forced)
            for number, grower in enumerate(self._growers)
        ]
        return self._examine(trees, forced)

    def evaluate_tuning(
        self, progress: Progress = quietly, forced: Forced | None = None
    ) -> Evaluation:
        trees = []
        for number, rows in enumerate(self.folds.training):
            step = part(progress, number, len(self.folds.training))
            settings = tune_on(self.data, self._groups, rows, step)
            trees.append(Grower.on_rows(self.data, rows).grow(settings, forced=forced))
        return replace(self._examine(trees, forced), tuned="exactly")

    def _examine(self, trees: list[Tree], forced: Forced | None) -> Evaluation:
        data, rows = self.data, np.concatenate(self.folds.test)
        tested = zip(trees, self.folds.test, strict=True)
        labels = np.concatenate([tree.records["label"][tree.apply(test)] for tree, test in tested])
        order = rows.argsort()
        return Evaluation(
            classes=data.classes,
            actual=data.labels[rows[order]],
            predicted=labels[order],
            frame=data.frame,
            positions=rows[order],
            usual_answer=data.classes[np.bincount(data.labels).argmax()],
            training_accuracy=float(np.mean([tree.purity for tree in trees])),
            questions=float(np.mean([tree.question_count for tree in trees])),
            trees=len(trees),
            folds=self.folds.count,
            id_column=self._id,
            groups=self._groups[rows[order]],
            forced=bool(forced),
        )


class HoldOut:
    def __init__(self, grower: Grower, test: pd.DataFrame) -> None:
        target, known = grower.data.target, grower.data.classes
        test = as_frame(test, [target])
        self._grower, self._test = grower, test[test[target].notna()]
        if self._test.empty:
            raise InputError(f"No test row has a value for “{target}”, so none can be marked.")
        self._classes = list(dict.fromkeys([*known, *self._test[target].unique().tolist()]))
        self._copies = copied_test_rows(grower.data, self._test)
        self._actual = pd.Index(self._classes).get_indexer(self._test[target])
        self._left_out = len(test) - len(self._test)
        self._mismatches = _mismatches(grower.data, self._test)
        self._id, self._groups, self._known_ids = id_column(grower.data), None, 0
        if self._id in self._test:
            ids = self._test[self._id]
            self._groups = first_alike(ids)
            self._known_ids = int((ids.notna() & ids.isin(grower.data.frame[self._id])).sum())

    def evaluate(
        self, settings: Settings, progress: Progress = quietly, forced: Forced | None = None
    ) -> Evaluation:
        _require_classes(settings)
        tree = self._grower.grow(settings, progress, forced)
        return Evaluation(
            classes=self._classes,
            actual=self._actual,
            predicted=pd.Index(self._classes).get_indexer(tree.predict(self._test)),
            frame=self._test,
            positions=np.arange(len(self._test)),
            usual_answer=tree.nodes[0].label,
            training_accuracy=tree.purity,
            questions=tree.question_count,
            trees=1,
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


def _require_classes(settings: Settings) -> None:
    if settings.criterion == "variance":
        raise InputError(
            "Only trees for classes can be evaluated. Use id3.estimators for an amount."
        )


def _mismatches(data: Dataset, test: pd.DataFrame) -> list[Mismatch]:
    """The columns in which most test rows hold something that no training row does."""
    found = []
    for name in (name for name in [data.target, *data.by_name] if name in test):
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


def validator(grower: Grower, test: pd.DataFrame | None) -> Validator:
    return CrossValidation(grower.data) if test is None else HoldOut(grower, test)


def growth_curve(validator: Validator, settings: Settings, progress: Progress) -> pd.DataFrame:
    """Training and unseen accuracy by number of questions, with every other limit lifted."""
    method = settings.without_limits()
    whole = validator.evaluate(method, progress)  # first, since the others are its top parts
    results = [
        validator.evaluate(replace(method, max_questions=most))
        for most in CURVE_QUESTIONS
        if most < whole.questions
    ]
    points = [(each.questions, each.training_accuracy, each.accuracy) for each in [*results, whole]]
    return pd.DataFrame(points, columns=["questions", "training", "unseen"])
