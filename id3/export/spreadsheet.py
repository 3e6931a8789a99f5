"""Rows → a CSV file or a workbook that is safe to open, and that reads back as the same rows."""

import io
import re
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Any

import pandas as pd

from id3.data.cells import Cells
from id3.data.choices import Choices
from id3.data.columns import read_columns
from id3.data.new_rows import NewRows
from id3.data.table import Table
from id3.engine.tree import Tree
from id3.explain.answers import ranked_rows, with_answers
from id3.explain.words import value_text
from id3.frames import as_frame

# A spreadsheet that is set to another separator starts a cell after any of these marks. The
# reader takes the apostrophes out again: see GUARD in data/formats.
FORMULA = re.compile(r"""(?<![^,;\t\r\n"])(?='* *[=+@＝＋＠－-])|^(?='*[\t\r])""")
HARMLESS = re.compile(  # a sign alone, or a signed number with its unit
    r""" *[+-][\d.,%$€£¥ ]*(?:(?<=\d)[eE][+-]?\d+|(?<=\d ) ?°?[^\W\d]+)?(?![^,;\t\r\n"])"""
)
# How the reader writes a workbook's own values.
NUMBER = re.compile(r"-?(0|[1-9]\d{0,15})(\.\d+)?(e[+-]\d\d\d?)?%?", re.ASCII)
DATE = re.compile(r"(19|[2-9]\d)\d\d-\d\d-\d\d( \d\d:\d\d:\d\d(\.\d+)?)?", re.ASCII)
TIME = re.compile(r"\d\d+:\d\d:\d\d(\.\d+)?", re.ASCII)


def ending(cells: Cells) -> str:
    """A workbook in, a workbook out."""
    return ".xlsx" if cells.workbook else ".csv"


def answers_file(tree: Tree, rows: NewRows, focus: Any = None) -> bytes:
    """The file of new rows as it came, with the answers beside them."""
    answered, cells = with_answers(tree, rows, focus, is_rounded=True), rows.cells
    header = [cells.header[place] for place in cells.places.values()]
    return _like(cells, answered, [*header, *answered.columns[len(header) :]])


def ranked_file(tree: Tree, table: Table, focus: Any = None) -> bytes:
    """A table's own rows with their answers, the highest chance or estimate first."""
    ranked = ranked_rows(tree, table, focus)
    return _like(table.cells, ranked, [*ranked])


def table_file(table: Table) -> bytes:
    """A table's cells as they stand. A column that would open differently is written plainly."""
    found = {} if table.cells.workbook else {"separator": _separator(table.cells)}
    reopened, _ = read_columns(replace(table.cells, found=found, kinds={}, readings={}), Choices())
    plain = {
        name: column.values.map(_unmistakable, "ignore").astype("str").fillna("")
        for name, column in table.columns.items()
        if column.kind != "category" and not column.values.equals(reopened[name].values)
    }
    cells = table.raw.copy()
    cells[[*plain]] = pd.DataFrame(plain, cells.index)
    return _like(table.cells, cells, [*cells])


def _unmistakable(value: Any) -> str:
    """1.125 could be over a thousand, but 1.1250 could not."""
    return re.sub(r"^(-?[1-9]\d{0,2}\.\d{3})$", r"\g<1>0", value_text(value))


def _like(cells: Cells, rows: pd.DataFrame, names: list[str]) -> bytes:
    if not cells.workbook:
        return to_csv(rows, _separator(cells), names)
    texts = [cells.stored_as_text(name) if name in cells.places else None for name in rows]
    return _to_workbook(rows, names, texts)


def _separator(cells: Cells) -> str:
    return ";" if cells.found.get("separator") == ";" else ","


def to_csv(table: pd.DataFrame, separator: str = ",", names: list[str] | None = None) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which keeps it text."""
    table = as_frame(table) if not isinstance(table, pd.DataFrame) else table
    safe = pd.DataFrame({at: _guarded(cells) for at, (_, cells) in enumerate(table.items())})
    header = _guarded(pd.Series(names or table.columns)).tolist()
    decimal = "," if separator == ";" else "."
    # With \r\n as the line end, a cell that holds either letter is quoted.
    text = safe.to_csv(
        None, sep=separator, decimal=decimal, header=header, index=False, lineterminator="\r\n"
    )
    return text.encode("utf-8-sig")  # without the mark, Excel garbles 中文


def _guarded(cells: pd.Series) -> pd.Series:
    def guard(start: re.Match[str]) -> str:
        return "" if HARMLESS.match(start.string, start.end()) else "'"

    if cells.dtype.kind == "m":
        cells = cells.map(value_text, "ignore")
    if cells.dtype.kind != "O":
        return cells
    cells = cells.astype("str")
    suspects = cells[cells.str.contains("[=+@＝＋＠－\t\r-]")].unique()
    guarded = cells.map({text: FORMULA.sub(guard, text) for text in suspects})
    return guarded.astype("str").fillna(cells)


def _to_workbook(rows: pd.DataFrame, names: list[str], texts: list[set[str] | None]) -> bytes:
    """`texts` has, for each of a workbook's own columns, the cells that only look like values."""
    import xlsxwriter  # the app starts without it

    file = io.BytesIO()
    book = xlsxwriter.Workbook(file, {"in_memory": True})
    sheet, codes = book.add_worksheet(), ["General", "0.##%", "0%", "[hh]:mm:ss", "yyyy-mm-dd"]
    formats = {code: book.add_format({"num_format": code}) for code in [*codes, "yyyy-mm-dd hh:mm"]}
    sheet.freeze_panes(1, 0)
    for column, (name, own_texts) in enumerate(zip(names, texts, strict=True)):
        sheet.set_column(column, column, min(max(len(name) + 2, 12), 40))
        sheet.write_string(0, column, name, book.add_format({"bold": True}))
        for row, cell in enumerate(rows.iloc[:, column], 1):
            if pd.isna(cell) or cell == "":
                continue
            is_text = own_texts is None or cell in own_texts
            value, code = (cell, "General") if is_text else _typed(cell)
            write = sheet.write_string if isinstance(value, str) else sheet.write
            write(row, column, value, formats[code])
    book.close()
    return file.getvalue()


def _typed(text: str) -> tuple[Any, str]:
    """The value behind a cell's text, and its format."""
    if NUMBER.fullmatch(text):
        number = float(text.removesuffix("%"))
        if text.endswith("%"):
            return float(f"{number / 100:.15g}"), "0.##%" if number % 1 else "0%"
        return (number, "General") if abs(number) <= 2**53 or "e" in text else (text, "General")
    if TIME.fullmatch(text):
        return timedelta(seconds=pd.Timedelta(text).total_seconds()), "[hh]:mm:ss"
    if DATE.fullmatch(text) and pd.notna(pd.to_datetime(text, errors="coerce")):
        if " " in text:
            return datetime.fromisoformat(text), "yyyy-mm-dd hh:mm"
        return date.fromisoformat(text), "yyyy-mm-dd"
    return {"TRUE": True, "FALSE": False}.get(text, text), "General"
