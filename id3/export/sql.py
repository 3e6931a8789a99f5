"""A tree → one SQL CASE expression. It is flat, since databases limit nesting."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from id3.data.table import Table
from id3.engine.node import Condition
from id3.engine.tree import Tree
from id3.errors import InputError
from id3.explain.rules import deciding_nodes, node_answers
from id3.explain.words import value_text

from .code import Source, finite, sources


class Dialect(NamedTuple):
    """In each template, {0} stands for a value."""

    name: str
    quotes: str  # around a column's name
    text: str  # any column as text
    exactly: str  # text to be compared letter for letter, which not every database does
    number: str  # text as a number, or NULL
    has_digit: str
    foreign_prefix: str = ""  # for a text with letters outside ASCII


DATABASES = {
    "sqlite": Dialect(
        "SQLite",
        "``",  # in double quotes, a mistyped name would pass for a text
        "CAST({0} AS TEXT)",
        "{0}",
        "CASE WHEN {0} GLOB '*[0-9]*' AND {0} NOT GLOB '*[^-+. 0-9eE]*' THEN CAST({0} AS REAL) END",
        "{0} GLOB '*[0-9]*'",
    ),
    "postgresql": Dialect(
        "PostgreSQL",
        '""',
        "CAST({0} AS TEXT)",
        "{0}",
        "CASE WHEN TRIM({0}, '-+.E') <> '' AND TRIM({0}, '-+.E0123456789') = '' "
        "THEN CAST({0} AS DOUBLE PRECISION) END",
        "TRANSLATE({0}, '0123456789', '') <> {0}",
    ),
    "mysql": Dialect(
        "MySQL or MariaDB",
        "``",
        "CONVERT({0} USING utf8mb4)",
        "CAST({0} AS BINARY)",
        "CASE WHEN {0} REGEXP '^[-+.E0-9]*[0-9]$' THEN {0} + 0 END",
        "{0} REGEXP '[0-9]'",
        "_utf8mb4",
    ),
    "sqlserver": Dialect(
        "SQL Server",
        "[]",
        "CAST({0} AS NVARCHAR(MAX))",
        "{0} COLLATE Latin1_General_100_BIN2",
        "CASE WHEN {0} LIKE '%[0-9]%' THEN TRY_CAST({0} AS FLOAT) END",
        "{0} LIKE '%[0-9]%'",
        "N",
    ),
}
# SQLite has no dates or times of its own, only text.
SQLITE_SECONDS = (
    "CASE WHEN {0} GLOB '*:*' AND {0} NOT GLOB '*[^-0-9:.]*' "
    "THEN (CASE WHEN {0} GLOB '-*' THEN -1 ELSE 1 END) * "
    "(ABS(CAST({0} AS INTEGER)) * 3600 + CAST(SUBSTR({0}, INSTR({0}, ':') + 1) AS INTEGER) * 60 "
    "+ CAST(SUBSTR({0}, INSTR({0}, ':') + 4) AS REAL)) END"
)


def to_sql(
    tree: Tree, database: str = "postgresql", table: Table | None = None, focus: Any = None
) -> str:
    """The expression is right under the default settings of the database that is named."""
    if database not in DATABASES:
        raise InputError(f"The database must be one of {', '.join(DATABASES)}.")
    sql, columns = Writer(database), sources(tree, table)

    # A question's own line comes after its branches', and catches the values that none of them has.
    root, *others = nodes = deciding_nodes(tree, focus)
    answers = node_answers(tree, focus)
    lines = [
        f"  WHEN {' AND '.join(sql.test(each, columns[each.column]) for each in node.rule)} "
        f"THEN {sql.literal(answers[node.index])}"
        for node in sorted(others, key=lambda node: (node.index + node.size, -node.depth))
        if not nodes[node] or answers[node.index] != answers[(node.parent or root).index]
    ]
    unreadable = filter(None, map(sql.unreadable, columns.values()))
    lines[:0] = [f"  WHEN {test} THEN NULL" for test in unreadable]
    answer = sql.literal(answers[0])
    return "\n".join(
        [
            f"CASE /* For {sql.dialect.name}. {_expectations([*columns.values()])} */",
            *(lines or [f"  WHEN 1 = 1 THEN {answer}"]),
            f"  ELSE {answer}",
            "END",
        ]
    )


def _expectations(columns: list[Source]) -> str:
    text = (
        "Columns are named as in the app, and a blank is NULL. A row that cannot be read gets NULL."
    )
    if any(column.has_units for column in columns):
        text += " Numbers that have a unit or a sign are text, as in your file."
    if any(column.kind in ("date", "time") for column in columns):
        text += " Dates and times are the database's own, like 2024-01-31 and 14:30:00."
    return text


class Writer:
    def __init__(self, database: str) -> None:
        self.database, self.dialect = database, DATABASES[database]

    def _name(self, column: Source) -> str:
        opening, closing = self.dialect.quotes[0], self.dialect.quotes[1]
        return f"{opening}{str(column.name).replace(closing, closing * 2)}{closing}"

    def unreadable(self, column: Source) -> str | None:
        """Where a value is read from text, the test for text that would pass for a blank."""
        if column.has_two_scales:
            raise column.refusal("SQL", "two ways of writing one size")
        name = self._name(column)
        if column.kind == "category" or (value := self._measure(column, name)) == name:
            return None
        return (
            f"{self.dialect.has_digit.format(self.dialect.text.format(name))} AND {value} IS NULL"
        )

    def test(self, condition: Condition, column: Source) -> str:
        name = self._name(column)
        if column.kind == "category":
            return self._category_test(condition, column, name)
        value = self._measure(column, name)
        if condition.missing:
            return f"{value} IS NULL"
        tests = [f"{value} {sign} {self._cut(cut, column)}" for sign, cut in condition.bounds]
        return " AND ".join(tests) or f"{value} IS NOT NULL"

    def _category_test(self, condition: Condition, column: Source, name: str) -> str:
        """As text, since TRUE or 007 may be stored as text, as a number or as a truth value."""
        text = self.dialect.text.format(name)
        text = f"TRIM({text})" if column.is_tidied else text
        if condition.missing:
            marks = ", ".join(map(self.literal, column.blanks))
            return f"COALESCE({text}, '') IN ({marks})" if marks else f"{name} IS NULL"
        values = column.spellings(condition)
        texts = [value for value in values if isinstance(value, str)]
        others = [value for value in values if not isinstance(value, str)]
        for value in [*others, *column.typed(condition)]:
            texts += _stored_forms(value)
        literals = [*map(self.literal, texts)]
        if column.ignores_case:
            text = f"LOWER({text})"
            # Databases differ on the lower case of other letters, so each works out its own.
            literals = [each.lower() if each.isascii() else f"LOWER({each})" for each in literals]
        return f"{self.dialect.exactly.format(text)} IN ({', '.join(dict.fromkeys(literals))})"

    def _measure(self, column: Source, name: str) -> str:
        if column.kind != "number":
            sqlite = "julianday({0})" if column.kind == "date" else SQLITE_SECONDS
            return sqlite.format(name) if self.database == "sqlite" else name
        # SQLite's own import stores numbers as text, and text is larger than any number.
        if not column.has_units and self.database != "sqlite":
            return name
        text, reading = name, column.reading
        if column.has_units or reading.notation or not reading.plain:
            text = self.dialect.text.format(name)
            for old, new in column.replacements():
                text = f"REPLACE({text}, {self.literal(old)}, '{new}')"
            if self.database == "sqlite":
                text = f"IIF(TYPEOF({name}) = 'text', {text}, {name})"
        return self.dialect.number.format(text)

    def _cut(self, cut: Any, column: Source) -> str:
        if isinstance(cut, timedelta):
            clock = value_text(cut) + ":00" * (value_text(cut).count(":") == 1)
            return str(cut.total_seconds()) if self.database == "sqlite" else f"'{clock}'"
        if not isinstance(cut, datetime):
            return str(finite(cut))
        zone = "+00:00" * (column.reading.in_utc and self.database == "postgresql")
        moment = f"'{cut.isoformat(' ')}{zone}'"
        forms = {"sqlite": "julianday({})", "sqlserver": "CAST({} AS DATETIME2)"}
        return forms.get(self.database, "{}").format(moment)

    def literal(self, value: Any) -> str:
        if isinstance(value, bool):
            return str(int(value)) if self.database == "sqlserver" else str(value).upper()
        if isinstance(value, int | float):
            return str(finite(value))
        text = value.isoformat(" ") if isinstance(value, datetime) else str(value)
        if self.database == "mysql":
            text = text.replace("\\", "\\\\")
        prefix = "" if text.isascii() else self.dialect.foreign_prefix
        return "{}'{}'".format(prefix, text.replace("'", "''"))


def _stored_forms(value: Any) -> list[str]:
    """What databases give when they turn such a value into text."""
    if isinstance(value, bool):
        return [str(value).lower(), str(int(value))]
    if isinstance(value, int | float) and value % 1 == 0:
        return [str(int(value)), f"{int(value)}.0"]
    return [str(value)]
