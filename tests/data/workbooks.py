"""Workbooks written by libraries other than the one that reads them."""

import io
import os
import shutil
import subprocess
from datetime import date
from itertools import zip_longest

import pandas as pd
import pytest
import xlwt

FORMATS = ("xlsx", "xls", "ods")


def workbook(kind, **sheets):
    """Each sheet is a list of rows."""
    file = io.BytesIO()
    if kind == "xls":
        book, day = xlwt.Workbook(), xlwt.easyxf(num_format_str="DD/MM/YYYY")
        for name, rows in sheets.items():
            sheet = book.add_sheet(name)
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    sheet.write(row, column, cell, *[day] * isinstance(cell, date))
        book.save(file)
    else:
        with pd.ExcelWriter(file, engine={"xlsx": "openpyxl", "ods": "odf"}[kind]) as writer:
            for name, rows in sheets.items():
                cells = pd.DataFrame(zip_longest(*rows), dtype=object).T
                cells.to_excel(writer, sheet_name=name, header=False, index=False)
    return file.getvalue()


def convert(path, kind):
    """Open a file in LibreOffice, which works out its formulas, and save it again."""
    program = shutil.which("soffice")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("LibreOffice was not found.")
    profile, out = (
        f"-env:UserInstallation={(path.parent / 'profile').as_uri()}",
        path.parent / "out",
    )
    command = [program, profile, "--headless", "--convert-to", kind, "--outdir", out, path]
    subprocess.run(command, check=True, capture_output=True)
    return out / f"{path.stem}.{kind}"


def rows_of(frame):
    return [list(frame), *frame.astype(object).where(frame.notna(), None).to_numpy().tolist()]
