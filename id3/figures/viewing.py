"""What the viewer is given: the drawings of a tree, and the reason for a box."""

from typing import Any

from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.explain import words
from id3.explain.reasons import why
from id3.explain.tables import brief_candidate_table
from id3.explain.trust import test_rows_text
from id3.templates import part
from id3.wording import count_text

from .boxes import Look, legend
from .diagram import DIRECTIONS, Direction, drawings
from .folding import Drawn
from .palette import class_styles

MOST_CLASSES_NAMED = 6


def picture_data(
    tree: Tree, drawn: Drawn, look: Look, directions: tuple[Direction, ...] = DIRECTIONS
) -> dict[str, Any]:
    return {
        "drawings": drawings(tree, drawn, look, directions),
        "legend": [style._asdict() for style in legend(tree, look)],
    }


def class_mix(node: Node) -> str:
    """A bar of a node's classes, and their counts. An amount has none."""
    styles = class_styles(node.tree)
    counts = {styles[label]: rows for label, rows in node.counts.items() if rows}
    largest = sorted(counts, key=lambda style: -counts[style])[:MOST_CLASSES_NAMED]
    shares = {style: words.share_text(counts[style] / node.rows) for style in largest}
    return part("class_mix", counts, shares) if counts else ""


def reason(node: Node, look: Look, rivals: int = 0, has_links: bool = False) -> str:
    """The path in words, the rows, why the node is what it is, and so many of its candidates."""
    tree, rows = node.tree, count_text(node.rows, "row")
    candidates = tree.candidates(node)
    size = f"{rows}, {words.impurity_text(node)}{words.measure(tree).unit}"
    if not tree.classes:
        mean, spread = (
            words.level_text(each, tree) for each in (node.mean, words.spread(tree, node))
        )
        size = f"{rows} average {mean}, give or take {spread} (standard deviation)."
    sentences = [why(node, candidates)]
    if look.test_counts is not None:
        sentences.insert(0, test_rows_text(node, look.test_counts))
    table = ""
    if rivals and node.stop_reason != "pure":
        best = brief_candidate_table(node, candidates[:rivals])
        table = part("rivals", best, words.figure_text)
    every = f"All {len(candidates):,} columns" if len(candidates) > rivals else "The sums"
    links = {"rows": f"See its {rows}", "sums": f"{every} →"} if has_links else {}
    path = words.path_text(node, most_values=3)
    whole = words.path_text(node, most_values=100)
    return part(
        "reason",
        path,
        "" if whole == path else whole,
        size,
        class_mix(node),
        sentences,
        table,
        links,
    )
