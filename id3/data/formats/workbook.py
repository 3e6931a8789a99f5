"""xlsx, xls and ods. A process of its own reads them, since a damaged one can crash the reader."""

import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from id3.data import limits
from id3.data.notes import Note, quoted, quoted_list
from id3.errors import InputError

from .delimited import Sheet

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
READER = Path(__file__).with_name("workbook_to_csv.py")
SLOW_SHEET_BYTES = 20 * limits.MEGABYTE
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

    notes = []
    if others := [other for other in names if other != name]:
        notes.append(Note(f"The sheet {quoted(name)} is read, and not {quoted_list(others)}."))
    if report["merged"]:
        notes.append(Note("A cell that is merged across rows counts in each of them."))
    return Sheet(text, found={"sheet": name}, notes=notes, sheet_names=names)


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
        for part in parts:
            if part.flag_bits & 1 or part.filename == "encrypted-package":
                raise InputError(PROTECTED)
            if part.file_size > SLOW_SHEET_BYTES:
                _check_stated_size(archive.open(part).read(4096))
    except InputError:
        raise
    except Exception as error:  # zipfile has a different error for each kind of damage
        raise InputError(DAMAGED) from error
    return size


def _check_stated_size(start: bytes) -> None:
    """A sheet that would take seconds to measure is taken at its word."""
    if corner := re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', start):
        columns = sum((letter - 64) * 26**at for at, letter in enumerate(reversed(corner[1])))
        limits.check_shape(int(corner[2]) - 1, columns)


def _cause(complaint: bytes) -> str:
    if b"PasswordError" in complaint:
        return PROTECTED
    if re.search(rb"(?i)cell limit|memory", complaint):
        return (
            f"This workbook is damaged, or reaches past the limit of {limits.MOST_CELLS:,} cells. "
            f"One stray cell far from the table can do that. {limits.KEEP_A_PART}"
        )
    return DAMAGED
