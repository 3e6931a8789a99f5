"""How one column is read, and the reading itself: text → numbers, dates, times or categories."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from itertools import compress, islice
from math import isnan, nan
from typing import NamedTuple, get_args

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from id3.frames import Floats, Ints, Kind, Mask

from . import notation
from .notation import BLANK_MARKS, FIRST_YEAR, is_blank, plain_text, value_of
from .notes import Note, listed, quoted, quoted_list, row_list
from .texts import TEXT, Texts, as_series, closest_spellings, other_spellings
from .units import LONG, MULTIPLIERS, SHORT, Numbers, Units, clock_factors, unit_factors

GLANCE = 200  # cells enough to tell what is worth trying on them all
FEW_VALUES = 8  # so few numbers beside a word (2, 3, 4, more) may really be categories

NULL = pa.scalar(None, TEXT)
USUAL_BLANKS = pa.array({*BLANK_MARKS, *map(str.upper, BLANK_MARKS), "NaN", "NaT", "None"}, TEXT)
# A spreadsheet's errors: in English, then German, French, Spanish, Italian, Dutch and Russian.
ERROR = (
    r"^(#(N/A|GETTING_DATA|NV|N/D|N/B|Н/Д)|####+|Err:\d{3}|#[¡¿]?(REF|VALUE|DIV/0|NAME|NUM|NULL|"
    r"SPILL|CALC|ERROR|FIELD|BLOCKED|BUSY|CONNECT|UNKNOWN|PYTHON|BEZUG|WERT|ZAHL|ÜBERLAUF|VALEUR|"
    r"NOM|NOMBRE|VALOR|VALORE|NOME|RIF|WAARDE|NAAM|VERW|DEEL/0|ЗНАЧ|ССЫЛКА|ИМЯ|ДЕЛ/0)[!?])$"
)
PLAIN = re.compile(r"[+-]?[0-9]*\.?[0-9]*([eE][+-]?[0-9]+)?|\d{4}-\d\d-\d\d.*|-?[\d:.]+")

BIRTH = re.compile(r"(?i)birth|\bborn\b|\bdob\b|geburt|naissance|nacimiento|nasc|出生|生年")


class Remark(NamedTuple):
    """A sentence that several columns can share."""

    text: str
    doubtful: bool = False


BLANKS = Remark("In {columns}, {example} is read as a blank.")
WRITTEN = {
    kind: Remark(f"In {{columns}}, {kind}s are read like this: {{example}}.")
    for kind in get_args(Kind)
}
TIME_ZONES = Remark("In {columns}, times name their zone, and are shown in UTC.")
CENTURY = Remark(
    "In {columns}, {example}. If that is the wrong century, write the years in full.", True
)
GARBLED = Remark(
    "In {columns}, some letters cannot be read, and show as �. Another encoding may fit better.",
    True,
)


@dataclass(frozen=True)
class Reading:
    """How a column was read. New rows, edits, lesson files and exports all follow it.

    What is None or empty is still open, and is worked out from the cells.
    """

    kind: Kind
    notation: int | None = None  # 1 for a decimal comma or the day first, otherwise 0
    proved: tuple[int, ...] = ()  # the notations that alone fit some cell
    units: Units = field(default_factory=dict)
    currencies: tuple[str, ...] = ()
    plain: bool = True  # no number has marks between its thousands, brackets or the like
    first_year: int | None = None  # of the hundred that a two-digit year can be
    in_utc: bool = False  # the times named their zone

    numbered: bool | None = None  # the categories are numbers or dates, ordered by value
    merge: bool = True  # Yes and yes are one category
    spellings: dict[str, str | None] = field(default_factory=dict)  # → its category, or a blank


@dataclass(eq=False)
class Column:
    values: pd.Series
    reading: Reading
    notes: list[Note] = field(default_factory=list)
    remarks: dict[Remark, str] = field(default_factory=dict)  # each with its example here
    ambiguous: str | None = None  # a cell that the two notations read differently
    stray_rows: Ints = field(default_factory=lambda: np.empty(0, int))  # words, read as blanks
    hardly_repeats: bool = False  # known without counting

    @property
    def kind(self) -> Kind:
        return self.reading.kind

    @cached_property
    def distinct(self) -> int:
        if self.values.dtype.kind == "i" and self.values.is_monotonic_increasing:
            return 1 + int(np.count_nonzero(np.diff(self.values)))
        return self.values.nunique()

    @cached_property
    def known(self) -> int:
        return int(self.values.count())

    @property
    def is_tick_box(self) -> bool:
        """An x or nothing."""
        return self.kind == "category" and self.known < len(self.values) and self.distinct == 1

    @property
    def is_whole(self) -> bool:
        if self.kind != "number":
            return False
        parts = self.values[:GLANCE], self.values
        return self.values.dtype.kind == "i" or not any(np.nansum(part % 1) for part in parts)


def read_column(texts: Texts, reading: Reading, like: Column | None = None) -> Column:
    """A column of a known kind. `like` is the table's own column, if these are new rows."""
    if reading.kind != "category":
        return _read_plain(texts, reading) or Parsed(texts, reading, like).column()
    if like:
        return _match_categories(texts, like)
    if reading.numbered is None:
        kinds: tuple[Kind, ...] = "number", "date"
        numbered = infer_column(texts, [*map(Reading, kinds), reading]).kind != "category"
        reading = replace(reading, numbered=numbered)
    return (_read_numbered if reading.numbered else _read_categories)(texts, reading)


