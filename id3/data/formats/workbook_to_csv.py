"""A program that workbook.py runs: a workbook in, then a line of JSON and one sheet as CSV out.

It imports nothing from id3, so that it starts in milliseconds.
"""

import csv
import io
import json
import re
import sys
from contextlib import suppress
from itertools import islice
from typing import Any

from python_calamine import (
    CalamineSheet,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
    load_workbook,
)

MOST_MEMORY = 6_000_000_000
LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def main(request: dict[str, Any]) -> None:
    book = load_workbook(io.BytesIO(sys.stdin.buffer.read()))
    sheets, visible = {}, set()
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            try:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
                merges = sheet.merged_cell_ranges
            except MergedCellsNotSupported:
                sheet, merges = book.get_sheet_by_name(about.name, load_merged_cells=False), []
            if sheet.height:
                sheets[about.name] = sheet, merges
            if about.visible == SheetVisibleEnum.Visible:
                visible.add(about.name)

    name = request["sheet"]
    if name not in sheets:
        name = max(sheets, key=lambda at: (at in visible, table_cells(sheets[at][0])), default=None)
    rows: list[list[Any]] = []
    height = width = merged = 0
    if name is not None:
        sheet, merges = sheets[name]
        height, width = (last + 1 for last in sheet.end or (0, 0))
        if width <= request["columns"] and (height - 1) * width <= request["cells"]:
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            merged = fill_merged_rows(rows, merges)

    report = {
        "sheets": [*sheets],
        "sheet": name,
        "rows": height,
        "columns": width,
        "merged": merged,
    }
    with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="") as output:
        print(json.dumps(report), file=output)
        csv.writer(output).writerows(map(as_text, row) for row in rows)


def table_cells(sheet: CalamineSheet) -> float:
    """About how many short cells stand side by side. Notes and titles have few."""
    top = (sheet.start or (0, 0))[0]
    rows = list(islice(sheet.iter_rows(), top, top + 100))
    counts = [sum(0 < len(str(cell)) < 40 for cell in row) for row in rows]
    return sum(count for count in counts if count > 1) * sheet.height / len(rows)


def fill_merged_rows(rows: list[list[Any]], merges: list[Any]) -> int:
    """Copy each merged cell into the rows that it covers. Returns how many rows gained a value."""
    filled = 0
    for (top, left), (bottom, _) in merges:
        if top < len(rows) and left < len(rows[top]) and rows[top][left] != "":
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
                filled += 1
    return filled


def as_text(cell: Any) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        return f"{text}0" if LIKE_THOUSANDS.fullmatch(text) else text  # 1.2340 has one reading
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell.value if isinstance(cell, CellError) else str(cell)


if __name__ == "__main__":
    with suppress(ImportError, ValueError, OSError):  # not every system can cap memory
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    main(json.loads(sys.argv[1]))
