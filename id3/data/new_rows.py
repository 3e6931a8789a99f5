"""Another file's rows, read with a table's own kinds, spellings and notation."""

import codecs
import re
from dataclasses import dataclass, replace
from os import PathLike
from typing import BinaryIO

import pandas as pd

from id3.errors import InputError

from .categories import match_categories
from .cells import Cells, read_cells
from .choices import Choices
from .column import Column
from .kinds import read_columns
from .notes import Note, doubtful_first, quoted, quoted_list
from .reader import read_bytes
from .spellings import name_key
from .table import Table


@dataclass(frozen=True, eq=False)
class NewRows:
    frame: pd.DataFrame  # the table's columns that the file has, indexed by row number
    cells: Cells  # every column, as it was written
    decisions: list[Note]

    def require(self, names: list[str]) -> None:
        if missing := [name for name in names if name not in self.frame]:
            listed = ", ".join(map(quoted, missing))
            raise InputError(
                f"This file lacks the column{'s' * (len(missing) > 1)} {listed}. "
                f"It has {quoted_list([*self.cells.raw])}."
            )


def read_rows(
    source: str | PathLike[str] | BinaryIO, table: Table, keep_all_rows: bool = True
) -> NewRows:
    """Rows to predict or to test on. Columns are found by name, in any order or letter case."""
    cells, names = _find_columns(read_bytes(source), table, keep_all_rows)
    wanted = [name for name in [*table.features, table.target] if name in names]
    theirs = replace(
        cells, raw=cells.raw[[names[name] for name in wanted]].set_axis(wanted, axis=1)
    )

    kinds = {name: table.columns[name].kind for name in wanted}
    if table.target in kinds and not table.ranges:
        kinds[table.target] = table.classes.kind
    measured = [name for name in wanted if kinds[name] != "category"]
    typed = read_columns(
        replace(theirs, raw=theirs.raw[measured], kinds=kinds), Choices(), table.typed
    )
    notes = [*cells.notes, *typed.notes]
    columns = {}
    for name, column in typed.columns.items():
        columns[name] = _on_the_scale_of(table.columns[name], column)
        notes += _differences(name, table.columns[name], column, columns[name])
    for name in wanted:
        if name not in columns:
            known = table.classes if name == table.target else table.columns[name]
            merge = table.choices.merge_spellings.get(name, True)
            columns[name] = match_categories(theirs.texts(name), known, merge)
    if table.target in columns:
        columns[table.target] = table.as_classes(columns[table.target])

    frame = pd.DataFrame(columns, pd.RangeIndex(len(cells.raw)), wanted).set_axis(cells.row_numbers)
    return NewRows(frame, cells, doubtful_first(notes))


def _on_the_scale_of(known: Column, new: Column) -> pd.Series:
    """A typed 45% is 45, while a workbook's own is 0.45."""
    if (
        known.is_percent == new.is_percent
        or (new if known.is_percent else known).values.abs().max() > 1
    ):
        return new.values
    return (new.values * (100 if known.is_percent else 0.01)).round(12)


def _differences(name: str, known: Column, new: Column, values: pd.Series) -> list[Note]:
    if values is not new.values:
        return [Note(f"{quoted(name)} is put on the table's scale: 0.5 and 50% are the same.")]
    if known.proves and new.proves - known.proves:
        what = (
            "its day and month in another order" if new.kind == "date" else "another decimal mark"
        )
        text = f"{quoted(name)} has {what} than in your table, and is read that way."
        return [Note(text, doubtful=True)]
    return []


def _find_columns(content: bytes, table: Table, keep_all: bool) -> tuple[Cells, dict[str, str]]:
    """The cells, and each of the table's names → the file's."""
    has_header = table.cells.has_names
    # A single column has no separator to find, and a guess would split it at its spaces.
    first_line = re.match(rb"[^\r\n]*", content[:1000].removeprefix(codecs.BOM_UTF8))
    first_name = name_key(first_line[0].decode(errors="replace").strip('"')) if first_line else ""
    separator = "\t" if first_name in map(name_key, table.columns) else None
    choices = Choices(
        separator=separator, header_row=None if has_header else 0, keep_all_rows=keep_all
    )
    cells = read_cells(content, choices, expected=table.columns)
    if cells.found.get("header_row") == 0:
        return cells, {} if has_header else _by_position(cells, table)

    exact = {name: name for name in table.columns if name in cells.raw}
    others = {name_key(name): name for name in reversed(cells.raw.columns) if name not in exact}
    alike = {name: others[name_key(name)] for name in table.columns if name_key(name) in others}
    return cells, alike | exact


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
