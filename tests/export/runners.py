"""Running each export for real, on rows of plain Python values."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from datetime import datetime

import openpyxl
import pytest
from openpyxl.formula.translate import Translator

import id3


def plain_rows(frame):
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    return [
        [cell.to_pydatetime() if isinstance(cell, datetime) else cell for cell in row]
        for row in rows
    ]


def run_python(tree, frame):
    scope = {}
    exec(id3.export.to_python(tree), scope)
    return [scope["predict"](dict(zip(frame, row, strict=True))) for row in plain_rows(frame)]


def run_sql(tree, frame):
    names = ", ".join('"' + name.replace('"', '""') + '"' for name in frame)
    rows = [
        [str(cell) if isinstance(cell, datetime) else cell for cell in row]
        for row in plain_rows(frame)
    ]
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE t ({names})")
        database.executemany(f"INSERT INTO t VALUES ({', '.join('?' * frame.shape[1])})", rows)
        return [row[0] for row in database.execute(f"SELECT {id3.export.to_sql(tree)} FROM t")]


def run_formulas(cases, folder):
    """Each case is a formula for row 2, and a frame. LibreOffice starts once for them all."""
    program = shutil.which("soffice")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("LibreOffice was not found.")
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
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", folder / "out"]
    subprocess.run(
        [program, profile, *convert, folder / "book.xlsx"], check=True, capture_output=True
    )
    sheets = openpyxl.load_workbook(folder / "out" / "book.xlsx", data_only=True).worksheets[1:]
    return [[cell.value for cell in sheet["Z"][1:]] for sheet in sheets]
