"""Dates as people write them. Each is read both month first and day first."""

import re
from datetime import date
from math import nan

import numpy as np
import pandas as pd
import pyarrow as pa

from id3.engine.arrays import Floats

MICROSECONDS = 1_000_000
LAST_SHORT_YEAR = 39  # 39 is 2039 and 40 is 1940
# English, then what differs in German, French, Spanish, Italian, Portuguese and Dutch.
_MONTHS = [
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février febrero febbraio fevereiro februari",
    "march märz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro",
]
_MONTH_NUMBERS = {
    name[:length]: number
    for number, names in enumerate(_MONTHS, 1)
    for name in names.split()
    for length in (3, 4, 5, None)
    if name[:length] != "jui"  # juin or juillet
}
_TIME = re.compile(
    r"(?:t|,? +(?:at )?)(?P<hour>\d\d?):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d(?:\.\d+)?))?"
    r" ?(?P<half>[ap]\.?m\.?)? ?(?:z|utc|gmt|[ecmp][sd]t|[bij]st|cest?|cet)?"
    r"(?:(?P<zone>[+-]\d\d?):?(?P<zone_minute>\d\d)?)?$"
)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_YEAR, _NAME = r"(?P<year>\d{4}|\d\d)", r"(?P<month>[^\W\d]{3,9})\.?"
_DAY, _MONTH = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<month>\d\d?)"
_CLEAR_FORMS = [
    re.compile(form)
    for form in (
        rf"(?P<year>\d{{4}})(?:[-/]|[.年년] ?){_MONTH}(?:[-/]|[.月월] ?){_DAY}[.日일]?",
        r"(?P<year>(?:19|20)\d\d)(?:[-/](?=\d\d$)|年(?=.*月))(?P<month>\d\d?)月?",
        rf"{_DAY}\. ?{_MONTH}\. ?(?P<year>\d{{4}})",
        r"(?P<day>\d\d)\.(?P<month>\d\d)\.(?P<year>\d\d)",
        rf"{_DAY}\.?[-/ ]?(?:de )?{_NAME},?[-/ ]?(?:de )?{_YEAR}",
        rf"{_NAME}[-/ ]{_DAY},?[-/ ]{_YEAR}",
        rf"(?P<year>\d{{4}})[-/ ]{_NAME}[-/ ]{_DAY}",
        rf"{_NAME}(?:-| (?=\d{{4}})){_YEAR}",
    )
]
_EITHER_WAY = re.compile(r"(\d\d?)[-/](\d\d?)[-/](\d{4}|\d\d)")


def parse(text: str) -> tuple[float, float]:
    """Microseconds since 1970 if the month comes first, and if the day does. NaN if impossible."""
    text, seconds = text.lower(), 0.0
    if time := _TIME.search(text):
        text, seconds = text[: time.start()], _seconds(time)
    month_first, day_first = _days(text) if len(text) < 40 else (nan, nan)
    since_midnight = round(seconds * MICROSECONDS, 0)
    day = 86_400 * MICROSECONDS
    return month_first * day + since_midnight, day_first * day + since_midnight


def has_doubtful_century(text: str, value: float) -> bool:
    """A birthday in 1933 reads as 2033."""
    return value >= _day("2030", "1") * 86_400 * MICROSECONDS and not re.search(r"\d{4}", text)


def has_time_zone(text: str) -> bool:
    time = _TIME.search(text.lower())
    return bool(time and time["zone"])


def _seconds(time: re.Match[str]) -> float:
    hour, minute = int(time["hour"]), int(time["minute"])
    if hour > 24:
        return nan
    if time["half"]:
        hour = hour % 12 + 12 * time["half"].startswith("p")
    if zone := time["zone"]:
        hour, minute = hour - int(zone), minute - int(zone[0] + (time["zone_minute"] or "0"))
    return hour * 3600 + minute * 60 + float(time["second"] or 0)


def _days(text: str) -> tuple[float, float]:
    if parts := _EITHER_WAY.fullmatch(text := _WEEKDAY.sub("", text)):
        first, second, year = parts.groups()
        return _day(year, first, second), _day(year, second, first)
    for form in _CLEAR_FORMS:
        if parts := form.fullmatch(text):
            day = _day(**parts.groupdict())
            return day, day
    return nan, nan


def _day(year: str, month: str, day: str = "1") -> float:
    century = 0 if len(year) == 4 else 2000 if int(year) <= LAST_SHORT_YEAR else 1900
    try:
        found = date(century + int(year), _MONTH_NUMBERS.get(month) or int(month), int(day))
    except ValueError:
        return nan
    return (found - date(1970, 1, 1)).days


def is_plain(text: str) -> bool:
    return bool(re.match(r"\d{4}-\d\d-\d\d", text))


def cast(cells: pa.ChunkedArray, notation: int | None) -> pa.ChunkedArray:
    """A whole column of dates like 2024-01-31 at once. Raises ArrowInvalid if any is not."""
    return cells.cast(pa.timestamp("us"))


def series(values: Floats) -> pd.Series:
    return pd.Series(values.astype("datetime64[us]", copy=False), copy=False)


def text(value: float) -> str:
    day = np.datetime64(int(value), "us").astype("datetime64[D]").item()
    return f"{day.day} {day:%B} {day.year}" if isinstance(day, date) else "a date"
