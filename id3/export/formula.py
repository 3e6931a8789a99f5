"""A tree → a spreadsheet formula, to paste beside the first row and fill down."""

import re
from datetime import datetime, timedelta
from typing import Any

from id3.data.table import Table
from id3.engine.conditions import Condition
from id3.engine.tree import Node, Tree
from id3.errors import InputError
from id3.explain.rules import deciding_nodes

from .code import finite, speller

MOST_LETTERS, MOST_NESTED, MOST_ARGUMENTS = 8192, 64, 255  # Excel's limits
TEXT_PIECE = re.compile(r"[\x00-\x1f]|[^\x00-\x1f]{1,120}")  # Excel takes 255 letters, or 127 emoji
INSIDE_A_TEST = 3  # levels, as in AND(ISNUMBER(…), … DATE(…))
TOO_LARGE = (
    f"This tree does not fit in a formula: Excel allows {MOST_LETTERS:,} characters and "
    f"{MOST_NESTED} nested functions. Ask fewer questions, or use the Predict page."
)


def to_formula(tree: Tree, table: Table | None = None) -> str:
    """Cells are addressed as in the table's file or, without one, as in the frame from A2."""
    places = table.cells.places if table else {name: at for at, name in enumerate(tree.data.frame)}
    row = table.cells.row_numbers[0] if table else 2
    kinds = {column.name: column.kind for column in tree.data.columns}
    nodes, spelled = deciding_nodes(tree), speller(tree)

    def test(condition: Condition) -> str:
        name = condition.column
        cell = f"${column_letters(places[name])}{row}"
        if kinds[name] == "category":
            return f'TRIM({cell})=""' if condition.blank else _is_any(cell, spelled(condition))
        if condition.blank:
            return f"NOT(ISNUMBER({cell}))"
        sign, cut = (
            (">", condition.above) if condition.at_most is None else ("<=", condition.at_most)
        )
        if cut is None:
            return f"ISNUMBER({cell})"
        percent = "%" if table and table.columns[name].is_percent else ""
        return f"AND(ISNUMBER({cell}),{cell}{sign}{_literal(cut)}{percent})"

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
    # A spreadsheet turns “true” into its own TRUE, and its = ignores letter case.
    truths = {str(value).upper() for value in values} & {"TRUE", "FALSE"}
    tests = [f"EXACT({cell},{_literal(value)})" for value in values if not isinstance(value, bool)]
    tests += [f"AND(ISLOGICAL({cell}),{cell}={truth}())" for truth in sorted(truths)]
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
