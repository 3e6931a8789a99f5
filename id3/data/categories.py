"""A column of text → categories."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .cells import as_series
from .column import Column, Texts
from .formats.delimited import TEXT
from .measures import is_blank, value_of
from .measuring import BLANKS
from .notes import MOST_LISTED, Note, listed, quoted, quoted_list
from .spellings import closest_spellings, other_spellings

MISSING = pa.array(["", "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"], TEXT)
GARBLED = (
    "In {columns}, some letters cannot be read, and show as �. Another encoding may fit better."
)


def read_categories(texts: Texts, merge: bool) -> Column:
    values = texts.tidied
    others = {} if texts.hardly_repeat else other_spellings(values, texts.counts)
    if others and merge:
        values = pa.array([others.get(text, text) for text in values.to_pylist()], TEXT)
    is_missing = pc.is_in(values, MISSING)
    errors = [*filter(None, pc.unique(values.filter(is_missing)).to_pylist())]
    remarks = {BLANKS: quoted(errors[0])} if errors else {}
    if pc.any(is_missing).as_py():
        values = pc.if_else(is_missing, pa.scalar(None, TEXT), values)
    if texts.hardly_repeat:
        return Column("category", as_series(values), remarks=remarks, hardly_repeats=True)

    cells = texts.cells if values.equals(texts.written) else values.take(texts.codes)
    column = Column("category", as_series(cells), remarks=remarks)
    column.spellings = texts.spellings_of(values)
    column.distinct = pc.count_distinct(values).as_py()
    if others:
        column.notes.append(_spelling_note(texts.name, others, merge))
    if pc.any(pc.match_substring(values, "�")).as_py():
        column.remarks[GARBLED] = ""
    return column


def read_numbered_categories(texts: Texts) -> Column:
    """Numbers or dates, each a category as it is spelled (007), in the order of their values."""
    spellings = texts.tidied.to_pylist()
    values = {text: value_of(text) for text in spellings if not is_blank(text)}
    order = sorted(values, key=lambda text: (values[text] is None, values[text] or 0, text))
    codes = pd.Index(order).get_indexer(spellings)[texts.codes]
    column = Column("category", pd.Series(pd.Categorical.from_codes(codes, order)))
    column.spellings = texts.spellings_of(texts.tidied)
    return column


def match_categories(texts: Texts, known: Column, merge: bool) -> pd.Series:
    """New cells as a table's own categories, where they are spellings of one."""
    names = known.values.dropna().unique().tolist()
    is_numbered = isinstance(known.values.dtype, pd.CategoricalDtype)
    new = texts.tidied.to_pylist()
    if is_numbered:
        by_value = {value_of(name): name for name in names}
        matches = {text: by_value.get(value_of(text)) for text in new if value_of(text) is not None}
    else:
        matches = closest_spellings(new, names) if merge else {}
    matches |= dict(zip(names, names, strict=True))
    missing = {*MISSING.to_pylist(), *filter(is_blank, new if is_numbered else [])}
    values = [None if text in missing else matches.get(text) or text for text in new]
    return as_series(pa.array(values, TEXT).take(texts.codes))


def _spelling_note(name: str, others: dict[str, str], merged: bool) -> Note:
    groups: dict[str, list[str]] = {}
    for other, commonest in others.items():
        groups.setdefault(commonest, []).append(other)
    undo = {"merge_spellings": {name: not merged}}
    if not merged:
        other, commonest = next(iter(others.items()))
        text = f"In {quoted(name)}, spellings such as {quoted_list([commonest, other])} stay apart."
        return Note(text, "Merge", undo)
    merges = [f"{quoted_list(groups[word])} as {quoted(word)}" for word in [*groups][:MOST_LISTED]]
    return Note(f"{quoted(name)} counts {listed(merges, len(groups))}.", "Keep apart", undo)
