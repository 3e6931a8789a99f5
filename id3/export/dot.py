"""A tree → Graphviz's DOT, for people who want to draw it their own way."""

import html

import graphviz
import pandas as pd

from id3.engine.tree import Tree
from id3.figures.boxes import Look, boxes
from id3.figures.lettering import wrapped


def to_dot(tree: Tree, test_counts: pd.DataFrame | None = None) -> str:
    graph = graphviz.Digraph(
        "tree",
        graph_attr={"ordering": "out"},
        node_attr={"shape": "box", "fontname": "Arial"},
        edge_attr={"fontname": "Arial"},
    )
    whole = {node: node.children for node in tree.nodes}
    for box in boxes(tree, whole, Look(test_counts=test_counts)):
        style = {"answer": "filled,rounded", "stub": "dashed,rounded"}.get(box.kind, "filled")
        graph.node(box.id, _label(box.title, *box.details), style=style, fillcolor=box.fill)
        if box.parent:
            graph.edge(box.parent, box.id, _label(box.branch))
    return graph.source


def _label(*texts: str) -> str:
    """As HTML, the one kind of label in which people's text can be made to stay text."""
    lines = (line for text in texts for line in wrapped(text, 12, 200, 4))
    return "<{}>".format(
        "<br/>".join(html.escape(line).replace("\\", "\\\\") for line in lines) or " "
    )
