"""Every column of a file: its kind, and the notation that the columns share."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import get_args

from id3.concurrency import parallel_map
from id3.errors import InputError
from id3.frames import Kind
from id3.wording import list_text

from . import notation
from .cells import Cells
from .choices import NOTATIONS, Choices
from .notes import Note, quoted, quoted_list
from .reading import GARBLED, WRITTEN, Column, Reading, Remark, infer_column, read_column
from .texts import MANY_ROWS

TICKS = re.compile(r"[1-9]?\d(,[1-9]?\d)*")  # the numbers of the boxes that someone ticked


def read_columns(
    cells: Cells, choices: Choices, like: Mapping[str, Column] | None = None
) -> tuple[dict[str, Column], list[Note]]:
    """`like` has the table's own columns, if these are new rows."""
    like = like or {}

    def read(name: str, kind: Kind | None = None, way: int | None = None) -> Column:
        texts, kind = cells.texts(name), kind or choices.kinds.get(name) or cells.kinds.get(name)
        if kind:
            column = read_column(texts, _start(cells, choices, name, kind, way), like.get(name))
        else:
            column = infer_column(texts, [_start(cells, choices, name, k) for k in get_args(Kind)])
        if name in choices.kinds:
            if not column.known and kind != "category":
                raise InputError(f"{quoted(name)} holds nothing that reads as a {kind}.")
            plural = "categories" if kind == "category" else f"{kind}s"
            column.remarks[Remark(f"You chose to read {{columns}} as {plural}.")] = ""
        if "�" in name:
            column.remarks[GARBLED] = ""
        return column

    found = parallel_map(read, [*cells.raw], cells.raw.size if len(cells.raw) > MANY_ROWS else 0)
    columns = dict(zip(cells.raw, found, strict=True))

    for name in _tick_lists(cells, columns).difference(choices.kinds, cells.kinds):
        columns[name] = read_column(cells.texts(name), Reading("category", numbered=False))
        text = f"{quoted(name)} is read as categories: its commas seem to list several answers."
        columns[name].notes.append(Note(text, "Read as numbers", {"kinds": {name: "number"}}))

    notes = []
    for kind in NOTATIONS:
        ways, doubts = _notations(cells, choices, columns, kind)
        for name, way in ways.items():
            if columns[name].ambiguous and way != columns[name].reading.notation:
                columns[name] = read(name, kind, way)
            columns[name].reading = replace(columns[name].reading, notation=way)
        if doubts:
            notes.append(_two_ways_note({name: columns[name] for name in doubts}, cells, choices))
            for name in doubts:  # that note gives an example already
                columns[name].remarks.pop(WRITTEN[kind], None)

    notes += [note for column in columns.values() for note in column.notes]
    return columns, notes + _shared_notes(columns)


def _start(
    cells: Cells, choices: Choices, name: str, kind: Kind, way: int | None = None
) -> Reading:
    """All that is known about a column before its cells are read as this kind."""
    earlier = cells.readings.get(name)
    reading = earlier if earlier and earlier.kind == kind else Reading(kind)
    if kind == "category":
        return replace(reading, merge=choices.merge_spellings.get(name, reading.merge))
    # Semicolons go with decimal commas, and those go with the day first.
    ways = way, reading.notation, int(cells.found.get("separator") == ";")
    return replace(reading, notation=next(each for each in ways if each is not None))


def _notations(
    cells: Cells, choices: Choices, columns: dict[str, Column], kind: Kind
) -> tuple[dict[str, int], list[str]]:
    """The notation of each column of a kind, and the columns whose owner should be told.

    A column's own cells decide; then its owner; then other columns; then how it was read before.
    """

    def proved(readings: list[Reading], kind: Kind) -> set[int]:
        return {way for reading in readings if reading.kind == kind for way in reading.proved}

    readings, chosen = [column.reading for column in columns.values()], choices.notation(kind)
    shown = proved(readings, kind)
    news = shown - proved([*cells.readings.values()], kind)
    # Points turn up in any country's files, so where both are proved the comma tells more.
    shared = max(news, default=None) if chosen is None else chosen
    if shared is None and not cells.readings:  # the day first goes with decimal commas
        shared = max(proved(readings, "number"), default=None)

    ways, doubts = {}, []
    for name, column in columns.items():
        if column.kind != kind:
            continue
        own, earlier = column.reading.proved, cells.readings.get(name, Reading(kind))
        if len(own) == 1 and len(earlier.proved) < 2:
            ways[name] = own[0]
            continue
        way = ways[name] = (column.reading.notation or 0) if shared is None else shared
        # Between commas, 1.234 is no riddle.
        is_usual = kind == "number" and not way and cells.found.get("separator", ",") == ","
        if column.ambiguous and not (is_usual and "." in column.ambiguous and chosen is None):
            doubts += [name] * (chosen is not None or len(shown) != 1)
    return ways, doubts


def _tick_lists(cells: Cells, columns: dict[str, Column]) -> set[str]:
    """The columns where “1,2” is two answers to “tick all that apply”, and not a number."""
    numbers = {name: each.reading.proved for name, each in columns.items() if each.kind == "number"}
    found = set()
    for name in (name for name, proved in numbers.items() if proved == (1,)):
        if all(TICKS.fullmatch(text) or not text for text in cells.raw[name][:1000]):
            lists = [text.split(",") for text in cells.texts(name).tidied.to_pylist()]
            # No number has two commas, and a file seldom has both decimal marks.
            is_no_number = max(map(len, lists)) > 2 or (0,) in numbers.values()
            singles = {ticks[0] for ticks in lists if len(ticks) == 1}
            if is_no_number and all(_could_be_ticks(ticks, singles) for ticks in lists):
                found.add(name)
    return found


def _could_be_ticks(ticks: list[str], singles: set[str]) -> bool:
    in_order = ticks == sorted(ticks, key=lambda tick: tick.zfill(2))
    return len({*ticks}) == len(ticks) and (in_order or {*ticks} <= singles)


def _two_ways_note(columns: dict[str, Column], cells: Cells, choices: Choices) -> Note:
    name, first = next(iter(columns.items()))
    kind, example, way = first.kind, first.ambiguous or "", first.reading.notation or 0
    if kind == "number":
        pair = notation.parse_number(notation.split_number(example)[0])
    else:
        pair = notation.parse_date(example, first.reading.first_year or notation.FIRST_YEAR)
    taken, other = (notation.plain_text(pair[each], kind) for each in (way, 1 - way))
    if choices.notation(kind) is not None:
        why = "As you chose, it"
    elif cells.readings.get(name, Reading(kind)).notation == way:
        why = "As in your table so far, it"
    else:
        why = "Nothing in the file decides, so it"
    is_guess = choices.notation(kind) is None and name not in cells.readings
    text = (
        f"In {quoted_list([*columns])}, {quoted(example)} could be {taken} or {other}. "
        f"{why} is read as {taken}."
    )
    choice, values = NOTATIONS[kind]
    return Note(text, f"Read as {other}", {choice: values[1 - way]}, doubtful=is_guess)


def _shared_notes(columns: dict[str, Column]) -> list[Note]:
    """One sentence for all the columns that it is true of."""
    examples: dict[Remark, dict[str, str]] = defaultdict(dict)
    for name, column in columns.items():
        for sentence, example in column.remarks.items():
            examples[sentence][name] = example
    notes = []
    for sentence, found in examples.items():
        example = list_text([*dict.fromkeys(found.values())][:2])
        text = sentence.text.format(columns=quoted_list([*found]), example=example)
        notes.append(Note(text, doubtful=sentence.doubtful))
    return notes
