"""Weka's ARFF: a list of attributes, then rows of values."""

import csv
import io
import re
from collections.abc import Iterator
from datetime import datetime

from id3.data import limits
from id3.data.notes import quoted
from id3.data.reading import Reading
from id3.errors import InputError

from .delimited import Sheet

QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(\{{|\w*)\s*({QUOTED}|[^%]*)", re.I)
VALUE = re.compile(rf"(?:^|[,\t])\s*({QUOTED}|[^,\t]*)")
UNCOMMENTED = re.compile(rf"(?:{QUOTED}|(?<=[^\s,'\"])%(?![^,]*\w)|[^%])*")  # but 5% is a value
WEIGHT = re.compile(r",?\s*\{\s*([\d.eE+-]+)\s*\}$")
# Java's letters for the parts of a date, and Python's.
DATE_PARTS = dict(
    re.findall(
        r"(\w+)=(\S+)",
        "yyyy=%Y yy=%y y=%Y MMMM=%B MMM=%b MM=%m M=%m dd=%d d=%d EEEE=%A EEE=%a HH=%H H=%H hh=%I "
        "h=%I mm=%M m=%M ss=%S s=%S SSS=%f a=%p XXX=%z X=%z Z=%z z=%Z",
    )
)
DATE_PART = re.compile(rf"'([^']*)'|{'|'.join(DATE_PARTS)}")


def is_arff(text: bytes) -> bool:
    return bool(re.match(rb"(?:\s|%[^\r\n]*+)*+@(?:relation|attribute)\s", text[:1_000_000], re.I))


def open_arff(text: bytes) -> Sheet:
    lines = _lines(text)
    names: list[str] = []
    declared: list[Reading | None] = []
    date_formats: dict[int, str] = {}
    for line in lines:
        if line.lower().startswith("@data"):
            break
        if attribute := ATTRIBUTE.match(line):
            name, kind, detail = _value(attribute[1]), attribute[2].lower(), _value(attribute[3])
            if kind == "date" and detail:
                date_formats[len(names)] = detail
            names.append(name)
            limits.check_shape(1, len(names))
            declared.append(_reading(kind))
    else:
        raise InputError("This ARFF file has no @data line. It may have been cut short.")
    start = re.search(rb"(?im)^\s*@data", text)
    limits.check_shape(text.count(b"\n", start.end() if start else 0) - 1, len(names))

    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(names)
    for number, line in enumerate(lines, 1):
        try:
            writer.writerow(_row(line, len(names), date_formats))
        except InputError as error:
            raise InputError(f"Data row {number} of this ARFF file {error}") from error
    return Sheet(table.getvalue().encode(), declared=declared)


def _reading(kind: str) -> Reading | None:
    if kind == "{":  # a list of categories, even if they are digits or differ only in case
        return Reading("category", numbered=False, merge=False)
    return Reading("number", notation=0) if kind in ("numeric", "real", "integer") else None


def _row(line: str, width: int, date_formats: dict[int, str]) -> list[str]:
    if line.startswith("{"):
        raise InputError("is sparse. In Weka, save the table as CSV, and open that.")
    if "%" in line and (uncommented := UNCOMMENTED.match(line)):
        line = uncommented[0].rstrip()
    if weight := WEIGHT.search(line):
        if not re.fullmatch(r"1(\.0*)?", weight[1]):
            raise InputError(
                f"has the weight {{{weight[1]}}}, but here every row counts once. Delete the "
                "weights, and repeat a row that should count more."
            )
        line = line[: weight.start()]
    values = [*map(_value, VALUE.findall(line.removesuffix(",")))]
    if len(values) != width:
        raise InputError(f"has {len(values)} values for {width} attributes. Correct that row.")
    for at, java_format in date_formats.items():
        values[at] = values[at] and _date(values[at], java_format)
    return values


def _date(text: str, java_format: str) -> str:
    form = DATE_PART.sub(lambda part: DATE_PARTS.get(part[0]) or part[1], java_format)
    try:
        moment = datetime.strptime(text, form)
    except (ValueError, re.error) as error:
        raise InputError(f"has {quoted(text)} for a date like {quoted(java_format)}.") from error
    return (
        str(moment).removesuffix(" 00:00:00")
        if re.search("%[Yymbd]", form)
        else f"{moment:%H:%M:%S}"
    )


def _lines(text: bytes) -> Iterator[str]:
    lines = map(str.strip, io.TextIOWrapper(io.BytesIO(text), "utf-8", "replace"))
    return (line for line in lines if line and not line.startswith("%"))


def _value(written: str) -> str:
    if re.fullmatch(QUOTED, written):
        return re.sub(
            r"\\(.)", lambda escape: {"n": "\n", "t": "\t"}.get(escape[1], escape[1]), written[1:-1]
        )
    return "" if written.strip() == "?" else written.strip()
