"""Numbers, dates and times as people write them.

A text is read in two notations: with a decimal point or the month first, and with a decimal comma
or the day first. Dates and times are counted in microseconds. NaN is what makes no sense.
"""

import re
from datetime import date
from math import inf, isnan, nan

import numpy as np

from id3.frames import Kind

Pair = tuple[float, float]

# Among numbers and dates these mean blank. Among words they are words: NA may be North America.
BLANK_MARKS = {"", "?", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "nat", "null", "none", "\\n"}
BLANK_MARKS |= {"-", "--", "–", "—", ".", ".."}


def is_blank(text: str) -> bool:
    return text.lower() in BLANK_MARKS


def value_of(text: str) -> float | None:
    """The text as a number, a date or a time, in whichever notation fits. None for a word."""
    digits, _, unit = split_number(text)
    number = parse_number(digits) if unit in ("", "%") else ()
    readings = (*number, *parse_date(text), *parse_time(text))
    return next((value for value in readings if not isnan(value)), None)


def plain_text(value: float, kind: Kind = "number") -> str:
    if kind == "date":
        day = np.datetime64(int(value), "us").astype("datetime64[D]").item()
        return f"{day.day} {day:%B} {day.year}" if isinstance(day, date) else "a date"
    if kind == "time":
        minutes, seconds = divmod(abs(value) / SECOND, 60)
        clock = f"{'-' if value < 0 else ''}{minutes // 60:02.0f}:{minutes % 60:02.0f}"
        return f"{clock}:{seconds:09.6f}".rstrip("0").rstrip(".") if seconds else clock
    return np.format_float_positional(value, trim="-")


# Numbers

_CURRENCY = (
    r"(?:US|AU|CA|NZ|HK|NT|MX|CN|JP|[ACRS])?[$¢-¥฿\u20a0-\u20c0]|[元円원]|"
    r"(?:USD|EUR|GBP|CHF|JPY|CNY|RMB|INR|kr|zł|Kč|руб)(?![^\W\d])"
)
# Shift-JIS keeps the yen sign where other encodings have the backslash.
_SIGN = re.compile(rf"%|^\\(?=\d)|(?:{_CURRENCY})(?:\.(?!\d))?")
_UNIT = re.compile(r"(?<=\d) ?(?!th$)((?:[^\W\d]|°)[^\d]{0,11})$")
_NEGATIVE = re.compile(r"-(.+)|(.+)-|\((.+)\)")
_WITH_POINT = re.compile(
    r"(?:\d*|[1-9]\d{0,2}(?:,\d\d)*(?:[, ']\d{3})+)(?:\.\d*)?(?:[eE][+-]?\d+)?"
)
_WITH_COMMA = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,\d+)?(?:[eE][+-]?\d+)?")
_TO_ASCII = str.maketrans(
    {chr(0xFEE0 + code): chr(code) for code in range(33, 127)}  # full-width forms
    | {"−": "-", "–": "-", "’": "'", "\u2009": " ", "￥": "¥"}
)
_UNGROUPED = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


def split_number(text: str) -> tuple[str, str, str]:
    """“$2.5k” → its digits, its currency and its unit. A percent sign is a unit."""
    text, currency = text.translate(_TO_ASCII), ""
    if sign := _SIGN.search(text):
        text, currency = (text[: sign.start()] + text[sign.end() :]).strip(), sign[0]
        if text == "-":  # an accountant's zero: $ -
            text = "0"
    if currency == "%":
        return text, "", "%"
    unit = _UNIT.search(text)
    return (text[: unit.start()], currency, unit[1]) if unit else (text, currency, "")


def parse_number(digits: str) -> Pair:
    digits, sign = digits.removesuffix(",-"), 1
    if negative := _NEGATIVE.fullmatch(digits):
        sign, digits = -1, negative[negative.lastindex or 0]
    digits = digits.removeprefix("+").strip()
    return sign * _number(digits, _WITH_POINT, "."), sign * _number(digits, _WITH_COMMA, ",")


