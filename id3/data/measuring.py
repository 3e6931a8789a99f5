"""A column of text → numbers or dates."""

from contextlib import suppress
from itertools import islice
from math import isnan

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from id3.engine.arrays import Floats

from . import dates, numerals
from .column import Column, Texts
from .formats.delimited import TEXT
from .measures import BLANK_MARKS, DATE, NUMBER, Measure, is_blank
from .notes import MOST_LISTED, Note, listed, quoted, quoted_list, row_list

GLANCE = 200  # cells enough to tell what is worth trying on them all
FEW_VALUES = 8  # so few numbers beside a word (2, 3, 4, more) may really be categories

USUAL_BLANKS = pa.array({*BLANK_MARKS, *map(str.upper, BLANK_MARKS), "NaN", "NaT", "None"}, TEXT)
BLANKS = "In {columns}, {example} is read as a blank."
WRITTEN = "In {columns}, %ss are read like this: {example}."
CENTURY = "In {columns}, {example}. If that is a century late, write the years in full."
TIME_ZONES = "In {columns}, times name their zone, and are shown in UTC."


def read_plain(cells: pa.ChunkedArray, measure: Measure) -> Column | None:
    """A shortcut: Arrow converts a plainly written column whole, and far faster than Parsed."""
    distinct = map(str.strip, pc.unique(cells[:GLANCE]).to_pylist())
    glance = [text for text in distinct if not is_blank(text)]
    if not glance or all(map(isnan, measure.parse(glance[0]))):
        return None
    # Whole numbers fit both notations, so only other cells can prove one.
    proofs = ((text, _only_notation(measure.parse(text))) for text in glance if not text.isdigit())
    example, notation = next((proof for proof in proofs if proof[1] is not None), ("", None))

    remarks = {}
    if measure is NUMBER and notation == 1:
        remarks[WRITTEN % "number"] = _example(example, measure.parse(example)[1], measure)
    values = _cast(cells, measure, notation)
    if values is None:
        cells = pc.utf8_trim_whitespace(cells)
        is_mark = pc.is_in(cells, USUAL_BLANKS)
        values = _cast(pc.if_else(is_mark, pa.scalar(None, TEXT), cells), measure, notation)
        remarks |= _blank_remark(pc.unique(cells.filter(is_mark)).to_pylist())
    if values is None:
        return None
    proves = set() if notation is None else {notation}
    return Column(measure.kind, measure.series(values.to_numpy()), [], remarks, proves)


def _cast(cells: pa.ChunkedArray, measure: Measure, notation: int | None) -> pa.ChunkedArray | None:
    with suppress(pa.ArrowInvalid):
        measure.cast(cells[:GLANCE], notation)  # Arrow is slow to fail on a long column
        return measure.cast(cells, notation)
    return None


def _only_notation(readings: tuple[float, float]) -> int | None:
    fitting = [notation for notation, value in enumerate(readings) if not isnan(value)]
    return fitting[0] if len(fitting) == 1 else None


def might_hold(texts: Texts, measure: Measure) -> bool:
    """Whether to parse every text. A million names are given up after a glance."""
    glance = texts.tidied[:GLANCE].to_pylist()
    unit = numerals.shared_unit(glance)
    values = sum(not all(map(isnan, measure.parse(text.removesuffix(unit)))) for text in glance)
    return values > len(glance) // 10


