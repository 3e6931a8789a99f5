"""A DataFrame encoded once, as ranks, so that growth only ever counts small whole numbers."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from datetime import tzinfo
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from id3.concurrency import parallel_map
from id3.errors import InputError
from id3.frames import Floats, Ints, Kind, Mask, as_frame, kind_of
from id3.settings import HAND_ROWS, Settings

from . import compiled
from .criteria import nlogn_table

MISSING = 0  # a missing value's code; a column's values are coded 1, 2, … in sorted order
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
    elif isinstance(cells.dtype, np.dtype) and cells.dtype.kind in "iuf":
        return np.asarray(cells.array, float)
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
    time_zone: tzinfo | None
    rows: int

    @cached_property
    def is_whole(self) -> bool:
        """Days, or whole numbers. A table to work by hand keeps the books' halfway cuts."""
        if self.kind == "date":
            return not (self.time_zone or (self.distinct % 86_400).any())
        is_exact = self.kind == "number" and (abs(self.distinct) < 1e15).all()
        return bool(is_exact and self.rows > HAND_ROWS and not (self.distinct % 1).any())

    def values(self, cells: pd.Series) -> tuple[Floats, Mask]:
        """New cells as numbers or, for categories, codes; and which this column cannot hold."""
        if self.kind == "category":
            found = pd.Index(self.distinct).get_indexer(cells)
            values = np.where(found < 0, np.nan, found + 1)
        else:
            has_zone = getattr(cells.dtype, "tz", None)
            values = as_floats(cells, self.kind, None if has_zone else self.time_zone)
        return values, np.isnan(values) & cells.notna().to_numpy()

    def decode(self, codes: Ints) -> Floats:
        """The same values, for the dataset's own rows."""
        known = codes if self.kind == "category" else self.distinct[codes.astype(int) - 1]
        return np.where(codes == MISSING, np.nan, known)

    def midpoints(self, below: Ints, above: Ints) -> Floats:
        """Halfway between two codes' values, without float noise: 3.35, not 3.3499999999999996."""
        low, high = self.distinct[below - 1], self.distinct[above - 1]
        size = np.minimum(np.maximum(abs(low), abs(high)), 1e308)
        decimals = 14 - np.floor(np.log10(size)).astype(int)  # a float holds 15 digits for certain
        with np.errstate(invalid="ignore"):  # halfway from −∞ to ∞
            middle = low / 2 + high / 2
        tidy = (
            np.array([*map(round, middle.tolist(), decimals.tolist(), strict=True)]) + 0.0
        )  # never −0
        # Very close neighbours leave no room for a tidy number, or for any number at all.
        for fallback in (middle, low):
            tidy = np.where((low <= tidy) & (tidy < high), tidy, fallback)
        return tidy

    def threshold(self, value: float) -> Any:
        """A cut in the column's own terms, a number, date or time. None if there is no cut."""
        if np.isnan(value):
            return None
        if self.kind == "date":
            return pd.Timestamp(round(value * 1e6), unit="us", tz=self.time_zone)
        if self.kind == "time":
            return pd.Timedelta(round(value * 1e6), unit="us")
        return float(value)


def encode(cells: pd.Series, kind: Kind, codes: Ints) -> EncodedColumn:
    """Find a column's distinct values in sorted order, and write each cell's code."""
    try:
        distinct = _categories(cells, codes) if kind == "category" else _ranks(cells, kind, codes)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(
            f"“{cells.name}” holds something that is not an ordinary number, date or category "
            f"({error}). Convert it, or leave it out."
        ) from error
    return EncodedColumn(cells.name, kind, distinct, getattr(cells.dtype, "tz", None), len(cells))


def _categories(cells: pd.Series, codes: Ints) -> NDArray[Any]:
    if isinstance(cells.array, pd.arrays.ArrowStringArray):
        # Straight to Arrow, since on a small table pandas' wrapping takes longer than the work.
        encoded = cells.array.__arrow_array__().dictionary_encode().combine_chunks()
        indices = encoded.indices.fill_null(-1) if encoded.null_count else encoded.indices
        found_as, found = indices.to_numpy(), np.array(encoded.dictionary.to_pylist(), object)
    else:
        found_as, found = cells.array.factorize()
    try:
        order = found.argsort()
    except TypeError:  # numbers mixed with words
        order = np.argsort([repr(value) for value in found])
    code_of = np.zeros(len(order) + 1, np.uint32)  # a missing value is found as -1
    code_of[order] = np.arange(1, len(order) + 1)
    code_of.take(found_as, out=codes, mode="wrap")
    return np.asarray(found, object)[order]