def _number(digits: str, form: re.Pattern[str], mark: str) -> float:
    try:
        value = float(digits.translate(_UNGROUPED[mark])) if form.fullmatch(digits) else nan
    except ValueError:  # the forms also match a mark or an exponent alone
        return nan
    return nan if value == inf else value


# Times

SECOND = 1_000_000
DAY = 86_400 * SECOND
_MORNING = r"a\.? ?m\.?|vorm\.|上午|午前|오전"
_AFTERNOON = r"p\.? ?m\.?|nachm\.|下午|午後|오후"
_CLOCK = (
    rf"(?:(?P<before>{_MORNING}|{_AFTERNOON}) ?)?"
    r"(?P<hour>\d{1,4}):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d(?:\.\d+)?))?"
    rf"(?: ?(?P<after>{_MORNING}|{_AFTERNOON}))?"
)
_TIME_ALONE = re.compile(rf"-?{_CLOCK}")
_TIME_AFTER_A_DATE = re.compile(
    rf"(?:t|,? +(?:at )?){_CLOCK} ?(?:z|utc|[a-z]{{2,3}}[tz])?"
    r"(?:(?P<zone>[+-]\d\d?):?(?P<zone_minute>\d\d)?)?$"
)


def parse_time(text: str) -> Pair:
    clock = _TIME_ALONE.fullmatch(text.lower())
    time = _since_midnight(clock) * (-1 if text[0] == "-" else 1) if clock else nan
    return time, time


def _since_midnight(clock: re.Match[str]) -> float:
    hour = int(clock["hour"])
    if half := clock["before"] or clock["after"]:
        hour = hour % 12 + 12 * bool(re.fullmatch(_AFTERNOON, half))
    return round((hour * 3600 + int(clock["minute"]) * 60 + float(clock["second"] or 0)) * SECOND)


def has_time_zone(text: str) -> bool:
    clock = _TIME_AFTER_A_DATE.search(text.lower())
    return bool(clock and (clock["zone"] or clock[0].endswith(("z", "utc"))))


# Dates

FIRST_YEAR = 1940  # of the hundred that two digits stand for, unless a column shows otherwise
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
_SPREADSHEET_DAYS = re.compile(r"[2-6]\d{4}(\.\d+)?")  # 45322 is 31 January 2024


def parse_date(text: str, first_year: int = FIRST_YEAR) -> Pair:
    text, time = text.lower(), 0.0
    if len(text) > 70:
        return nan, nan
    if clock := _TIME_AFTER_A_DATE.search(text):
        text, time = text[: clock.start()], _since_midnight(clock)
        if int(clock["hour"]) > 24:
            return nan, nan
        if zone := clock["zone"]:
            time -= (int(zone) * 60 + int(zone[0] + (clock["zone_minute"] or "0"))) * 60 * SECOND

    def moment(year: str, month: str, day: str = "1") -> float:
        full_year = int(year) if len(year) == 4 else first_year + (int(year) - first_year) % 100
        try:
            found = date(full_year, _MONTH_NUMBERS.get(month) or int(month), int(day))
        except ValueError:
            return nan
        return (found - date(1970, 1, 1)).days * DAY + time

    if parts := _EITHER_WAY.fullmatch(text := _WEEKDAY.sub("", text)):
        first, second, year = parts.groups()
        return moment(year, first, second), moment(year, second, first)
    parts = next(filter(None, (form.fullmatch(text) for form in _CLEAR_FORMS)), None)
    value = moment(**parts.groupdict()) if parts else nan
    return value, value


def parse_day_count(text: str) -> float:
    """A spreadsheet's own number for a date, which shows when a cell loses its format."""
    is_count = _SPREADSHEET_DAYS.fullmatch(text)
    return round((float(text) - 25_569) * 86_400) * SECOND if is_count else nan
