"""A tree → a spreadsheet formula, to paste beside the first row and fill down."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from math import isclose
from typing import Any

from id3.data.notes import quoted
from id3.data.table import Table
from id3.engine.node import Condition, Node
from id3.engine.tree import Tree
from id3.errors import InputError
from id3.explain.rules import deciding_nodes, node_answers
from id3.explain.words import value_text

from .code import Source, finite, sources

MOST_LETTERS, MOST_NESTED, MOST_ARGUMENTS = 8192, 64, 255  # Excel's limits
TEXT_PIECE = re.compile(r"[\x00-\x1f]|[^\x00-\x1f]{1,120}")  # Excel takes 255 letters, or 127 emoji
DAY_OR_TIME = re.compile(r"\d{4}-\d\d-\d\d|\d\d?:\d\d(:\d\d)?", re.ASCII)
WORD = re.compile(r"[^\W\deE]")  # beside digits, a letter makes a cell text
MOST_CHECKED = 10_000
INSIDE_A_TEST = 14  # the most levels that one test nests
TOO_LARGE = (
    f"This tree does not fit in a formula: Excel allows {MOST_LETTERS:,} characters and "
    f"{MOST_NESTED} nested functions. Ask fewer questions, or use the Predict page."
)


def to_formula(tree: Tree, table: Table | None = None, focus: Any = None) -> str:
    """Cells are addressed as in the table's file or, without one, as in the frame from A2."""
    places = table.cells.places if table else {name: at for at, name in enumerate(tree.data.frame)}
    row = table.cells.row_numbers[0] if table else 2
    nodes, columns = deciding_nodes(tree, focus), sources(tree, table)
    answers = node_answers(tree, focus)
    cells = {name: f"${column_letters(places[name])}{row}" for name in columns}
    as_text = {name for name, column in columns.items() if _holds_text(column, table)}

    def test(condition: Condition) -> str:
        column, cell = columns[condition.column], cells[condition.column]
        if column.kind == "category":
            if condition.missing:
                return f'IFERROR(TRIM({cell})="",TRUE())'
            fits = _is_any(cell, condition, column)
            return f"IFERROR({fits},FALSE())" if tree.data.frame[column.name].hasnans else fits
        value = _number_in(cell, column) if column.name in as_text else cell
        if not condition.bounds:
            return f"NOT(ISNUMBER({value}))" if condition.missing else f"ISNUMBER({value})"
        [(sign, cut)] = condition.bounds
        compared = f"{value}{sign}{_literal(cut)}{'%' * (column.reading.units.get('%') == 1)}"
        if column.name in as_text:
            return f"IFERROR({compared},FALSE())"
        return f"IF(ISNUMBER({cell}),{compared})"

    # From the bottom up. A value that fits no branch gets the node's own answer.
    formulas: dict[Node, tuple[str, int]] = {}
    for node, children in reversed(nodes.items()):
        formula = own_answer = _literal(answers[node.index])
        nested = 0
        for child in reversed(children):
            inner, inner_nested = formulas.pop(child)
            if inner != own_answer:
                formula = f"IF({test(child.condition)},{inner},{formula})"
                nested = 1 + max(nested, inner_nested, INSIDE_A_TEST)
            if len(formula) >= MOST_LETTERS or nested > MOST_NESTED:
                raise InputError(TOO_LARGE)
        formulas[node] = formula, nested
    formula = formulas[tree.nodes[0]][0]
    # Which spellings of a date a spreadsheet understands depends on its language.
    for name, cell in cells.items():
        if columns[name].kind in ("date", "time"):
            refusal = _literal(f"{name} is text, not a {columns[name].kind}")
            digits = ",".join(f"FIND({digit},{cell})" for digit in "012")
            formula = f"IF(AND(ISTEXT({cell}),COUNT({digits})),{refusal},{formula})"
    if len(formula) >= MOST_LETTERS:
        raise InputError(TOO_LARGE)
    return "=" + formula


def _holds_text(column: Source, table: Table | None) -> bool:
    """Whether a sheet holds a column's values as text. Refuses text that a formula cannot read."""
    if column.kind == "category":
        return False
    name, units = column.name, column.reading.units
    if units.get("%") == units.get("") == 1 or (column.kind == "time" and column.has_two_scales):
        raise column.refusal("A formula", "two ways of writing one size")
    stored = table.cells.stored_as_text(name) if table else set()
    if table:
        values = table.columns[name].values
        for text, value in values.set_axis(table.raw[name]).dropna()[:MOST_CHECKED].items():
            is_text = text in stored or (column.kind == "number" and WORD.search(text))
            if is_text and not _is_read_right(text, value, column):
                raise column.refusal("A formula", f"text such as {quoted(text)}")
    is_unusual = stored or column.reading.notation or (column.has_units and "%" not in units)
    return column.kind == "number" and bool(is_unusual)


def _is_read_right(text: str, value: Any, column: Source) -> bool:
    for old, new in column.replacements():
        text = text.replace(old, new)
    with suppress(ValueError):
        return column.kind == "number" and text.isascii() and isclose(float(text), value)
    return False


def _number_in(cell: str, column: Source) -> str:
    text = cell
    for old, new in column.replacements(keep="%"):
        text = f"SUBSTITUTE({text},{_literal(old)},{_literal(new)})"
    return f"IF(ISNUMBER({cell}),{cell},VALUE({text}))"


def column_letters(place: int) -> str:
    """0 is A, 26 is AA."""
    rest, last = divmod(place, 26)
    return (column_letters(rest - 1) if rest else "") + chr(ord("A") + last)


def _is_any(cell: str, condition: Condition, column: Source) -> str:
    """A spreadsheet's = may ignore letter case, and it has its own kinds of truth and time."""
    tests = []
    for value in [*column.spellings(condition), *column.typed(condition)]:
        sides = [cell, _literal(text := value_text(value))]
        if column.is_tidied:
            sides = [f"TRIM({cell})", _literal(re.sub(" +", " ", text))]
        if column.ignores_case:
            is_simple = text.isascii() and text.isprintable()
            sides = [f"LOWER({sides[0]})", sides[1].lower() if is_simple else f"LOWER({sides[1]})"]
        if isinstance(value, bool):
            tests.append(f"AND(ISLOGICAL({cell}),{cell}={_literal(value)})")
        else:
            tests.append(f"EXACT({','.join(sides)})")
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
    if isinstance(value, timedelta):
        return f"{_literal(value.total_seconds())}/86400"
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
