"""A program that workbook.py runs: a workbook in, then a line of JSON and one sheet as CSV out.

It imports nothing from id3, so that it starts in milliseconds. Calamine reads the values. It does
not say how they are shown, so that is looked up in each format.
"""

import csv
import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import islice, product
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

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
LIKE_A_VALUE = re.compile(r"\d|^(TRUE|FALSE)$")
LONG_DURATION = re.compile(r"(-?)PT(\d+)H(\d+)M([\d.]+)S")  # ods, from a day upwards
TELLING_FORMAT = re.compile(r'(?:"[^"]*"|\\.|[^"\\])*%.*|00+')  # 55%, or 02134
ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
ODS_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


@dataclass
class Looks:
    """How a sheet is shown. Rows and columns are counted from 0."""

    formats: dict[tuple[int, int], str] = field(default_factory=dict)  # only the telling ones
    merges: list[Any] = field(default_factory=list)  # each has two corners
    hidden_rows: list[int] = field(default_factory=list)
    hidden_columns: list[int] = field(default_factory=list)
    unsaved_formulas: int = 0


def main(request: dict[str, Any]) -> None:
    content = sys.stdin.buffer.read()
    book = load_workbook(io.BytesIO(content))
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
    looks, height, width = Looks(), 0, 0
    if name is not None:
        sheet, looks.merges = sheets[name]
        height, width = (last + 1 for last in sheet.end or (0, 0))
        if width <= request["columns"] and (height - 1) * width <= request["cells"]:
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            with suppress(Exception):  # the values are whole, even where the styles are damaged
                look_up(looks, content, name, height, width)

    texts = [
        [cell for cell in {*filter(is_text, column)} if LIKE_A_VALUE.search(cell)]
        for column in zip(*rows, strict=True)
    ]
    for (row, column), code in looks.formats.items():
        if row < len(rows) and column < width and type(rows[row][column]) in (int, float):
            rows[row][column] = as_shown(rows[row][column], code)
    report = {
        "sheets": [*sheets],
        "sheet": name,
        "rows": height,
        "columns": width,
        "texts": texts,
        "merged": fill_merged_rows(rows, looks.merges),
        "hidden_rows": [row + 1 for row in looks.hidden_rows if row < height],
        "hidden_columns": sum(column < width for column in looks.hidden_columns),
        "unsaved_formulas": looks.unsaved_formulas,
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


def is_text(cell: Any) -> bool:
    return type(cell) is str and len(cell) < 40 and not LONG_DURATION.fullmatch(cell)


def as_text(cell: Any) -> str:
    if isinstance(cell, str):
        if cell[-1:] != "S" or not (parts := LONG_DURATION.fullmatch(cell)):
            return cell
        return "{}{}:{}:{}".format(*parts.groups())
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        return f"{text}0" if LIKE_THOUSANDS.fullmatch(text) else text  # 1.2340 has one reading
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, timedelta):
        hours, rest = divmod(abs(cell), timedelta(hours=1))
        return f"{'-' * (cell.days < 0)}{hours:02}{str(rest)[1:]}"
    return cell.value if isinstance(cell, CellError) else str(cell)


def as_shown(number: float, code: str) -> str:
    if "%" in code:
        return as_text(float(f"{100 * number:.15g}")) + "%"
    return as_text(number).zfill(len(code))


def look_up(looks: Looks, content: bytes, name: str, height: int, width: int) -> None:
    if not content.startswith(b"PK"):
        return xls_looks(looks, content, name)
    archive = ZipFile(io.BytesIO(content))
    if "content.xml" in archive.namelist():
        return ods_looks(looks, archive, name, height, width)
    return xlsx_looks(looks, archive, name)


