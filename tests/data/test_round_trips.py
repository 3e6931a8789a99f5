"""However a table is written, its rows mean the same when they come back."""

import csv
import io
from datetime import date, timedelta

import numpy as np
import openpyxl
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

import id3
from id3.settings import Settings
from id3.workshop import lesson_file
from id3.workshop.setup import Setup
from tests.tables import AWKWARD, read

from .workbooks import workbook

TOWNS = {
    "utf-8": ["Oslo", "oslo ", "北京", "a;=1", "-x", *AWKWARD[:11]],
    "cp1250": ["Łódź", "Kraków", "ŁÓDŹ", "Poznań"],
    "cp1254": ["İzmir", "Muğla", "Eskişehir"],
    "gbk": ["北京", "上海", "广州"],
}


def day(n):
    return date(1931, 1, 1) + timedelta(n * 271)


# Each writes the number n, from 1 to 99, as a cell.
COLUMNS = {
    "weight": lambda n: f"{n} kg" if n != 7 else "15 lb",
    "heat": lambda n: f"{n - 50} °C",
    "price": lambda n: f"{n * 50:,}".replace(",", "."),
    "cost": lambda n: f"${n * 50:,}",
    "ratio": lambda n: f"{n / 8:g}".replace(".", ","),
    "dose": lambda n: f"{n / 8:g}" if n % 9 else "n/a",
    "share": lambda n: f"{n * 1.5:g}%",
    "part": lambda n: f"{n}%" if n % 3 else f"{n / 100}",
    "fans": lambda n: f"{n / 10:g}k" if n > 30 else str(n * 100),
    "age": lambda n: f"{n} years" if n % 5 == 0 else str(n),
    "due": lambda n: f"{n % 12 + 1:02}/{n % 7 + 1:02}/2024",
    "born": lambda n: f"{day(n):%d/%m/%y}",
    "start": lambda n: f"{n % 24}:{n % 60:02}",
    "race": lambda n: f"{n % 30 + 30}:10" if n < 50 else f"1:{n % 50:02}:00",
    "code": lambda n: str(10**17 + n % 4),
    "doors": lambda n: ["2", "4", "more", ""][n % 4],
}


def saved(rows, separator, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


@st.composite
def files(draw):
    """A table's rows, with its separator and encoding, and the table that its owner made of it."""
    encoding, separator = draw(st.sampled_from([*TOWNS])), draw(st.sampled_from(",;\t"))
    names = draw(st.lists(st.sampled_from([*COLUMNS]), min_size=1, max_size=4, unique=True))
    random = np.random.default_rng(draw(st.integers(0, 999)))
    rows = [["town", *names, "y"]]
    for number in range(30):
        cells = [COLUMNS[name](int(random.integers(1, 100))) for name in names]
        rows.append([str(random.choice(TOWNS[encoding])), *cells, "ABC"[number % 3]])
    choices = {"day_first": draw(st.sampled_from([None, True, False]))}
    choices["decimal_mark"] = draw(st.sampled_from([None, ".", ","]))
    table = read(saved(rows, separator, encoding), encoding=encoding, **choices)
    return rows, separator, encoding, table


@settings(max_examples=200)
@given(files(), st.lists(st.integers(0, 29), min_size=1, max_size=2))
def test_any_row_handed_back_gets_the_trees_own_answer(file, picked):
    rows, separator, encoding, table = file
    content = saved([rows[0][:-1], *(rows[at + 1][:-1] for at in picked)], separator, encoding)
    new, own = id3.read_rows(io.BytesIO(content), table).frame, table.frame.iloc[picked]
    for name in table.features:
        assert [*new[name].astype(object).fillna("")] == [*own[name].astype(object).fillna("")]
    tree = id3.grow(table.frame, table.target, table.features)
    assert list(tree.predict(new)) == list(tree.predict(own))


@settings(max_examples=200)
@given(files(), st.integers(0, 12))
def test_an_edited_table_opens_again_as_the_same_table(file, deleted):
    table = file[-1]
    edited = table.edit(table.raw[deleted:])
    pd.testing.assert_frame_equal(read(id3.export.table_file(edited)).frame, edited.frame)
    lesson, _ = lesson_file.load(lesson_file.save(edited, Setup(Settings())))
    pd.testing.assert_frame_equal(lesson.frame, edited.frame)


def test_deleting_the_row_that_showed_the_notation_changes_no_other():
    table = read("day,y\n31/01/2024,A\n01/02/2024,B\n03/04/2024,A\n")
    edited = table.edit(table.raw[1:])
    assert list(edited.frame["day"]) == list(table.frame["day"][1:])
    assert read(id3.export.table_file(edited)).frame.equals(edited.frame)


def test_a_workbook_comes_back_as_a_workbook_with_text_as_text():
    table = read("x,y\n1,A\n2,B\n")
    rows = [
        ["zip", "code", "x", "day", "ok", "note"],
        ["02134", "12", 1.125, date(2024, 2, 1), True, "2024-02-01"],
        ["90210", 7, 2, date(2024, 3, 4), False, "{=A1}"],
    ]
    new = id3.read_rows(io.BytesIO(workbook("xlsx", Sheet=rows)), table)
    answered = id3.export.answers_file(id3.grow(table.frame, "y"), new)
    sheet = openpyxl.load_workbook(io.BytesIO(answered)).active
    cells = [
        [cell.date() if hasattr(cell, "date") else cell for cell in row] for row in sheet.values
    ]
    assert [row[:6] for row in cells] == rows
    assert [row[6:8] for row in cells] == [["predicted y", "confidence"], ["A", 0.75], ["B", 0.75]]


def test_an_edited_workbook_opens_again_as_the_same_table():
    rows = [["zip", "x", "y"], ["02134", 1.125, "A"], ["10001", 2.5, "B"], ["02134", 3.25, "A"]]
    table = read(workbook("xlsx", Sheet=rows))
    edited = table.edit(table.raw.assign(x=["1.1250", "7", "3.25"], y=["=1+1", "B", "B"]))
    assert read(id3.export.table_file(edited)).raw.equals(edited.raw)
