"""How splits are chosen, and when growth stops."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal, get_args

from id3.errors import InputError

Criterion = Literal["gain", "gain_ratio", "gini", "variance"]
ROUND_ROWS = [*range(1, 11), 15, 20, 30, 50, 75, 100, 200, 500, 1000, 2000, 5000]
TEXTBOOK_ROWS = 300  # a table of no more starts as the textbook's tree
HAND_ROWS = 30  # and one of no more can be worked by hand


def round_rows(rows: float) -> int:
    """The nearest number of rows that a person would choose."""
    return min(ROUND_ROWS, key=lambda each: abs(each - rows))


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The defaults are textbook ID3 with no limit."""

    # These three change which split wins.
    criterion: Criterion = "gain"
    categories: Literal["each", "two_groups"] = "each"
    min_branch_rows: int = 1  # a split needs two branches at least this large

    # These only cut the same tree shorter.
    max_depth: int | None = None  # most splits on one path
    max_questions: int | None = None  # most splits in all, largest rows × gain first
    min_rows: int = 2  # smaller nodes are not split
    min_gain: float = 0.0  # splits that gain less are not made
    min_entropy: float = 0.0  # nodes with less impurity are not split
    pruning: float = 0.0  # the gain per row of the table that each extra leaf must earn

    # This changes no split, only what is predicted.
    smoothing: float = 0.0  # a split of so many rows counts half

    def __post_init__(self) -> None:
        self._require_choice("criterion", *get_args(Criterion))
        self._require_choice("categories", "each", "two_groups")
        for name in ("min_branch_rows", "min_rows"):
            self._require_number(name, Integral, 1)
        for name in ("max_depth", "max_questions"):
            if getattr(self, name) is not None:
                self._require_number(name, Integral, 0)
        for name in ("min_gain", "min_entropy", "pruning", "smoothing"):
            self._require_number(name, Real, 0)

    @property
    def is_for_amount(self) -> bool:
        return self.criterion == "variance"

    def without_limits(self) -> Settings:
        """The settings of the whole tree, of which this one is a top part."""
        return Settings(
            criterion=self.criterion,
            categories=self.categories,
            min_branch_rows=self.min_branch_rows,
        )

    def _require_choice(self, name: str, *choices: str) -> None:
        if (value := getattr(self, name)) not in choices:
            raise InputError(f"Set {name} to {' or '.join(map(repr, choices))}, not {value!r}.")

    def _require_number(self, name: str, kind: type, least: int) -> None:
        value = getattr(self, name)
        if not (value is not None and isinstance(value, kind) and least <= value < 2**63):  # type: ignore[operator]
            number = "a whole number" if kind is Integral else "a number"
            raise InputError(f"Set {name} to {number} of at least {least}, not {value!r:.30}.")
