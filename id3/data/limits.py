"""How large a table may be. Each limit is checked before the work that it guards."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from id3.errors import InputError

Source = str | PathLike[str] | IO[Any]

MEGABYTE = 1_000_000
MOST_BYTES = 200 * MEGABYTE
MOST_UNPACKED_BYTES = 1000 * MEGABYTE
MOST_ROWS = 2_000_000
MOST_COLUMNS = 2_000
MOST_CELLS = 50_000_000

KEEP_A_PART = "Save the part that you need as a file of its own."


def read_bytes(source: Source) -> bytes:
    """The content of a path or an open file."""
    is_path = isinstance(source, str | PathLike)
    if not (is_path or hasattr(source, "read")):
        raise InputError(f"Give a path or an open file, not a {type(source).__name__}.")
    try:
        if isinstance(source, str | PathLike):
            check_file_size(Path(source).stat().st_size)
            return Path(source).read_bytes()
        content = source.read(MOST_BYTES + 1)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        name = str(source)[:200] if is_path else "The file"
        raise InputError(f"“{name}” cannot be opened: {cause}. Check the name.") from error
    check_file_size(len(content))
    return content.encode(errors="replace") if isinstance(content, str) else content


@contextmanager
def within_memory() -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        cause = "This table does not fit in the computer's memory."
        raise InputError(f"{cause} {KEEP_A_PART}") from error
    finally:  # or Arrow keeps what it read with, which NumPy cannot reuse
        pa.default_memory_pool().release_unused()


def check_file_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(f"This file is larger than the limit of 200 MB. {KEEP_A_PART}")


def check_unpacked_size(size: int) -> None:
    if size > MOST_UNPACKED_BYTES:
        raise InputError(f"Unpacked, this workbook is larger than the limit of 1 GB. {KEEP_A_PART}")


def most_rows(columns: int) -> int:
    return 0 if columns > MOST_COLUMNS else min(MOST_ROWS, MOST_CELLS // max(columns, 1))


def check_shape(rows: int, columns: int) -> None:
    for count, most, unit in (
        (columns, MOST_COLUMNS, "columns"),
        (rows, MOST_ROWS, "rows"),
        (rows * columns, MOST_CELLS, "cells"),
    ):
        if count > most:
            raise InputError(
                f"This table has more than the limit of {most:,} {unit}, counting empty ones. "
                f"{KEEP_A_PART}"
            )
