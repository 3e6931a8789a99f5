from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import id3
from id3.data.samples import SAMPLES
from tests.tables import AWKWARD, read, sample

BAD_FILES = {
    "is empty": b"",
    "header but no rows": b"a,b,y\n",
    "only one column": b"y\nA\nB\n",
    "only one value": b"a,b,y\n1,x,A\n2,y,A\n",
    "no usable column": b"a,y\n1,A\n1,B\n",
    "not a table": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "Delete any title": b"My survey,,\na,b,y\n1,2,A\n3,4,B\n",
    "not UTF-8": "天气,打球\n晴,是\n雨,否\n".encode("gbk"),
    "line 3 has more cells": b"a,y\n1,A\n2,B,extra\n",
    "quote is left open": b'a,y\n1,"A\n2,B\n',
    "No column can be predicted": b"a,y\n" + b"".join(b"%d.5,%d.1\n" % (n, n) for n in range(200)),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(id3.InputError, match=cause):
        read(BAD_FILES[cause])


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(id3.InputError, match="cannot be opened"):
        id3.read_table(tmp_path / "nothing.csv")


def test_na_is_a_word_among_words_and_a_blank_among_numbers():
    table = read("region,cover,size,y\nNA,None,1.5,A\nEU,Some,NA,B\nUS,,2,A\n")
    assert list(table.frame["region"]) == ["NA", "EU", "US"]
    assert table.frame["cover"][0] == "None"
    assert table.raw["size"][1] == "NA"
    summary = table.column_summary
    assert list(summary["Kind"]) == ["category", "category", "number", "category"]
    assert list(summary["Blanks"]) == [0, 1, 1, 0]


def test_only_real_numbers_and_dates_are_converted():
    table = read("code,day,not_day,y\n1_0,2024-01-31,2024-13-45,A\n1_1,,2024-01-01,B\n")
    assert list(table.column_summary["Kind"]) == ["category", "date", "category", "category"]


def test_row_numbers_names_and_codes_are_set_aside_visibly():
    rows = [f"{n},Name {n},T-{n // 2 if n < 4 else n},{n % 3},{'AB'[n % 2]}" for n in range(1, 21)]
    table = read("\n".join(["row,name,ticket,deck,y", *rows]))
    assert (table.target, table.features, table.frame.shape) == ("y", ["deck"], (20, 5))
    assert [note.split()[0] for note in table.notes] == ["“row”", "“name”", "“ticket”"]


def test_a_word_among_measurements_does_not_turn_them_into_categories():
    rows = [f"{n % 12}.5,{['2', '4', 'more'][n % 3]},{'AB'[n % 2]}" for n in range(60)]
    table = read("\n".join(["size,doors,y", *rows, "#REF!,2,A"]))
    assert table.features == ["doors"]
    assert "numbers but also “#REF!”" in table.notes[0]


def test_the_target_is_the_last_column_of_classes():
    rows = [f"{n % 7},{'AB'[n % 2]},{n}.5," for n in range(200)]
    assert read("\n".join(["x,y,price,", *rows])).target == "y"


def test_an_id_and_a_few_remarks_are_neither_asked_nor_predicted():
    table = read("CustomerID,paid,y,remark\n1001,5,A,\n1007,6,A,late\n1009,7,B,\n1020,8,B,\n")
    assert (table.target, table.features) == ("y", ["paid", "remark"])


def test_doubtful_readings_are_noted():
    assert "add a header" in read("5.1,3.5,A\n4.9,3.0,A\n6.0,2.2,B\n").notes[0]
    prices = "".join(f"{n % 3},{n}.5\n" for n in range(30))
    assert "not as an amount" in read(f"x,price\n{prices}").notes[0]


def test_blank_targets_are_noted():
    assert read("x,y\n1,A\n2,\n3,B\n").notes == [
        "1 row is left out of the tree because “y” is blank there."
    ]


def test_repeated_and_missing_names_stay_apart():
    assert list(read("a,a,,y\n1,2,3,A\n4,5,6,B\n").frame) == ["a", "a (2)", "column 3", "y"]


def test_a_byte_order_mark_windows_line_ends_and_empty_rows_change_nothing():
    text = sample("Penguins").to_csv(index=False, lineterminator="\r\n") + ",,,,,,\r\n\r\n"
    pd.testing.assert_frame_equal(read(text.encode("utf-8-sig")).frame, sample("Penguins"))


@given(st.lists(st.tuples(st.floats(-1e300, 1e300), st.sampled_from(AWKWARD)), max_size=7))
def test_values_read_back_exactly(rows):
    frame = pd.DataFrame([(0.5, "A"), (1.5, "B"), *rows], columns=["x", "y"])
    pd.testing.assert_frame_equal(read(frame.to_csv(index=False)).frame, frame)


@given(st.binary(max_size=40) | st.text(',,,\n\n\r" 12.-eAB?', max_size=60))
def test_any_bytes_give_a_tree_or_an_input_error(content):
    with suppress(id3.InputError):
        table = read(content)
        assert id3.grow(table.frame, table.target, table.features).nodes[0].rows >= 2


def test_the_samples():
    tables = [each.read() for each in SAMPLES.values()]
    assert [len(table.frame) for table in tables] == [150, 150, 150, 14, 24, 344, 1309, 178, 569]
    assert [table.notes for table in tables] == [[]] * 9
    assert (sample("Iris with scrambled labels") != sample("Iris")).sum().sum() == 30
