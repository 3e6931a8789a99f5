"""A table that a visitor has open, and everything they chose about it."""

import re
from collections import defaultdict
from dataclasses import replace
from operator import itemgetter
from typing import Any, NamedTuple

import pandas as pd

from id3.data.choices import Choices
from id3.data.new_rows import RowsFile
from id3.data.samples import SAMPLES
from id3.data.table import Table
from id3.engine.candidates import Candidate
from id3.engine.conditions import Condition, Path
from id3.engine.node import Node
from id3.engine.progress import Progress
from id3.engine.settings import Settings
from id3.engine.tree import Tree
from id3.evaluation.result import Tuned
from id3.evaluation.testing import Testing
from id3.evaluation.tuning import tune
from id3.figures.folding import Folding
from id3.workshop.game import Game
from id3.workshop.setup import Setup

from .workbench import Workbench

STARTING_SETTINGS = Settings(max_questions=12)
MANY_VALUES = 8
# Plain gain favours a column of many values, which then shatters the rows into tiny branches.
FOR_MANY_VALUES: dict[str, Any] = {"criterion": "gain_ratio", "categories": "two_groups"}


class Tuning(NamedTuple):
    before: Settings
    after: Settings | None  # None once the rows have changed


class Shown(NamedTuple):
    tree: Tree
    tuned: Tuned


