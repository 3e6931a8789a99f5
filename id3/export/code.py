"""What the Python, SQL and spreadsheet exports share: how each column was read."""

import re
import sys
from math import log10
from typing import Any

from id3.data.notes import quoted
from id3.data.reading import Reading
from id3.data.table import Table
from id3.data.texts import case_matters
from id3.engine.node import Condition
from id3.engine.tree import Tree
from id3.errors import InputError
from id3.explain.words import value_text


class Source:
    """A column that a tree asks about, as it stands in its owner's file or database."""

    def __init__(self, tree: Tree, name: str, reading: Reading | None) -> None:
        column = tree.data.by_name[name]
        self.name, self.kind = name, column.kind
        self.reading = reading if reading and reading.kind == column.kind else Reading(column.kind)
        self._categories = column.distinct.tolist() if column.kind == "category" else []
        # In a DataFrame of someone's own, padding or an empty text may itself be a category.
        self.is_tidied = all(
            isinstance(each, str) and each == each.strip() != "" for each in self._categories
        )
        self.ignores_case = (
            self.is_tidied and self.reading.merge and not case_matters(self._categories)
        )

    @property
    def blanks(self) -> list[str]:
        """The texts that were read as a blank."""
        marks = [text.strip() for text, value in self.reading.spellings.items() if value is None]
        return list(dict.fromkeys(["", *marks])) if self.is_tidied else []

    def spellings(self, condition: Condition) -> list[Any]:
        """A branch's categories, then their other spellings in the file, without padding."""
        spellings = self.reading.spellings.items()
        others = [text.strip(" ") for text, value in spellings if value in condition.values]
        return list(dict.fromkeys([*condition.values, *others]))

    def typed(self, condition: Condition) -> list[float | bool]:
        """What a program makes of categories like 007 or true, unless another category is that."""
        values: list[float | bool] = []
        for text in (value for value in condition.values if isinstance(value, str)):
            if text.lower() in ("true", "false"):
                values.append(text.lower() == "true")
            elif re.fullmatch(r"-?[0-9]{1,30}(\.[0-9]+)?", text):
                number = float(text) if "." in text else int(text)
                if value_text(number) == text or value_text(number) not in self._categories:
                    values.append(number)
        return values

    @property
    def has_units(self) -> bool:
        """Whether its numbers carry a word or a sign, and so are text to most programs."""
        units = self.reading.units
        signs = [*self.reading.currencies, *(unit for unit in units if unit and units[unit])]
        return self.kind == "number" and bool(signs)

    @property
    def has_two_scales(self) -> bool:
        """As with 0.7 beside 60%, or 45:12 beside 1:02:10. No replacing of text reads both."""
        units = self.reading.units
        return {*units.values()} > {1} if self.kind == "time" else units.get("") not in (None, 1)

    def refusal(self, export: str, cause: str) -> InputError:
        return InputError(
            f"{export} cannot read {quoted(str(self.name))}: it has {cause}. Write those cells as "
            f"real {self.kind}s and open the table again, or use the Predict page."
        )

    def replacements(self, keep: str = "") -> list[tuple[str, str]]:
        """Text to replace, in this order, to leave a plain number: “2,5k €” becomes 2.5E3."""
        units = {unit: factor for unit, factor in self.reading.units.items() if factor and unit}
        signs = dict.fromkeys(self.reading.currencies, 1.0) | units
        marks = [(".", ""), (",", ".")] if self.reading.notation else [(",", "")]
        return [
            *(
                (sign, "" if signs[sign] == 1 else f"E{round(log10(signs[sign]))}")
                for sign in sorted(signs, key=len, reverse=True)
                if sign != keep
            ),
            *marks,
            (" ", ""),
            *[("(", "-"), (")", "")] * bool(self.reading.currencies or not units),
        ]


def sources(tree: Tree, table: Table | None) -> dict[str, Source]:
    readings = table.readings if table else {}
    return {name: Source(tree, name, readings.get(name)) for name in tree.asked}


def finite(number: float) -> float:
    """A cut beside infinity is itself infinite, which few languages can write."""
    return max(-sys.float_info.max, min(number, sys.float_info.max))
