"""The way of choosing questions that suits a table."""

from typing import Any

import pandas as pd

from id3.engine.dataset import kind_of

MANY_VALUES = 8
# Plain gain favours a column of many values, which then shatters the rows into tiny branches.
FOR_MANY_VALUES: dict[str, Any] = {"criterion": "gain_ratio", "categories": "two_groups"}


def many_valued_column(frame: pd.DataFrame, features: list[str]) -> tuple[str, int] | None:
    """The category column with the most values, and their number, if that is many."""
    sizes = {name: frame[name].nunique() for name in features if kind_of(frame[name]) == "category"}
    many = [(name, size) for name, size in sizes.items() if size > MANY_VALUES]
    return max(many, key=lambda column: column[1], default=None)
