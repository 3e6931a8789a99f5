"""A table that a visitor has open, with its test rows, its settings and the view of its tree."""

import re
from collections import defaultdict
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from id3.concurrency import Job, Progress
from id3.data.new_rows import RowsFile
from id3.data.samples import SAMPLES
from id3.data.table import Table
from id3.engine.candidates import Candidate
from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.evaluation.result import Tuned
from id3.evaluation.splitting import Testing
from id3.explain.groups import rarer_class
from id3.figures.boxes import Look
from id3.figures.folding import Folding
from id3.settings import TEXTBOOK_ROWS, Settings
from id3.workshop.game import Game
from id3.workshop.setup import Setup

from .comparison import Comparison
from .experiment import Experiment
from .recall import Recall
from .settings import SettingsState, Tuning, rescaled
from .view import View

BYTES_PER_FILE_BYTE, BYTES_PER_CELL = 3, 80  # with its searches and trees, as measured


class TableState:
    """A change that would leave no tree raises InputError, and changes nothing."""

    def __init__(self, name: str, table: Table, setup: Setup | None = None) -> None:
        self.name, self.sample = name, SAMPLES.get(name)
        self.experiment = Experiment(table, setup.testing if setup else Testing())
        self.settings, self.view = SettingsState(self.start), View(setup.node if setup else ())
        self.new_file: RowsFile | None = None  # of rows to predict
        self.is_target_guessed = not self.sample and table.is_target_guessed
        self.shows_impurity = setup.impurity if setup else None  # until the visitor chooses
        self._foci: dict[str, Any] = {table.target: setup.focus if setup else None}
        self._games = defaultdict(Game, {table.target: Game(setup.moves if setup else None)})
        self._recall, self._first_choices = Recall(), table.choices
        self.comparison = Comparison()
        self._other_settings: dict[Any, tuple[SettingsState, float]] = {}  # each with its unit
        self._search: tuple[Experiment, Job[Settings | str]] | None = None
        if setup and setup.tuned == "no":
            self.settings.start_over(setup.settings)
        elif setup:
            tuning = Tuning.DONE if setup.tuned == "exactly" else Tuning.OUTDATED
            self.settings.accept(setup.settings, tuning)

    @property
    def table(self) -> Table:
        return self.experiment.table

    @property
    def start(self) -> Settings:
        return self.sample.settings(self.table) if self.sample else self.table.settings

    @property
    def game(self) -> Game:
        return self._games[self.table.target]

    @property
    def tuned(self) -> Tuned:
        return self.settings.tuned(has_test_rows=self.experiment.test is not None)

    @property
    def setup(self) -> Setup:
        testing, moves, focus = (
            self.experiment.testing,
            self.game.moves,
            self._foci.get(self.table.target),
        )
        return Setup(
            self.settings.current,
            self.tuned,
            testing,
            moves,
            self.view.path,
            focus,
            self.shows_impurity,
        )

    @property
    def can_be_linked(self) -> bool:
        return self.name in SAMPLES and not self.table.cells.edited

    @property
    def holds_work(self) -> bool:
        choices = self.experiment.testing, self.table.choices
        has_choices = self.settings.before_tuning or choices != (Testing(), self._first_choices)
        has_moves = any(game.moves for game in self._games.values())
        return bool(self.table.cells.edited or has_moves or (has_choices and not self.sample))

    @property
    def size(self) -> int:
        """The memory that it may come to need."""
        files = self.new_file, self.experiment.testing.file
        others = sum(4 * len(file.content) for file in files if file)
        return (
            BYTES_PER_FILE_BYTE * (self.table.file_size + others)
            + BYTES_PER_CELL * self.table.raw.size
        )

    def file_name(self, ending: str) -> str:
        stem = re.sub(r"(-lesson)?\.\w{1,4}$", "", self.name)
        return re.sub(r"\W+", "-", stem).strip("-") + f"-{ending}"

    # What the visitor cares about

    def focus(self, tree: Tree) -> Any:
        """The class whose rates and chances are shown, if there is one."""
        chosen = self._foci.get(self.table.target)
        return next((each for each in tree.classes if str(each) == chosen), rarer_class(tree))

    def focus_on(self, label: Any) -> None:
        self._foci[self.table.target] = None if label is None else str(label)
        if label is not None:
            self.shows_impurity = False

    def look(self, tree: Tree, impurity: bool | None = None) -> Look:
        is_textbook = bool(self.sample) or self.table.classes.known <= TEXTBOOK_ROWS
        impurity = next(
            each for each in (impurity, self.shows_impurity, is_textbook) if each is not None
        )
        return Look(self.focus(tree), impurity, self.experiment.test_counts(tree))

    # The tree

    def grow(self, progress: Progress) -> Tree:
        self.game.keep_to(self.table)
        while True:
            forced = self.game.forced
            tree = self.experiment.grow(self.settings.current, forced, progress)
            # A newer run may have played a move meanwhile.
            if forced == self.game.forced and not self.game.drop_outdated(tree):
                if self.view.path in self.game.close_finished(tree):
                    self.view.path = next(iter(self.game.open_paths), self.view.path)
                self.view.show(tree, self.tuned)
                return tree

    def follow_tuning(self, patience: float | None = None) -> float | None:
        """Start, call off or finish the search, as is due. Returns its progress while it runs."""
        is_due = self.settings.tuning is Tuning.DUE
        if self._search and not (is_due and self._search[0] is self.experiment):
            self._call_off()
        if not is_due:
            return None
        search = self._search
        if search is None:
            rival = self.settings.before_tuning or self.settings.current
            focus = self.view.shown and self.focus(self.view.shown.tree)
            work = partial(self.experiment.tune, rival, self.settings.current.criterion, focus)
            search = self._search = self.experiment, Job(work)
        job = search[1]
        if not job.wait(patience):
            return job.share
        if self.settings.tuning is Tuning.DUE and search[0] is self.experiment:  # still wanted
            self.settings.adjust()  # so that a search which failed is not tried again for ever
            found = job.result()
            if isinstance(found, str):
                self.settings.undo_tuning(note=found)
            else:
                self.settings.accept(found)
        self._search = None
        return None

    def _call_off(self) -> None:
        search, self._search = self._search, None
        if search:
            search[1].cancel()

    def reset(self) -> None:
        self.settings.start_over(self.start)
        self.view.folds = Folding()

    def use_textbook(self) -> None:
        self.settings.start_over(self.table.textbook_settings)

    def rest(self) -> None:
        self._call_off()
        self.experiment.rest()
        self.view.forget_trees()

    # The Workshop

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
        self._change_to(self.table.revise(**self._recall.completed(self.table, changes)))
        if "target" in changes or "sheet" in changes:
            self.is_target_guessed = "target" not in changes and self.table.is_target_guessed

    def edit(self, raw: pd.DataFrame) -> None:
        self._change_to(self.table.edit(raw))

    def undo_edits(self) -> None:
        self._change_to(self.table.without_edits())

    def test_by(self, **changes: Any) -> None:
        self._use(Experiment(self.table, replace(self.experiment.testing, **changes)))

    def predict_for(self, file: RowsFile | None) -> None:
        if file:
            self.experiment.new_rows(file)
        self.new_file = file

    def _change_to(self, table: Table) -> None:
        before, is_untouched = self.table, self.settings.current == self.start
        left = copy(self.settings), self.experiment.unit
        self._use(Experiment(table, self.experiment.testing))
        if (_aim(table), table.features) != (_aim(before), before.features):
            self.view = View()
        if _meaning(table) != _meaning(before):  # a kept tree would answer something else
            self.comparison = Comparison()

        if not table.raw.columns.equals(before.raw.columns):  # in effect, another table
            is_untouched = True
            self.settings.undo_tuning()
        if _aim(table) != _aim(before):
            self._other_settings[_aim(before)] = left
        if earlier := self._other_settings.pop(_aim(table), None):
            self.settings, factor = earlier[0], self.experiment.unit / earlier[1]
            self.settings.convert(partial(rescaled, factor=factor))
            self.settings.rows_changed()
        elif is_untouched and self.settings.tuning is Tuning.NONE:
            self.settings.start_over(self.start)

    def _use(self, experiment: Experiment) -> None:
        """The settings stay, with limits on variance as the same shares of the new one."""
        factor, self.experiment = experiment.unit / self.experiment.unit, experiment

        def converted(settings: Settings) -> Settings:
            if settings.is_for_amount != self.table.has_amount:
                settings = replace(settings, criterion=self.start.criterion)
            return rescaled(settings, factor)

        self.settings.convert(converted)
        self.settings.rows_changed()
        self.view.forget_trees()


def _aim(table: Table) -> Any:
    """What is predicted. Each has settings of its own."""
    return table.cells.found.get("sheet"), table.target, table.has_amount


def _meaning(table: Table) -> Any:
    return table.target, table.ranges, [(name, each.kind) for name, each in table.columns.items()]
