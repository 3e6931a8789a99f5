"""A table that a visitor has open, with its test rows, its settings and the view of its tree."""

import re
from collections import defaultdict
from dataclasses import replace
from operator import itemgetter
from typing import Any

import pandas as pd

from id3.concurrency import Progress
from id3.data.choices import Choices
from id3.data.new_rows import RowsFile
from id3.data.samples import SAMPLES
from id3.data.table import Table
from id3.engine.candidates import Candidate
from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.evaluation.result import Tuned
from id3.evaluation.splitting import Testing
from id3.evaluation.tuning import tune
from id3.workshop.game import Game
from id3.workshop.setup import Setup

from .experiment import Experiment
from .settings import FOR_MANY_VALUES, STARTING_SETTINGS, SettingsState, Tuning
from .view import View

MANY_VALUES = 8


class TableState:
    """A change that would leave no tree raises InputError, and changes nothing."""

    def __init__(self, name: str, table: Table, setup: Setup | None = None) -> None:
        self.name, self.sample = name, SAMPLES.get(name)
        self.experiment = Experiment(table, setup.testing if setup else Testing())
        self.settings, self.view = SettingsState(), View(setup.node if setup else ())
        self.new_file: RowsFile | None = None  # of rows to predict
        self._games = defaultdict(Game, {table.target: Game(setup.moves if setup else None)})
        self.reset()
        if setup and setup.tuned == "no":
            self.settings.start_over(setup.settings)
        elif setup:
            tuning = Tuning.DONE if setup.tuned == "exactly" else Tuning.OUTDATED
            self.settings.accept(setup.settings, tuning)

    @property
    def table(self) -> Table:
        return self.experiment.table

    @property
    def game(self) -> Game:
        return self._games[self.table.target]

    @property
    def tuned(self) -> Tuned:
        return self.settings.tuned(has_test_rows=self.experiment.test is not None)

    @property
    def setup(self) -> Setup:
        testing, moves = self.experiment.testing, self.game.moves
        return Setup(self.settings.current, self.tuned, testing, moves, self.view.path)

    @property
    def can_be_linked(self) -> bool:
        return self.name in SAMPLES and not self.table.cells.edited

    @property
    def holds_work(self) -> bool:
        choices = self.experiment.testing, self.table.choices
        has_choices = self.settings.before_tuning or choices != (Testing(), Choices())
        has_moves = any(game.moves for game in self._games.values())
        return bool(self.table.cells.edited or has_moves or (has_choices and not self.sample))

    @property
    def many_valued(self) -> tuple[str, int] | None:
        """The category column with the most values, and their number, if that is many."""
        if self.sample:  # it starts as the textbook's tree, even if that is the point against it
            return None
        columns = {name: self.table.columns[name] for name in self.table.features}
        sizes = [(name, each.distinct) for name, each in columns.items() if each.kind == "category"]
        return max(
            (each for each in sizes if each[1] > MANY_VALUES), key=itemgetter(1), default=None
        )

    def file_name(self, ending: str) -> str:
        stem = re.sub(r"(-lesson)?\.\w{1,4}$", "", self.name)
        return re.sub(r"\W+", "-", stem).strip("-") + f"-{ending}"

    # The tree

    def grow(self, progress: Progress) -> Tree:
        self.game.keep_to(self.table)
        while True:
            forced = self.game.forced
            tree = self.experiment.grow(self.settings.current, forced, progress)
            # A newer run may have played a move meanwhile.
            if forced == self.game.forced and not self.game.drop_outdated(tree):
                self.view.show(tree, self.tuned)
                return tree

    def tune(self, progress: Progress) -> None:
        experiment, table = self.experiment, self.table
        found = tune(experiment.training, table.target, table.features, progress)
        if self.settings.tuning is Tuning.DUE and experiment is self.experiment:  # still wanted
            self.settings.accept(found)

    def reset(self) -> None:
        self.settings.start_over(STARTING_SETTINGS)
        self._follow_advice()

    def rest(self) -> None:
        self.experiment.rest()
        self.view.forget_trees()

    def start_by_hand(self) -> None:
        self.game.start_by_hand()
        self.view.path = ()

    def play(self, node: Node, split: Candidate | None) -> None:
        """Make a split or, without one, stop; then go on to the next node that waits."""
        if split:
            self.game.ask(node, split)
        else:
            self.game.stop(node)
        self.view.path = next(iter(self.game.open_paths), self.view.path)

    # The rows

    def revise(self, **changes: Any) -> None:
        self._change_to(self.table.revise(**changes))

    def edit(self, raw: pd.DataFrame) -> None:
        self._change_to(self.table.edit(raw))

    def undo_edits(self) -> None:
        self._change_to(self.table.without_edits())

    def test_by(self, **changes: Any) -> None:
        self.experiment = Experiment(self.table, replace(self.experiment.testing, **changes))
        self.view.forget_trees()
        self.settings.rows_changed()

    def predict_for(self, file: RowsFile | None) -> None:
        if file:
            self.experiment.new_rows(file)
        self.new_file = file

    def _change_to(self, table: Table) -> None:
        before, had_many_values = self.table, self.many_valued
        self.experiment = Experiment(table, self.experiment.testing)
        self.view.forget_trees()
        if (table.target, table.features) != (before.target, before.features):
            self.view = View()
        if not table.raw.columns.equals(before.raw.columns):  # in effect, another table
            self.settings.use_textbook()
            self._follow_advice()
        elif not had_many_values and self.settings.tuning is not Tuning.DONE:
            self._follow_advice()
        self.settings.rows_changed()

    def _follow_advice(self) -> None:
        if self.many_valued:
            self.settings.adjust(**FOR_MANY_VALUES)