def infer_column(texts: Texts, readings: list[Reading]) -> Column:
    """The column by the first reading that fits it. The last one is that of categories."""
    *measures, categories = readings
    notes = []
    for reading in measures:
        if column := _read_plain(texts, reading):
            if _holds_every_digit(texts, column):
                return column
            break
        if not re.search(r"\d", "".join(first := texts.written[:GLANCE].to_pylist())):
            break
        glance = Texts(texts.name, pa.chunked_array([first], TEXT), np.arange(0))
        if Parsed(glance, reading).is_value.mean() <= 0.1:  # spares parsing a million names
            continue
        parsed = Parsed(texts, reading)
        if parsed.is_convincing:
            if _holds_every_digit(texts, column := parsed.column()):
                return column
            break
        if parsed.is_value.sum() > FEW_VALUES:
            name, plural = texts.name, f"{reading.kind}s"
            text = f"{quoted(name)} is read as categories: it mixes {plural} with {parsed.strays}."
            notes.append(Note(text, f"Read as {plural}", {"kinds": {name: reading.kind}}))
            break
    column = _read_categories(texts, replace(categories, numbered=False))
    column.notes += notes
    return column


def _holds_every_digit(texts: Texts, column: Column) -> bool:
    """As numbers, two codes of 18 digits could become one."""
    if column.kind != "number" or not column.values.max() >= 2**53:
        return True
    return all(int(text) == float(text) for text in texts.tidied.to_pylist() if text.isdecimal())


# Numbers, dates and times


def _read_plain(texts: Texts, reading: Reading) -> Column | None:
    """A shortcut: Arrow converts a plainly written column whole, and far faster than Parsed."""
    cells, remarks = texts.cells, {}
    glance = [text.strip() for text in pc.unique(cells[:GLANCE]).to_pylist()]
    glance = [text for text in glance if not is_blank(text)]
    if not glance or reading.kind == "time" or reading.units.get("", 1) != 1:
        return None
    parse = notation.parse_number if reading.kind == "number" else notation.parse_date
    if all(map(isnan, parse(glance[0]))) or {*reading.units} & {"%"}:
        return None
    # Whole numbers fit both notations, so only other cells can prove one.
    pairs = ((text, parse(text)) for text in glance if not text.isdigit())
    proofs = ((text, pair) for text, pair in pairs if isnan(pair[0]) != isnan(pair[1]))
    example, pair = next(proofs, ("", (nan, nan)))
    proved = tuple(way for way in (0, 1) if not isnan(pair[way]))
    if len(reading.proved) == 2 and proved:
        return None  # in a column that mixes the two, one cell does not speak for the next
    if proved == (1,):
        remarks[WRITTEN[reading.kind]] = _example(example, pair[1], reading.kind)

    values = _cast(cells, reading.kind, proved)
    if values is None:  # the quick way with the commonest blank, then the thorough way
        values = _cast(pc.if_else(pc.equal(cells, ""), NULL, cells), reading.kind, proved)
    if values is None:
        cells = pc.utf8_trim_whitespace(cells)
        is_mark = pc.is_in(cells, USUAL_BLANKS)
        values = _cast(pc.if_else(is_mark, NULL, cells), reading.kind, proved)
        remarks |= _blank_remark(pc.unique(cells.filter(is_mark)).to_pylist())
    if values is None:
        return None
    units = {"": 1.0} | reading.units if reading.kind == "number" else {}
    reading = replace(reading, proved=proved, units=units)
    return Column(_series(values.to_numpy(), reading.kind), reading, remarks=remarks)


