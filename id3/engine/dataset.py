"""A DataFrame encoded once, as ranks, so that growth only ever counts small whole numbers."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import tzinfo
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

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
    return pd.to_numeric(cells, errors="coerce").to_numpy(float, na_value=np.nan)


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    distinct: Any  # sorted: an Index of categories, or an array of floats
    time_zone: tzinfo | None = None

    @cached_property
    def categories(self) -> list[Any]:
        return self.distinct.tolist()

    @property
    def readings(self) -> Floats:
        """What a question reads for each code: the number itself, or the category's code."""
        codes = np.arange(1, len(self.distinct) + 1)
        return np.append(np.nan, codes if self.kind == "category" else self.distinct)

    def read(self, cells: pd.Series) -> tuple[Floats, Mask]:
        """The readings of new cells, and which cells hold something that this column cannot."""
        if self.kind == "category":
            readings = self.readings[self.distinct.get_indexer(cells) + 1]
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


def encode(cells: pd.Series) -> tuple[Column, Ints]:
    kind = kind_of(cells)
    values = cells if kind == "category" else as_floats(cells, kind)
    ranks, distinct = pd.factorize(values, sort=True)
    return Column(cells.name, kind, distinct, getattr(cells.dtype, "tz", None)), ranks + 1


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
        names = [name for name in frame.columns if name in usable]  # ties go to the leftmost
        if not names:
            raise InputError(f"There is no column to predict “{target}” from. Add one.")

        has_class = frame[target].notna()
        if not has_class.any():
            raise InputError(f"No row has a value for “{target}”. Predict another column.")
        self.rows_left_out = int((~has_class).sum())
        self.frame = frame[has_class] if self.rows_left_out else frame.copy(deep=False)
        self.target = target
        self.labels, self.classes = pd.factorize(self.frame[target], sort=True)

        self.columns: list[Column] = []
        self.codes = np.empty((len(names), len(self.frame)), np.int32)
        for index, name in enumerate(names):
            column, self.codes[index] = encode(self.frame[name])
            self.columns.append(column)

        self.is_category = np.array([column.kind == "category" for column in self.columns])
        self.code_counts = np.array([len(column.distinct) + 1 for column in self.columns])
        self.blank_branch = int(self.code_counts[self.is_category].max(initial=2))  # sorts last
        self._readings = np.concatenate([column.readings for column in self.columns])
        self._first_reading = self.code_counts.cumsum() - self.code_counts

    def __len__(self) -> int:
        return len(self.labels)

    def decode(self, columns: Ints, codes: Ints) -> Floats:
        """The reading behind each code, each in its own column."""
        return self._readings[self._first_reading[columns] + codes]

    def class_counts(self, rows: Ints, groups: Ints, group_count: int) -> Ints:
        """A table with a line for each group of rows and a column for each class."""
        width = len(self.classes)
        cells = groups * width + self.labels[rows]
        return np.bincount(cells, minlength=group_count * width).reshape(-1, width)
