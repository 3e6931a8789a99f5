"""xlsx, xls and ods. A process of its own reads them, since a damaged one can crash the reader."""

import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any

from id3.data import limits
from id3.data.notes import Note, quoted, quoted_list, row_list
from id3.errors import InputError

from .delimited import Sheet, Workbook

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
READER = Path(__file__).with_name("workbook_reader.py")
PROTECTED = "This workbook is password-protected. Save a copy without the password, and open that."
DAMAGED = (
    "This file is damaged, or is not a spreadsheet. If it opens in your spreadsheet program, "
    "save it again from there as .xlsx or CSV."
)


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, OLD_OFFICE))


def open_workbook(content: bytes, sheet: str | None) -> Sheet:
    if content.startswith(OLD_OFFICE) and "EncryptedPackage".encode("utf-16-le") in content:
        raise InputError(PROTECTED)
    size = _inspect_archive(content) if content.startswith(ZIP) else len(content)
    request = {"sheet": sheet, "columns": limits.MOST_COLUMNS, "cells": limits.MOST_CELLS}
    try:
        reader = subprocess.run(
            [sys.executable, "-P", READER, json.dumps(request)],
            input=content,
            capture_output=True,
            timeout=20 + size / limits.MEGABYTE,
        )
    except subprocess.TimeoutExpired as error:
        raise InputError(DAMAGED) from error
    if reader.returncode:
        raise InputError(_cause(reader.stderr))

    first_line, _, text = reader.stdout.partition(b"\n")
    report = json.loads(first_line)
    names, name = report["sheets"], report["sheet"]
    if sheet is not None and sheet not in names:
        raise InputError(f"There is no sheet {quoted(sheet)} with cells in it. Choose another.")
    limits.check_shape(report["rows"] - 1, report["columns"])
    workbook = Workbook(names, [*map(set, report["texts"])])
    return Sheet(text, found={"sheet": name}, notes=_notes(report), workbook=workbook)


def _notes(report: dict[str, Any]) -> list[Note]:
    notes, name = [], report["sheet"]
    if others := [other for other in report["sheets"] if other != name]:
        notes.append(Note(f"The sheet {quoted(name)} is read, and not {quoted_list(others)}."))
    if report["merged"]:
        notes.append(Note("A cell that is merged across rows counts in each of them."))
    if rows := report["hidden_rows"]:
        text = f"What the sheet hides or filters out is read too: {row_list(rows)}."
        notes.append(Note(text, doubtful=True))
    if count := report["hidden_columns"]:
        what = "A hidden column is" if count == 1 else f"{count:,} hidden columns are"
        notes.append(Note(f"{what} read like the others.", doubtful=True))
    if report["unsaved_formulas"]:
        text = (
            "Some formulas were saved without their results, so they are blank. Open the workbook "
            "in your spreadsheet program, and save it again."
        )
        notes.append(Note(text, doubtful=True))
    return notes


def _inspect_archive(content: bytes) -> int:
    """Refuse what can be refused without unpacking. Returns the unpacked size."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        parts = archive.infolist()
        size = sum(part.file_size for part in parts)
        limits.check_unpacked_size(size)
        if not any(
            re.match(r"(?i)xl[/\\]|content\.xml|encrypted-", part.filename) for part in parts
        ):
            raise InputError(
                "This file is a zip archive or a document, not a workbook. Unpack it, or export "
                "its table as CSV or .xlsx, and open that."
            )
        if any(part.flag_bits & 1 or part.filename == "encrypted-package" for part in parts):
            raise InputError(PROTECTED)
    except InputError:
        raise
    except Exception as error:  # zipfile has a different error for each kind of damage
        raise InputError(DAMAGED) from error
    return size


def _cause(complaint: bytes) -> str:
    if b"PasswordError" in complaint:
        return PROTECTED
    if re.search(rb"(?i)cell limit|memory", complaint):
        return (
            f"This workbook is damaged, or reaches past the limit of {limits.MOST_CELLS:,} cells. "
            f"One stray cell far from the table can do that. {limits.KEEP_A_PART}"
        )
    return DAMAGED
