"""A table as it was read, what to do with it, and how to change either."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from id3.errors import InputError
from id3.frames import as_frame
from id3.settings import HAND_ROWS, TEXTBOOK_ROWS, Settings, round_rows

from .cells import Cells, read_cells
from .choices import FILE_CHOICES, VALUE_CHOICES, Choices
from .columns import read_columns
from .limits import Source, read_bytes, within_memory
from .notation import plain_text
from .notes import Note, doubtful_first, quoted, quoted_list
from .ranges import Ranges, even_cuts
from .reading import Column, Reading, read_column
from .set_aside import reasons_to_set_aside, set_aside_notes
from .target import MOST_CLASSES, check_roles, is_amount, is_named_as_target, suggest_target

UNTICKED = "(blank)"
OTHER_SHEETS_TRIED = 4
TEXTBOOK_QUESTIONS = 12
MANY_VALUES = 8


def read_table(source: Source, **choices: Any) -> Table:
    """Read a table, and suggest what to predict from what. `choices` are the fields of Choices."""
    with within_memory():
        return _first_usable_table(read_bytes(source), Choices(**choices))


def _first_usable_table(content: bytes, choices: Choices) -> Table:
    """A workbook's largest sheet may be a list of names, with nothing in it to learn."""
    cells = read_cells(content, choices)
    try:
        return Table(content, choices, cells)
    except InputError as refusal:
        others = [name for name in cells.sheet_names if name != cells.found["sheet"]]
        for name in others[:OTHER_SHEETS_TRIED] if choices.sheet is None else []:
            with suppress(InputError):
                chosen = replace(choices, sheet=name)
                other = read_cells(content, chosen)
                why = f"The sheet {quoted(cells.found['sheet'])} gives no tree. {refusal}"
                other.notes.append(Note(why, doubtful=True))
                return Table(content, chosen, other)
        raise