class Study:
    """A change that would leave no tree raises InputError, and changes nothing."""

    table: Table
    settings: Settings
    path: Path  # of the selected node
    guesses: dict[Path, str]  # the room's
    before: Shown | None
    _shown: Shown | None

    def __init__(self, name: str, table: Table, setup: Setup | None = None) -> None:
        self.name, self.sample = name, SAMPLES.get(name)
        self.testing = setup.testing if setup else Testing()
        self.tuning: Tuning | None = None
        self.tuning_is_due = False
        self._games = defaultdict(Game, {table.target: Game(setup.moves if setup else None)})
        self.new_file: RowsFile | None = None  # of rows to predict
        self._start_on(table)
        self._forget_places()
        self.reset()
        if setup:
            if setup.tuned != "no":
                after = setup.settings if setup.tuned == "exactly" else None
                self.tuning = Tuning(self.settings, after)
            self.settings, self.path = setup.settings, setup.node

    @property
    def setup(self) -> Setup:
        return Setup(self.settings, self.tuned, self.testing, self.game.moves, self.path)

    @property
    def can_be_linked(self) -> bool:
        return self.name in SAMPLES and not self.table.cells.edited

    @property
    def holds_work(self) -> bool:
        has_choices = self.tuning or self.testing != Testing() or self.table.choices != Choices()
        has_moves = any(game.moves for game in self._games.values())
        return bool(self.table.cells.edited or has_moves or (has_choices and not self.sample))

    @property
    def game(self) -> Game:
        return self._games[self.table.target]

    def file_name(self, ending: str) -> str:
        stem = re.sub(r"(-lesson)?\.\w{1,4}$", "", self.name)
        return re.sub(r"\W+", "-", stem).strip("-") + f"-{ending}"

    # The tree

    def grow(self, progress: Progress) -> Tree:
        """Also keeps the tree before the last change, to say what that did."""
        self.game.keep_to(self.table)
        while True:
            forced = self.game.forced
            tree = self.bench.grow(self.settings, forced, progress)
            # A newer run may have played a move meanwhile.
            if forced == self.game.forced and not self.game.drop_outdated(tree):
                break
        if self._shown and self._shown.tree is not tree:
            self.before = self._shown
            self.step, self.guesses = 0, {}
        self._shown = Shown(tree, self.tuned)
        return tree

    def rest(self) -> None:
        self.bench.rest()
        self._shown = self.before = None

    def start_by_hand(self) -> None:
        self.game.start_by_hand()
        self.path = ()

    def ask(self, node: Node, question: Candidate) -> None:
        self.game.ask(node, question)
        self.path = next(iter(self.game.open_paths), self.path)

    def stop(self, node: Node) -> None:
        self.game.stop(node)
        self.path = next(iter(self.game.open_paths), self.path)

    # The table

    def revise(self, **changes: Any) -> None:
        self._change_to(self.table.revise(**changes))

    def edit(self, raw: pd.DataFrame) -> None:
        self._change_to(self.table.edit(raw))

    def undo_edits(self) -> None:
        self._change_to(self.table.without_edits())

    def test_by(self, **changes: Any) -> None:
        testing = replace(self.testing, **changes)
        self.bench, self.testing = Workbench(self.table, testing), testing
        self.rest()
        self._tune_again()

    def predict_for(self, file: RowsFile | None) -> None:
        if file:
            self.bench.new_rows(file)
        self.new_file = file

    def _start_on(self, table: Table) -> None:
        self.bench, self.table = Workbench(table, self.testing), table
        # A sample starts as the textbook's tree, even if that is the point against it.
        self.many_valued = None if self.sample else _many_valued_column(table)
        self.rest()

    def _change_to(self, table: Table) -> None:
        before, had_many_values = self.table, self.many_valued
        self._start_on(table)
        if (table.target, table.features) != (before.target, before.features):
            self._forget_places()
        if not table.raw.columns.equals(before.raw.columns):  # in effect, another table
            self.use_textbook()
            self._follow_advice()
        elif not had_many_values and not self.is_tuned:
            self._follow_advice()
        self._tune_again()

    def _forget_places(self) -> None:
        self.path = ()
        self.answered: list[Condition] = []  # on the Predict page
        self.step = 0  # on the Workshop page
        self.guesses = {}
        self.folds = Folding()
        self.axes: list[str] = []  # the scatter plot's columns, once the visitor has chosen

    def select(self, node: Node) -> None:
        self.path = node.path

    def answer_as_far_as(self, node: Node) -> None:
        self.answered = node.conditions

    # The settings

    def adjust(self, **changes: Any) -> None:
        self.settings, self.tuning_is_due = replace(self.settings, **changes), False

    def reset(self) -> None:
        self.settings, self.tuning_is_due = STARTING_SETTINGS, False
        self.tuning = None
        self._follow_advice()

    def _follow_advice(self) -> None:
        if self.many_valued:
            self.adjust(**FOR_MANY_VALUES)

    def use_textbook(self) -> None:
        self.adjust(**{name: getattr(Settings(), name) for name in FOR_MANY_VALUES})

    def ask_for_tuning(self) -> None:
        self.tuning_is_due = True

    def tune(self, progress: Progress) -> None:
        bench = self.bench
        found = tune(bench.training, bench.table.target, bench.table.features, progress)
        if self.tuning_is_due and bench is self.bench:  # unless something has changed meanwhile
            before = self.tuning.before if self.tuning else self.settings
            self.tuning, self.settings, self.tuning_is_due = Tuning(before, found), found, False

    @property
    def is_tuned(self) -> bool:
        return self.tuning is not None and self.tuning.after == self.settings

    @property
    def tuned(self) -> Tuned:
        if self.tuning is None or self.is_tuned:
            return "exactly" if self.tuning else "no"
        test_is_unseen = self.bench.test is not None and self.tuning.after is not None
        return "no" if test_is_unseen else "partly"

    def undo_tuning(self) -> None:
        if self.tuning:
            self.settings, self.tuning, self.tuning_is_due = self.tuning.before, None, False

    def _tune_again(self) -> None:
        """Settings that were tuned on other rows may have seen the new test rows."""
        if self.tuning:
            self.tuning_is_due |= self.is_tuned
            self.tuning = self.tuning._replace(after=None)


def _many_valued_column(table: Table) -> tuple[str, int] | None:
    """The category column with the most values, and their number, if that is many."""
    columns = {name: table.columns[name] for name in table.features}
    sizes = [(name, each.distinct) for name, each in columns.items() if each.kind == "category"]
    return max((each for each in sizes if each[1] > MANY_VALUES), key=itemgetter(1), default=None)
