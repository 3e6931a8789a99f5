"""Workbooks written by libraries other than the one that reads them."""

import io
from datetime import date
from itertools import zip_longest

import pandas as pd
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


def rows_of(frame):
    return [list(frame), *frame.astype(object).where(frame.notna(), None).to_numpy().tolist()]
