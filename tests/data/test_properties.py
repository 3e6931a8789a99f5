"""Any ordinary way of writing a table gives that table, and nothing gives a traceback."""

import csv
import io
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import id3
from tests.tables import AWKWARD, read, sample

from .workbooks import FORMATS, rows_of, workbook

TOWNS = {
    "utf-8": ["Zürich", "北京", "New York, NY"],
    "utf-8-sig": ["Łódź", 'The "Hub"', "Oslo"],
    "utf-16": ["Αθήνα", "Upper\nVolta", "Oslo"],
    "cp1252": ["Zürich", "Besançon", "Málaga"],
    "cp1251": ["Москва", "Казань", "Нижний Новгород"],
    "gbk": ["北京", "上海", "广州"],
    "shift_jis": ["東京", "さいたま", "大阪"],
}
DECIMAL_COMMA = str.maketrans(",.", ".,")


def one_of(*options):
    return st.sampled_from(options)


def random_table(seed, towns):
    random = np.random.default_rng(seed)
    rows = random.integers(12, 40)
    days = pd.Timestamp("2024-01-31") + pd.to_timedelta(
        [0, *random.integers(900, size=rows - 1)], "D"
    )
    frame = pd.DataFrame(
        {
            "town": random.permutation(np.resize(towns, rows)),
            "price": (random.normal(800, 2000, rows) // 1 + 0.25),
            "visits": random.integers(5, size=rows) * 3,
            "day": days.as_unit("us"),
            "answer": np.resize(["yes", "no"], rows),
        }
    )
    frame.loc[random.integers(1, rows), "price"] = np.nan
    return frame


@st.composite
def written_tables(draw):
    encoding = draw(one_of(*TOWNS))
    frame = random_table(draw(st.integers(0, 999)), TOWNS[encoding])
    price = draw(one_of("{}", "{:,.2f}", "${:,.2f}", "{:.2f} %"))
    marks, blank = draw(one_of({}, DECIMAL_COMMA)), draw(one_of("", "?", "NA", "n/a"))
    cells = frame.astype(object).assign(
        price=[blank if np.isnan(x) else price.format(x).translate(marks) for x in frame["price"]],
        day=frame["day"].dt.strftime(draw(one_of("%F", "%d/%m/%Y", "%m/%d/%Y", "%d %b %Y"))),
    )
    cells.loc[2, "answer"] = draw(one_of("yes", "Yes", "YES "))
    rows = rows_of(cells)
    if draw(st.booleans()):
        rows = [[f" {cell} " for cell in row] for row in rows]
    empty = draw(one_of([], [""] * 5))
    for _ in range(draw(st.integers(0, 2))):
        rows.insert(draw(st.integers(0, len(rows))), empty)
    rows = draw(one_of([], [["Survey 2024"]], [["Survey", "", "", "", ""], empty])) + rows
    if draw(st.booleans()):
        rows = [["", *row] for row in rows]

    text = io.StringIO()
    csv.writer(
        text,
        delimiter=draw(one_of(*",;\t|")),
        quoting=draw(one_of(csv.QUOTE_MINIMAL, csv.QUOTE_ALL)),
    ).writerows(rows)
    line_end = draw(one_of("\n", "\r\n", "\r"))
    return frame, text.getvalue().replace("\r\n", line_end).encode(encoding)


@settings(max_examples=300)
@given(written_tables())
def test_a_table_written_in_any_ordinary_way_reads_back_the_same(written):
    frame, content = written
    table = read(content)
    pd.testing.assert_frame_equal(table.frame, frame)
    assert [*table.features, table.target] == list(frame)


@given(st.lists(st.tuples(st.floats(-1e300, 1e300), st.sampled_from(AWKWARD)), max_size=7))
def test_values_read_back_exactly(rows):
    frame = pd.DataFrame([(0.5, "A"), (1.5, "B"), (2.5, "A"), *rows], columns=["x", "y"])
    pd.testing.assert_frame_equal(read(frame.to_csv(index=False)).frame, frame)


def assert_tree_or_refusal(content):
    with suppress(id3.InputError):
        table = read(content)
        assert id3.grow(table.frame, table.target, table.features).nodes[0].rows >= 2
        assert all(table.notes)


@settings(max_examples=400)
@given(st.binary(max_size=40) | st.text(",,,;\t\n\n\r\"' 12.-/%eAB?é", max_size=60))
def test_any_bytes_give_a_tree_or_an_input_error(content):
    assert_tree_or_refusal(content)


TABLE = random_table(0, TOWNS["utf-8"])
WHOLE_FILES = {
    "csv": TABLE.to_csv(index=False).encode(),
    "utf-16": TABLE.to_csv(index=False, sep="\t").encode("utf-16"),
    "arff": b"@relation r\n@attribute x real\n@attribute y {a,b}\n@data\n" + b"1,a\n2,'b'\n" * 5,
    **{kind: workbook(kind, Sheet=rows_of(sample("Play tennis"))) for kind in FORMATS},
}
DAMAGE = st.tuples(st.floats(0, 1), st.sampled_from([0, 1, 8, 10**6]), st.binary(max_size=8))


@pytest.mark.parametrize("kind", WHOLE_FILES)
@settings(max_examples=50)
@given(st.lists(DAMAGE, min_size=1, max_size=3))
def test_a_damaged_file_gives_a_tree_or_an_input_error(kind, damage):
    content = bytearray(WHOLE_FILES[kind])
    for place, lost, added in damage:
        start = int(place * len(content))
        content[start : start + lost] = added
    assume(content != WHOLE_FILES[kind])
    assert_tree_or_refusal(bytes(content))
