"""A file of new rows, in and out again."""

import csv
import io

import pandas as pd
import pytest

import id3
from tests.tables import lines, read, sample

from .workbooks import workbook

TABLE = read(
    lines(
        "size;day;pet;floor;y",
        *["0,5;13/01/2024;Cat;01;A", "2,5;14/01/2024;Dog;02;B", "1,5;15/03/2024;Cat;02;A"],
    ),
    kinds={"floor": "category"},
)


def new_rows(text, table=TABLE):
    return id3.read_rows(io.BytesIO(text.encode()), table)


def test_new_rows_follow_the_tables_kinds_spellings_and_notation():
    rows = new_rows(lines("PET\tFloor\tday\tsize", "cat \t1\t02/03/2024\t1,234"))
    assert rows.frame.iloc[0].tolist() == [1.234, pd.Timestamp("2024-03-02"), "Cat", "01"]


def test_a_file_that_shows_its_own_notation_keeps_it():
    assert list(new_rows(lines("size,pet", "1.25,Cat", "1.234,Fox")).frame["size"]) == [1.25, 1.234]


def test_an_empty_column_is_blank_and_stray_words_are_named():
    rows = new_rows(lines("size,day", "big,", "2,"))
    assert rows.frame.count().to_dict() == {"size": 1, "day": 0}
    assert "“big” (row 2)" in rows.decisions[0].text


def test_one_column_will_do():
    table = read(sample("Iris").to_csv(index=False))
    assert list(new_rows(lines("petal length", "1.4", "5"), table).frame["petal length"]) == [
        1.4,
        5,
    ]


def test_a_table_without_names_is_matched_by_position():
    table = read(sample("Iris").to_csv(index=False, header=False), target="column 1")
    assert list(new_rows("3.5,1.4,0.2,setosa\n", table).frame) == table.features
    with pytest.raises(id3.InputError, match="needs the table's 5 columns"):
        new_rows("3.5,1.4\n", table)


def test_amounts_to_test_on_are_cut_into_the_tables_ranges():
    table = TABLE.revise(target="size", cuts=[1])
    assert list(new_rows("size;pet\n9,5;Cat\n", table).frame["size"]) == ["high (over 1)"]


def test_the_answers_are_added_to_every_row_and_column_as_written():
    tennis = read(sample("Play tennis").to_csv(index=False))
    tree = id3.grow(tennis.frame, tennis.target)
    written = [
        ["id", "Wind", "rule", "Outlook", "Humidity"],
        ["007", "weak", "-1.50", "RAIN", "High"],
        ["008", "Weak", "=1+1", "Foggy", ""],
        ["Total", "", "", "", ""],
    ]
    rows = new_rows(lines(*map(",".join, written)), tennis)
    saved = id3.export.to_csv(id3.export.with_answers(tree, rows)).decode("utf-8-sig")
    written[2][2] = "'=1+1"
    assert list(csv.reader(io.StringIO(saved))) == [
        [*written[0], "predicted PlayTennis", "confidence", "rule (new)", "unseen value"],
        [*written[1], "Yes", "0.9107", "Outlook is Rain, and Wind is Weak", "no"],
        [*written[2], "Yes", "0.6429", "All rows", "yes"],
        [*written[3], "Yes", "0.6429", "All rows", "yes"],
    ]


def test_a_missing_column_is_named():
    tree = id3.grow(TABLE.frame, "y")
    with pytest.raises(id3.InputError, match="lacks the column “size”"):
        id3.export.with_answers(tree, new_rows("pet,colour\nCat,red\n"))


def test_a_workbooks_percentages_meet_typed_ones():
    table = read("p,y\n10%,no\n20%,no\n80%,yes\n")
    rows = id3.read_rows(io.BytesIO(workbook("xlsx", Sheet=[["p"], [0.9]])), table)
    assert list(rows.frame["p"]) == [90]


def test_empty_rows_keep_their_place():
    answered = id3.export.with_answers(id3.grow(TABLE.frame, "y"), new_rows("size\n1\n\n9\n"))
    assert list(answered["predicted y"].fillna("")) == ["A", "", "B"]


def sizes(form, numbers=range(55, 141, 5)):
    return read(lines("x,y", *(f"{form(n)},{'AB'[n > 100]}" for n in numbers)))


@pytest.mark.parametrize(
    ("form", "cells", "values"),
    [
        ("{} kg".format, ["90 kg", "95KG", "60"], [90, 95, 60]),
        (str, ["90 kg"], [90]),
        (str, ["0.1k"], [100]),
        ("{}%".format, ["0.55", "1.2", "1.4"], [55, 120, 140]),
        ("{}%".format, ["55", "120"], [55, 120]),
        (lambda n: n / 100, ["55%", "120%"], [0.55, 1.2]),
        (str, ["55%", "120%"], [55, 120]),
    ],
)
def test_new_rows_are_put_on_the_tables_scale(form, cells, values):
    assert list(new_rows(lines("x", *cells), sizes(form)).frame["x"]) == values


def test_another_unit_is_named_and_flagged():
    table = sizes("{} kg".format)
    rows = new_rows(lines("x", "200 lb", "", "60 kg"), table)
    assert "“200 lb” (row 2)" in rows.decisions[0].text
    assert id3.export.with_answers(id3.grow(table.frame, "y"), rows)["unseen value"][2] == "yes"
    assert "same unit?" in new_rows(lines("x", "90000"), table).decisions[0].text


def test_the_sheet_with_the_columns_is_found_and_another_can_be_chosen():
    own = [["x", "y"], *([n, "AB"[n > 5]] for n in range(12))]
    others = [["name", "desk"], *([f"n{n}", n] for n in range(9))]
    content = workbook("xlsx", Old=own, Desks=others, New=[["x"], [20]])
    table = read(content)
    assert list(id3.read_rows(io.BytesIO(content), table).frame["x"]) == [20]
    assert len(id3.read_rows(io.BytesIO(content), table, sheet="Old").frame) == 12


def test_new_rows_follow_the_chosen_encoding_unless_they_are_unicode():
    table = read("town,y\nÅre,A\nOslo,B\n".encode("mac-roman"), encoding="mac-roman")
    for encoding in ("mac-roman", "utf-8", "utf-16"):
        rows = id3.read_rows(io.BytesIO("town\nÅre\nTromsø\n".encode(encoding)), table)
        assert list(rows.frame["town"]) == ["Åre", "Tromsø"]


def test_the_notation_of_new_rows_can_be_overruled():
    file = io.BytesIO(b"day\n02/03/2024\n")
    assert id3.read_rows(file, TABLE, day_first=False).frame["day"][2].month == 2
