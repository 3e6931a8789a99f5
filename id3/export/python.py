"""A tree → the source of a standalone Python function."""

from datetime import UTC, date, datetime
from typing import Any

from id3.engine.conditions import Condition
from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.explain.rules import deciding_nodes

from .code import EXPECTS, finite, speller, typed

DEEPEST = 40  # Python allows 100 levels of indentation, so deeper parts get their own function
START = f'''"""A decision tree, exported by ID3 Explorer."""

from datetime import date, datetime, timezone


def predict(row):
    """The answer for a row: a dict of values by the app's column names. A blank is None.

    {EXPECTS}
    A value that the tree has no branch for gets the commonest answer at that point.
    """
    row = {{name: _tidied(value) for name, value in row.items()}}'''
END = """

def _tidied(value):
    if type(value) is date:
        return datetime(value.year, value.month, value.day)
    if isinstance(value, datetime) and value.tzinfo:
        return value.astimezone(timezone.utc).replace(tzinfo=None)
    return None if value != value else value  # NaN is a blank too
"""


def to_python(tree: Tree) -> str:
    nodes, spelled = deciding_nodes(tree), speller(tree)

    def test(condition: Condition) -> str:
        cell = f"row[{condition.column!r}]"
        if condition.blank:
            return f"{cell} is None"
        if condition.values:
            values = spelled(condition)
            others = [typed(value, tree, condition.column) for value in condition.values]
            values += [other for other in others if other is not None]
            if not all(isinstance(value, str | int | float) for value in values):
                cell, values = f"str({cell})", [*map(str, values)]
            return f"{cell} in [{', '.join(map(_literal, values))}]"
        tests = [f"{cell} {sign} {_literal(cut)}" for sign, cut in condition.bounds]
        return " and ".join([f"{cell} is not None", *tests])

    # From the bottom up: a node's lines hold its children's.
    bodies: dict[Node, list[str]] = {}
    functions: list[str] = []
    for node, children in reversed(nodes.items()):
        lines = []
        for child in children:
            lines += [f"if {test(child.condition)}:", *_indented(bodies.pop(child))]
        bodies[node] = [*lines, f"return {_literal(node.label)}"]
        if children and node.depth and node.depth % DEEPEST == 0:
            functions += ["", "", f"def _node_{node.number}(row):", *_indented(bodies[node])]
            bodies[node] = [f"return _node_{node.number}(row)"]
    return "\n".join([START, *_indented(bodies[tree.nodes[0]]), *functions, END])


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def _literal(value: Any) -> str:
    if isinstance(value, datetime) and value.tzinfo:
        value = value.astimezone(UTC).replace(tzinfo=None)
    if isinstance(value, date):
        kind = "datetime" if isinstance(value, datetime) else "date"
        return f"{kind}.fromisoformat({value.isoformat()!r})"
    if isinstance(value, float):
        return repr(float(finite(value)))
    return repr(value if isinstance(value, int) else str(value))