class Table:
    """Never changed in place: revise and edit give a new table, or raise InputError."""

    def __init__(
        self,
        content: bytes,
        choices: Choices,
        cells: Cells,
        columns: tuple[dict[str, Column], list[Note]] | None = None,
    ) -> None:
        self._content, self.choices, self.cells = content, choices, cells
        self.raw = as_frame(cells.raw, choices.columns_named)  # the cells as text
        self.columns, self._column_notes = columns or read_columns(cells, choices)

        self.set_aside = reasons_to_set_aside(self.columns, cells.unnamed)  # column → why
        self.target, self._target_notes = (
            (choices.target, []) if choices.target else suggest_target(self.columns, self.set_aside)
        )
        self.ranges = self._ranges()
        self.has_amount = not self.ranges and is_amount(self.target, self.columns[self.target])
        self.classes = self._read_classes()
        check_roles(self.target, self.classes, self.features, self.has_amount)

    @property
    def readings(self) -> dict[str, Reading]:
        return {name: column.reading for name, column in self.columns.items()}

    @cached_property
    def frame(self) -> pd.DataFrame:
        """Typed values for every row and column. With `ranges`, the target is its range."""
        columns = self.columns | {self.target: self.classes}
        return pd.DataFrame({name: column.values for name, column in columns.items()}, copy=False)

    @property
    def features(self) -> list[str]:
        """The columns to ask about."""
        return [name for name in self.columns if name != self.target and self.uses(name)]

    def uses(self, name: str) -> bool:
        return self.choices.use.get(name, name not in self.set_aside)

    @cached_property
    def settings(self) -> Settings:
        """Where the app starts: textbook ID3 for a small table, or else a few sizeable groups."""
        rows, start = self.classes.known, self.textbook_settings
        if rows <= TEXTBOOK_ROWS and not self._has_many_values:
            return start
        if rows <= TEXTBOOK_ROWS:  # plain gain would favour that column, and leave tiny branches
            criterion = start.criterion if self.has_amount else "gain_ratio"
            return replace(start, criterion=criterion, categories="two_groups")
        questions = 8 if self.has_amount or self.classes.distinct <= 5 else 15
        if any(self.columns[name].known < len(self.raw) for name in self.features):
            questions = 7  # blanks may add a third branch to each, and 16 answers fill the screen
        # A branch must be small enough to hold mostly one class, even the rarer of two.
        usual_class = rows if self.has_amount else self.classes.values.value_counts()[1:].median()
        return Settings(
            criterion=start.criterion,
            categories="two_groups",
            max_questions=questions,
            min_branch_rows=round_rows(max(5, min(rows / 50, usual_class / 4))),
            smoothing=30,
        )

    @property
    def textbook_settings(self) -> Settings:
        return Settings(
            criterion="variance" if self.has_amount else "gain", max_questions=TEXTBOOK_QUESTIONS
        )

    @property
    def _has_many_values(self) -> bool:
        columns = (self.columns[name] for name in self.features)
        return any(each.kind == "category" and each.distinct > MANY_VALUES for each in columns)

    @property
    def is_target_guessed(self) -> bool:
        """Whether only its place suggests it. A table to work by hand ends in its classes."""
        is_exercise = (
            len(self.raw) <= HAND_ROWS
            and self.target == [*self.columns][-1]
            and not self.has_amount
        )
        return not (self.choices.target or is_exercise or is_named_as_target(self.target))

    @property
    def file_size(self) -> int:
        return len(self._content)

    @property
    def notes(self) -> list[str]:
        """What was decided, in sentences."""
        return [note.text for note in self.decisions]

    @cached_property
    def decisions(self) -> list[Note]:
        """The notes, each with its way back. Those worth checking come first."""
        notes = [*self._role_notes(), *self.cells.notes, *self._column_notes]
        if self.cells.edited:
            notes.insert(0, Note("You have edited the cells. The file itself is unchanged."))
        return doubtful_first(notes)

    @cached_property
    def column_summary(self) -> pd.DataFrame:
        """Each column's kind, blanks and distinct values."""
        return pd.DataFrame(
            {
                "Column": name,
                "Kind": column.kind,
                "Blanks": len(self.raw) - column.known,
                "Distinct values": column.distinct,
            }
            for name, column in self.columns.items()
        )

    def revise(self, **changes: Any) -> Table:
        """The same file, read with some choices changed."""
        choices = self.choices.updated(changes)
        if changes.keys() & FILE_CHOICES:
            if self.cells.edited:
                raise InputError("Reading the file again would lose your edits. Undo them first.")
            cells = read_cells(self._content, choices)
            if not cells.raw.columns.equals(self.raw.columns):
                choices = choices.without_columns().updated(changes)
            return Table(self._content, choices, cells)
        columns = None if changes.keys() & VALUE_CHOICES else (self.columns, self._column_notes)
        choices = replace(choices, target=choices.target or self.target)
        return Table(self._content, choices, self.cells, columns)

    def edit(self, raw: pd.DataFrame) -> Table:
        """The same columns with other cells, given as text like `raw`."""
        raw = as_frame(raw, self.raw)[self.raw.columns].astype("str").fillna("")
        raw = raw[(raw != "").any(axis=1)].reset_index(drop=True)
        if raw.empty:
            raise InputError("A table needs rows, so the last ones cannot be deleted.")
        numbers = np.arange(len(raw)) + self.cells.row_numbers[0]
        # Deleting the one row that showed a notation or a unit must not change the others.
        readings = {
            name: reading for name, reading in self.readings.items() if reading.kind != "category"
        }
        cells = replace(
            self.cells,
            raw=raw,
            row_numbers=numbers,
            readings=self.cells.readings | readings,
            unedited=self.cells.unedited or self.cells,
        )
        # Roles hold still, or correcting one cell could change what the tree predicts.
        use = {name: self.uses(name) for name in self.columns}
        return Table(self._content, replace(self.choices, target=self.target, use=use), cells)

    def without_edits(self) -> Table:
        return Table(self._content, self.choices, self.cells.unedited or self.cells)

    def _ranges(self) -> Ranges | None:
        column, cuts = self.columns[self.target], self.choices.cuts
        is_wanted = cuts is not None or (self.choices.ranges and is_amount(self.target, column))
        if column.kind != "number" or not is_wanted:
            return None
        cuts = even_cuts(column.values) if cuts is None else cuts
        ranges = Ranges.of(cuts, self.choices.range_names)
        ends = column.values.agg(["min", "max"])
        if ranges.classes(ends).nunique() == 1:
            span = " to ".join(map(plain_text, ends))
            raise InputError(f"Every row would be in one range: the amounts run from {span}.")
        return ranges

    def as_classes(self, values: pd.Series) -> pd.Series:
        """The classes that values of the target stand for, in this table or in new rows."""
        column = self.columns[self.target]
        if self.ranges:
            return self.ranges.classes(values)
        if column.is_tick_box:
            return values.astype("str").fillna(UNTICKED)
        if column.kind == "category" and (is_unknown := values == "?").any():
            return values.mask(is_unknown)
        return values

    def _read_classes(self) -> Column:
        column = self.columns[self.target]
        if self.has_amount:
            return column
        if (classes := self.as_classes(column.values)) is not column.values:
            return Column(classes, Reading("category"))
        texts = self.cells.texts(self.target)
        is_padded = (
            column.kind == "number"
            and not column.notes
            and any(text[:1] == "0" and text[1:2].isdigit() for text in texts.tidied.to_pylist())
        )
        if is_padded or column.kind == "time":  # class 01 is not called 1
            return read_column(texts, Reading("category", numbered=True))
        return column

    def _role_notes(self) -> list[Note]:
        target = quoted(self.target)
        notes = list(self._target_notes)
        if self.ranges or (self.has_amount and self.classes.distinct <= MOST_CLASSES):
            text = f"{target} is an amount, so the tree estimates it."
            if self.ranges:
                ranges = quoted_list(self.ranges.labels)
                text = f"{target} is an amount, so it is cut into ranges: {ranges}."
            offer = "A class per value" * (self.columns[self.target].distinct <= MOST_CLASSES)
            notes.append(Note(text, offer, {"kinds": {self.target: "category"}}))
        if self.columns[self.target].is_tick_box:
            notes.append(Note(f"{target} has one value, so its blanks are the other class."))
        if blanks := len(self.raw) - self.classes.known:
            rows = "1 row is" if blanks == 1 else f"{blanks:,} rows are"
            notes.append(Note(f"{rows} left out of the tree because {target} is blank there."))
        for used in (False, True):
            names = [name for name in self.set_aside if name != self.target]
            reasons = {name: self.set_aside[name] for name in names if self.uses(name) == used}
            notes += set_aside_notes(reasons, used)
        return notes
