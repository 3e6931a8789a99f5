"""Choices that belonged to another sheet, target or number of ranges, to go back to."""

from dataclasses import asdict
from typing import Any

from id3.data.ranges import Ranges, even_cuts
from id3.data.table import Table
from id3.errors import InputError

OF_A_TARGET = ("ranges", "cuts", "range_names")


class Recall:
    def __init__(self) -> None:
        self._sheets: dict[str | None, dict[str, Any]] = {}
        self._targets: dict[tuple[str | None, str], dict[str, Any]] = {}
        self._ranges: dict[tuple[str | None, str, int], Ranges] = {}
        self._last_ranges: dict[tuple[str | None, str], Ranges] = {}

    def completed(self, table: Table, changes: dict[str, Any]) -> dict[str, Any]:
        """The changes for Table.revise, with what was chosen before. `range_count` is one too."""
        sheet, choices = table.cells.found.get("sheet"), asdict(table.choices)
        here = sheet, table.target
        self._sheets[sheet] = choices
        self._targets[here] = {name: choices[name] for name in OF_A_TARGET}
        if table.ranges:
            self._ranges[(*here, len(table.ranges.names))] = self._last_ranges[here] = table.ranges

        changes, ranges = dict(changes), None
        if "sheet" in changes:
            return self._sheets.get(changes["sheet"], {}) | changes
        if "target" in changes:
            return self._targets.get((sheet, changes["target"]), {"ranges": False}) | changes
        if count := changes.pop("range_count", None):
            ranges = self._ranges.get((*here, count)) or _recut(table, count)
        elif changes.get("ranges"):
            ranges = self._last_ranges.get(here)
        return changes | ({"cuts": ranges.cuts, "range_names": ranges.names} if ranges else {})


def _recut(table: Table, count: int) -> Ranges:
    """Names that were typed stay, the last one on the last range."""
    cuts = even_cuts(table.columns[table.target].values, count)
    if len(cuts) + 1 < count:
        raise InputError(f"Too many rows share one value to make {count} ranges.")
    names = list(Ranges.of(cuts, None).names)
    if old := table.ranges:
        usual = Ranges.of(old.cuts, None).names
        for at in (*range(min(count, len(usual)) - 1), -1):
            names[at] = names[at] if old.names[at] == usual[at] else old.names[at]
    return Ranges.of(cuts, names)
