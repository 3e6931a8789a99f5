"""What numbers and dates have in common: both are cut at a point, and both have two notations."""

from collections.abc import Callable
from math import isnan
from typing import Any, NamedTuple

import pandas as pd
import pyarrow as pa

from id3.engine.arrays import Floats
from id3.engine.dataset import Kind

from . import dates, numerals

# Among numbers and dates these mean blank. Among words they are words: NA may be North America.
BLANK_MARKS = {"", "?", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "nat", "null", "none", "\\n"}
BLANK_MARKS |= {"-", "--", "–", "—", ".", ".."}


class Measure(NamedTuple):
    kind: Kind
    choice: str  # the field of Choices that picks a notation
    notations: tuple[Any, Any]  # that field's two values
    parse: Callable[[str], tuple[float, float]]  # a text's value in each notation
    is_plain: Callable[[str], bool]
    cast: Callable[[pa.ChunkedArray, int | None], pa.ChunkedArray]
    series: Callable[[Floats], pd.Series]
    text: Callable[[float], str]


NUMBER = Measure(
    "number",
    "decimal_mark",
    (".", ","),
    numerals.parse,
    numerals.is_plain,
    numerals.cast,
    numerals.series,
    numerals.text,
)
DATE = Measure(
    "date",
    "day_first",
    (False, True),
    dates.parse,
    dates.is_plain,
    dates.cast,
    dates.series,
    dates.text,
)
MEASURES = (NUMBER, DATE)


def is_blank(text: str) -> bool:
    return text.lower() in BLANK_MARKS


def value_of(text: str) -> float | None:
    """The text as a number or a date, in whichever notation fits. None for a word."""
    readings = (value for measure in MEASURES for value in measure.parse(text))
    return next((value for value in readings if not isnan(value)), None)
