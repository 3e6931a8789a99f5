"""An amount to predict → a few named ranges, which a tree can take for classes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import isfinite
from typing import Self

import numpy as np
import pandas as pd

from id3.errors import InputError
from id3.frames import Floats

from .notation import plain_text

STARTING_RANGES = 3
MOST_RANGES = 10
NAMES = {
    2: ("low", "high"),
    3: ("low", "middle", "high"),
    4: ("very low", "low", "high", "very high"),
    5: ("very low", "low", "middle", "high", "very high"),
}


@dataclass(frozen=True)
class Ranges:
    cuts: tuple[float, ...]  # a value on a cut belongs to the range below it
    names: tuple[str, ...]

    @classmethod
    def of(cls, cuts: Sequence[float], names: Sequence[str] | None) -> Self:
        count = len(cuts) + 1
        if not 2 <= count <= MOST_RANGES:
            raise InputError(f"There must be between 2 and {MOST_RANGES} ranges.")
        if not all(map(isfinite, cuts)) or any(low >= high for low, high in pairwise(cuts)):
            raise InputError("Each range must end at a larger number than the one before it.")
        if names is None:
            names = NAMES.get(count) or [f"range {number + 1}" for number in range(count)]
        if len(names) != count:
            raise InputError(f"There are {count} ranges but {len(names)} names. Give one for each.")
        return cls(tuple(map(float, cuts)), tuple(name.strip() for name in names))

    @property
    def labels(self) -> list[str]:
        ends = [plain_text(cut) for cut in self.cuts]
        between = [f"{low} to {high}" for low, high in pairwise(ends)]
        spans = [f"up to {ends[0]}", *between, f"over {ends[-1]}"]
        return [
            f"{name} ({span})" if name else span
            for name, span in zip(self.names, spans, strict=True)
        ]

    def classes(self, amounts: pd.Series) -> pd.Series:
        codes = np.where(amounts.isna(), -1, np.searchsorted(self.cuts, amounts))
        return pd.Series(pd.Categorical.from_codes(codes, self.labels, ordered=True))


def even_cuts(amounts: pd.Series, ranges: int = STARTING_RANGES) -> tuple[float, ...]:
    """Round numbers that give each range about as many rows. Fewer, if many rows share a value."""
    values = np.sort(amounts.dropna().to_numpy(float))
    below_top = values[values < values[-1]]
    cuts = {
        below_top[min(len(values) * step // ranges, len(below_top)) - 1]
        for step in range(1, ranges)
        if len(values) * step >= ranges
    }
    return tuple(sorted({_rounded(cut, values) for cut in cuts}))


def _rounded(cut: float, values: Floats) -> float:
    """The fewest digits that move under 3% of the rows across the cut."""
    rows_below = values.searchsorted(cut, "right")
    for digits in range(1, 16):
        rounded = float(f"{cut:.{digits}g}")
        moved = abs(values.searchsorted(rounded, "right") - rows_below)
        if moved <= 0.03 * len(values) and values[0] <= rounded < values[-1]:
            return rounded
    return float(cut)
