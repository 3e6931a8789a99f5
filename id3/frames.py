"""What every layer needs to know about a DataFrame: its columns, and their kinds."""

from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from id3.errors import InputError

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

Kind = Literal["number", "date", "time", "category"]  # a time is a time of day or a duration


def kind_of(cells: pd.Series) -> Kind:
    match pd.api.types.infer_dtype(cells):
        case "integer" | "floating" | "mixed-integer-float" | "decimal":
            return "number"
        case "datetime64" | "datetime" | "date":
            return "date"
        case "timedelta64" | "timedelta":
            return "time"
    return "category"


def as_frame(rows: Any, columns: Iterable[str] = ()) -> pd.DataFrame:
    """A pandas, Polars or Arrow table as a DataFrame that has these columns."""
    frame = rows.to_pandas() if hasattr(rows, "to_pandas") else rows
    if not isinstance(frame, pd.DataFrame):
        advice = " Give its .frame." if hasattr(rows, "frame") else ""
        raise InputError(f"A DataFrame is needed here, not a {type(rows).__name__}.{advice}")
    if not frame.columns.is_unique:
        repeated = frame.columns[frame.columns.duplicated()][0]
        raise InputError(f"Two columns are named “{repeated}”. Rename one of them.")
    if missing := [f"“{name}”" for name in columns if name not in frame.columns]:
        raise InputError(f"The table has no column {' or '.join(missing)}. Check the names.")
    return frame
