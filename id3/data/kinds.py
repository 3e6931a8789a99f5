"""What kind each column is, and the notation that the file as a whole uses."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import pyarrow as pa

from id3.engine.dataset import Kind
from id3.errors import InputError

from .categories import GARBLED, read_categories, read_numbered_categories
from .cells import Cells
from .choices import Choices
from .column import MANY_ROWS, Column, Texts
from .measures import DATE, MEASURES, NUMBER, Measure
from .measuring import CENTURY, WRITTEN, Parsed, might_hold, read_plain
from .notes import Note, listed, quoted, quoted_list

PLURALS = {"number": "numbers", "date": "dates", "category": "categories"}


@dataclass(frozen=True, eq=False)
class Typed:
    columns: dict[str, Column]
    notes: list[Note]
    notations: dict[Kind, int]


def read_columns(cells: Cells, choices: Choices, like: Typed | None = None) -> Typed:
    """Where nothing in the cells decides a notation, that of `like` is used."""
    # Semicolons go with decimal commas, and those go with the day first.
    likely = int(cells.found.get("separator") == ";")
    notations = {measure.kind: likely for measure in MEASURES}
    if like:
        notations |= like.notations
    read = partial(_read_column, cells, choices, notations)
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        # Arrow works outside Python's lock, but only long columns repay the threads.
        each = pool.map if len(cells.raw) > MANY_ROWS else map
        columns = dict(zip(cells.raw, each(read, cells.raw), strict=True))

    # A column that fits both notations follows the columns that fit only one.
    notes = []
    for measure in MEASURES:
        alike = {name: column for name, column in columns.items() if column.kind == measure.kind}
        proved = {notation for column in alike.values() for notation in column.proves}
        guesses = {name: column.guessed for name, column in alike.items() if column.guessed}
        chosen = getattr(choices, measure.choice)
        # Points turn up in any country's files, so where both are proved the comma tells more.
        likely = max(proved, default=like.notations[measure.kind] if like else likely)
        notation = likely if chosen is None else measure.notations.index(chosen)
        if notation != notations[measure.kind]:
            notations[measure.kind] = notation
            columns |= {name: read(name) for name in guesses}
        if measure is NUMBER and notation == 0 and cells.found.get("separator", ",") == ",":
            # Between commas, 1.234 is no riddle.
            guesses = {name: text for name, text in guesses.items() if "." not in text}
        if guesses and (len(proved) != 1 or chosen is not None):
            notes.append(_two_ways_note(measure, guesses, notation, is_guess=chosen is None))
            for name in guesses:  # that note gives an example already
                columns[name].remarks.pop(WRITTEN % measure.kind, None)

    notes += [note for column in columns.values() for note in column.notes]
    return Typed(columns, notes + _shared_notes(columns), notations)


def _read_column(cells: Cells, choices: Choices, notations: dict[Kind, int], name: str) -> Column:
    texts = cells.texts(name)
    merge = choices.merge_spellings.get(name, True)
    match choices.kinds.get(name) or cells.kinds.get(name):
        case None:
            column = _read_any_kind(texts, merge, notations)
        case "category" if _read_any_kind(texts, merge, notations).kind == "category":
            column = read_categories(texts, merge)
        case "category":
            column = read_numbered_categories(texts)
        case kind:
            measure = NUMBER if kind == "number" else DATE
            column = read_plain(texts.cells, measure) or Parsed(texts, measure).column(
                notations[kind]
            )
            if name in choices.kinds and not column.known:
                raise InputError(f"{quoted(name)} holds nothing that reads as a {kind}.")
    if name in choices.kinds:
        column.remarks[f"You chose to read {{columns}} as {PLURALS[column.kind]}."] = ""
    if "�" in name:
        column.remarks[GARBLED] = ""
    return column


def _read_any_kind(texts: Texts, merge: bool, notations: dict[Kind, int]) -> Column:
    for measure in MEASURES:
        if column := read_plain(texts.cells, measure):
            return column
    for measure in MEASURES:
        if not might_hold(texts, measure):
            continue
        parsed = Parsed(texts, measure)
        if parsed.is_convincing:
            return parsed.column(notations[measure.kind])
        if parsed.has_many_values:
            name, plural = texts.name, PLURALS[measure.kind]
            text = (
                f"{quoted(name)} is read as categories: it mixes {plural} with {parsed.strays()}."
            )
            column = read_categories(texts, merge)
            column.notes.append(Note(text, f"Read as {plural}", {"kinds": {name: measure.kind}}))
            return column
    return read_categories(texts, merge)


def _two_ways_note(
    measure: Measure, guesses: dict[str, str], notation: int, is_guess: bool
) -> Note:
    example = next(iter(guesses.values()))
    readings = [measure.text(value) for value in measure.parse(example)]
    taken, other = readings[notation], readings[1 - notation]
    why = "Nothing in the file decides, so it" if is_guess else "As you chose, it"
    text = (
        f"In {quoted_list([*guesses])}, {quoted(example)} could be {taken} or {other}. "
        f"{why} is read as {taken}."
    )
    changes = {measure.choice: measure.notations[1 - notation]}
    return Note(text, f"Read as {other}", changes, doubtful=is_guess)


def _shared_notes(columns: dict[str, Column]) -> list[Note]:
    """One sentence for all the columns that it is true of."""
    examples: dict[str, dict[str, str]] = defaultdict(dict)
    for name, column in columns.items():
        for sentence, example in column.remarks.items():
            examples[sentence][name] = example
    notes = []
    for sentence, found in examples.items():
        example = listed([*dict.fromkeys(found.values())][:2])
        text = sentence.format(columns=quoted_list([*found]), example=example)
        notes.append(Note(text, doubtful=sentence in (GARBLED, CENTURY)))
    return notes
