"""Which rows below the header are examples, and which are gaps, totals or footnotes."""

import re
from collections.abc import Callable
from math import isnan

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from id3.frames import Floats, Ints

from .layout import Layout
from .notation import parse_number, split_number, value_of
from .notes import Note, quoted, row_list
from .reading import Reading, read_column
from .texts import Texts

FOOTER_ROWS, ROWS_AFTER_A_TOTAL = 20, 4
LABEL_COLUMNS = 3  # a total's label stands in one of the first few
SUMMED_COLUMNS = 3  # trying more would slow down every file that has a blank in its last row
SHORT, LONG = 10, 1000  # rows; a few add up by chance more easily
ROUNDING = 1e-3  # a sheet adds up decimals that it does not show
SUM = (
    r"((grand|sub)[ -]?)?(totals?|totale|sum|summe|zwischensumme|somme|sous-total|gesamt|итого|"
    r"всего|[合总總小][计計]|합계|소계)"
)
TOTAL = re.compile(rf"(?i)({SUM}|average|mean|平均值?):?")
WITH_TOTAL = re.compile(rf"(?i){SUM} .*|.* {SUM}:?")


def example_rows(
    columns: list[pa.ChunkedArray], layout: Layout, keep_all: bool
) -> tuple[Ints, list[Note]]:
    """The positions of the rows to keep, and a note on the others."""
    notes = []
    rows: Ints = np.arange(len(columns[0]))
    if len(empty := _rows_that_read(columns, [""] * len(columns))):
        rows = np.delete(rows, empty)
        if len(gaps := empty[empty < rows.max(initial=0)]):
            notes.append(Note(f"Skipped the empty {row_list(gaps + layout.first_row)}."))
    if keep_all or not len(rows):
        return rows, notes

    def skip(skipped: Ints, what: str) -> Ints:
        if not len(skipped):
            return rows
        first = next(filter(None, _cells(columns, skipped[0])))
        text = f"Skipped {row_list(skipped + layout.first_row)}, with {what}: {quoted(first)}."
        notes.append(Note(text, "Keep", {"keep_all_rows": True}))
        return rows[~np.isin(rows, skipped)]

    if any(layout.names):
        rows = skip(_rows_that_read(columns, layout.names), "the column names again")
    if not len(rows):
        return rows, notes
    rows = skip(_summary(columns, rows), "a total or a footnote")
    rows = skip(np.sort(_sums(columns, rows[::-1])), "a total of the rows below")
    return rows, notes


