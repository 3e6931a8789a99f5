"""What each box of the picture says, and its colours."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.explain import words
from id3.settings import HAND_ROWS
from id3.wording import count_text

from .folding import Drawn, hidden_below
from .palette import ABOVE, BELOW, NEUTRAL, Style, class_styles, level_colour, tint

MOST_ABSENT_VALUES = 3


@dataclass(frozen=True, eq=False)
class Look:
    """What boxes show. An amount's always show their average and spread."""

    focus: Any = None  # the class whose rate they give
    impurity: bool = True  # or else the share of the commonest class, if there is no focus
    test_counts: pd.DataFrame | None = None
    marked: Node | None = None  # framed as a person's own question is
    is_brief: bool = False  # only the questions and answers, for a thumbnail

    def shows_levels(self, tree: Tree) -> bool:
        return not tree.classes or (self.focus is not None and not self.impurity)


class Box(NamedTuple):
    id: str  # node-N; more-N for what is folded below node N; or absent-N-…
    parent: str | None
    depth: int
    branch: str
    title: str
    details: list[str]
    kind: str  # question, answer, forced or stub
    colour: str = NEUTRAL
    fill: str = "#FFFFFF"
    bar: tuple[tuple[float, str], ...] = ()  # shares and their colours
    weight: float = 0.0  # its share of all rows
    description: str = ""  # for a tooltip and a screen reader


def boxes(tree: Tree, drawn: Drawn, look: Look) -> list[Box]:
    """Depth first."""
    styles, found = class_styles(tree), []
    waiting: list[Node | Box] = [tree.nodes[0]]
    while waiting:
        if isinstance(item := waiting.pop(), Box):
            found.append(item)
        else:
            found.append(_box(item, look, styles))
            waiting += reversed([*drawn[item], *([] if look.is_brief else _stubs(item, drawn))])
    return [box._replace(details=[], bar=()) for box in found] if look.is_brief else found


def _box(node: Node, look: Look, styles: dict[Any, Style]) -> Box:
    tree, title, rows = node.tree, words.headline(node), count_text(node.rows, "row")
    if look.test_counts is not None:
        rows += f", {look.test_counts.iloc[node.index].sum():,} test"
    bar = tuple((node.counts[label] / node.rows, style.colour) for label, style in styles.items())
    if look.shows_levels(tree):
        colour, strength = level_colour(node, look.focus)
        if tree.classes:
            rate = node.counts[look.focus] / node.rows
            level, bar = f"{words.share_text(rate)} {styles[look.focus].name}", ((rate, ABOVE),)
            details = (
                [f"of {rows}"] if node.is_leaf else [f"{level}, of {rows.replace(' rows', '')}"]
            )
        else:
            level = words.level_text(node.mean, tree)
            spread = f"± {words.level_text(words.spread(tree, node), tree)}"
            details = [spread if node.is_leaf else f"{level} {spread}", rows]
        title = level if node.is_leaf else title
    else:
        style, even_mix = styles[node.label], 1 / max(len(styles), 2)
        colour, strength = style.colour, (node.purity - even_mix) / (1 - even_mix)
        share = words.share_text(node.counts[node.label] / node.rows)
        details = [rows, words.impurity_text(node)] if look.impurity else [f"{share} of {rows}"]
        if node.is_leaf:  # the symbol, so that colour is not the only cue
            title = f"{style.glyph} {title}" + " (tie)" * (len(node.majority) > 1)
        elif not look.impurity:
            details = [f"{style.glyph} {details[0]}"]
    details[-1] += " ✎" if node.is_forced else " ✂" if node.stop_reason == "pruned" else ""
    is_marked = node == look.marked or (node.is_forced and not node.is_leaf)
    way_in = words.condition_text(node.condition, most_values=30) if node.parent else "All rows"
    return Box(
        id=f"node-{node.number}",
        parent=f"node-{node.parent.number}" if node.parent else None,
        depth=node.depth,
        branch=_branch(node),
        title=title,
        details=details,
        kind="forced" if is_marked else "answer" if node.is_leaf else "question",
        colour=colour,
        fill=tint(colour, 0.06 + (0.5 if node.is_leaf else 0.3) * strength),
        bar=bar,
        weight=node.rows / tree.nodes[0].rows,
        description=f"{way_in}: {title} ({', '.join(details)})",
    )


def _branch(node: Node) -> str:
    """Hard spaces keep “or 11 others” whole, should the words have to be shortened."""
    text = words.branch_text(node.condition, most_values=2) if node.parent else ""
    return re.sub(r"or ([\d,]+) others$", "or\u00a0\\1\u00a0others", text)


def _stubs(node: Node, drawn: Drawn) -> Iterator[Box]:
    place = f"node-{node.number}", node.depth + 1
    is_textbook = len(node.tree.data) <= HAND_ROWS and node.tree.settings.categories == "each"
    if hidden := hidden_below(node, drawn):
        text = f"{count_text(hidden, 'more box', 'more boxes')}. Click to unfold."
        yield Box(
            f"more-{node.number}", *place, "", f"+ {hidden:,} more", [], "stub", description=text
        )
    elif is_textbook and len(node.absent_values) <= MOST_ABSENT_VALUES:
        # Books draw a branch for a value that no row here has. It gets the node's own answer.
        for index, value in enumerate(map(words.value_text, node.absent_values)):
            name, answer = f"absent-{node.number}-{index}", words.prediction_text(node)
            text = f"No row here has {value}. It would get {answer}."
            yield Box(name, *place, value, answer, ["no rows"], "stub", description=text)


def legend(tree: Tree, look: Look) -> list[Style]:
    if look.is_brief:
        return []
    if not look.shows_levels(tree):
        return list(class_styles(tree).values())
    about = tree.class_index(look.focus) if tree.classes else 0
    overall = words.level_text(tree.values[0, about], tree)
    overall += f" {words.value_text(look.focus)}" if tree.classes else ""
    sides = ((f"above the overall {overall}", ABOVE), ("below it", BELOW))
    return [Style(name, colour, "■", "square") for name, colour in sides]
