"""A DataFrame encoded once, as ranks, so that growth only ever counts small whole numbers."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import tzinfo
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from id3.errors import InputError
from id3.frames import Kind, as_frame, kind_of

from .arrays import Floats, Ints, Mask, Runs, run_edges
from .entropy import NLogN
from .threads import each

BLANK = 0  # a blank's code; a column's values are coded 1, 2, … in sorted order
EPOCH = pd.Timestamp("1970-01-01", tz="UTC").as_unit("s")


def as_floats(cells: pd.Series, kind: Kind, time_zone: tzinfo | None = None) -> Floats:
    """Numbers as they are, and dates and times as seconds; NaN for anything else."""
    if kind == "date":
        if time_zone:  # a time that names no zone is in the column's own
            cells = cells.map(lambda cell: _in_zone(cell, time_zone))
        dates = pd.to_datetime(cells, utc=True, errors="coerce", format="ISO8601")
        cells = (dates - EPOCH).dt.total_seconds()
    elif kind == "time":
        times = cells if cells.dtype.kind == "m" else cells.astype("str")
        cells = pd.to_timedelta(times, errors="coerce").dt.total_seconds()
    elif cells.dtype.kind not in "iuf":
        cells = pd.to_numeric(cells, errors="coerce")
    return cells.to_numpy(float, na_value=np.nan)


def _in_zone(cell: Any, time_zone: tzinfo) -> Any:
    moment = pd.to_datetime(cell, errors="coerce", format="ISO8601")
    if pd.isna(moment) or moment.tz:
        return moment
    return moment.tz_localize(time_zone, ambiguous=True, nonexistent="shift_forward")


@dataclass(frozen=True, eq=False)
class EncodedColumn:
    name: str
    kind: Kind
    distinct: NDArray[Any]  # sorted; dates and times are held as seconds
    time_zone: tzinfo | None = None

    @property
    def readings(self) -> Floats:
        """What a question reads for each code: the number itself, or the category's code."""
        known = np.arange(1, len(self.distinct) + 1) if self.kind == "category" else self.distinct
        return np.concatenate([[np.nan], known])

    def read(self, cells: pd.Series) -> tuple[Floats, Mask]:
        """The readings of new cells, and which cells hold something that this column cannot."""
        if self.kind == "category":
            readings = self.readings[pd.Index(self.distinct).get_indexer(cells) + 1]
        else:
            has_zone = getattr(cells.dtype, "tz", None)
            readings = as_floats(cells, self.kind, None if has_zone else self.time_zone)
        return readings, np.isnan(readings) & cells.notna().to_numpy()

    def threshold(self, reading: float) -> Any:
        """A cut in the column's own terms, a number, date or time. None if there is no cut."""
        if np.isnan(reading):
            return None
        if self.kind == "date":
            return pd.Timestamp(round(reading * 1e6), unit="us", tz=self.time_zone)
        if self.kind == "time":
            return pd.Timedelta(round(reading * 1e6), unit="us")
        return float(reading)


def encode(cells: pd.Series, kind: Kind) -> tuple[EncodedColumn, Ints]:
    """A column's distinct values in sorted order, and each cell's code."""
    try:
        distinct, codes = _categories(cells) if kind == "category" else _ranks(cells, kind)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(
            f"“{cells.name}” holds something that is not an ordinary number, date or category "
            f"({error}). Convert it, or leave it out."
        ) from error
    return EncodedColumn(cells.name, kind, distinct, getattr(cells.dtype, "tz", None)), codes


def _code_type(most: int) -> Any:
    """Small codes stay in the processor's cache."""
    return np.min_scalar_type(most) if most < 2**16 else np.int32


def _recoded(found_as: Ints, order: Ints, numbered: int | None = None) -> Ints:
    """Codes in place of other numbers, given those in order. A blank is found as -1."""
    code_of = np.zeros((numbered or len(order)) + 1, _code_type(len(order)))
    code_of[order] = np.arange(1, len(order) + 1)
    return code_of.take(found_as)