def _ranks(cells: pd.Series, kind: Kind, codes: Ints) -> Floats:
    numbers = np.require(as_floats(cells, kind), requirements="C").view()
    numbers.flags.writeable = False  # as it may be anyway; Numba would compile each kind apart
    distinct = np.empty(len(numbers))
    count = rank_whole_numbers(numbers, np.zeros(4 * len(numbers), np.uint32), codes, distinct)
    if count < 0:
        missing = np.isnan(numbers)  # NumPy sorts several times as fast without them
        order = (np.where(missing, np.inf, numbers) if missing.any() else numbers).argsort()
        count = rank_in_order(numbers, order, codes, distinct)
    return distinct[:count].copy()


@compiled
def rank_whole_numbers(numbers: Floats, code_of: Ints, codes: Ints, distinct: Floats) -> int:
    """Whole numbers that lie close together need no sorting. Returns their count, or else -1."""
    least, most = np.inf, -np.inf
    for number in numbers:
        if number != np.floor(number) and not np.isnan(number):
            return -1
        least, most = number if number < least else least, number if number > most else most
    if not 0 <= most - least < len(code_of):
        return -1
    for number in numbers:
        if not np.isnan(number):
            code_of[np.uint32(number - least)] = 1
    count = 0
    for step in range(int(most - least) + 1):
        if code_of[step]:
            distinct[count], count = least + step, count + 1
            code_of[step] = count
    for row, number in enumerate(numbers):
        codes[row] = MISSING if np.isnan(number) else code_of[np.uint32(number - least)]
    return count


@compiled
def rank_in_order(numbers: Floats, order: Ints, codes: Ints, distinct: Floats) -> int:
    count, last = 0, np.nan
    for row in order:
        if np.isnan(numbers[row]):
            codes[row] = MISSING
            continue
        if numbers[row] != last:
            distinct[count] = last = numbers[row]
            count += 1
        codes[row] = count
    return count


class Dataset:
    """The rows that have a target, and the columns that may be split."""

    column_seed = 0  # see for_a_forest

    def __init__(self, frame: pd.DataFrame, target: str, features: Iterable[str] | None) -> None:
        features = [features] if isinstance(features, str) else features
        features = None if features is None else list(features)
        frame = as_frame(frame, [target, *(features or [])])
        usable = set(frame.columns.tolist() if features is None else features) - {target}
        if not usable:
            raise InputError(f"There is no column to predict “{target}” from. Add one.")

        has_target = pd.notna(frame[target].array)
        self.rows_left_out = len(frame) - int(has_target.sum())
        if self.rows_left_out == len(frame):
            raise InputError(f"No row has a value for “{target}”. Predict another column.")
        self.target = target
        self.frame = frame[has_target] if self.rows_left_out else frame.copy(deep=False)

        # In the table's order, since ties go to the leftmost.
        columns = [cells for name, cells in self.frame.items() if name in usable]
        self.codes: Ints = np.empty((len(columns), len(self.frame)), np.uint32)
        jobs = [*zip(columns, map(kind_of, columns), self.codes, strict=True)]
        self.columns = parallel_map(lambda job: encode(*job), jobs, self.codes.size)
        self.by_name = {column.name: column for column in self.columns}
        self.is_category = np.array([column.kind == "category" for column in self.columns])
        self.code_counts = np.array([len(column.distinct) + 1 for column in self.columns])
        self.nlogn = nlogn_table(len(self))

    def __len__(self) -> int:
        return self.codes.shape[1]

    def for_a_forest(self, seed: int) -> Dataset:
        """The same table, of which each node may split only a random half of the columns."""
        data = copy(self)
        data.column_seed = seed
        return data

    # The criterion, and never a dtype, says whether the target is classes or an amount.

    @cached_property
    def _classes(self) -> tuple[list[Any], Ints]:
        codes = np.empty(len(self), np.uint32)
        classes = encode(self.frame[self.target], "category", codes).distinct.tolist()
        return classes, codes.view(np.int32) - 1

    @property
    def classes(self) -> list[Any]:
        return self._classes[0]

    @property
    def labels(self) -> Ints:
        """Each row's position in `classes`."""
        return self._classes[1]

    def class_count(self, settings: Settings) -> int:
        return 1 if settings.is_for_amount else len(self.classes)

    def strata(self, is_amount: bool) -> Ints:
        """What a fair sample has its share of: each class, or each tenth of the amounts."""
        if not is_amount:
            return self.labels
        return np.quantile(self.amounts, np.arange(1, 10) / 10).searchsorted(self.amounts)

    @cached_property
    def amounts(self) -> Floats:
        cells = self.frame[self.target]
        if kind_of(cells) != "number":
            raise InputError(
                f"“{self.target}” is not all numbers, so it has no variance. Convert it, or "
                "choose another criterion."
            )
        amounts = as_floats(cells, "number").copy()
        if not abs(amounts).max() < 1e140:  # the squares of their sums must be finite too
            raise InputError(f"“{self.target}” has an infinite or vast amount. Remove that row.")
        return amounts
