"""A column as it was read, and the distinct texts that it was read from."""

from dataclasses import dataclass, field
from math import sqrt

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from id3.caching import cached_property
from id3.engine.arrays import Ints
from id3.engine.dataset import Kind

from .notes import Note
from .spellings import tidy

MANY_ROWS = 20_000


@dataclass(eq=False)
class Column:
    kind: Kind
    values: pd.Series
    notes: list[Note] = field(default_factory=list)
    # A sentence that other columns may share → this column's example for it.
    remarks: dict[str, str] = field(default_factory=dict)
    proves: set[int] = field(default_factory=set)  # the notations that alone fit some cell
    guessed: str | None = None  # a cell that fits both, where the column does not decide
    spellings: dict[str, str] = field(default_factory=dict)  # as written → its category
    is_percent: bool = False  # 45% was read as 45
    hardly_repeats: bool = False  # known without counting

    @cached_property
    def distinct(self) -> int:
        is_rising = self.values.dtype.kind == "i" and (np.diff(self.values) > 0).all()
        return len(self.values) if is_rising else self.values.nunique()

    @cached_property
    def known(self) -> int:
        return int(self.values.count())

    @property
    def is_tick_box(self) -> bool:
        """An x or nothing."""
        return self.kind == "category" and self.known < len(self.values) and self.distinct == 1

    @property
    def is_whole(self) -> bool:
        if self.kind != "number":
            return False
        return self.values.dtype.kind == "i" or not np.nansum(self.values % 1)


class Texts:
    """A column's cells. Most repeat, so each distinct text is examined once."""

    def __init__(self, name: str, cells: pa.ChunkedArray, row_numbers: Ints) -> None:
        self.name, self.cells, self._row_numbers = name, cells, row_numbers

    @cached_property
    def hardly_repeat(self) -> bool:
        """Told from a sample, which would hold 50 repeats if each text stood in just two rows."""
        rows = len(self.cells)
        if rows < MANY_ROWS or len(pc.unique(self.cells[:100])) < 90:
            return False
        random, share = np.random.default_rng(0), 10 / sqrt(rows)
        parts = [
            part.filter(pa.array(random.random(len(part)) < share)) for part in self.cells.chunks
        ]
        sample = pa.concat_arrays(parts)
        return len(pc.unique(sample)) > len(sample) - 5

    @cached_property
    def _tally(self) -> tuple[pa.Array, Ints]:
        if self.hardly_repeat:
            return self.cells, np.ones(len(self.cells), int)
        texts, counts = pc.value_counts(self.cells).flatten()
        return texts, counts.to_numpy()

    @property
    def written(self) -> pa.Array:
        return self._tally[0]

    @property
    def counts(self) -> Ints:
        return self._tally[1]

    @cached_property
    def tidied(self) -> pa.Array:
        return tidy(self.written)

    @cached_property
    def codes(self) -> Ints:
        """Which distinct text each cell holds."""
        if self.hardly_repeat:
            return np.arange(len(self.cells))
        return pc.index_in(self.cells, self.written).to_numpy()

    def spellings_of(self, values: pa.Array) -> dict[str, str]:
        """Each text that is not written as its value → that value."""
        differs = pc.not_equal(self.written, values)
        pairs = (each.filter(differs).to_pylist() for each in (self.written, values))
        return dict(zip(*pairs, strict=True))

    def rows_with(self, code: int) -> Ints:
        return self._row_numbers[self.codes == code]
