"""A choice of where the unseen rows come from."""

from dataclasses import dataclass
from typing import Literal

from id3.data.new_rows import RowsFile
from id3.errors import InputError

from .splitting import SEED, SEEDS

PERCENTS = range(5, 91)


@dataclass(frozen=True)
class Testing:
    method: Literal["folds", "hold_out", "file"] = "folds"
    percent: int = 30
    seed: int = SEED
    stratified: bool = False
    file: RowsFile | None = None

    def __post_init__(self) -> None:
        are_whole = type(self.percent) is type(self.seed) is int
        if not (are_whole and self.percent in PERCENTS and self.seed in SEEDS):
            raise InputError("Keep back 5 to 90 per cent of the rows, with a whole number as seed.")
