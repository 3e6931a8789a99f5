"""A tree's growth, one thought at a time, in the order of the textbook's recursion."""

from typing import NamedTuple

import pandas as pd

from id3.engine.candidates import Candidate
from id3.engine.criteria import TIE
from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.explain import words
from id3.explain.reasons import why
from id3.figures.folding import Drawn, Room, fixed_view
from id3.settings import HAND_ROWS
from id3.wording import count_text

QUESTION_PHASES = ("rows", "entropy", "candidates", "winner", "split")
LEAF_PHASES = ("rows", "stop")
TITLES = {
    "rows": "These rows",
    "entropy": "How mixed are they?",
    "candidates": "What could we ask?",
    "winner": "The winner",
    "split": "Split the rows",
    "stop": "Stop, and answer",
}
MOST_ON_OFFER = 30
MOST_LEAVES_UNFOLDED, PROJECTED = 10, Room(width=8, depth=4)


class Step(NamedTuple):
    node: Node
    phase: str

    def has_decided(self, node: Node) -> bool:
        """Whether a node's question or answer is out by now."""
        is_now = node == self.node and self.phase in ("winner", "split", "stop")
        return is_now or node.index < self.node.index

    def has_split(self, node: Node) -> bool:
        return node.index < self.node.index or self == (node, "split")

    def shows(self, node: Node) -> bool:
        return node.parent is None or self.has_split(node.parent)


def story(tree: Tree) -> tuple[Drawn, list[Step]]:
    """The finished picture, which is laid out once, and the steps that uncover it."""
    drawn = fixed_view(tree, MOST_LEAVES_UNFOLDED, PROJECTED)
    phases = {node: LEAF_PHASES if node.is_leaf else QUESTION_PHASES for node in drawn}
    return drawn, [Step(node, phase) for node in drawn for phase in phases[node]]


def narration(step: Step) -> str:
    node, rows = step.node, count_text(step.node.rows, "row")
    target, (name, unit) = words.quoted([node.tree.target]), words.measure(node.tree)
    match step.phase:
        case "rows" if node.parent:
            return f"Now the {rows} where {words.path_text(node, most_values=3)}."
        case "rows":
            return f"We start with all {rows}, and want to tell their {target}."
        case "entropy":
            return (
                f"Their {name} is {words.figure_text(node.impurity)}{unit}. "
                "With one class alone it would be 0."
            )
        case "candidates":
            text = f"Each column offers a question. Its gain is the {name} that it would remove."
            ratio = " Gain ratio divides that by the entropy of the branch sizes."
            return text + ratio * (node.tree.settings.criterion == "gain_ratio")
        case "split":
            after = words.figure_text(node.impurity - node.gain)
            return (
                f"The rows go down {len(node.children):,} branches, whose {name} averages {after}."
            )
    reason = why(node, node.tree.candidates(node))
    return f"{reason} The answer is {words.quoted([node.label])}." if node.is_leaf else reason


def candidates_on_offer(node: Node) -> list[Candidate]:
    """In the table's order, since best first would give the answer away."""
    best = node.tree.candidates(node)[:MOST_ON_OFFER]
    usable = {each.column: each for each in best if each.can_split}
    return [usable[name] for name in node.tree.features if name in usable]


def rows_to_show(node: Node) -> pd.DataFrame:
    """Some of a node's rows, with each class in turn, and the columns that could be asked."""
    tree = node.tree
    rows = tree.rows_at(node)[[*(each.column for each in candidates_on_offer(node)), tree.target]]
    if len(rows) > HAND_ROWS:
        turns = rows.groupby(tree.target, observed=True).cumcount()
        rows = rows.iloc[turns.to_numpy().argsort(stable=True)[:HAND_ROWS]]
    return words.as_texts(rows)


def verdict(guess: str, candidates: list[Candidate]) -> str:
    """How the room's guess did."""
    chosen = next(each for each in candidates if each.column == guess)
    if chosen.standing in ("best", "tied"):
        return f"The room chose {words.quoted([guess])}, and no column beats it."
    lead = " by the criterion" if chosen.gain > candidates[0].gain - TIE else ""
    return (
        f"The room chose {words.quoted([guess])}, which gains {words.figure_text(chosen.gain)}. "
        f"Another does better{lead}."
    )
