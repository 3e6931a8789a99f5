"""Which rows below the header are examples, and which are gaps, totals or footnotes."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from id3.engine.arrays import Ints

from .layout import Layout
from .measures import value_of
from .notes import Note, quoted, row_list

FOOTER_ROWS = 20
TOTAL = re.compile(
    r"(?i)((grand|sub) ?)?(totals?|totale|sum|summe|somme|gesamt|average|mean|итого|всего|"
    r"[合总總小][计計]|平均值?|합계):?"
)


def example_rows(
    columns: list[pa.ChunkedArray], layout: Layout, keep_all: bool
) -> tuple[Ints, list[Note]]:
    """The positions of the rows to keep, and a note on the others."""
    notes = []
    rows = np.arange(len(columns[0]))
    if len(empty := _rows_that_read(columns, [""] * len(columns))):
        rows = np.delete(rows, empty)
        if len(gaps := empty[empty < rows.max(initial=0)]):
            notes.append(Note(f"Skipped the empty {row_list(gaps + layout.first_row)}."))
    if keep_all:
        return rows, notes

    others = {"a total or a footnote": _footer(columns, rows)}
    if any(layout.names):
        others["the column names again"] = _rows_that_read(columns, layout.names)
    for what, skipped in others.items():
        if len(skipped):
            rows = rows[~np.isin(rows, skipped)]
            first = next(filter(None, _cells(columns, skipped[0])))
            text = f"Skipped {row_list(skipped + layout.first_row)}, with {what}: {quoted(first)}."
            notes.append(Note(text, "Keep", {"keep_all_rows": True}))
    return rows, notes


def _rows_that_read(columns: list[pa.ChunkedArray], cells: list[str]) -> Ints:
    """Each column narrows the search, so the usual cost is one column's."""
    rows = None
    for column, cell in zip(columns, cells, strict=True):
        texts = pc.utf8_trim_whitespace(column if rows is None else column.take(rows))
        found = pc.indices_nonzero(pc.equal(texts, cell)).to_numpy().astype(int)
        rows = found if rows is None else rows[found]
        if not len(rows):
            break
    return np.asarray(rows)


def _footer(columns: list[pa.ChunkedArray], rows: Ints) -> Ints:
    """The last rows, as long as each is a total or a lone remark."""
    start = len(rows)
    while start > max(2, len(rows) - FOOTER_ROWS):
        row = rows[start - 1]
        filled = [(at, text) for at, text in enumerate(_cells(columns, row)) if text]
        (at, label), rest = filled[0], [text for _, text in filled[1:]]
        stands_apart = len(columns) > 2 or rows[start - 2] < row - 1
        is_remark = not rest and at == 0 and stands_apart and value_of(label) is None
        is_total = TOTAL.fullmatch(label) and all(value_of(text) is not None for text in rest)
        if not (is_remark or is_total) or pc.index(columns[at], label).as_py() not in (row, -1):
            break  # a word that also stands higher up is a category
        start -= 1
    return rows[start:]


def _cells(columns: list[pa.ChunkedArray], row: int) -> list[str]:
    return [column[row].as_py().strip() for column in columns]
