"""The tree as a Graphviz picture."""

import html
import re
import textwrap
import threading
from itertools import accumulate, pairwise
from typing import Any

import graphviz
import pygraphviz

from id3.engine.tree import Node, Tree
from id3.explain import words

from .folding import MOST_BRANCHES, Drawn, hidden_below
from .palette import NEUTRAL, Style, class_styles, tint

FONT = "Arial"
INK = "#1B2430"
BAR_WIDTH = 72
MOST_ABSENT_VALUES = 3
LEGEND_COLUMNS = 4

_graphviz_lock = threading.Lock()  # Graphviz is not thread-safe, and every visitor is a thread


def to_svg(dot: str) -> str:
    with _graphviz_lock:
        graph = pygraphviz.AGraph(string=dot)
        try:
            return graph.draw(format="svg", prog="dot").decode()
        finally:
            graph.close()  # left to the garbage collector, this would run outside the lock


def to_dot(tree: Tree, drawn: Drawn) -> str:
    """Boxes have the ids node-N, and more-N for what is folded below node N."""
    styles = class_styles(tree)
    graph = graphviz.Digraph(
        "tree",
        graph_attr={"ordering": "out", "nodesep": "0.12", "ranksep": "0.12", "pad": "0.1"},
        node_attr={"shape": "box", "margin": "0.07,0.05", "height": "0", "fontcolor": INK},
        edge_attr={"arrowhead": "none", "color": "#A9B4C0", "fontsize": "15", "fontcolor": INK},
    )
    for kind in ("graph", "node", "edge"):
        graph.attr(kind, fontname=FONT)
    graph.attr(label=_legend(list(styles.values())))

    for node, children in drawn.items():
        _add_box(graph, node, styles)
        for child in children:
            _add_branch(graph, child)
        if hidden := hidden_below(node, drawn):
            _add_stub(graph, node, f"more-{node.number}", f"+ {hidden:,} more")
        elif len(children) < MOST_BRANCHES and len(node.absent_values) <= MOST_ABSENT_VALUES:
            _add_absent_values(graph, node)
    return graph.source


def _add_box(graph: graphviz.Digraph, node: Node, styles: dict[Any, Style]) -> None:
    style, even_mix = styles[node.label], 1 / max(len(styles), 2)
    is_tied = node.is_leaf and len(node.majority) > 1
    lines = [
        _text(
            _shortened(words.headline(node), 26) + (" (tie)" if is_tied else ""), 16.5, bold=True
        ),
        _text(f"{style.glyph} {words.count_text(node.rows, 'row')}", 13.5),
        _text(f"entropy {words.bits_text(node.entropy)}", 13.5),
        _class_bar(node, styles),
    ]
    mix = ", ".join(
        f"{styles[label].name}: {rows:,}" for label, rows in node.counts.items() if rows
    )
    graph.node(
        f"node-{node.number}",
        _table([f"<td>{line}</td>" for line in lines]),
        id=f"node-{node.number}",
        style="filled,rounded" if node.is_leaf else "filled",
        color=style.colour if node.is_leaf else NEUTRAL,
        penwidth="2" if node.is_leaf else "1",
        fillcolor=tint(style.colour, 0.05 + 0.45 * (node.purity - even_mix) / (1 - even_mix)),
        tooltip=_tooltip(f"{words.node_text(node)} ({mix})"),
    )


def _add_branch(graph: graphviz.Digraph, node: Node) -> None:
    assert node.parent
    condition = node.condition
    text = words.branch_text(condition, most_values=2)
    lines = textwrap.wrap(text, 20, break_on_hyphens=False) if len(condition.values) > 1 else [text]
    graph.edge(
        f"node-{node.parent.number}",
        f"node-{node.number}",
        _table([f"<td>{_text(f' {_shortened(line, 28)} ', 15)}</td>" for line in lines]),
        id=f"branch-{node.number}",
        penwidth=f"{1 + 9 * node.rows / node.tree.nodes[0].rows:.1f}",
        labeltooltip=_tooltip(words.condition_text(condition, most_values=30)),
    )


def _add_stub(graph: graphviz.Digraph, parent: Node, name: str, text: str, label: str = "") -> None:
    graph.node(
        name,
        f"<{_text(text, 15)}>",
        id=name,
        style="filled,rounded,dashed",
        color=NEUTRAL,
        fillcolor="white",
        margin="0.1,0.08",
        tooltip=" ",
    )
    graph.edge(f"node-{parent.number}", name, f"<{_text(label or ' ', 15)}>", style="dashed")


def _add_absent_values(graph: graphviz.Digraph, node: Node) -> None:
    """Books draw a branch for a value that no row here has. It answers with the majority."""
    answer = _shortened(words.value_text(node.label), 26)
    for index, value in enumerate(node.absent_values):
        name = f"absent-{node.number}-{index}"
        _add_stub(graph, node, name, answer, _shortened(f" {words.value_text(value)}", 28))
        graph.node(name, fontcolor=NEUTRAL, tooltip="No rows: the majority above answers")


def _class_bar(node: Node, styles: dict[Any, Style]) -> str:
    edges = [round(BAR_WIDTH * rows / node.rows) for rows in accumulate([0, *node.counts.values()])]
    cells = "".join(
        f'<td width="{end - start}" height="7" fixedsize="true" bgcolor="{style.colour}"></td>'
        for (start, end), style in zip(pairwise(edges), styles.values(), strict=True)
        if end > start
    )
    size = f'width="{BAR_WIDTH}" height="7" fixedsize="true"'
    return f'<table border="0" cellspacing="0" cellpadding="0" {size}><tr>{cells}</tr></table>'


def _legend(styles: list[Style]) -> str:
    cells = [
        f'<td align="left" cellpadding="5"><font color="{style.colour}">{style.glyph} </font>'
        f"{_text(_shortened(style.name, 40), 14)}</td>"
        for style in styles
    ]
    starts = range(0, len(cells), LEGEND_COLUMNS)
    return _table(["".join(cells[start : start + LEGEND_COLUMNS]) for start in starts])


def _table(rows: list[str]) -> str:
    body = "".join(f"<tr>{cells}</tr>" for cells in rows)
    return f'<<table border="0" cellspacing="0" cellpadding="1">{body}</table>>'


def _text(text: str, size: float, bold: bool = False) -> str:
    markup = _escaped(text).replace("\\", "\\\\") or " "
    return f'<font point-size="{size}">{f"<b>{markup}</b>" if bold else markup}</font>'


def _tooltip(text: str) -> str:
    return graphviz.nohtml(_escaped(text).replace("\\", "\\" * 4))  # unescaped twice on the way


def _escaped(text: str) -> str:
    return html.escape(re.sub("[\x00-\x1f\x7f-\x9f\ufffe\uffff]", " ", text))


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"
