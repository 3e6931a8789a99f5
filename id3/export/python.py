"""A tree → the source of a standalone Python function."""

from datetime import UTC, date, datetime, timedelta
from typing import Any

import numpy as np

from id3.data.table import Table
from id3.engine.node import Condition, Node
from id3.engine.tree import Tree
from id3.explain.rules import deciding_nodes, node_answers

from .code import Source, finite, sources

DEEPEST = 40  # Python allows 100 levels of indentation, so deeper parts get their own function
START = '''"""A decision tree, exported by ID3 Explorer."""

import re
from datetime import date, datetime, time, timedelta, timezone


def predict(row):
    """The answer for a row: a dict of values by the app's column names. A blank is None.

    Text is read as the app read it. If it cannot be, as with 31/01/2024, a ValueError is raised.
    A value that the tree has no branch for gets the answer at that point.
    """
    row = {name: _value(name, cell) for name, cell in row.items() if name in FROM_TEXT}'''
END = r"""

def _value(name, cell):
    if isinstance(cell, str):
        cell = FROM_TEXT[name](cell)
    if str(cell) in ("nan", "NaT", "<NA>") and not isinstance(cell, str):
        return None
    if type(cell) is date:
        return datetime(cell.year, cell.month, cell.day)
    if isinstance(cell, datetime) and cell.tzinfo:
        return cell.astimezone(timezone.utc).replace(tzinfo=None)
    return FROM_TEXT[name](str(cell)) if isinstance(cell, time) else cell


def _category(text, blanks, ignore_case):
    text = text.strip()
    return None if text in blanks else text.lower() if ignore_case else text


def _number(text, marks, units):
    for old, new in marks:
        text = text.replace(old, new)
    digits, unit = re.fullmatch(r"(?s)(.*\d|)\s*(.*)", text.strip()).groups()
    if digits and unit not in units:
        raise ValueError(f"The tree does not know the unit of {text!r}.")
    return float(f"{float(digits) * units[unit]:.15g}") if digits and units[unit] else None


def _date(text):
    return datetime.fromisoformat(text.strip()) if re.search(r"\d", text) else None


def _time(text, units):
    if not re.search(r"\d", text):
        return None
    clock, half = re.fullmatch(r"(?is)(.*?)\s*(?:([ap])\.? ?m\.?)?\s*", text).groups()
    parts = [abs(float(part)) for part in clock.split(":")]
    if half:
        parts[0] = parts[0] % 12 + 12 * (half in "pP")
    seconds = sum(part * size for part, size in zip(parts, (3600, 60, 1)))
    seconds *= units.get("h:mm:ss" if len(parts) > 2 else "h:mm", 1)
    return timedelta(seconds=-seconds if "-" in text else seconds)
"""


def to_python(tree: Tree, table: Table | None = None, focus: Any = None) -> str:
    """Given the tree's table, the function also reads that file's units and spellings."""
    nodes, columns = deciding_nodes(tree, focus), sources(tree, table)
    answers = node_answers(tree, focus)

    def test(condition: Condition) -> str:
        cell, column = f"row[{_name(condition.column)}]", columns[condition.column]
        if condition.missing:
            return f"{cell} is None"
        if condition.values:
            values = column.spellings(condition)
            if column.is_tidied:
                values = [each.strip() for each in values]
            values = [each.lower() for each in values] if column.ignores_case else values
            values = [*dict.fromkeys(values), *column.typed(condition)]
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
        bodies[node] = [*lines, f"return {_literal(answers[node.index])}"]
        if children and node.depth and node.depth % DEEPEST == 0:
            functions += ["", "", f"def _node_{node.number}(row):", *_indented(bodies[node])]
            bodies[node] = [f"return _node_{node.number}(row)"]
    readers = [f"{_name(name)}: {_reader(column)}," for name, column in columns.items()]
    body = _indented(bodies[tree.nodes[0]])
    return "\n".join(
        [START, *body, *functions, END, "", "FROM_TEXT = {", *_indented(readers), "}\n"]
    )


def _reader(column: Source) -> str:
    """The function that reads a column's text."""
    reading = column.reading
    if column.kind == "category":
        read = f"lambda text: _category(text, {column.blanks}, {column.ignores_case})"
        return read if column.is_tidied else "str"
    if column.kind != "number":
        return "_date" if column.kind == "date" else f"lambda text: _time(text, {reading.units})"
    marks = [*((sign, "") for sign in reading.currencies), ("(", "-"), (")", ""), ("−", "-")]
    if len(reading.proved) < 2:  # with both decimal marks, neither can be dropped
        marks += [(".", ""), (",", ".")] if reading.notation else [(",", "")]
    return f"lambda text: _number(text, {marks}, { ({'': 1} | reading.units) })"


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def _name(column: Any) -> str:
    return repr(column.item() if isinstance(column, np.generic) else column)


def _literal(value: Any) -> str:
    if isinstance(value, timedelta):
        return f"timedelta(seconds={value.total_seconds()})"
    if isinstance(value, datetime) and value.tzinfo:
        value = value.astimezone(UTC).replace(tzinfo=None)
    if isinstance(value, date):
        kind = "datetime" if isinstance(value, datetime) else "date"
        return f"{kind}.fromisoformat({value.isoformat()!r})"
    if isinstance(value, float):
        return repr(float(finite(value)))
    return repr(value if isinstance(value, int) else str(value))