def _cast(cells: pa.ChunkedArray, kind: Kind, proved: tuple[int, ...]) -> pa.ChunkedArray | None:
    def cast(part: pa.ChunkedArray) -> pa.ChunkedArray:
        if kind == "date":
            return part.cast(pa.timestamp("us"))
        if proved == (1,):
            part = pc.replace_substring(pc.replace_substring(part, ".", "not plain"), ",", ".")
        return part.cast(pa.float64() if proved else pa.int64())

    with suppress(pa.ArrowInvalid):
        cast(cells[:GLANCE])  # Arrow is slow to fail on a long column
        values = cast(cells)
        # Arrow takes “inf” and “nan” for numbers.
        if values.type != pa.float64() or pc.all(pc.is_finite(values)).as_py():
            return values
    return None


def _series(values: Floats, kind: Kind) -> pd.Series:
    if kind != "number":
        dtype = "datetime64[us]" if kind == "date" else "timedelta64[us]"
        return pd.Series(values.astype(dtype, copy=False), copy=False)
    # Whole numbers stay whole, unless a blank needs NaN.
    is_whole = values.dtype.kind == "f" and all(
        (part == part.round()).all() and abs(part).max() < 2**53 for part in (values[:100], values)
    )
    return pd.Series(values.astype(np.int64) if is_whole else values, copy=False)


