"""Sharing out a level's columns between passes. This decides the speed, and never the result."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np

from .arrays import Ints, each
from .entropy import NLogN
from .settings import Settings
from .splits import (
    Slide,
    Splits,
    split_by_cut,
    split_by_value,
    split_in_two_groups,
    split_row_by_row,
    split_two_numbers,
)
from .tally import CELLS_PER_PASS, Level, Tally, count, is_compact, line_up

CELLS_PER_JOB = 500_000

Splitter = Callable[[Tally, NLogN, int], Splits]


class Passes:
    """How each column is best counted and split at a level. Those alike share a pass."""

    def __init__(self, level: Level, nlogn: NLogN, settings: Settings) -> None:
        self.level, self.data, self.nlogn, self.settings = level, level.data, nlogn, settings
        self.rows, self.classes = len(level.rows), len(level.data.classes)
        self.combinations = (self.data.code_counts * len(level.sizes) * self.classes).tolist()

    def over(self, columns: Iterable[int]) -> Iterable[tuple[Ints, Splits]]:
        is_small = self.rows * len(self.data.columns) < CELLS_PER_PASS // 4  # one pass will do
        bundles = defaultdict(list)
        for column in columns:
            compact = is_small or is_compact(self.combinations[column], self.rows)
            bundles[self._splitter(column, compact), compact].append(column)

        if (None, False) in bundles:
            ones = np.ones(self.rows, np.int64)
            tally = Tally(self.level.node_of_row, ones, self.level.labels, ones)
            self._row_slide = Slide(tally, self.nlogn, self.settings.min_branch_rows)

        jobs = []
        for (split, _), bundle in bundles.items():
            lines = min(self.rows, max(self.combinations[column] for column in bundle))
            step = max(1, min(CELLS_PER_PASS // lines, CELLS_PER_JOB // self.rows))
            jobs += [
                (split, np.array(bundle[at : at + step])) for at in range(0, len(bundle), step)
            ]
        return each(self._run, jobs, cells=self.rows * len(self.data.columns))

    def _splitter(self, column: int, compact: bool) -> Splitter | None:
        """None means row by row."""
        if self.data.is_category[column]:
            return split_by_value if self.settings.categories == "each" else split_in_two_groups
        if self.data.is_two_valued[column]:
            return split_two_numbers
        return split_by_cut if compact or self.data.has_blanks[column] else None

    def _run(self, job: tuple[Splitter | None, Ints]) -> tuple[Ints, Splits]:
        split, columns = job
        if split:
            return columns, split(
                count(self.level, columns), self.nlogn, self.settings.min_branch_rows
            )
        return columns, split_row_by_row(
            line_up(self.level, columns), self._row_slide, self.classes
        )
