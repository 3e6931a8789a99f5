"""A file → the cells of its table, as text under unique names."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from id3.engine.arrays import Ints
from id3.engine.dataset import Kind
from id3.errors import InputError

from . import limits
from .choices import Choices
from .column import Texts
from .formats import open_sheet
from .formats.delimited import TEXT, Sheet
from .layout import NO_ROWS, find_layout, row_with_names
from .notes import Note, quoted, quoted_list, row_list
from .rows import example_rows
from .spellings import tidy


@dataclass(frozen=True, eq=False)
class Cells:
    raw: pd.DataFrame
    row_numbers: Ints  # as a spreadsheet would show them
    places: dict[str, int]  # each column's position in the sheet, from 0
    header: list[str]  # by place, as the file has it
    notes: list[Note]
    found: dict[str, Any]  # the value taken for each choice about the file
    sheet_names: list[str] = field(default_factory=list)
    kinds: dict[str, Kind] = field(default_factory=dict)  # those that the file declares
    unedited: "Cells | None" = None

    @property
    def edited(self) -> bool:
        return self.unedited is not None

    @property
    def has_names(self) -> bool:
        """Told by the names alone, since a lesson file keeps nothing else of the header."""
        return any(name != _numbered(number) for number, name in enumerate(self.places, 1))

    @property
    def unnamed(self) -> set[str]:
        """The columns whose name is ours."""
        return {name for name, place in self.places.items() if name != self.header[place]}

    def texts(self, name: str) -> Texts:
        return Texts(name, pa.chunked_array(self.raw[name]), self.row_numbers)


def read_cells(content: bytes, choices: Choices, expected: Collection[str] = ()) -> Cells:
    """If some column names are expected, they show which row is the header, and one will do."""
    sheet = open_sheet(content, choices)
    is_declared = sheet.kinds is not None  # ARFF leaves nothing to work out
    keep_all = is_declared or choices.keep_all_rows
    head = sheet.head()
    header_row = 1 if is_declared else row_with_names(head, expected) or choices.header_row
    layout = find_layout(head, header_row, keep_all)
    if len(layout.names) < 2 and not expected:
        what = f"The sheet {quoted(sheet.found['sheet'])}" if sheet.sheet_names else "This table"
        between = "" if sheet.sheet_names else ", with commas, semicolons or tabs between them"
        raise InputError(
            f"{what} has only one column. A tree needs one to predict and at least one to ask "
            f"about{between}."
        )
    columns = sheet.columns(layout.first_row, len(layout.names))
    limits.check_shape(len(columns[0]), len(columns))
    has_tall_cells = sheet.line_count >= layout.first_row + len(columns[0])

    rows, row_notes = example_rows(columns, layout, keep_all)
    if not len(rows):
        raise InputError(NO_ROWS)
    if len(rows) < len(columns[0]):
        columns = [column.take(rows) for column in columns]
    numbers = rows + layout.first_row
    header = tidy(pa.array(layout.names, TEXT)).to_pylist()
    places, name_notes = _name_columns(columns, header)
    named = {name: columns[place] for name, place in places.items()}
    if has_tall_cells and "separator" in sheet.found:
        row_notes += _swallowed_rows(sheet, named, numbers)

    return Cells(
        raw=pd.DataFrame({name: as_series(cells) for name, cells in named.items()}, copy=False),
        row_numbers=numbers,
        places=places,
        header=header,
        notes=[*sheet.notes, *layout.notes, *row_notes, *name_notes],
        found=sheet.found if is_declared else sheet.found | {"header_row": layout.header_row},
        sheet_names=sheet.sheet_names,
        kinds=sheet.kinds or {},
    )


def as_series(texts: pa.Array | pa.ChunkedArray) -> pd.Series:
    return pd.Series(pd.array(texts, "str"), copy=False)


def _name_columns(
    columns: list[pa.ChunkedArray], header: list[str]
) -> tuple[dict[str, int], list[Note]]:
    named: dict[str, int] = {}
    renamed, notes = [], []
    for place, (written, cells) in enumerate(zip(header, columns, strict=True)):
        if not written and _is_empty(cells[:1]) and _is_empty(cells):
            continue
        name = written or _numbered(len(named) + 1)
        while name in named:
            name += f" ({len(named) + 1})"
        if name != written and any(header):
            renamed.append(name)
        named[name] = place
    if empty := len(columns) - len(named):
        notes.append(Note(f"Skipped {empty:,} empty column{'s' * (empty > 1)} without a name."))
    if renamed:
        notes.append(Note(f"A missing or repeated name became {quoted_list(renamed)}."))
    return named, notes


def _numbered(number: int) -> str:
    return f"column {number}"


def _is_empty(cells: pa.ChunkedArray) -> bool:
    return not any(tidy(pc.unique(cells)).to_pylist())


def _swallowed_rows(sheet: Sheet, columns: dict[str, pa.ChunkedArray], numbers: Ints) -> list[Note]:
    """Two stray quotes make one cell of all the rows between them, and that is valid CSV."""
    for name, cells in columns.items():
        is_like_rows = pc.and_(
            pc.match_substring_regex(cells, r"[\r\n]"),
            pc.greater_equal(pc.count_substring(cells, sheet.separator), len(columns) - 1),
        )
        if (found := np.flatnonzero(is_like_rows)).size:
            text = (
                f"In {row_list(numbers[found])}, {quoted(name)} holds lines that look like more "
                'rows. If they are, delete the stray quotes (") from the file.'
            )
            return [Note(text, doubtful=True)]
    return []
