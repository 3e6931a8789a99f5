"""The tree as a Graphviz picture."""

import html
import re
import textwrap
import threading
from itertools import accumulate, pairwise
from typing import Any

import graphviz
import pandas as pd

from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.explain import words
from id3.wording import count_text

from .folding import MOST_BRANCHES, Drawn, fixed_view, hidden_below
from .palette import NEUTRAL, Style, class_styles, tint

FONT = "Arial"
INK, FORCED = "#1B2430", "#8A4FD0"
THIN_BORDER = f'border="1" color="{NEUTRAL}"'
BAR_WIDTH = 66
LINE_LETTERS = 22
MOST_TOOLTIP_LETTERS = 1000  # escaped, they must stay under the 16,384 bytes that Graphviz takes
MOST_ABSENT_VALUES = 3
LEGEND_COLUMNS = 4

_graphviz_lock = threading.Lock()  # Graphviz is not thread-safe, and every visitor is a thread


def to_svg(dot: str) -> str:
    import pygraphviz  # all of Graphviz, which a program that draws nothing does not need

    with _graphviz_lock:
        graph = pygraphviz.AGraph(string=dot)
        try:
            return graph.draw(format="svg", prog="dot").decode()
        finally:
            graph.close()  # left to the garbage collector, this would run outside the lock


def picture(tree: Tree, test_counts: pd.DataFrame | None = None) -> str:
    """For a page that cannot unfold it: a small tree whole, and the top of a large one."""
    return to_inline_svg(to_dot(tree, fixed_view(tree, most_leaves=40), test_counts))


def to_inline_svg(dot: str) -> str:
    """For an HTML page, which takes no XML preamble."""
    svg = to_svg(dot)
    return svg[svg.index("<svg") :]


def to_dot(tree: Tree, drawn: Drawn | None = None, test_counts: pd.DataFrame | None = None) -> str:
    """Boxes have the ids node-N, and more-N for what is folded below node N."""
    drawn = drawn or {node: node.children for node in tree.nodes}
    styles = class_styles(tree)
    graph = graphviz.Digraph(
        "tree",
        graph_attr={"ordering": "out", "nodesep": "0.12", "splines": "line", "pad": "0.1"},
        node_attr={"shape": "plain", "fontcolor": INK},
        edge_attr={"arrowhead": "none", "color": "#93A0AE", "tailport": "s", "headport": "n"},
    )
    for kind in ("graph", "node"):
        graph.attr(kind, fontname=FONT)
    is_tall = any(node.depth > 4 for node in drawn)
    graph.attr(
        outputorder="edgesfirst",
        ranksep="0.22" if is_tall else "0.5",
        label=_legend(list(styles.values())) if styles else "",
    )

    for node, children in drawn.items():
        size = count_text(node.rows, "row")
        if test_counts is not None:
            size += f", {test_counts.iloc[node.index].sum():,} test"
        _add_box(graph, node, size, styles)
        for child in children:
            width = f"{1 + 8 * child.rows / tree.nodes[0].rows:.1f}"
            branch = f"branch-{child.number}"
            graph.edge(_name(node), _name(child), id=branch, penwidth=width, tooltip=" ")
        if hidden := hidden_below(node, drawn):
            _add_stub(graph, node, f"more-{node.number}", f"+ {hidden:,} more", "Click to unfold")
        elif len(children) < MOST_BRANCHES and len(node.absent_values) <= MOST_ABSENT_VALUES:
            # Books draw a branch for a value that no row here has. It answers with the majority.
            for index, value in enumerate(map(words.value_text, node.absent_values)):
                name, answer = f"absent-{node.number}-{index}", words.value_text(node.label)
                _add_stub(graph, node, name, answer, "No rows: the majority answers", value)
    return graph.source


def _name(node: Node) -> str:
    return f"node-{node.number}"


