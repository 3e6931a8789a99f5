"""A file → the cells of its table, as text under unique names."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from id3.errors import InputError
from id3.frames import Ints, Kind

from . import limits
from .choices import Choices
from .formats import open_sheet
from .formats.delimited import Sheet, Workbook
from .formats.text import ENCODINGS
from .layout import NO_ROWS, find_layout
from .notes import Note, quoted, quoted_list, row_list
from .reading import Reading
from .rows import example_rows
from .texts import TEXT, Texts, as_series, tidy

MOST_ENCODINGS = 3


@dataclass(frozen=True, eq=False)
class Cells:
    raw: pd.DataFrame
    row_numbers: Ints  # as a spreadsheet would show them
    places: dict[str, int]  # each column's position in the sheet, from 0
    header: list[str]  # by place, as the file has it
    notes: list[Note] = field(default_factory=list)
    found: dict[str, Any] = field(default_factory=dict)  # the value taken for each file choice
    workbook: Workbook | None = None
    encodings: dict[str, str] = field(default_factory=dict)  # the likeliest → some words in it
    kinds: dict[str, Kind] = field(default_factory=dict)  # those that are settled already
    readings: dict[str, Reading] = field(default_factory=dict)  # declared, or used before
    unedited: Cells | None = None

    @property
    def sheet_names(self) -> list[str]:
        return self.workbook.sheets if self.workbook else []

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

    def stored_as_text(self, name: str) -> set[str]:
        """The cells of a workbook's column that hold digits, yet are not numbers or dates."""
        return self.workbook.texts[self.places[name]] if self.workbook else set()

    def texts(self, name: str) -> Texts:
        return Texts(name, pa.chunked_array(self.raw[name]), self.row_numbers)


def read_cells(
    content: bytes, choices: Choices, expected: Collection[str] = (), keep_totals: bool = False
) -> Cells:
    """If some column names are expected, they show which row is the header, and one will do."""
    sheet = open_sheet(content, choices, expected)
    is_declared = sheet.declared is not None  # ARFF leaves nothing to work out
    keep_all = is_declared or choices.keep_all_rows
    layout = find_layout(sheet.head(), 1 if is_declared else choices.header_row, keep_all, expected)
    if len(layout.names) < 2 and not expected:
        what = f"The sheet {quoted(sheet.found['sheet'])}" if sheet.workbook else "This table"
        between = "" if sheet.workbook else ", with commas, semicolons or tabs between them"
        raise InputError(
            f"{what} has only one column. A tree needs one to predict and at least one to ask "
            f"about{between}."
        )
    columns = sheet.columns(layout.first_row, len(layout.names))
    limits.check_shape(len(columns[0]), len(columns))
    has_tall_cells = sheet.line_count >= layout.first_row + len(columns[0])

    rows, row_notes = example_rows(columns, layout, keep_all or keep_totals)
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
    encodings, encoding_notes = _encodings(content, sheet, is_guess=not choices.encoding)
    declared = {
        name: reading
        for name, place in places.items()
        if sheet.declared and (reading := sheet.declared[place])
    }

    return Cells(
        raw=pd.DataFrame({name: as_series(cells) for name, cells in named.items()}, copy=False),
        row_numbers=numbers,
        places=places,
        header=header,
        notes=[*encoding_notes, *sheet.notes, *layout.notes, *row_notes, *name_notes],
        found=sheet.found if is_declared else sheet.found | {"header_row": layout.header_row},
        workbook=sheet.workbook,
        encodings=encodings,
        kinds={name: reading.kind for name, reading in declared.items()},
        readings=declared,
    )


def _encodings(content: bytes, sheet: Sheet, is_guess: bool) -> tuple[dict[str, str], list[Note]]:
    """No guess is sure, so the file's first words are shown in each of the likeliest encodings."""
    start = re.search(rb"[\x80-\xff]", content) if sheet.encodings else None
    if not start:
        return {}, []
    line, taken = content.rfind(b"\n", 0, start.start()) + 1, sheet.found["encoding"]
    examples: dict[str, str] = {}
    for encoding in [taken, *islice(sheet.encodings, MOST_ENCODINGS)]:
        cells = re.split(r'[,;\t|"\r\n]+', content[line : line + 2000].decode(encoding, "replace"))
        words = dict.fromkeys(cell.strip() for cell in cells if not cell.isascii())
        if (example := quoted_list([*words][:3] or [""])) not in examples.values():
            examples[encoding] = example

    text = f"The text is read as {ENCODINGS.get(taken, taken.upper())}: {examples[taken]}."
    rivals = [sheet.encodings[encoding] for encoding in examples if encoding != taken]
    is_close = is_guess and max(rivals, default=0) > 0.6 * sheet.encodings[taken]
    advice = " If those letters are wrong, choose others." * is_close
    return dict(sorted(examples.items())), [Note(text + advice, doubtful=is_close)]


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
