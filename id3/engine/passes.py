"""Sharing out the columns between passes. This decides the speed, and never the result."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from .arrays import CELLS_IN_CACHE, Ints
from .dataset import Dataset
from .level import Level
from .lineup import LineUp
from .settings import Settings
from .splits import Splits, split_by_cut, split_by_value, split_in_two_groups, split_two_numbers
from .tally import Bundle, Tally, count
from .threads import each

CELLS_PER_BUNDLE = 1_000_000
FEW_CELLS = 8_000  # below this, the number of passes matters more than their length
COUNTERS_WORTH_A_CELL = 1.5

# On Linux, each pass would hand its arrays back to the system, and the next pay to get them again.
# Freeing one large block stops that: see M_MMAP_THRESHOLD in `man mallopt`. It is never touched.
np.empty(30_000_000, np.uint8)

Way = Callable[[Tally, int], Splits]


class Passes:
    """Columns that split in the same way, and have about as many values, share a bundle."""

    def __init__(self, data: Dataset, settings: Settings, columns: Iterable[int]) -> None:
        self.data, self.settings = data, settings
        alike = defaultdict(list)
        for column in columns:
            size = int(data.code_counts[column]).bit_length() // 4  # in steps of 16 times
            alike[self._way(column), max(size, 1)].append(column)
        at_once = CELLS_PER_BUNDLE // len(data) + 1
        self._bundles = [
            (way, Bundle(data, some))
            for (way, _), all_alike in alike.items()
            for some in _in_lots(np.array(all_alike), at_once)
        ]

    def over(self, level: Level) -> Iterable[tuple[Ints, Splits]]:
        """Some columns and their splits, until all are done."""
        jobs, to_line_up = [], []
        for way, bundle in self._bundles:
            if way is split_by_cut and not _is_worth_a_tally(level, bundle):
                to_line_up.append(bundle.columns)
            else:
                jobs.append((bundle.columns, partial(self._from_a_tally, level, bundle, way)))
        if to_line_up:
            line_up = LineUp(level, self.settings.min_branch_rows)
            lots = _in_lots(np.concatenate(to_line_up), CELLS_IN_CACHE // len(level.rows) + 1)
            jobs += [(columns, partial(line_up.split, columns)) for columns in lots]
        return each(lambda job: (job[0], job[1]()), jobs, len(level.rows) * len(self.data.columns))

    def _way(self, column: int) -> Way:
        if self.data.is_category[column]:
            return split_by_value if self.settings.categories == "each" else split_in_two_groups
        return split_two_numbers if self.data.is_two_valued[column] else split_by_cut

    def _from_a_tally(self, level: Level, bundle: Bundle, way: Way) -> Splits:
        return way(count(level, bundle), self.settings.min_branch_rows)


def _is_worth_a_tally(level: Level, bundle: Bundle) -> bool:
    """Only if many rows share each value. Scoring a value at a node costs about four counters."""
    cells = len(level.rows) * len(bundle.columns)
    cost = bundle.width * (len(level.pile_sizes) + 4 * len(level.sizes))
    return cells >= FEW_CELLS and cost <= COUNTERS_WORTH_A_CELL * cells


def _in_lots(columns: Ints, most: int) -> list[Ints]:
    return [columns[start : start + most] for start in range(0, len(columns), most)]
