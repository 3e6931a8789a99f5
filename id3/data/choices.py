"""Everything about the reading of a file that its owner may overrule."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self, get_args

from id3.errors import InputError
from id3.frames import Kind

# Each stage of reading, and the choices that it follows. A stage is repeated only if they change.
FILE_CHOICES = ("sheet", "encoding", "separator", "header_row", "keep_all_rows")
VALUE_CHOICES = ("decimal_mark", "day_first", "kinds", "merge_spellings")
# The choice that settles each kind's notation, and its value for notations 0 and 1.
NOTATIONS: dict[Kind, tuple[str, tuple[Any, Any]]] = {
    "number": ("decimal_mark", (".", ",")),
    "date": ("day_first", (False, True)),
}


@dataclass(frozen=True, kw_only=True)
class Choices:
    """Whatever is None, or left out of a mapping, is worked out from the file."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None  # counted from 1; 0 if the columns have no names
    keep_all_rows: bool = False  # even units, totals and footnotes

    decimal_mark: str | None = None  # settles 1,234
    day_first: bool | None = None  # settles 01/02/2024
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    merge_spellings: Mapping[str, bool] = field(default_factory=dict)

    target: str | None = None
    use: Mapping[str, bool] = field(default_factory=dict)
    ranges: bool = True  # whether an amount to predict is cut into ranges, even without `cuts`
    cuts: Sequence[float] | None = None  # between the ranges of a number to predict
    range_names: Sequence[str] | None = None

    def __post_init__(self) -> None:
        if self.separator is not None and not (
            len(self.separator) == 1 and self.separator.isascii() and self.separator not in '"\r\n'
        ):
            raise InputError("The separator must be one character, such as a comma or a tab.")
        if self.header_row is not None and self.header_row < 0:
            raise InputError("The row of column names is counted from 1. Give 0 if there is none.")
        if self.decimal_mark not in (None, ".", ","):
            raise InputError("The decimal mark must be a point or a comma.")
        if not {*self.kinds.values()} <= {*get_args(Kind)}:
            raise InputError("A column's kind must be “number”, “date”, “time” or “category”.")
        if self.day_first not in (None, False, True):
            raise InputError("Whether the day comes first must be true or false.")

    def notation(self, kind: Kind) -> int | None:
        choice, values = NOTATIONS[kind]
        return None if getattr(self, choice) is None else values.index(getattr(self, choice))

    @property
    def columns_named(self) -> list[str]:
        target = [] if self.target is None else [self.target]
        return [*target, *self.kinds, *self.merge_spellings, *self.use]

    def updated(self, changes: dict[str, Any]) -> Self:
        """Mappings are added to. What belonged to another sheet or target is forgotten."""
        updates: dict[str, Any] = {}
        if "sheet" in changes:
            updates |= {"header_row": None, "keep_all_rows": False}
        if "target" in changes or changes.get("ranges") is False:
            updates |= {"cuts": None, "range_names": None}
        for name, value in changes.items():
            updates[name] = (
                {**getattr(self, name), **value} if isinstance(value, Mapping) else value
            )
        return replace(self, **updates)

    def without_columns(self) -> Self:
        kept = (*FILE_CHOICES, "decimal_mark", "day_first", "ranges")
        return type(self)(**{name: getattr(self, name) for name in kept})
