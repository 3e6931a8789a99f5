"""Where a visitor is looking. Nothing here changes the tree."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from id3.engine.node import Condition, Node, Path
from id3.engine.tree import Tree
from id3.evaluation.result import Tuned
from id3.figures.boxes import Look
from id3.figures.diagram import screenful
from id3.figures.folding import Drawn, Folding, Opened
from id3.workshop.hand_pruning import HandPruning


class Shown(NamedTuple):
    tree: Tree
    tuned: Tuned


@dataclass
class View:
    path: Path = ()  # of the selected node
    folds: Folding = field(default_factory=Folding)
    listed: Path | None = None  # the node whose rows are open
    cell: tuple[int, int] | None = None  # of the confusion matrix
    axes: list[str] = field(default_factory=list)  # the scatter plot's, once they are chosen
    answered: list[Condition] = field(default_factory=list)  # on the Predict page
    step: int = 0  # on the Workshop page
    guesses: dict[Path, str] = field(default_factory=dict)  # the room's
    pruning: HandPruning | None = None
    versions: int | None = None  # of the worksheet; 0 for the whole table, None until chosen
    shown: Shown | None = None
    before: Shown | None = None  # the last change, to say what that did
    picture: tuple[Hashable, dict[str, Any]] | None = None  # the last, so a click draws nothing
    _opening: tuple[Hashable, Opened | None] | None = None

    def show(self, tree: Tree, tuned: Tuned) -> None:
        if self.shown and self.shown.tree is not tree:
            self.before, self.step, self.guesses, self.cell = self.shown, 0, {}, None
        self.shown = Shown(tree, tuned)

    def forget_trees(self) -> None:
        self.shown = self.before = self.picture = self._opening = self.cell = self.pruning = None

    def drawn(self, selected: Node, look: Look) -> Drawn:
        key = selected.tree, look.focus, look.impurity
        if not self._opening or self._opening[0] != key:
            self._opening = key, screenful(selected.tree, look)
        return self.folds.drawn(selected.tree, selected, self._opening[1])

    def select(self, node: Node) -> None:
        self.path = node.path

    def list_rows(self, number: int) -> None:
        if self.shown and number <= len(self.shown.tree.nodes):  # the page may be a step behind
            self.listed = self.shown.tree.nodes[number - 1].path

    def answer_as_far_as(self, node: Node) -> None:
        self.answered = node.conditions