class Parsed:
    """A column's distinct texts, each read in both notations."""

    def __init__(self, texts: Texts, reading: Reading, like: Column | None = None) -> None:
        self.texts, self.reading = texts, reading
        self.spellings: list[str] = texts.tidied.to_pylist()
        self.notes: list[Note] = []
        self.has_word = np.zeros(len(self.spellings), bool)
        match reading.kind:
            case "number":
                self.pairs = self._numbers(like)
            case "date":
                self.pairs = self._dates()
            case _:
                self.pairs = self._times(like)
        self.is_value: Mask = ~np.isnan(self.pairs[:, 0]) | ~np.isnan(self.pairs[:, 1])
        self.is_blank = np.array([*map(is_blank, self.spellings)])

    def _in_notation(self, pairs: Floats) -> Floats:
        """A cell that fits only the other notation is read in that."""
        own, other = pairs.T[::-1] if self.reading.notation else pairs.T
        return np.where(np.isnan(own), other, own)

    def _numbers(self, like: Column | None) -> Floats:
        digits, signs, units = zip(*map(notation.split_number, self.spellings), strict=True)
        pairs = np.array([*map(notation.parse_number, digits)])
        sizes, earlier = abs(self._in_notation(pairs)), self.reading
        is_number = ~np.isnan(sizes)
        currencies = tuple(sorted({*earlier.currencies, *compress(signs, is_number)} - {""}))
        numbers = Numbers(sizes, np.array(units), self.texts.counts).where(is_number)
        settled = abs(like.values.to_numpy(float)) if like else np.empty(0)
        factors = unit_factors(numbers, earlier.units, settled, is_money=bool(currencies))
        plain = earlier.plain and all(map(PLAIN.fullmatch, compress(self.spellings, is_number)))
        self.reading = replace(earlier, units=factors, currencies=currencies, plain=plain)
        self.notes += _unit_notes(self.texts.name, earlier, self.reading)

        factor = np.array([factors.get(unit) or nan for unit in units])
        pairs *= factor[:, None]
        for at in np.flatnonzero((factor != 1) & ~np.isnan(factor)):
            pairs[at] = [float(f"{value:.15g}") for value in pairs[at]]  # not 55.00000000000001
        self.has_word = ~np.isin(units, ["", "%"])
        return pairs

    def _dates(self) -> Floats:
        def parse(first_year: int) -> Floats:
            return np.array([notation.parse_date(text, first_year) for text in self.spellings])

        first_year = self.reading.first_year
        if first_year is None and BIRTH.search(self.texts.name):
            first_year = date.today().year - 99
        pairs = parse(first_year or FIRST_YEAR)
        if first_year is None:
            is_short = [not re.search(r"\d{4}", text) for text in self.spellings]
            first_year = _first_year(self._in_notation(pairs)[is_short])
            pairs = pairs if first_year == FIRST_YEAR else parse(first_year)
        in_utc = self.reading.in_utc or any(map(notation.has_time_zone, self.spellings[:GLANCE]))
        self.reading = replace(self.reading, first_year=first_year, in_utc=in_utc)
        return pairs

    def _times(self, like: Column | None) -> Floats:
        times = np.array([notation.parse_time(text)[0] for text in self.spellings], float)
        has_seconds = np.array([text.count(":") > 1 for text in self.spellings])
        settled = (
            abs(like.values.dt.total_seconds().to_numpy()) * notation.SECOND if like else times[:0]
        )
        known, earlier = ~np.isnan(times), self.reading.units
        factors = clock_factors(abs(times[known]), has_seconds[known], earlier, settled)
        self.reading = replace(self.reading, units=factors)
        if any(factors[unit] != 1 for unit in factors.keys() - earlier):
            text = f"In {quoted(self.texts.name)}, a time like 45:12 counts as minutes and seconds."
            self.notes.append(Note(text, doubtful=True))
        times *= np.where(has_seconds, factors.get(LONG) or 1, factors.get(SHORT) or 1)
        return np.column_stack([times.round(), times.round()])

    @property
    def is_convincing(self) -> bool:
        """Whether the words among the values, if any, are slips rather than categories."""
        counts, is_value = self.texts.counts, self.is_value
        if is_value.sum() <= min(FEW_VALUES, max(3, counts.sum() / 2)):
            is_value = is_value & ~self.has_word  # “3 months” and “6 months” are categories
        is_error = np.asarray(pc.match_substring_regex(self.texts.tidied, ERROR))
        is_word = ~(is_value | self.is_blank | is_error)
        values, words = counts[is_value].sum(), counts[is_word].sum()
        if is_value.sum() > FEW_VALUES:
            return bool(words <= values / 9 or is_word.sum() <= 5)
        is_one_slip = words == 1 and values >= 4
        return bool(not words or (is_value.sum() > 2 and (is_one_slip or words <= values / 50)))

    @property
    def strays(self) -> str:
        """The words among the values, each with its rows."""
        found = np.flatnonzero(~self.is_value & ~self.is_blank).tolist()
        rows = (row_list(self.texts.rows_with([at])) for at in found)
        words = (f"{quoted(self.spellings[at])} ({next(rows)})" for at in found)
        return listed(words, len(found)) if found else ""

    def column(self) -> Column:
        name, kind = self.texts.name, self.reading.kind
        if kind == "date":  # only now, since alone they are numbers
            for at in np.flatnonzero(~self.is_value):
                self.pairs[at] = notation.parse_day_count(self.spellings[at])
                self.is_value[at] = not isnan(self.pairs[at, 0])
        fits, values = ~np.isnan(self.pairs), self._in_notation(self.pairs)
        proved = tuple(way for way in (0, 1) if (fits[:, way] & ~fits[:, 1 - way]).any())
        column = Column(
            _series(values[self.texts.codes], kind), replace(self.reading, proved=proved)
        )
        if (differing := np.flatnonzero(fits.all(axis=1) & np.not_equal(*self.pairs.T))).size:
            column.ambiguous = self.spellings[differing[0]]

        if strays := self.strays:
            text = f"{quoted(name)} holds {kind}s except for {strays}, read as blank."
            changes = {"kinds": {name: "category"}}
            column.stray_rows = self.texts.rows_with(
                np.flatnonzero(~self.is_value & ~self.is_blank)
            )
            column.notes.append(Note(text, "Read as categories", changes, doubtful=True))
        column.notes += self.notes
        column.remarks = _blank_remark([self.spellings[at] for at in np.flatnonzero(self.is_blank)])
        column.remarks |= self._remarks(np.flatnonzero(self.is_value), values)
        return column

    def _remarks(self, known: Ints, values: Floats) -> dict[Remark, str]:
        """Examples of what may surprise."""
        kind, remarks = self.reading.kind, {}
        cells = [(self.spellings[at], values[at]) for at in known[:10_000]]
        unusual = (
            (text, value)
            for text, value in cells
            if not PLAIN.fullmatch(text) or (self.reading.notation and "." in text)
        )
        if longest := max(islice(unusual, 20), key=lambda cell: len(cell[0]), default=None):
            remarks[WRITTEN[kind]] = _example(*longest, kind)
        if kind == "date":
            early, late = (notation.parse_date(f"{year}-01-01")[0] for year in (1925, 2030))
            for text, value in cells:
                if not (early <= value < late or re.search(r"\d{4}", text)):
                    remarks.setdefault(CENTURY, _example(text, value, kind))
        return remarks | ({TIME_ZONES: ""} if self.reading.in_utc else {})


