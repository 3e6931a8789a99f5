"""Sharing out a level's columns between passes. This decides the speed, and never the result."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from id3.caching import cached_property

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

FROM_A_TALLY = {
    "each": split_by_value,
    "two_groups": split_in_two_groups,
    "two_numbers": split_two_numbers,
    "cut": split_by_cut,
}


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
            bundles[self._way(column, compact), compact].append(column)

        jobs = []
        for (way, _), bundle in bundles.items():
            lines = min(self.rows, max(self.combinations[column] for column in bundle))
            step = max(1, min(CELLS_PER_PASS // lines, CELLS_PER_JOB // self.rows))
            jobs += [(way, np.array(bundle[at : at + step])) for at in range(0, len(bundle), step)]
        return each(self._run, jobs, cells=self.rows * len(self.data.columns))

    def _way(self, column: int, compact: bool) -> str:
        if self.data.is_category[column]:
            return self.settings.categories
        if self.data.is_two_valued[column]:
            return "two_numbers"
        return "cut" if compact or self.data.has_blanks[column] else "row_by_row"

    def _run(self, job: tuple[str, Ints]) -> tuple[Ints, Splits]:
        way, columns = job
        if way == "row_by_row":
            return columns, split_row_by_row(
                line_up(self.level, columns), self._slide, self.classes
            )
        tally = count(self.level, columns)
        return columns, FROM_A_TALLY[way](tally, self.nlogn, self.settings.min_branch_rows)

    @cached_property
    def _slide(self) -> Slide:
        """Made from one line for each row. Any code will do that is not a blank's."""
        ones = np.ones(self.rows, np.int64)
        tally = Tally(trial=self.level.node_of_row, code=ones, label=self.level.labels, rows=ones)
        return Slide(tally, self.nlogn, self.settings.min_branch_rows)
