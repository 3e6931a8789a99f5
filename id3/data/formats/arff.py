"""Weka's ARFF: a list of attributes, then rows of values."""

import csv
import io
import re
from collections.abc import Iterator

from id3.data import limits
from id3.engine.dataset import Kind
from id3.errors import InputError

from .delimited import Sheet

QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
VALUE = re.compile(rf"(?:^|[,\t])\s*({QUOTED}|[^,\t]*)(?: *%.*)?")


def is_arff(text: bytes) -> bool:
    return bool(re.match(rb"(?:\s|%[^\r\n]*+)*+@(?:relation|attribute)\s", text[:1_000_000], re.I))


def open_arff(text: bytes, encoding: str) -> Sheet:
    lines = _lines(text)
    names: list[str] = []
    kinds: dict[str, Kind] = {}
    for line in lines:
        if line.lower().startswith("@data"):
            break
        if attribute := ATTRIBUTE.match(line):
            names.append(_value(attribute[1]))
            limits.check_shape(1, len(names))
            if attribute[2].startswith("{"):  # a list of categories, even if they are digits
                kinds[names[-1]] = "category"
    else:
        raise InputError("This ARFF file has no @data line. It may have been cut short.")
    start = re.search(rb"(?im)^\s*@data", text)
    limits.check_shape(text.count(b"\n", start.end() if start else 0) - 1, len(names))

    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(names)
    for number, line in enumerate(lines, 1):
        if line.startswith("{"):
            raise InputError("This ARFF file is sparse. In Weka, save it as CSV, and open that.")
        values = VALUE.findall(line.removesuffix(","))
        if len(values) != len(names):
            raise InputError(
                f"Data row {number} of this ARFF file has {len(values)} values for "
                f"{len(names)} attributes. Correct that row."
            )
        writer.writerow(map(_value, values))
    return Sheet(table.getvalue().encode(), found={"encoding": encoding}, kinds=kinds)


def _lines(text: bytes) -> Iterator[str]:
    lines = map(str.strip, io.TextIOWrapper(io.BytesIO(text), "utf-8", "replace"))
    return (line for line in lines if line and not line.startswith("%"))


def _value(written: str) -> str:
    if re.fullmatch(QUOTED, written):
        return re.sub(
            r"\\(.)", lambda escape: {"n": "\n", "t": "\t"}.get(escape[1], escape[1]), written[1:-1]
        )
    value = written.partition(" %")[0].strip()
    return "" if value == "?" else value
