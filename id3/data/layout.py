"""Where a table begins among the first rows of a sheet, and what its columns are called."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from id3.errors import InputError

from .formats.delimited import Row
from .notation import is_blank, value_of
from .notes import Note, quoted, row_list
from .set_aside import is_form_field
from .texts import name_key

COLUMNS_EXAMINED = 50
NO_ROWS = "This file has a header but no rows. Add one row for each example."
COLUMN_TYPE = re.compile("discrete|continuous|string|class|meta|ignore|")  # as Orange writes it
# A ruled line, Excel's hint about the separator, or Qualtrics's own keys for its questions.
NOT_A_ROW = re.compile(r"""[-=:+ ]*[-=]{3}[-=:+ ]*|(?i:sep=.?)|\{ ?["']ImportId["'] ?:.*""")
# Qualtrics puts codes like these above the questions; SurveyMonkey puts these words below them.
QUESTION_CODE = re.compile(r"(Q|QID|V)\d+([._#]\w+)*|StartDate|RecordedDate|ResponseId")
ANSWER_HEADING = re.compile("Response|Open-Ended Response")


@dataclass
class Layout:
    header_row: int  # 0 if there is none
    first_row: int  # of the data
    names: list[str]  # one for each column; "" where the file gives none
    notes: list[Note] = field(default_factory=list)


class Evidence:
    """What each column holds, and so whether a row is more of the same or names the columns."""

    def __init__(self, rows: list[list[str]]) -> None:
        width = max(map(len, rows))
        self.examined = sorted({*range(0, width, 1 + width // COLUMNS_EXAMINED), width - 1})
        self.rows = rows
        self.cells = {at: Counter(_column(rows, at)) for at in self.examined}
        lower = rows[len(rows) // 2 :]
        self.measures = {at for at in self.examined if _mostly_measures(_column(lower, at))}

    def votes(self, row: list[str]) -> tuple[int, int]:
        """How many cells look like names, and how many look like data."""
        names = data = 0
        values = []
        copies = self.rows.count(row)
        for at in self.examined:
            cell, column = row[at] if at < len(row) else "", self.cells[at]
            if not cell:
                continue
            if at in self.measures:
                if (value := value_of(cell)) is not None:
                    values.append(value)
                elif not is_blank(cell):
                    names += 1
            elif column[cell] > copies:
                data += len(column) > 1  # a form's tick box repeats its own name
            elif len(column) - 1 <= column.total() / 2:
                names += 1
        # Years, dates or wavelengths in rising order may be names too.
        steps = {later - earlier for earlier, later in pairwise(values)}
        is_series = steps == {1} or (names > 0 and min(steps, default=0) > 0)
        return names, data + (0 if is_series else len(values))

    def is_units(self, row: list[str]) -> bool:
        """A second line of the header: words above the numbers, and nothing like data."""
        if all(COLUMN_TYPE.fullmatch(cell) for cell in row):
            return True
        above_numbers = [row[at] for at in self.measures if at < len(row) and row[at]]
        if not above_numbers or self.votes(row)[1]:
            return False
        if any(value_of(cell) is not None for cell in above_numbers):
            return False
        words = [cell for cell in above_numbers if not is_blank(cell)]
        elsewhere = [row[at] for at in self.examined if at < len(row) and at not in self.measures]
        return len(words) > 1 or not any(elsewhere)


def find_layout(
    head: list[Row], header_row: int | None, keep_all: bool, expected: Collection[str] = ()
) -> Layout:
    """If some names are expected, these are new rows, which may be too few to show a pattern."""
    has_import_keys = any("ImportId" in cells[0] for _, cells in head[:4])
    head = [row for row in head if not all(NOT_A_ROW.fullmatch(cell) for cell in row[1] if cell)]
    if not head:
        raise InputError("This file is empty. Choose one with a header row and data.")
    may_be_survey = header_row in (None, head[0][0]) and len(head) > 2 and not keep_all
    if may_be_survey and (names := _survey_names([cells for _, cells in head], has_import_keys)):
        (top_number, _), (second, _), *below = head
        text = f"Rows {top_number} and {second} are a survey's headings, and name the columns."
        notes = [Note(text, f"Read row {second} as data", {"keep_all_rows": True})]
        return Layout(top_number, below[0][0], _fitted(names, [row for _, row in below]), notes)

    header_row = _row_with_names(head, expected) if header_row is None else header_row
    keep_units = keep_all or bool(expected)
    evidence = Evidence([cells for _, cells in head])
    if header_row:
        if header_row not in dict(head):
            raise InputError(f"Row {header_row} is empty or too far down to name the columns.")
        top, has_names = [number for number, _ in head].index(header_row), True
    else:
        top, has_names = _find_top(head, evidence)
        has_names = has_names and header_row is None

    above, (top_number, top_cells), below = head[:top], head[top], head[top + 1 :]
    notes = []
    if above:
        numbers, title = [number for number, _ in above], next(filter(None, above[0][1]))
        notes.append(Note(f"Skipped {row_list(numbers)}, above the table: {quoted(title)}."))
    if not has_names:
        width = Counter(len(cells) for _, cells in head[top:]).most_common(1)[0][0]
        text = f"Row {top_number} is read as data, so the columns have numbers for names."
        is_doubtful = header_row is None and not evidence.measures
        notes.append(Note(text, "Use it as names", {"header_row": top_number}, is_doubtful))
        return Layout(0, top_number, [""] * width, notes)
    if header_row is None and _ends_like_data(top_cells, [cells for _, cells in below]):
        text = f"Row {top_number} is read as names, though {quoted(top_cells[-1])} is also a value."
        notes.append(Note(text, "Read it as data", {"header_row": 0}, doubtful=True))

    names = top_cells
    if above and above[-1][0] == top_number - 1 and _reach(above[-1][1]) > 2:
        names = _under_headings(names, above[-1][1])
    skipped: list[int] = []
    while len(below) > 1 and len(skipped) < 2 and not keep_units and evidence.is_units(below[0][1]):
        (number, units), *below = below
        names = _completed(names, units)
        skipped.append(number)
    if skipped:
        text = f"Skipped {row_list(skipped)}, with units or more about the names."
        notes.append(Note(text, "Keep", {"keep_all_rows": True}))
    if not below:
        raise InputError(NO_ROWS)
    return Layout(top_number, below[0][0], _fitted(names, [cells for _, cells in below]), notes)


def _survey_names(rows: list[list[str]], has_import_keys: bool) -> list[str] | None:
    """The names in the two rows of headings that Qualtrics and SurveyMonkey write."""
    first, second, *answers = rows
    if len(first) != len(second) or len(first) < 2:
        return None

    def is_heading(at: int) -> bool:
        return bool(second[at]) and second[at] not in _column(answers, at)

    codes = [at for at, code in enumerate(first) if QUESTION_CODE.fullmatch(code)]
    is_asked = any(second[at].endswith(("?", "？")) or second[at] == "Start Date" for at in codes)
    if has_import_keys or (is_asked and all(map(is_heading, codes))):
        # The wording is in the survey's language, but the codes of its own records never are.
        return [
            code
            if not question or (is_form_field(code) and not is_form_field(question))
            else question + f" ({code})" * (second.count(question) > 1)
            for code, question in zip(first, second, strict=True)
        ]

    # A question stands over its options, and the second row has nothing to say under the ID.
    spans = {at for at in range(1, len(first)) if first[at] in ("", first[at - 1]) and second[at]}
    options = spans | {at - 1 for at in spans}
    others = [
        at for at, cell in enumerate(second) if cell not in ("", first[at]) and at not in options
    ]
    starts_empty = first[0] and second[0] in ("", first[0]) and all(row[0] for row in answers)
    has_options = spans and starts_empty and _filled(first) > 2 and all(map(is_heading, others))
    is_marked = any(
        ANSWER_HEADING.fullmatch(second[at]) and is_heading(at) for at in options | {*others}
    )
    if is_marked or (has_options and not any(value_of(second[at]) for at in others)):
        options = {at for at in options if not ANSWER_HEADING.fullmatch(second[at])}
        return _joined(first, [cell if at in options else "" for at, cell in enumerate(second)])
    return None


def _row_with_names(head: list[Row], names: Collection[str]) -> int | None:
    """The number of the first row that holds the most of these names, in any letter case."""
    wanted = {*map(name_key, names)}
    found = {number: len(wanted & {*map(name_key, cells)}) for number, cells in head if wanted}
    return max(found, key=found.__getitem__) if any(found.values()) else None


def _find_top(head: list[Row], evidence: Evidence) -> tuple[int, bool]:
    """The position of the table's first row, and whether that row names the columns."""
    lower = [cells for _, cells in head[len(head) // 2 :]]
    fullest, longest = max(map(_filled, lower)), max(map(len, lower))
    reach = max(map(_reach, lower))
    ranks: dict[int, tuple[bool, bool, int, int]] = {}
    for position, (number, cells) in enumerate(head):
        names, data = evidence.votes(cells)
        if data > names and _filled(cells) > 1 and (ranks or _reach(cells) > reach / 2):
            if not ranks:
                return position, False
            break
        if _filled(cells) > fullest / 2 and (names > data or not ranks):
            fits = len(cells) <= longest and not cells[0].endswith(":")
            empty_rows_above = number - position
            # An index column has no name, so the first cell does not count.
            ranks[position] = fits, not data, _filled(cells[1:reach]), empty_rows_above
    return max(ranks, key=lambda position: ranks[position], default=0), True


def _ends_like_data(names: list[str], rows: list[list[str]]) -> bool:
    last_cells = {*_column([row for row in rows if row != names], len(names) - 1)}
    return names[-1] in last_cells and len(last_cells) > 1


def _fitted(names: list[str], rows: list[list[str]]) -> list[str]:
    """The names, made as many as the columns where the difference is plain."""
    lengths = {len(cells) for cells in rows}
    if lengths == {len(names) + 1}:
        if not any(cells[-1] for cells in rows):  # each row ends with a separator
            return [*names, ""]
        if len({cells[0] for cells in rows}) == len(rows):  # R does not name its row labels
            return ["", *names]
    return names[: max(_reach(names), *lengths)]


def _under_headings(names: list[str], headings: list[str]) -> list[str]:
    """A heading stands over the names up to the next one. It is needed if names repeat."""
    if len({*names} - {""}) == _filled(names):
        return _completed(names, headings)
    return _joined(headings, names)


def _joined(headings: list[str], names: list[str]) -> list[str]:
    joined, heading = [], ""
    for name, new_heading in zip_longest(names, headings[: len(names)], fillvalue=""):
        heading = new_heading or heading
        joined.append(name if name == heading else f"{heading} {name}".strip())
    return joined


def _completed(names: list[str], more: list[str]) -> list[str]:
    return [name or other for name, other in zip_longest(names, more[: len(names)], fillvalue="")]


def _column(rows: list[list[str]], at: int) -> list[str]:
    return [cells[at] for cells in rows if at < len(cells) and cells[at]]


def _mostly_measures(cells: list[str]) -> bool:
    known = [cell for cell in cells if not is_blank(cell)][:7]
    return sum(value_of(cell) is not None for cell in known) >= len(known) / 2 > 0


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _reach(cells: list[str]) -> int:
    """How far to the right a row goes."""
    return next((at for at in range(len(cells), 0, -1) if cells[at - 1]), 0)
