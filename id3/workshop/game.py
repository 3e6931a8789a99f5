"""A person's own splits, with undo."""

from dataclasses import dataclass, replace

import pandas as pd

from id3.data.table import Table
from id3.engine.candidates import Candidate
from id3.engine.node import Choice, Condition, Node, Path
from id3.engine.tree import Tree
from id3.frames import kind_of
from id3.wording import count_text


@dataclass(frozen=True)
class Move:
    choice: Choice
    is_open: bool = False  # a stop only until the person gets here, when building by hand
    way: list[Condition] | None = None  # what led to the node when the move was made

    @property
    def column(self) -> str | None:
        return self.choice[0] if isinstance(self.choice, tuple) else self.choice


class Game:
    def __init__(self, moves: dict[Path, Move] | None = None) -> None:
        self.moves = dict(moves or {})
        self.history: list[dict[Path, Move]] = []
        self._settled: dict[Path, Move] | None = None  # just undone or dropped to: no new history
        self.note = ""  # about moves that were dropped; to be shown once

    @property
    def forced(self) -> dict[Path, Choice]:
        return {path: move.choice for path, move in self.moves.items()}

    @property
    def open_paths(self) -> list[Path]:
        return [path for path, move in self.moves.items() if move.is_open]

    def ask(self, node: Node, question: Candidate) -> None:
        """Below an open node, the new branches are open too."""
        cut = question.threshold
        moves = self._without(
            node, keep_below=(node.column, node.threshold) == (question.column, cut)
        )
        moves[node.path] = Move(
            question.column if cut is None else (question.column, cut), way=node.conditions
        )
        if self.open_paths:
            for condition, counts, *_ in question.branches:
                if (counts > 0).sum() > 1:
                    opened = Move(None, is_open=True, way=[*node.conditions, condition])
                    moves.setdefault((*node.path, condition.step), opened)
        self._play(moves)

    def stop(self, node: Node) -> None:
        self._play(self._without(node) | {node.path: Move(None, way=node.conditions)})

    def hand_back(self, node: Node) -> None:
        self._play(self._without(node))

    def start_by_hand(self) -> None:
        self._play({(): Move(None, is_open=True)})

    def let_id3_finish(self) -> None:
        self._play({path: move for path, move in self.moves.items() if not move.is_open})

    def clear(self) -> None:
        self._play({})

    def undo(self) -> None:
        self.moves = self._settled = self.history.pop() if self.history else self.moves

    def keep_to(self, table: Table) -> None:
        """Drop the moves that a changed table does not allow."""

        def fits(move: Move) -> bool:
            if move.column is None or move.column not in table.features:
                return move.column is None
            if not isinstance(move.choice, tuple):
                return True
            return table.columns[move.column].kind == kind_of(pd.Index([move.choice[1]], object))

        self._drop([path for path, move in self.moves.items() if not fits(move)])

    def drop_outdated(self, tree: Tree) -> bool:
        """Drop the moves whose ancestors have changed. One that a limit hides can come back."""
        outdated = []
        for path, move in list(self.moves.items()):
            node = tree.find(path)
            is_reached = node.depth == len(path)
            if is_reached and move.way is None:
                move = self.moves[path] = replace(move, way=node.conditions)
            is_elsewhere = move.way is not None and move.way[: node.depth] != node.conditions
            if is_elsewhere or not (node.is_forced if is_reached else node.is_leaf):
                outdated.append(path)
        self._drop(outdated)
        if not outdated:
            self._settled = None
        return bool(outdated)

    def close_finished(self, tree: Tree) -> list[Path]:
        """Rows that match in every column leave nothing to choose, however mixed they are."""
        finished = [
            path for path in self.open_paths if tree.find(path).stop_reason == "identical_rows"
        ]
        for path in finished:
            self.moves[path] = replace(self.moves[path], is_open=False)
        return finished

    def _without(self, node: Node, keep_below: bool = False) -> dict[Path, Move]:
        top = node.path
        below = [path for path in self.moves if path[: len(top)] == top != path]
        if keep_below:
            below = []
        self._note_dropped(below)
        return self._except([top, *below])

    def _except(self, paths: list[Path]) -> dict[Path, Move]:
        gone = {*paths}
        return {path: move for path, move in self.moves.items() if path not in gone}

    def _drop(self, paths: list[Path]) -> None:
        """Undo brings them back, once their cause is undone."""
        if paths:
            self._note_dropped(paths)
            if self.moves is not self._settled:
                self.history.append(self.moves)
            self.moves = self._except(paths)
            self._settled = self.moves

    def _note_dropped(self, paths: list[Path]) -> None:
        if count := sum(not self.moves[path].is_open for path in paths):
            self.note = f"Dropped {count_text(count, 'choice')} of yours, since the tree changed."

    def _play(self, moves: dict[Path, Move]) -> None:
        self.history.append(self.moves)
        self.moves = moves
