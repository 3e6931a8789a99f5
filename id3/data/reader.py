"""A path or an open file → Table."""

from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

from id3.errors import InputError

from .cells import read_cells
from .choices import Choices
from .limits import KEEP_A_PART, MOST_BYTES, check_file_size
from .notes import Note, quoted
from .table import Table

OTHER_SHEETS_TRIED = 4


def read_table(source: str | PathLike[str] | BinaryIO, **choices: Any) -> Table:
    """Read a table, and suggest what to predict from what. `choices` are the fields of Choices."""
    try:
        return _first_usable_table(read_bytes(source), Choices(**choices))
    except MemoryError as error:
        raise InputError(
            f"This table does not fit in the computer's memory. {KEEP_A_PART}"
        ) from error


def read_bytes(source: str | PathLike[str] | BinaryIO) -> bytes:
    if not isinstance(source, str | PathLike):
        content = source.read(MOST_BYTES + 1)
        check_file_size(len(content))
        return content
    try:
        check_file_size(Path(source).stat().st_size)
        return Path(source).read_bytes()
    except OSError as error:
        raise InputError(
            f"“{source}” cannot be opened: {error.strerror}. Check the name."
        ) from error


def _first_usable_table(content: bytes, choices: Choices) -> Table:
    """A workbook's largest sheet may be a list of names, with nothing in it to learn."""
    cells = read_cells(content, choices)
    try:
        return Table(content, choices, cells)
    except InputError as refusal:
        others = [name for name in cells.sheet_names if name != cells.found["sheet"]]
        for name in others[:OTHER_SHEETS_TRIED] if choices.sheet is None else []:
            with suppress(InputError):
                chosen = replace(choices, sheet=name)
                other = read_cells(content, chosen)
                why = f"The sheet {quoted(cells.found['sheet'])} gives no tree. {refusal}"
                other.notes.append(Note(why, doubtful=True))
                return Table(content, chosen, other)
        raise
