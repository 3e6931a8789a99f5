"""Another file's rows, read as a table's own were."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from id3.errors import InputError

from .cells import Cells, read_cells
from .choices import Choices
from .columns import read_columns
from .formats.text import ENCODINGS, likely_encodings
from .formats.workbook import is_workbook
from .limits import Source, read_bytes, within_memory
from .notation import plain_text
from .notes import Note, doubtful_first, quoted, quoted_list
from .reading import Column
from .set_aside import repeating_id
from .table import Table
from .texts import name_key

MOST_SHEETS_TRIED = 10
MOST_WORDS = 300


@dataclass(frozen=True, eq=False)
class NewRows:
    frame: pd.DataFrame  # the table's columns that the file has, indexed by row number
    unreadable: pd.DataFrame  # which of its blanks hold text that is no number or date
    cells: Cells  # every column, as it was written
    choices: Choices
    decisions: list[Note]

    def require(self, names: list[str]) -> None:
        if missing := [name for name in names if name not in self.frame]:
            listed = ", ".join(map(quoted, missing))
            raise InputError(
                f"This file lacks the column{'s' * (len(missing) > 1)} {listed}. "
                f"It has {quoted_list([*self.cells.raw])}."
            )


def read_rows(source: Source, table: Table, keep_all_rows: bool = True, **choices: Any) -> NewRows:
    """Rows to predict or, without totals and footnotes, to test on.

    Columns are found by name, in any order or letter case. `choices` overrule the sheet, encoding,
    separator, header row and notation, as they do for a table.
    """
    if not isinstance(table, Table):
        raise InputError(f"New rows need the Table from read_table, not a {type(table).__name__}.")
    return _read_rows(read_bytes(source), table, Choices(**choices), to_predict=keep_all_rows)


@dataclass(frozen=True, eq=False)
class RowsFile:
    """A file that stays open while the table changes."""

    name: str
    content: bytes = field(repr=False)
    choices: Choices = field(default_factory=Choices)

    def read(self, table: Table, to_predict: bool) -> NewRows:
        return _read_rows(self.content, table, self.choices, to_predict)

    def revised(self, **changes: Any) -> RowsFile:
        return replace(self, choices=self.choices.updated(changes))


def _read_rows(content: bytes, table: Table, chosen: Choices, to_predict: bool) -> NewRows:
    with within_memory():
        cells, names = _find_sheet(content, table, chosen, to_predict)
        used = [
            *table.features,
            table.target,
            repeating_id(table.frame, table.target, table.features),
        ]
        wanted = [name for name in dict.fromkeys(used) if name is not None and name in names]
        like = dict(table.columns)
        if table.target in wanted and table.classes.reading.numbered:
            like[table.target] = table.classes
        theirs = replace(
            cells,
            raw=cells.raw[[names[name] for name in wanted]].set_axis(wanted, axis=1),
            kinds={name: like[name].kind for name in wanted},
            readings={name: column.reading for name, column in like.items()},
        )
        columns, notes = read_columns(theirs, chosen, like)

    # A column's kind is the table's, so it cannot be changed from here.
    notes = [Note(note.text, doubtful=True) if "kinds" in note.changes else note for note in notes]
    notes += filter(None, (_difference(name, like[name], columns[name]) for name in columns))
    values = {name: column.values for name, column in columns.items()}
    if table.target in values:
        values[table.target] = table.as_classes(values[table.target])
    strays = {name: np.isin(cells.row_numbers, each.stray_rows) for name, each in columns.items()}
    return NewRows(
        pd.DataFrame(values, pd.RangeIndex(len(cells.raw))).set_axis(cells.row_numbers),
        pd.DataFrame(strays, cells.row_numbers),
        cells,
        chosen,
        doubtful_first([*cells.notes, *notes]),
    )


def _difference(name: str, known: Column, new: Column) -> Note | None:
    """A column that seems to be in other codes, or in another notation or unit."""
    if new.ambiguous and new.reading.notation != known.reading.notation:
        what = "day and month in another order" if new.kind == "date" else "another decimal mark"
        return Note(f"{quoted(name)} is read with {what} than in your table.", doubtful=True)
    ours, theirs = known.values.dropna(), new.values.dropna()
    if known.kind == "category" and len(theirs) and not theirs.isin(ours.unique()).any():
        examples = (quoted_list([*each[:1000].unique()]) for each in (theirs, ours))
        text = "{} has {} here, but {} in your table.".format(quoted(name), *examples)
        return Note(text, doubtful=True)
    if known.kind == "number" and len(theirs) and len(ours) and ours.min() >= 0:
        typical = theirs.median()
        if typical > 5 * ours.max() or 0 < 5 * typical < ours.min():
            span = " to ".join(map(plain_text, (ours.min(), ours.max())))
            text = f"{quoted(name)} is about {plain_text(typical)} here, but {span} in your table."
            return Note(f"{text} Is it in the same unit?", doubtful=True)
    return None


def _find_sheet(
    content: bytes, table: Table, choices: Choices, to_predict: bool
) -> tuple[Cells, dict[str, str]]:
    """The sheet with the most of the table's columns, unless its rows are the table's own."""

    def read(sheet: str | None) -> tuple[Cells, dict[str, str]]:
        cells = read_cells(content, replace(choices, sheet=sheet), table.columns, to_predict)
        return cells, _matching_names(cells, table)

    def fitness(found: tuple[Cells, dict[str, str]]) -> tuple[bool, bool, int, bool]:
        cells, names = found
        is_new = not cells.raw.equals((table.cells.unedited or table.cells).raw)
        has_answers = table.target in names and cells.raw[names[table.target]].ne("").any()
        features = len(names.keys() & table.features)
        return features > 0, is_new, features, has_answers != to_predict

    if choices.encoding is None and not is_workbook(content):
        choices = replace(choices, encoding=_encoding(content, table))
    if choices.header_row is None and not table.cells.has_names:
        choices = replace(choices, header_row=0)
    first = read(choices.sheet)
    found = [first]
    for sheet in first[0].sheet_names[:MOST_SHEETS_TRIED] if choices.sheet is None else []:
        if sheet != first[0].found["sheet"]:
            with suppress(InputError):
                found.append(read(sheet))
    return max(found, key=fitness)


def _encoding(content: bytes, table: Table) -> str:
    """The one that shows the most of the table's own words. A few rows give a guess too little."""
    guess, own = next(iter(likely_encodings(content))), table.cells.found.get("encoding", "utf-8")
    categories = (each.values[:50] for each in table.columns.values() if each.kind == "category")
    words = {*table.columns, *(str(cell) for cells in categories for cell in cells)}
    foreign = sorted(word for word in words if not word.isascii())[:MOST_WORDS]

    def words_shown(encoding: str) -> int:
        text = content[:20_000].decode(encoding, "replace")
        return sum(word in text for word in foreign)

    is_unicode = guess.startswith("utf") or own.startswith("utf")
    return max([guess] * is_unicode + [own, guess, *ENCODINGS], key=words_shown)


def _matching_names(cells: Cells, table: Table) -> dict[str, str]:
    """Each of the table's names → the file's."""
    if cells.found.get("header_row") == 0 and not table.cells.has_names:
        return _by_position(cells, table)
    exact = {name: name for name in table.columns if name in cells.raw}
    others = {name_key(name): name for name in reversed(cells.raw.columns) if name not in exact}
    alike = {name: others[name_key(name)] for name in table.columns if name_key(name) in others}
    return alike | exact if cells.has_names else {}


def _by_position(cells: Cells, table: Table) -> dict[str, str]:
    names = [*table.columns]
    if len(cells.raw.columns) == len(names) - 1:
        names.remove(table.target)
    if len(cells.raw.columns) != len(names):
        raise InputError(
            f"Without names, this file needs the table's {len(names)} columns in the same order, "
            f"with or without the one to predict. It has {len(cells.raw.columns)}."
        )
    return dict(zip(names, cells.raw, strict=True))