def _categories(cells: pd.Series) -> tuple[NDArray[Any], Ints]:
    found_as, found = cells.array.factorize()
    try:
        order = found.argsort()
    except TypeError:  # numbers mixed with words
        order = np.argsort([repr(value) for value in found])
    return np.asarray(found, object)[order], _recoded(found_as, order)


def _ranks(cells: pd.Series, kind: Kind) -> tuple[Floats, Ints]:
    """Sorting the cells is slow, so it is the last of three ways."""
    numbers = cells.to_numpy() if cells.dtype == np.int64 else as_floats(cells, kind)
    numbers = np.ascontiguousarray(numbers)
    least, most = (float(numbers.min()), float(numbers.max())) if len(numbers) else (0, 0)
    if -(2**30) < least <= most < min(2**30, least + 4 * len(numbers)):
        whole = numbers.astype(np.int64, copy=False)
        if whole is numbers or (whole == numbers).all():  # small whole numbers
            whole, is_present = whole - int(least), np.zeros(int(most - least) + 1, bool)
            is_present[whole] = True
            present = is_present.nonzero()[0]
            return present.astype(float) + least, _recoded(whole, present, len(is_present))

    numbers = numbers.astype(float, copy=False)
    sample = numbers[:: len(numbers) // 1000 + 1]
    if len(pd.unique(sample)) < 0.7 * len(sample):  # values that repeat
        found_as, found = pd.factorize(numbers)
        order = found.argsort()
        return found[order], _recoded(found_as, order)

    known = (~np.isnan(numbers)).nonzero()[0]
    order = known.take(numbers.take(known).argsort())
    values, codes = numbers.take(order), np.full(len(numbers), BLANK, _code_type(len(known)))
    is_new = run_edges(values)[:-1]
    codes[order] = is_new.astype(codes.dtype).cumsum(dtype=codes.dtype)
    return values[is_new], codes


class Dataset:
    """The rows that have a class, and the columns that may be asked about."""

    def __init__(self, frame: pd.DataFrame, target: str, features: Iterable[str] | None) -> None:
        features = [features] if isinstance(features, str) else features
        frame = as_frame(frame)
        features = list(frame.columns if features is None else features)
        as_frame(frame, [target, *features])
        usable = set(features) - {target}
        if not usable:
            raise InputError(f"There is no column to predict “{target}” from. Add one.")

        has_class = pd.notna(frame[target].array)
        self.rows_left_out = len(frame) - int(has_class.sum())
        if self.rows_left_out == len(frame):
            raise InputError(f"No row has a value for “{target}”. Predict another column.")
        self.frame = frame[has_class] if self.rows_left_out else frame.copy(deep=False)

        # In the table's order, since ties go to the leftmost.
        jobs = [(cells, kind_of(cells)) for name, cells in self.frame.items() if name in usable]
        jobs.insert(0, (self.frame[target], "category"))
        size = len(jobs) * len(self.frame)
        (classes, class_codes), *encoded = each(lambda job: encode(*job), jobs, size)
        self.target, self.classes = target, classes.distinct.tolist()
        self.labels = class_codes.astype(np.int32) - 1
        self.columns = [column for column, _ in encoded]
        self.by_name = {column.name: column for column in self.columns}
        self.codes = np.array([codes for _, codes in encoded])

        self.nlogn = NLogN(len(self))
        self.is_category = np.array([column.kind == "category" for column in self.columns])
        self.code_counts = np.array([len(column.distinct) + 1 for column in self.columns])
        self.most_codes = int(self.code_counts.max())
        self.has_blanks = self.codes.min(axis=1) == BLANK
        self.is_two_valued = (self.code_counts == 3) & ~self.has_blanks
        self.blank_branch = int(self.code_counts[self.is_category].max(initial=2))  # sorts last
        self._readings = np.concatenate([column.readings for column in self.columns])
        self._first_reading = Runs(self.code_counts).first

    def __len__(self) -> int:
        return len(self.labels)

    def decode(self, columns: Ints, codes: Ints) -> Floats:
        """The reading behind each code, each in its own column."""
        return self._readings[self._first_reading[columns] + codes]

    def readings(self, columns: Ints, rows: Ints) -> Floats:
        """Each row's reading in the column beside it."""
        return self.decode(columns, self.codes.take(columns * len(self) + rows))