def xlsx_looks(looks: Looks, archive: ZipFile, name: str) -> None:
    def parts(file: str, path: str) -> Iterator[dict[str, str]]:
        for element in ElementTree.parse(archive.open(f"xl/{file}")).iterfind(path):
            yield {key.rpartition("}")[2]: value for key, value in element.items()}

    def tags(name: str, having: str) -> Iterator[dict[bytes, bytes]]:
        """A sheet is too large to parse again, so it is only searched."""
        for tag in re.findall(rf"<(?:\w+:)?{name}( [^>]*?\b{having}[^>]*)".encode(), xml):
            yield dict(re.findall(rb'(\w+)="([^"]*)"', tag))

    files = {link["Id"]: link["Target"] for link in parts("_rels/workbook.xml.rels", "*")}
    sheets = {sheet["name"]: sheet["id"] for sheet in parts("workbook.xml", "{*}sheets/*")}
    xml = archive.read("xl/" + files[sheets[name]].removeprefix("/xl/"))
    if b' hidden="1"' in xml or b' hidden="true"' in xml:
        looks.hidden_rows = [int(row[b"r"]) - 1 for row in tags("row", 'hidden="[1t]')]
        for columns in tags("col", 'hidden="[1t]'):
            looks.hidden_columns += range(int(columns[b"min"]) - 1, int(columns[b"max"]))
    looks.unsaved_formulas = len(re.findall(rb"</f>(?:</c>|<v ?/>|<v></v>)", xml))
    if looks.unsaved_formulas:  # unless the saved value is an empty text
        empty = rb't="str"[^>]*><f[^<]*</f>(?:<v ?/>|<v></v>)'
        looks.unsaved_formulas -= len(re.findall(empty, xml))

    codes = {"9": "0%", "10": "0.00%"}
    codes |= {each["numFmtId"]: each["formatCode"] for each in parts("styles.xml", "{*}numFmts/*")}
    styles = [
        codes.get(each.get("numFmtId", ""), "") for each in parts("styles.xml", "{*}cellXfs/*")
    ]
    if telling := [str(at) for at, code in enumerate(styles) if TELLING_FORMAT.fullmatch(code)]:
        for cell in tags("c", f's="(?:{"|".join(telling)})"'):
            letters = cell[b"r"].rstrip(b"0123456789")
            column = sum((letter - 64) * 26**at for at, letter in enumerate(reversed(letters)))
            looks.formats[int(cell[b"r"][len(letters) :]) - 1, column - 1] = styles[int(cell[b"s"])]


def xls_looks(looks: Looks, content: bytes, name: str) -> None:
    import xlrd

    book = xlrd.open_workbook(file_contents=content, formatting_info=True, logfile=sys.stderr)
    sheet = book.sheet_by_name(name)
    looks.hidden_rows = sorted(at for at, row in sheet.rowinfo_map.items() if row.hidden)
    looks.hidden_columns = [at for at, column in sheet.colinfo_map.items() if column.hidden]
    styles = [book.format_map[style.format_key].format_str or "" for style in book.xf_list]
    telling = {at: code for at, code in enumerate(styles) if TELLING_FORMAT.fullmatch(code)}
    for cell in product(range(sheet.nrows if telling else 0), range(sheet.ncols)):
        if code := telling.get(sheet.cell_xf_index(*cell)):
            looks.formats[cell] = code


def ods_looks(looks: Looks, archive: ZipFile, name: str, height: int, width: int) -> None:
    def stretch(element: ElementTree.Element, after: range, of: str, most: int) -> range:
        """One element stands for all its neighbours that are alike."""
        end = after.stop + int(element.get(f"{ODS}number-{of}-repeated", 1))
        return range(after.stop, min(end, most))

    rows = columns = range(0)
    is_ours = False
    for event, element in ElementTree.iterparse(archive.open("content.xml"), ["start", "end"]):
        if element.tag == f"{ODS}table":
            is_ours = element.get(f"{ODS}name") == name
        elif event == "end" and element.tag == f"{ODS}table-column" and is_ours:
            columns = stretch(element, columns, "columns", width)
            looks.hidden_columns += columns if is_hidden(element) else []
        elif event == "end" and element.tag == f"{ODS}table-row":
            rows, cells = stretch(element, rows, "rows", height) if is_ours else rows, range(0)
            looks.hidden_rows += rows if is_ours and is_hidden(element) else []
            for cell in element if is_ours else []:
                cells = stretch(cell, cells, "columns", width)
                shown = cell.findtext("*") or ""
                if cell.get(ODS_TYPE) == "percentage" or re.fullmatch(r"0\d+", shown):
                    code = "0" * len(shown) if shown.isdigit() else "0%"
                    looks.formats |= dict.fromkeys(product(rows, cells), code)
                if (more := int(cell.get(f"{ODS}number-rows-spanned", 1)) - 1) and rows and cells:
                    looks.merges.append(((rows[0], cells[0]), (rows[0] + more, cells[0])))
            element.clear()


def is_hidden(element: ElementTree.Element) -> bool:
    return element.get(f"{ODS}visibility", "visible") != "visible"


if __name__ == "__main__":
    with suppress(ImportError, ValueError, OSError):  # not every system can cap memory
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    main(json.loads(sys.argv[1]))
