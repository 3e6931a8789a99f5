"""A table → CSV that is safe to open in a spreadsheet."""

import pandas as pd

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def to_csv(table: pd.DataFrame) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which keeps it text."""
    safe = table.astype(object).map(_as_text).rename(columns=_as_text)
    return safe.to_csv(index=False).encode("utf-8-sig")  # without the mark, Excel garbles 中文


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell
