"""A DataFrame encoded once, as ranks, so that growth only ever counts small whole numbers."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import tzinfo
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from id3.errors import InputError

from .arrays import Floats, Ints, Mask

BLANK = 0  # a blank's code; a column's values are coded 1, 2, … in sorted order
EPOCH = pd.Timestamp("1970-01-01", tz="UTC").as_unit("s")

Kind = Literal["number", "date", "category"]


def kind_of(cells: pd.Series) -> Kind:
    match pd.api.types.infer_dtype(cells):
        case "integer" | "floating" | "mixed-integer-float" | "decimal":
            return "number"
        case "datetime64" | "datetime" | "date":
            return "date"
    return "category"


def as_floats(cells: pd.Series, kind: Kind) -> Floats:
    """Numbers as they are and dates as seconds; NaN for anything else."""
    if kind == "date":
        dates = pd.to_datetime(cells, utc=True, errors="coerce", format="ISO8601")
        cells = (dates - EPOCH).dt.total_seconds()
    elif cells.dtype.kind not in "iuf":
        cells = pd.to_numeric(cells, errors="coerce")
    return cells.to_numpy(float, na_value=np.nan)


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    distinct: NDArray[Any]  # sorted; dates are held as seconds
    time_zone: tzinfo | None = None

    @property
    def readings(self) -> Floats:
        """What a question reads for each code: the number itself, or the category's code."""
        codes = np.arange(1, len(self.distinct) + 1)
        return np.concatenate([[np.nan], codes if self.kind == "category" else self.distinct])

    def read(self, cells: pd.Series) -> tuple[Floats, Mask]:
        """The readings of new cells, and which cells hold something that this column cannot."""
        if self.kind == "category":
            readings = self.readings[pd.Index(self.distinct).get_indexer(cells) + 1]
        else:
            readings = as_floats(cells, self.kind)
        return readings, np.isnan(readings) & cells.notna().to_numpy()

    def threshold(self, reading: float) -> Any:
        """A cut in the column's own terms, a number or a date. None if there is no cut."""
        if np.isnan(reading):
            return None
        if self.kind == "date":
            return pd.Timestamp(round(reading * 1e6), unit="us", tz=self.time_zone)
        return float(reading)


def encode(cells: pd.Series, kind: Kind) -> tuple[Column, Ints]:
    """A column's distinct values in sorted order, and each cell's code."""
    if kind == "category":
        found_as, found = cells.array.factorize()
        order = _sort_order(found)
        distinct = np.asarray(found, object)[order]
    else:
        found_as, found = pd.factorize(as_floats(cells, kind))
        order = found.argsort()
        distinct = found[order]
    codes = np.full(len(found) + 1, BLANK, np.int32)  # blanks are found as -1, the spare last entry
    codes[order] = np.arange(1, len(found) + 1)
    return Column(cells.name, kind, distinct, getattr(cells.dtype, "tz", None)), codes[found_as]


def _sort_order(categories: Any) -> Ints:
    try:
        return categories.argsort()
    except TypeError:  # numbers mixed with words
        return np.argsort([repr(value) for value in categories])


def require_columns(frame: pd.DataFrame, names: Iterable[str]) -> None:
    if not frame.columns.is_unique:
        repeated = frame.columns[frame.columns.duplicated()][0]
        raise InputError(f"Two columns are named “{repeated}”. Rename one of them.")
    if missing := [f"“{name}”" for name in names if name not in frame.columns]:
        raise InputError(f"The table has no column {' or '.join(missing)}. Check the names.")


class Dataset:
    """The rows that have a class, and the columns that may be asked about."""

    def __init__(self, frame: pd.DataFrame, target: str, features: Iterable[str] | None) -> None:
        features = list(frame.columns if features is None else features)
        require_columns(frame, [target, *features])
        usable = set(features) - {target}
        if not usable:
            raise InputError(f"There is no column to predict “{target}” from. Add one.")

        classes, class_codes = encode(frame[target], "category")
        if not len(classes.distinct):
            raise InputError(f"No row has a value for “{target}”. Predict another column.")
        has_class = class_codes != BLANK
        self.target, self.classes = target, classes.distinct.tolist()
        self.labels = class_codes[has_class] - 1
        self.rows_left_out = len(frame) - len(self.labels)
        self.frame = frame[has_class] if self.rows_left_out else frame.copy(deep=False)

        self.columns: list[Column] = []
        self.codes = np.empty((len(usable), len(self.frame)), np.int32)
        for name, cells in self.frame.items():  # in the table's order: ties go to the leftmost
            if name in usable:
                column, self.codes[len(self.columns)] = encode(cells, kind_of(cells))
                self.columns.append(column)

        self.is_category = np.array([column.kind == "category" for column in self.columns])
        self.code_counts = np.array([len(column.distinct) + 1 for column in self.columns])
        self.is_two_valued = (self.code_counts == 3) & (self.codes.min(axis=1) != BLANK)
        self.blank_branch = int(self.code_counts[self.is_category].max(initial=2))  # sorts last
        self._readings = np.concatenate([column.readings for column in self.columns])
        self._first_reading = self.code_counts.cumsum() - self.code_counts

    def __len__(self) -> int:
        return len(self.labels)

    def decode(self, columns: Ints, codes: Ints) -> Floats:
        """The reading behind each code, each in its own column."""
        return self._readings[self._first_reading[columns] + codes]

    def readings(self, columns: Ints, rows: Ints) -> Floats:
        """Each row's reading in the column beside it."""
        return self.decode(columns, self.codes.take(columns * len(self) + rows))

    def class_counts(self, rows: Ints, groups: Ints, group_count: int) -> Ints:
        """A table with a line for each group of rows and a column for each class."""
        width = len(self.classes)
        cells = groups * width + self.labels[rows]
        return np.bincount(cells, minlength=group_count * width).reshape(-1, width)
