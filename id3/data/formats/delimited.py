"""Delimited UTF-8 text → rows and columns of cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.csv

from id3.data import limits
from id3.data.notes import Note, row_list
from id3.data.reading import Reading
from id3.data.texts import TEXT
from id3.errors import InputError
from id3.frames import Mask

Row = tuple[int, list[str]]  # its number, from 1 as in a spreadsheet, and its cells

HEAD_ROWS = 200
HEAD_BYTES = 4_000_000
BLOCK = 1 << 18  # bytes or cells to work on at a time
END = "\0end"  # a line added after the last; a quote that is left open swallows it
SPARE_SPACES = re.compile(r"(?<! ) +(?=[\r\n]|$)")


class Workbook(NamedTuple):
    sheets: list[str]
    texts: list[set[str]]  # by column, the cells that hold digits but are stored as text


@dataclass(frozen=True, eq=False)
class Sheet:
    text: bytes
    separator: str = ","
    quote: str = '"'
    found: dict[str, Any] = field(default_factory=dict)  # the value taken for each choice
    notes: list[Note] = field(default_factory=list)
    declared: list[Reading | None] | None = None  # if the format declares its columns
    encodings: dict[str, float] = field(default_factory=dict)  # the guesses, if it is not Unicode
    workbook: Workbook | None = None

    @cached_property
    def line_count(self) -> int:
        unfinished = not self.text.endswith(self._line_end.encode())
        return sum(map(np.count_nonzero, self._marks(self._line_end))) + unfinished

    @property
    def _line_end(self) -> str:
        return "\n" if b"\n" in self.text else "\r"

    def head(self) -> list[Row]:
        """The first rows that hold anything."""
        head, size = [], 0
        for number, cells in islice(self._rows(_lines(self.text)), 10_000):
            limits.check_shape(1, len(cells))
            if any(cells := [cell.strip() for cell in cells]):
                head.append((number, cells))
                size += sum(map(len, cells))
            if len(head) == HEAD_ROWS or (size > HEAD_BYTES and len(head) >= 10):
                break
        return head

    def columns(self, first_row: int, width: int) -> list[pa.ChunkedArray]:
        """The cells from a row on. Empty rows are kept, so that a position gives a row's number."""
        lines = self._csv_reader(_lines(self.text))
        for _ in islice(lines, first_row - 1):
            pass
        has_quotes = self.quote.encode() in self.text
        self._check_length(lines.line_num, width)
        columns = None
        if self.separator != " " and not (has_quotes and self._has_loose_quotes()):
            with suppress(pa.ArrowInvalid):
                columns = self._even_columns(lines.line_num, width, has_quotes)
        return columns or _transposed(self._evened_rows(first_row, width), width)

    def _even_columns(self, skip: int, width: int, has_quotes: bool) -> list[pa.ChunkedArray]:
        """Arrow is ten times as fast as the csv module, but reads only rows of equal length."""
        names = [str(position) for position in range(width)]
        return pyarrow.csv.read_csv(
            pa.BufferReader(self.text),
            pyarrow.csv.ReadOptions(column_names=names, skip_rows=skip, block_size=HEAD_BYTES),
            pyarrow.csv.ParseOptions(
                delimiter=self.separator,
                quote_char=self.quote,
                newlines_in_values=has_quotes,
                ignore_empty_lines=False,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, TEXT)),
        ).columns

    def _evened_rows(self, first_row: int, width: int) -> Iterator[list[str]]:
        short = []
        rows = self._rows(chain(_lines(self.text), [END]))
        for number, cells in islice(rows, first_row - 1, None):
            if cells == [END]:
                break
            if len(cells) != width or cells[-1].endswith(END):
                self._check_uneven(number, cells, width)
                if 1 < len(cells) < width and any(cells):
                    short.append(number)
                cells = (cells + [""] * width)[:width]
            yield cells
        if short:
            self.notes.append(Note(f"The last cells of {row_list(short)} are missing, so blank."))

    def _check_uneven(self, number: int, cells: list[str], width: int) -> None:
        if cells and cells[-1].endswith(END):
            raise InputError(f"A quote is left open in row {number}. Close or delete it.")
        count = f"Row {number} has {len(cells)} cells, but the table has {width} columns."
        if self.separator == " " and len(cells) > 1:
            raise InputError(
                f"{count} Spaces do not show where each cell belongs, so use commas or tabs."
            )
        if "".join(cells[width:]).strip():
            raise InputError(
                f"{count} If a cell there contains “{self.separator}”, put the cell in quotes."
            )

    def _rows(self, lines: Iterable[str]) -> Iterator[Row]:
        return enumerate(self._csv_reader(lines), 1)

    def _csv_reader(self, lines: Iterable[str]) -> Any:
        if len(self.text) > csv.field_size_limit():  # the csv module has only this one, for all
            csv.field_size_limit(limits.MOST_BYTES)
        if self.separator == " ":
            lines = (SPARE_SPACES.sub("", line.replace("\t", " ")) for line in lines)
        return csv.reader(
            lines, delimiter=self.separator, quotechar=self.quote, skipinitialspace=True
        )

    def _has_loose_quotes(self) -> bool:
        """A quote after padding, or one without a partner. Arrow would misread either."""
        codes, count = np.frombuffer(self.text, np.uint8), 0
        for block, marks in enumerate(self._marks(self.quote)):
            quotes = np.flatnonzero(marks) + block * BLOCK
            after_space = quotes[codes[quotes - 1] == ord(" ")]
            if np.isin(codes[after_space - 2], [ord(" "), ord(self.separator)]).any():
                return True
            count += len(quotes)
        return count % 2 == 1

    def _check_length(self, lines_above: int, width: int) -> None:
        """Count the rows without reading them."""
        rows = self.line_count - lines_above
        if rows > limits.most_rows(width):
            in_quotes = False
            for ends, quotes in zip(
                self._marks(self._line_end), self._marks(self.quote), strict=True
            ):
                quoted = np.logical_xor.accumulate(quotes) ^ in_quotes
                rows -= int((ends & quoted).sum())  # a line break in a cell starts no row
                in_quotes = quoted[-1]
        limits.check_shape(rows, width)

    def _marks(self, character: str) -> Iterator[Mask]:
        """Where a character stands, a block at a time."""
        codes = np.frombuffer(self.text, np.uint8)
        return (codes[at : at + BLOCK] == ord(character) for at in range(0, len(codes), BLOCK))


def _lines(text: bytes) -> Iterable[str]:
    return io.TextIOWrapper(io.BytesIO(text), "utf-8", errors="replace", newline="")


def _transposed(rows: Iterator[list[str]], width: int) -> list[pa.ChunkedArray]:
    chunks: list[list[pa.Array]] = [[] for _ in range(width)]
    while batch := list(islice(rows, BLOCK // width)):
        for column, cells in zip(chunks, zip(*batch, strict=True), strict=True):
            column.append(pa.array(cells, TEXT))
    return [pa.chunked_array(column, TEXT) for column in chunks]
