"""A UTF-8, comma-separated file with a header row → Table."""

import io
import re
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import pandas as pd

from id3.errors import InputError

from .kinds import typed
from .roles import check_roles, reason_to_set_aside, suggest_target
from .table import Table

SAVE_AS_CSV = "Open it in a spreadsheet program and save it as “CSV UTF-8 (comma delimited)”."


def read_table(source: str | PathLike[str] | BinaryIO) -> Table:
    """Read a path or an open binary file, and suggest what to predict from what."""
    raw = _read_cells(_read_bytes(source))
    frame = pd.DataFrame({name: typed(cells) for name, cells in raw.items()})
    reasons = {name: reason_to_set_aside(cells) for name, cells in frame.items()}
    set_aside = {name: reason for name, reason in reasons.items() if reason}
    table = Table(frame, raw, suggest_target(frame, set_aside), set_aside)
    check_roles(frame, table.target, table.features)
    return table


def _read_bytes(source: str | PathLike[str] | BinaryIO) -> bytes:
    if not isinstance(source, str | PathLike):
        return source.read()
    try:
        return Path(source).read_bytes()
    except OSError as error:
        raise InputError(
            f"“{source}” cannot be opened: {error.strerror}. Check the name."
        ) from error


def _read_cells(content: bytes) -> pd.DataFrame:
    if b"\0" in content:
        raise InputError(f"This file is not a table in plain UTF-8 text. {SAVE_AS_CSV}")
    try:
        # Without header=None, pandas would take the extra cells of long rows for an index.
        lines = pd.read_csv(io.BytesIO(content), header=None, dtype=str, na_filter=False)
    except pd.errors.EmptyDataError as error:
        raise InputError("This file is empty. Choose one with a header row and data.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"This file is not UTF-8 text. {SAVE_AS_CSV}") from error
    except pd.errors.ParserError as error:
        line = re.search(r"fields in line (\d+)", str(error))
        cause = f"line {line[1]} has more cells than the first" if line else "a quote is left open"
        raise InputError(
            f"This file is not a comma-separated table: {cause}. {SAVE_AS_CSV}"
        ) from error

    if lines.shape[1] == 1:
        raise InputError(
            "This file has only one column. A tree needs one to predict and at least one to ask "
            "about, with commas between them (not semicolons or tabs)."
        )
    if (lines.iloc[0] == "").sum() > lines.shape[1] / 2:
        raise InputError(
            "Most of the first row is blank, so it does not name the columns. "
            "Delete any title or empty rows above the header."
        )
    cells = lines[1:][(lines[1:] != "").any(axis=1)]
    if cells.empty:
        raise InputError("This file has a header but no rows. Add one row for each example.")
    return cells.set_axis(_column_names(lines.iloc[0]), axis=1).reset_index(drop=True)


def _column_names(header: pd.Series) -> list[str]:
    names: list[str] = []
    for position, cell in enumerate(header, 1):
        name = cell.strip() or f"column {position}"
        while name in names:
            name += f" ({position})"
        names.append(name)
    return names
