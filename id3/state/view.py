"""Where a visitor is looking. Nothing here changes the tree."""

from dataclasses import dataclass, field
from typing import NamedTuple

from id3.engine.node import Condition, Node, Path
from id3.engine.tree import Tree
from id3.evaluation.result import Tuned
from id3.figures.folding import Folding


class Shown(NamedTuple):
    tree: Tree
    tuned: Tuned


@dataclass
class View:
    path: Path = ()  # of the selected node
    folds: Folding = field(default_factory=Folding)
    axes: list[str] = field(default_factory=list)  # the scatter plot's, once they are chosen
    answered: list[Condition] = field(default_factory=list)  # on the Predict page
    step: int = 0  # on the Workshop page
    guesses: dict[Path, str] = field(default_factory=dict)  # the room's
    shown: Shown | None = None
    before: Shown | None = None  # the last change, to say what that did

    def show(self, tree: Tree, tuned: Tuned) -> None:
        if self.shown and self.shown.tree is not tree:
            self.before, self.step, self.guesses = self.shown, 0, {}
        self.shown = Shown(tree, tuned)

    def forget_trees(self) -> None:
        self.shown = self.before = None

    def select(self, node: Node) -> None:
        self.path = node.path

    def answer_as_far_as(self, node: Node) -> None:
        self.answered = node.conditions
