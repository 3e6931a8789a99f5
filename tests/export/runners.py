"""Running each export for real, on rows of plain Python values."""

from datetime import timedelta

import openpyxl
from openpyxl.formula.translate import Translator

import id3
from tests.data.workbooks import convert


def plain_rows(frame):
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    return [[plain(cell) for cell in row] for row in rows]


def plain(cell):
    if isinstance(cell, timedelta):
        return timedelta(seconds=cell.total_seconds())
    return cell.to_pydatetime() if hasattr(cell, "to_pydatetime") else cell


def run_python(tree, frame, table=None, focus=None):
    scope = {}
    exec(id3.export.to_python(tree, table, focus), scope)
    return [scope["predict"](dict(zip(frame, row, strict=True))) for row in plain_rows(frame)]


def run_formulas(cases, folder):
    """Each case is a formula for row 2, and a frame. LibreOffice starts once for them all."""
    book = openpyxl.Workbook()
    for formula, frame in cases:
        sheet = book.create_sheet()
        for number, row in enumerate(plain_rows(frame), 2):
            for place, value in enumerate(row, 1):
                cell = sheet.cell(number, place, value)
                if isinstance(value, str):
                    cell.data_type = "s"  # even =1+1
            sheet[f"Z{number}"] = Translator(formula, "Z2").translate_formula(f"Z{number}")
    book.save(folder / "book.xlsx")
    saved = convert(folder / "book.xlsx", "xlsx")
    sheets = openpyxl.load_workbook(saved, data_only=True).worksheets[1:]
    return [[cell.value for cell in sheet["Z"][1:]] for sheet in sheets]
