"""A tree → a spreadsheet formula, to paste beside the first row and fill down."""

import re
from datetime import datetime, timedelta
from typing import Any

from id3.data.table import Table
from id3.engine.conditions import Condition
from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.errors import InputError
from id3.explain.rules import deciding_nodes
from id3.explain.words import value_text

from .code import finite, speller, typed

MOST_LETTERS, MOST_NESTED, MOST_ARGUMENTS = 8192, 64, 255  # Excel's limits
TEXT_PIECE = re.compile(r"[\x00-\x1f]|[^\x00-\x1f]{1,120}")  # Excel takes 255 letters, or 127 emoji
DAY_OR_TIME = re.compile(r"\d{4}-\d\d-\d\d|\d\d?:\d\d(:\d\d)?", re.ASCII)
INSIDE_A_TEST = 5  # the most levels that one test nests
TOO_LARGE = (
    f"This tree does not fit in a formula: Excel allows {MOST_LETTERS:,} characters and "
    f"{MOST_NESTED} nested functions. Ask fewer questions, or use the Predict page."
)


def to_formula(tree: Tree, table: Table | None = None) -> str:
    """Cells are addressed as in the table's file or, without one, as in the frame from A2."""
    places = table.cells.places if table else {name: at for at, name in enumerate(tree.data.frame)}
    row = table.cells.row_numbers[0] if table else 2
    nodes, spelled = deciding_nodes(tree), speller(tree)

    def test(condition: Condition) -> str:
        name = condition.column
        cell = f"${column_letters(places[name])}{row}"
        if tree.data.by_name[name].kind == "category":
            if condition.blank:
                return f'IFERROR(TRIM({cell})="",TRUE())'
            others = [typed(value, tree, name) for value in condition.values]
            fits = _is_any(
                cell, [*spelled(condition), *(each for each in others if each is not None)]
            )
            return f"IFERROR({fits},FALSE())" if tree.data.frame[name].hasnans else fits  # #N/A
        if condition.blank:
            return f"NOT(ISNUMBER({cell}))"
        if not condition.bounds:
            return f"ISNUMBER({cell})"
        [(sign, cut)] = condition.bounds
        percent = "%" if table and table.columns[name].is_percent else ""
        return f"IF(ISNUMBER({cell}),{cell}{sign}{_literal(cut)}{percent})"

    # From the bottom up. A value that fits no branch gets the node's own answer.
    formulas: dict[Node, tuple[str, int]] = {}
    for node, children in reversed(nodes.items()):
        formula = own_answer = _literal(node.label)
        nested = 0
        for child in reversed(children):
            inner, inner_nested = formulas.pop(child)
            if inner != own_answer:
                formula = f"IF({test(child.condition)},{inner},{formula})"
                nested = 1 + max(nested, inner_nested, INSIDE_A_TEST)
            if len(formula) >= MOST_LETTERS or nested > MOST_NESTED:
                raise InputError(TOO_LARGE)
        formulas[node] = formula, nested
    return "=" + formulas[tree.nodes[0]][0]


def column_letters(place: int) -> str:
    """0 is A, 26 is AA."""
    rest, last = divmod(place, 26)
    return (column_letters(rest - 1) if rest else "") + chr(ord("A") + last)


def _is_any(cell: str, values: list[Any]) -> str:
    """A spreadsheet's = ignores letter case, and it has its own kinds of truth and time."""
    tests = []
    for value in values:
        if isinstance(value, bool):
            tests.append(f"AND(ISLOGICAL({cell}),{cell}={_literal(value)})")
        else:
            tests.append(f"EXACT({cell},{_literal(value_text(value))})")
        if isinstance(value, str) and DAY_OR_TIME.fullmatch(value):
            tests.append(f'IF(ISNUMBER({cell}),ABS({cell}-VALUE("{value}"))<1E-6)')
    tests = list(dict.fromkeys(tests))
    if len(tests) > MOST_ARGUMENTS:
        raise InputError(TOO_LARGE)
    return tests[0] if len(tests) == 1 else f"OR({','.join(tests)})"


def _literal(value: Any) -> str:
    if isinstance(value, bool):
        return f"{str(value).upper()}()"
    if isinstance(value, int | float):
        return str(finite(value)).removesuffix(".0").upper()
    if isinstance(value, datetime):
        if value.year < 1900:
            raise InputError("This tree asks about a date before 1900, which Excel cannot hold.")
        midnight = value.replace(hour=0, minute=0, second=0, microsecond=0)
        seconds = (value - midnight) / timedelta(seconds=1)
        time = f"+{_literal(seconds)}/86400" if seconds else ""
        return f"DATE({value.year},{value.month},{value.day}){time}"
    pieces = [
        f"CHAR({ord(piece)})" if piece < " " else '"{}"'.format(piece.replace('"', '""'))
        for piece in TEXT_PIECE.findall(str(value))
    ]
    return "&".join(pieces) or '""'
