"""A table as it was read, and what to do with it."""

import re
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from id3.engine.dataset import kind_of

from .kinds import NUMBER

MANY_CLASSES = 12


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame  # typed values for every row and column
    raw: pd.DataFrame  # the cells as text
    target: str  # the suggested column to predict
    set_aside: dict[str, str]  # column → why it would only mislead a tree

    @property
    def features(self) -> list[str]:
        """The suggested columns to ask about."""
        return self.columns_except(self.target, *self.set_aside)

    @property
    def notes(self) -> list[str]:
        """What was decided, in sentences."""
        return notes(self, self.target, self.features)

    @cached_property
    def column_summary(self) -> pd.DataFrame:
        """Each column's kind, blanks and distinct values."""
        return pd.DataFrame(
            {
                "Column": name,
                "Kind": kind_of(cells),
                "Blanks": int(cells.isna().sum()),
                "Distinct values": cells.nunique(),
                "Note": self.set_aside.get(name, ""),
            }
            for name, cells in self.frame.items()
        )

    def columns_except(self, *names: str) -> list[str]:
        left_out = set(names)
        return [name for name in self.frame if name not in left_out]


def notes(table: Table, target: str, features: list[str]) -> list[str]:
    sentences = [
        f"“{name}” is set aside: {reason}."
        for name, reason in table.set_aside.items()
        if name != target and name not in features
    ]
    if sum(bool(re.fullmatch(NUMBER, name)) for name in table.frame) > table.frame.shape[1] / 2:
        sentences.insert(0, "The first row is read as column names. If it is data, add a header.")
    if kind_of(table.frame[target]) != "category" and table.frame[target].nunique() > MANY_CLASSES:
        sentences.append(f"Each value of “{target}” counts as its own class, not as an amount.")
    if blanks := int(table.frame[target].isna().sum()):
        rows = "1 row is" if blanks == 1 else f"{blanks:,} rows are"
        sentences.append(f"{rows} left out of the tree because “{target}” is blank there.")
    return sentences
