"""How large a table may be. Each limit is checked before the work that it guards."""

from id3.errors import InputError

MEGABYTE = 1_000_000
MOST_BYTES = 200 * MEGABYTE
MOST_UNPACKED_BYTES = 1000 * MEGABYTE
MOST_ROWS = 2_000_000
MOST_COLUMNS = 2_000
MOST_CELLS = 50_000_000

KEEP_A_PART = "Save the part that you need as a file of its own."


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