class Parsed:
    """A column's distinct texts, each read in both notations."""

    def __init__(self, texts: Texts, measure: Measure) -> None:
        self.texts, self.measure = texts, measure
        self.spellings: list[str] = texts.tidied.to_pylist()
        unit = numerals.shared_unit(self.spellings[:GLANCE])
        self.readings = np.array(
            [measure.parse(text.removesuffix(unit)) for text in self.spellings]
        )
        self.fits = ~np.isnan(self.readings)
        self.is_value = self.fits.any(axis=1)
        self.is_blank = np.array([is_blank(text) for text in self.spellings])
        self.is_stray = ~self.is_value & ~self.is_blank

    @property
    def has_many_values(self) -> bool:
        return bool(self.is_value.sum() > FEW_VALUES)

    @property
    def is_convincing(self) -> bool:
        """Whether the words among the values, if any, are slips rather than categories."""
        values, strays = (self.texts.counts[each].sum() for each in (self.is_value, self.is_stray))
        if self.has_many_values:
            return bool(strays <= values / 9 or self.is_stray.sum() <= 5)
        is_one_slip = strays == 1 and values >= 4
        return bool(
            not strays or (self.is_value.sum() > 2 and (is_one_slip or strays <= values / 50))
        )

    def column(self, notation_if_open: int) -> Column:
        proofs = self.fits & ~self.fits[:, ::-1]
        proves = {notation for notation in (0, 1) if proofs[:, notation].any()}
        notation = min(proves) if len(proves) == 1 else notation_if_open
        values = np.where(self.fits[:, notation], *self.readings[:, [notation, 1 - notation]].T)
        two_faced = np.flatnonzero(self.fits.all(axis=1) & np.not_equal(*self.readings.T))
        guessed = self.spellings[two_faced[0]] if len(two_faced) and len(proves) != 1 else None

        notes = self._stray_notes()
        if self.measure is NUMBER:
            values, sign_notes = self._on_one_scale(values)
            notes += sign_notes
        known = [(self.spellings[at], values[at]) for at in np.flatnonzero(self.is_value)]
        remarks = _blank_remark([self.spellings[at] for at in np.flatnonzero(self.is_blank)])
        remarks |= self._example_remark(known, notation)
        if self.measure is DATE:
            remarks |= _date_remarks(known[:GLANCE])
        series = self.measure.series(values[self.texts.codes])
        column = Column(self.measure.kind, series, notes, remarks, proves, guessed)
        column.is_percent = any("%" in text for text, _ in known[:GLANCE])
        return column

    def _example_remark(self, known: list[tuple[str, float]], notation: int) -> dict[str, str]:
        unusual = (
            (text, value)
            for text, value in known
            if not self.measure.is_plain(text) or (notation == 1 and "." in text)
        )
        longest = max(islice(unusual, 20), key=lambda each: len(each[0]), default=None)
        return {WRITTEN % self.measure.kind: _example(*longest, self.measure)} if longest else {}

    def strays(self) -> str:
        """The words among the values, each with its rows."""
        found = np.flatnonzero(self.is_stray).tolist()
        words = [
            f"{quoted(self.spellings[at])} ({row_list(self.texts.rows_with(at))})"
            for at in found[:MOST_LISTED]
        ]
        return listed(words, len(found))

    def _stray_notes(self) -> list[Note]:
        if not self.is_stray.any():
            return []
        name = self.texts.name
        text = (
            f"{quoted(name)} holds {self.measure.kind}s except for {self.strays()}, read as blank."
        )
        return [Note(text, "Read as categories", {"kinds": {name: "category"}}, doubtful=True)]

    def _on_one_scale(self, values: Floats) -> tuple[Floats, list[Note]]:
        """A workbook's own 60% is 0.6, while a typed one is 60."""
        name, signs = quoted(self.texts.name), np.array([*map(numerals.sign_of, self.spellings)])
        found, is_bare = {*signs[self.is_value]} - {""}, self.is_value & (signs == "")
        if len(found) > 1:
            text = f"{name} mixes {quoted_list(sorted(found))}. The amounts are not converted."
            return values, [Note(text, doubtful=True)]
        if found == {"%"} and 0 < abs(values[is_bare]).max(initial=0) <= 1:
            text = f"{name} mixes percentages with fractions, so 0.5 is read as 50."
            return np.where(is_bare, (100 * values).round(12), values), [Note(text, doubtful=True)]
        return values, []


def _date_remarks(known: list[tuple[str, float]]) -> dict[str, str]:
    remarks = {}
    if any(dates.has_time_zone(text) for text, _ in known):
        remarks[TIME_ZONES] = ""
    if late := next((each for each in known if dates.has_doubtful_century(*each)), None):
        remarks[CENTURY] = _example(*late, DATE)
    return remarks


def _example(text: str, value: float, measure: Measure) -> str:
    return f"{quoted(text)} is {measure.text(value)}"


def _blank_remark(marks: list[str]) -> dict[str, str]:
    return {BLANKS: quoted(max(marks))} if any(marks) else {}
