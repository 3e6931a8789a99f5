"""What a row must be to take a branch, in the table's own values."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from .arrays import Records
from .dataset import Dataset

Path = tuple[Any, ...]  # the branches from the root, as in Condition.step


@dataclass(frozen=True)
class Condition:
    """A range, a set of categories, or blank. With none of these it means "is known"."""

    column: str
    above: Any = None
    at_most: Any = None
    values: tuple[Any, ...] = ()
    blank: bool = False

    @property
    def step(self) -> Any:
        """This branch's name in a path: a category, "<=", ">", or None for blank."""
        if self.blank:
            return None
        if self.values:
            return self.values[0]
        return "<=" if self.above is None else ">"

    @property
    def bounds(self) -> list[tuple[str, Any]]:
        """A range's signs and cuts. One branch has at most one."""
        both = (">", self.above), ("<=", self.at_most)
        return [(sign, cut) for sign, cut in both if cut is not None]

    def is_step(self, step: Any) -> bool:
        """A group of categories answers to any of them."""
        return step in self.values if self.values else step == self.step


def branch_condition(data: Dataset, question: Records, branch: int) -> Condition:
    """The meaning of one branch of one question."""
    column = data.columns[question["column"]]
    if branch == data.blank_branch:
        return Condition(column.name, blank=True)
    if column.kind == "category":
        groups = question["groups"]
        codes = [branch] if groups is None else groups[0, groups[1] == branch].tolist()
        return Condition(column.name, values=tuple(column.distinct[code - 1] for code in codes))
    threshold = column.threshold(question["threshold"])
    if branch == 0:
        return Condition(column.name, at_most=threshold)
    return Condition(column.name, above=threshold)


def merge(path: Iterable[Condition]) -> list[Condition]:
    """One condition per column. Further down a path, a condition is always the tighter one."""
    merged: dict[str, Condition] = {}
    for condition in path:
        if earlier := merged.get(condition.column):
            condition = replace(
                condition,
                above=earlier.above if condition.above is None else condition.above,
                at_most=earlier.at_most if condition.at_most is None else condition.at_most,
            )
        merged[condition.column] = condition
    return list(merged.values())
