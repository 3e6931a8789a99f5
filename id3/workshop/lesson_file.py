"""A table and its setup as one file of plain JSON. docs/lessons.md describes the format."""

import json
import re
from typing import Any

import numpy as np
import pandas as pd

from id3.data import limits
from id3.data.cells import Cells
from id3.data.choices import Choices
from id3.data.notation import FIRST_YEAR
from id3.data.reading import Reading
from id3.data.table import Table
from id3.errors import InputError

from .setup import Setup, from_json, refusing

FORMAT, VERSION = "ID3 Explorer lesson", 3
WARNING = "This file contains the table's data. Share it only with people who may see every row."
DAMAGED = "This lesson file is damaged. Ask for a new copy."
SAVED_READING = ("notation", "proved", "units", "currencies", "first_year", "in_utc", "numbered")


def is_lesson(content: bytes) -> bool:
    return (
        bool(re.match(rb"\W*\{", content[:20]))
        and FORMAT.encode() in content[:1000] + content[-1000:]
    )


def can_be_saved(table: Table) -> bool:
    """Whether the file would be small enough to open again."""
    return bool(table.raw.memory_usage().sum() < 0.95 * limits.MOST_BYTES)


def save(table: Table, setup: Setup) -> bytes:
    """Each guess about the table is written down, so that a later release need not guess alike."""
    columns = [
        {
            "name": name,
            "place": table.cells.places[name],
            "kind": column.kind,
            "use": table.uses(name),
            "merge_spellings": column.reading.merge,
            "reading": {key: getattr(column.reading, key) for key in SAVED_READING},
            "cells": table.raw[name].tolist(),
        }
        for name, column in table.columns.items()
    ]
    ranges = table.ranges and {"cuts": table.ranges.cuts, "names": table.ranges.names}
    values = {
        "format": FORMAT,
        "version": VERSION,
        "warning": WARNING,
        **setup.as_values(),
        "target": table.target,
        "ranges": ranges,
        "decimal_mark": table.choices.decimal_mark,
        "day_first": table.choices.day_first,
        "first_row": int(table.cells.row_numbers[0]),
        "columns": columns,
    }
    lines = [
        f"{json.dumps(name)}: {json.dumps(value, ensure_ascii=False)}"
        for name, value in values.items()
    ]
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def load(content: bytes) -> tuple[Table, Setup]:
    limits.check_file_size(len(content))
    if not is_lesson(content):
        raise InputError("This is not a lesson file. Choose one from “Save my work”.")
    with refusing(DAMAGED):
        values = from_json(content)
        is_newer = values["version"] > VERSION
    if is_newer:
        raise InputError("This lesson was saved by a newer ID3 Explorer. Update yours to open it.")
    with refusing(DAMAGED):
        table = _table(values)
        return table, Setup.from_values(values, table)


def _table(values: dict[str, Any]) -> Table:
    columns = {column["name"]: column for column in values["columns"]}

    def each(field: str) -> dict[str, Any]:
        return {name: column[field] for name, column in columns.items()}

    rows = len(values["columns"][0]["cells"])
    limits.check_shape(rows, len(columns))
    places = {name: range(limits.MOST_COLUMNS)[place] for name, place in each("place").items()}
    header = [""] * (max(places.values()) + 1)
    for name, place in places.items():
        header[place] = name
    is_text = all(
        type(name) is str and type(cells) is list and {*map(type, cells)} == {str}
        for name, cells in each("cells").items()
    )
    if not is_text or len(columns) != len(values["columns"]):
        raise TypeError(columns.keys())

    cells = Cells(
        raw=pd.DataFrame(each("cells"), dtype="str"),
        row_numbers=np.arange(rows) + range(limits.MOST_ROWS)[values["first_row"]],
        places=places,
        header=header,
        kinds=dict(Choices(kinds=each("kind")).kinds),
        readings={name: _reading(column) for name, column in columns.items()},
    )
    ranges = values["ranges"] or {"cuts": None, "names": None}
    choices = Choices(
        decimal_mark=values["decimal_mark"],
        day_first=values["day_first"],
        merge_spellings={name: bool(merge) for name, merge in each("merge_spellings").items()},
        target=columns[values["target"]]["name"],
        use={name: bool(use) for name, use in each("use").items()},
        ranges=values["settings"].get("criterion") != "variance",
        cuts=ranges["cuts"],
        range_names=ranges["names"],
    )
    return Table(b"", choices, cells)


def _reading(column: dict[str, Any]) -> Reading:
    if "reading" not in column:  # version 1 left it to the cells, and had one rule for years
        return Reading(column["kind"], first_year=FIRST_YEAR)
    notation, proved, units, currencies, first_year, in_utc, numbered = (
        column["reading"][key] for key in SAVED_READING
    )
    if not all(factor is None or 0 < factor < 1e13 for factor in units.values()):
        raise ValueError(units)
    return Reading(
        column["kind"],
        notation=None if notation is None else (0, 1).index(notation),
        proved=tuple(map((0, 1).index, proved)),
        units=units,
        currencies=tuple(map(str, currencies)),
        first_year=None if first_year is None else range(9900)[first_year],
        in_utc=bool(in_utc),
        numbered=None if numbered is None else bool(numbered),
    )