def _add_box(graph: graphviz.Digraph, node: Node, size: str, styles: dict[Any, Style]) -> None:
    is_tied = node.is_leaf and len(node.majority) > 1
    mark = " ✎" if node.is_forced else " ✂" if node.stop_reason == "pruned" else ""
    lines = [
        *_wrapped(words.headline(node) + (" (tie)" if is_tied else ""), 16.5, 3, bold=True),
        _text(size, 13),
        _text(f"{words.impurity_text(node)}{mark}", 13),
    ]
    colour, strength = NEUTRAL, 0.1
    if styles:  # an amount has no classes
        colour, even_mix = styles[node.label].colour, 1 / max(len(styles), 2)
        strength = 0.05 + 0.45 * (node.purity - even_mix) / (1 - even_mix)
        lines.append(_class_bar(node, styles))
    fill = tint(colour, strength)
    border = f'style="rounded" border="2" color="{colour}"' if node.is_leaf else THIN_BORDER
    if node.is_forced and not node.is_leaf:
        border = f'border="3" color="{FORCED}"'
    branch = words.branch_text(node.condition, most_values=2) if node.parent else ""
    counts = [f"{styles[label].name}: {rows:,}" for label, rows in node.counts.items() if rows]
    graph.node(
        _name(node),
        _below_branch(branch, _box(lines, f'{border} bgcolor="{fill}"')),
        id=_name(node),
        tooltip=_tooltip(f"{words.node_text(node, most_values=30)} ({', '.join(counts) or size})"),
    )


def _add_stub(
    graph: graphviz.Digraph, parent: Node, name: str, text: str, tooltip: str, branch: str = ""
) -> None:
    box = _box(_wrapped(text, 15, 2), f'style="rounded,dashed" {THIN_BORDER} bgcolor="white"')
    graph.node(name, _below_branch(branch, box), id=name, tooltip=tooltip)
    graph.edge(_name(parent), name, id=f"to-{name}", style="dashed", tooltip=" ")


def _below_branch(branch: str, box: str) -> str:
    """A branch's words sit on top of its box. As edge labels, they stray beside other edges."""
    lines = [f"<td>{line}</td>" for line in _wrapped(branch, 15, 3)]
    gap = '<td height="3"></td>'
    return f"<{_table([*lines, gap, f'<td>{box}</td>'])}>"


def _box(lines: list[str], look: str) -> str:
    inside = _table([f"<td>{line}</td>" for line in lines])
    return f'<table {look} cellborder="0" cellspacing="2"><tr><td>{inside}</td></tr></table>'


def _class_bar(node: Node, styles: dict[Any, Style]) -> str:
    """The majority's symbol, so that colour is not the only cue, then the mix."""
    edges = [round(BAR_WIDTH * rows / node.rows) for rows in accumulate([0, *node.counts.values()])]
    cells = "".join(
        f'<td {_fixed_size(end - start, 7)} bgcolor="{style.colour}"></td>'
        for (start, end), style in zip(pairwise(edges), styles.values(), strict=True)
        if end > start
    )
    bar = _table([cells], _fixed_size(BAR_WIDTH, 7))
    symbol = _text(styles[node.label].glyph, 10)
    return _table(
        [f"<td {_fixed_size(14, 15)}>{symbol}</td><td>{bar}</td>"], _fixed_size(BAR_WIDTH + 14, 15)
    )


def _legend(styles: list[Style]) -> str:
    cells = [
        f'<td align="left" cellpadding="5"><font color="{style.colour}">{style.glyph} </font>'
        f"{_text(_shortened(style.name, 40), 14)}</td>"
        for style in styles
    ]
    starts = range(0, len(cells), LEGEND_COLUMNS)
    return f"<{_table([''.join(cells[start : start + LEGEND_COLUMNS]) for start in starts])}>"


def _table(rows: list[str], size: str = "") -> str:
    body = "".join(f"<tr>{cells}</tr>" for cells in rows)
    return f'<table border="0" cellspacing="0" cellpadding="0" {size}>{body}</table>'


def _fixed_size(width: int, height: int) -> str:
    return f'width="{width}" height="{height}" fixedsize="true"'


def _wrapped(text: str, size: float, most_lines: int, bold: bool = False) -> list[str]:
    lines = textwrap.wrap(
        _shortened(text, most_lines * (LINE_LETTERS - 4)), LINE_LETTERS, break_on_hyphens=False
    )
    return [_text(line, size, bold) for line in lines]


def _text(text: str, size: float, bold: bool = False) -> str:
    markup = _escaped(text).replace("\\", "\\\\") or " "
    return f'<font point-size="{size}">{f"<b>{markup}</b>" if bold else markup}</font>'


def _tooltip(text: str) -> str:
    text = _shortened(text, MOST_TOOLTIP_LETTERS)
    return graphviz.nohtml(_escaped(text).replace("\\", "\\" * 4))  # unescaped twice on the way


def _escaped(text: str) -> str:
    return html.escape(re.sub("[\x00-\x1f\x7f-\x9f\ufffe\uffff]", " ", text))


def _shortened(text: str, most: int) -> str:
    """Cut from the middle: long names, like survey questions, tend to differ at the end."""
    return text if len(text) <= most else f"{text[: most // 2 - 1]}…{text[-(most // 2) :]}"