def _first_year(moments: Floats) -> int:
    """Two-digit years go where they lie closest together: 33 beside 71 is 1933."""
    known = moments[~np.isnan(moments)].astype("datetime64[us]")
    years = np.unique(known.astype("datetime64[Y]").astype(int) + 1970)
    gaps = np.diff(years, append=years[:1] + 100)
    if not len(years) or gaps[-1] == gaps.max():
        return FIRST_YEAR
    end = int(years[gaps.argmax()] + gaps.max() // 2)  # the middle of the longest gap
    # The smaller group of years moves to the century of the larger.
    return end + 1 if (years > end).sum() > (years <= end).sum() else end - 99


def _unit_notes(name: str, earlier: Reading, now: Reading) -> list[Note]:
    """What was decided about units that had not been met before."""
    texts, units = [], now.units
    new = [unit for unit in units if unit not in earlier.units and units[unit]]
    words = [unit for unit in new if unit not in ("", "%") and units[unit] != MULTIPLIERS.get(unit)]
    if words and "" in units and not any(units[unit] == 1 for unit in earlier.units if unit):
        texts.append(f"has numbers with {quoted(words[0])} and without. They count alike.")
    if {"", "%"} <= {*units} and {"", "%"} & {*new} and units[""] and units["%"]:
        bare = plain_text(50 * units["%"] / units[""])
        texts.append(f"has percentages and plain numbers. 50% counts the same as {bare}.")
    if "m" in new and units["m"] != 1 and not now.currencies:
        texts.append("has numbers with “m”, which count as millions.")
    if len(now.currencies) > max(1, len(earlier.currencies)):
        texts.append(f"mixes {quoted_list(now.currencies)}. The amounts are not converted.")
    return [Note(f"{quoted(name)} {text}", doubtful=True) for text in texts]


def _example(text: str, value: float, kind: Kind) -> str:
    return f"{quoted(text)} is {plain_text(value, kind)}"


def _blank_remark(marks: list[str]) -> dict[Remark, str]:
    return {BLANKS: quoted(max(marks))} if any(marks) else {}


# Categories


def _read_categories(texts: Texts, reading: Reading) -> Column:
    values = texts.tidied
    others = {} if texts.hardly_repeat else other_spellings(values, texts.counts)
    if others and reading.merge:
        values = pa.array([others.get(text, text) for text in values.to_pylist()], TEXT)
    is_missing = _is_missing(values)
    remarks = _blank_remark(pc.unique(values.filter(is_missing)).to_pylist())
    if pc.any(is_missing).as_py():
        values = pc.if_else(is_missing, NULL, values)
    if texts.hardly_repeat:
        return Column(as_series(values), reading, remarks=remarks, hardly_repeats=True)

    cells = texts.cells if values.equals(texts.written) else values.take(texts.codes)
    column = Column(as_series(cells), _with_spellings(reading, texts, values), remarks=remarks)
    column.distinct = pc.count_distinct(values).as_py()
    if others:
        column.notes.append(_spelling_note(texts.name, others, reading.merge))
    if pc.any(pc.match_substring(values, "�")).as_py():
        column.remarks[GARBLED] = ""
    return column


def _is_missing(texts: pa.Array) -> pa.Array:
    may_hold_errors = any(pc.any(pc.starts_with(texts, start)).as_py() for start in ("#", "Err"))
    return (
        pc.match_substring_regex(texts, f"^$|{ERROR}") if may_hold_errors else pc.equal(texts, "")
    )


def _read_numbered(texts: Texts, reading: Reading) -> Column:
    """Numbers or dates, each a category as it is spelled (007), in the order of their values."""
    spellings = texts.tidied.to_pylist()
    known = texts.tidied.filter(pc.invert(_is_missing(texts.tidied))).to_pylist()
    values = {text: value_of(text) for text in known if not is_blank(text)}
    order = sorted(values, key=lambda text: (values[text] is None, values[text] or 0, text))
    codes = pd.Index(order).get_indexer(spellings)[texts.codes]
    categories = pa.array([text if text in values else None for text in spellings], TEXT)
    reading = _with_spellings(reading, texts, categories)
    return Column(pd.Series(pd.Categorical.from_codes(codes, order)), reading)


def _with_spellings(reading: Reading, texts: Texts, values: pa.Array) -> Reading:
    differs = pc.not_equal(texts.written, values).fill_null(True)
    pairs = (pa.chunked_array([each]).filter(differs) for each in (texts.written, values))
    return replace(reading, spellings=dict(zip(*(each.to_pylist() for each in pairs), strict=True)))


def _match_categories(texts: Texts, like: Column) -> Column:
    """New cells as the table's own categories, where they are spellings of one."""
    reading, names, new = like.reading, like.values.dropna().unique().tolist(), texts.tidied
    matches = closest_spellings(new.to_pylist(), names) if reading.merge else {}
    if strangers := {*new.to_pylist()} - {*names, *matches}:
        # A spreadsheet saves 007 as 7. Where a value has two spellings, it names neither.
        values = {name: value_of(name) for name in names if len(name) < 30}
        spellings = Counter(values.values())
        by_value = {value: name for name, value in values.items() if spellings[value] == 1}
        for text in strangers:
            if (value := value_of(text)) is not None and abs(value) < 2**53 and value in by_value:
                matches[text] = by_value[value]
            elif reading.numbered and is_blank(text):
                matches[text] = None
    matches |= dict.fromkeys(new.filter(_is_missing(new)).to_pylist())
    matches |= reading.spellings | dict(zip(names, names, strict=True))
    categories = pa.array([matches.get(text, text) for text in new.to_pylist()], TEXT)
    return Column(as_series(categories.take(texts.codes)), reading)


def _spelling_note(name: str, others: dict[str, str], merged: bool) -> Note:
    groups: dict[str, list[str]] = {}
    for other, commonest in others.items():
        groups.setdefault(commonest, []).append(other)
    undo = {"merge_spellings": {name: not merged}}
    if not merged:
        other, commonest = next(iter(others.items()))
        text = f"In {quoted(name)}, spellings such as {quoted_list([commonest, other])} stay apart."
        return Note(text, "Merge", undo)
    merges = (f"{quoted_list(groups[word])} as {quoted(word)}" for word in groups)
    return Note(f"{quoted(name)} counts {listed(merges, len(groups))}.", "Keep apart", undo)