def _summary(columns: list[pa.ChunkedArray], rows: Ints) -> Ints:
    """Totals, subtotals and footnotes; and what follows the last total, such as a maximum."""
    for after in range(min(ROWS_AFTER_A_TOTAL, max(len(rows) - 3, 0)) + 1):
        if after and not _has_own_label(columns, rows[-after]):
            break
        above = rows[: len(rows) - after]
        footer = _footer(columns, above)
        is_named = any(sum(map(bool, _cells(columns, row))) > 1 for row in footer)
        if is_named:
            footer = np.union1d(footer, _named_subtotals(columns))
        sums = _sums(columns, above[~np.isin(above, footer)] if len(footer) else above)
        # In a list of names, a row called Total may be a firm, and those after it others.
        is_sure = is_named and not _has_own_label(columns, above[len(above) // 2])
        if len(sums) or is_sure or (len(footer) and (not after or len(_sums(columns, above)))):
            return np.unique(np.concatenate([sums, footer, rows[len(above) :]]))
    return rows[:0]


def _has_own_label(columns: list[pa.ChunkedArray], row: int) -> bool:
    """Whether a row has only figures, after a word that no row above it has."""
    words = [
        (at, cell) for at, cell in enumerate(_cells(columns, row)) if cell and not _is_figure(cell)
    ]
    return len(words) == 1 and pc.index(columns[words[0][0]], words[0][1]).as_py() in (row, -1)


def _rows_that_read(columns: list[pa.ChunkedArray], cells: list[str]) -> Ints:
    """Each column narrows the search, so the usual cost is one column's."""
    rows = None
    for column, cell in zip(columns, cells, strict=True):
        texts = pc.ascii_trim_whitespace(column if rows is None else column.take(rows))
        found = _where(pc.equal(texts, cell))
        rows = found if rows is None else rows[found]
        if not len(rows):
            break
    return np.asarray(rows)


def _footer(columns: list[pa.ChunkedArray], rows: Ints) -> Ints:
    """The last rows, as long as each is called a total or is a lone remark."""
    start = len(rows)
    while start > max(2, len(rows) - FOOTER_ROWS):
        row = rows[start - 1]
        filled = [(at, text) for at, text in enumerate(_cells(columns, row)) if text]
        if not filled:
            break
        (at, label), rest = filled[0], [text for _, text in filled[1:]]
        stands_apart = len(columns) > 2 or rows[start - 2] < row - 1
        is_remark = not rest and at == 0 and stands_apart and value_of(label) is None
        is_named = TOTAL.fullmatch(label) or (
            WITH_TOTAL.fullmatch(label) and len(filled) < len(columns)
        )
        is_total = is_named and all(value_of(text) is not None for text in rest)
        if not (is_remark or is_total) or pc.index(columns[at], label).as_py() not in (row, -1):
            break  # a word that also stands higher up is a category
        start -= 1
    return rows[start:]


def _named_subtotals(columns: list[pa.ChunkedArray]) -> Ints:
    """A category may be called “Total” too, but its rows are as full as the others."""
    found: list[int] = []
    for column in columns[:LABEL_COLUMNS]:
        for label in (rf"(?i)^\s*{SUM}:?\s*$", rf"(?i) {SUM}:?\s*$"):
            rows = _where(pc.match_substring_regex(column, label))
            if all("" in _cells(columns, row) for row in rows):
                found += rows.tolist()
    return np.array(found, int)


def _sums(columns: list[pa.ChunkedArray], rows: Ints) -> Ints:
    """The rows that add up the ones before them, in any language.

    Small numbers often add up by chance. So such a row must also look unlike an example, and there
    are none unless the last row is one. In a short table, most of its columns must add up.
    """

    def stands_out(at: int) -> bool:
        cells, above = _cells(columns, rows[at]), _cells(columns, rows[at - 1])
        if any(before and not cell for cell, before in zip(cells, above, strict=True)):
            return True
        words = [(column, cell) for column, cell in zip(columns, cells, strict=True) if cell]
        words = [(column, cell) for column, cell in words if not _is_figure(cell)]
        if any(TOTAL.fullmatch(cell) or WITH_TOTAL.fullmatch(cell) for _, cell in words):
            return True
        is_own = (cell not in _before(column, rows, at) for column, cell in words)
        return (
            (len(rows) > SHORT or len(figures) > 1)
            and all(is_own)
            and (bool(words) or at == len(rows) - 1)
        )

    if (last := len(rows) - 1) < 3:
        return rows[:0]
    figures = [at for at, cell in enumerate(_cells(columns, rows[last])) if _is_figure(cell)]
    # A grand total leaves the same cells empty as the subtotal before it.
    if not (stands_out(last) or "" in _cells(columns, rows[last])):
        return rows[:0]
    tried, found = figures[-SUMMED_COLUMNS:], []
    for at in tried:
        if len(rows) > LONG and not _is_large(columns[at], rows):
            continue  # this spares reading the column twice
        texts = Texts("", columns[at], np.arange(len(columns[at])))
        values = read_column(texts, Reading("number")).values.to_numpy(float)[rows]
        if last in (totals := _running_totals(np.nan_to_num(values), stands_out)):
            found.append(totals)
    is_enough = len(found) > (0 if len(rows) > SHORT else len(tried) / 2)
    return rows[found[0]] if is_enough else rows[:0]


def _running_totals(values: Floats, stands_out: Callable[[int], bool]) -> list[int]:
    """Each value that is the sum of those since the last such value; then the sum of those sums."""
    found: list[int] = []
    start, rounding = 0, ROUNDING if len(values) > SHORT else 1e-9
    while (rest := values[start:]).any():
        is_sum = np.isclose(rest[1:], rest.cumsum()[:-1], rtol=rounding, atol=0) & (rest[1:] != 0)
        fewest = 2 if found else 3
        sums = (start + 1 + at for at in np.flatnonzero(is_sum).tolist())
        many = (at for at in sums if np.count_nonzero(values[start:at]) >= fewest)
        if (total := next(filter(stands_out, many), None)) is None:
            break
        found.append(total)
        start = total + 1
    if start == len(values) - 1 and np.isclose(values[-1], values[found].sum(), rtol=rounding):
        found.append(start)
    return found


def _is_large(column: pa.ChunkedArray, rows: Ints) -> bool:
    """Whether the last number is well above those before it."""
    cells = [*_before(column, rows, len(rows) - 1)[-20:], column[rows[-1]].as_py()]
    *others, last = np.fmax(*np.abs([parse_number(split_number(cell)[0]) for cell in cells]).T)
    return bool(last >= 2 * np.median(np.nan_to_num(others)))


def _before(column: pa.ChunkedArray, rows: Ints, at: int) -> list[str]:
    near = rows[max(0, at - 200) : at]
    stretch = column[near.min() : near.max() + 1].take(near - near.min())
    return [cell.strip() for cell in stretch.to_pylist()]


def _is_figure(cell: str) -> bool:
    return not all(map(isnan, parse_number(split_number(cell)[0])))


def _cells(columns: list[pa.ChunkedArray], row: int) -> list[str]:
    return [column[row].as_py().strip() for column in columns]


def _where(mask: pa.ChunkedArray) -> Ints:
    return pc.indices_nonzero(mask).to_numpy().astype(int)
