"""A table → CSV that is safe to open in a spreadsheet."""

import pandas as pd

FORMULA = r"\s*[=+@-]|[\t\r]"
HARMLESS = r" *[+-][0-9.,%$€£¥ ]*(?:[eE][+-]?[0-9]+)?"  # a signed number, or a sign alone


def to_csv(table: pd.DataFrame, separator: str = ",", names: list[str] | None = None) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which keeps it text."""
    safe = pd.DataFrame({at: _as_text(cells) for at, (_, cells) in enumerate(table.items())})
    header = _as_text(pd.Series(names or table.columns)).tolist()
    decimal = "," if separator == ";" else "."
    # With \r\n as the line end, a cell that holds either letter is quoted.
    text = safe.to_csv(
        None, sep=separator, decimal=decimal, header=header, index=False, lineterminator="\r\n"
    )
    return text.encode("utf-8-sig")  # without the mark, Excel garbles 中文


def _as_text(cells: pd.Series) -> pd.Series:
    if cells.dtype.kind != "O":
        return cells
    cells = cells.astype("str")
    is_formula = cells.str.match(FORMULA) & ~cells.str.fullmatch(HARMLESS)
    return cells.mask(is_formula, "'" + cells) if is_formula.any() else cells
