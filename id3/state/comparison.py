"""The trees that a visitor has set side by side."""

from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from id3.concurrency import Progress, part
from id3.engine.criteria import entropy, gini
from id3.engine.tree import Tree
from id3.evaluation.result import Evaluation, Tuned
from id3.workshop.methods import METHODS

from .experiment import Experiment
from .settings import rescaled


class Contender(NamedTuple):
    tree: Tree
    result: Evaluation


class Comparison:
    def __init__(self) -> None:
        self._kept: Contender | None = None
        self._of_methods = False

    def keep(self, experiment: Experiment, tree: Tree, tuned: Tuned) -> None:
        """With its score, since the rows or columns that gave it may change."""
        self._kept, self._of_methods = Contender(tree, experiment.evaluate(tree, tuned)), False

    def compare_methods(self) -> None:
        self._kept, self._of_methods = None, True

    def contenders(
        self, experiment: Experiment, tree: Tree, tuned: Tuned, progress: Progress
    ) -> dict[str, Contender]:
        if self._kept:
            return {
                "Kept": self._kept,
                "Now": Contender(tree, experiment.evaluate(tree, tuned, progress)),
            }
        found = {}
        for at, (name, method) in enumerate(METHODS.items() if self._of_methods else ()):
            # A limit in bits would be about twice as strict on Gini, so each gets the same share.
            impurity = (gini if method["criterion"] == "gini" else entropy)(tree.class_counts[0])
            settings = rescaled(
                replace(tree.settings, **method),
                round(float(impurity) / (tree.nodes[0].impurity or 1), 9),
            )
            step = part(progress, at, len(METHODS))
            rival = experiment.grow_rival(settings, step)
            found[name] = Contender(
                rival, experiment.evaluate(rival, "no" if tuned == "no" else "partly", step)
            )
        return found


def unseen_answers(
    contenders: dict[str, Contender],
) -> tuple[pd.DataFrame, dict[str, pd.Index]] | None:
    """The test rows, and each one's answers to them; or None if they had different rows."""
    *others, (tree, result) = contenders.values()
    rows = result.frame.iloc[result.positions]
    for other in others:
        shared = [name for name in [tree.target, *other.tree.features] if name in rows]
        is_same = other.result.frame.iloc[other.result.positions][shared].equals(rows[shared])
        if not (is_same and other.result.folds == result.folds):
            return None
    return rows, {
        name: pd.Index(each.classes).take(each.predicted) for name, (_, each) in contenders.items()
    }
