"""Text files: their encodings, separators and layouts, and those that must be refused."""

import gzip
import io

import pandas as pd
import pytest

import id3
from id3.data.samples import SAMPLES
from tests.tables import lines, overrule, read, sample

BAD_FILES = {
    "is empty": b"",
    "header but no rows": b"a,b,y\n",
    "only one column": b"y\nA\nB\n",
    "only one value": b"a,b,class\n1,x,A\n2,y,A\n",
    "no usable column": b"a,y\n1,A\n1,B\n",
    "a picture, not a table": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "a PDF document": b"%PDF-1.7\n",
    "a compressed archive": gzip.compress(b"a,y\n1,A\n2,B\n"),
    "JSON": b'[{"a": 1, "y": "A"}, {"a": 2, "y": "B"}]',
    "a web page": b"<!DOCTYPE html><html><p>a, b</p>",
    "is damaged": b"PK\x03\x04 and no more",
    "Row 3 has 3 cells": b"a,y\n1,A\n2,B,extra\n3,A\n4,B\n",
    "quote is left open in row 3": b'a,y\n0,B\n1,"A\n2,B\n',
    "Spaces do not show": b"a b c y\n1 2 3 A\n4 5 B\n6 7 8 A\n1 2 4 B\n",
    "No column can be predicted": b"id,y\n1,A\n2,A\n3,A\n",
    "too many to predict": b"id,y\n" + b"".join(b"%d,c%d\n" % (n, n % 150) for n in range(600)),
}
WORDS = {
    "cp1252": ["Größe", "Qualité", "très bon", "médiocre"],
    "cp1251": ["Погода", "Играть", "солнечно", "дождь"],
    "gbk": ["天气", "打球", "晴朗", "下雨"],
    "shift_jis": ["天気", "テニスをする", "晴れ", "くもり"],
    "big5": ["天氣", "是否打球", "晴朗", "陰天"],
    "cp1250": ["Długość", "Wykształcenie", "wyższe", "średnie"],
    "cp1253": ["Καιρός", "Παιχνίδι", "ηλιοφάνεια", "βροχή"],
    "cp1254": ["Yaş", "Eğitim", "hayır", "öğrenci"],
    "cp1255": ["גובה", "החלטה", "מאושר", "נדחה"],
    "cp1256": ["الطول", "القرار", "مقبول", "مرفوض"],
    "cp874": ["อากาศ", "ผลลัพธ์", "ผ่าน", "ไม่ผ่าน"],
    "cp949": ["날씨", "테니스", "맑음", "흐림"],
}
TENNIS = sample("Play tennis")


def assert_reads_as(content, frame):
    pd.testing.assert_frame_equal(read(content).frame, frame)


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(id3.InputError, match=cause):
        read(BAD_FILES[cause])


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(id3.InputError, match="cannot be opened"):
        id3.read_table(tmp_path / "nothing.csv")


@pytest.mark.parametrize(
    "choice",
    [{"encoding": "klingon"}, {"separator": ";;"}, {"header_row": 99}, {"target": "absent"}],
)
def test_an_impossible_choice_is_refused(choice):
    with pytest.raises(id3.InputError):
        read(TENNIS.to_csv(index=False), **choice)


@pytest.mark.parametrize("language", WORDS)
@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_encodings(language, encoding):
    x, y, *classes = WORDS[language]
    frame = pd.DataFrame({x: [1.5, 2.5, 4.5, 0.5], "n": [3, 1, 4, 1], y: classes * 2})
    content = frame[["n", x, y]].to_csv(index=False).encode(encoding or language)
    assert_reads_as(content, frame[["n", x, y]])


def test_one_accent_far_down_a_file_is_read():
    text = "size,town\n" + "1,Oslo\n2,Bern\n" * 50_000 + "3,Gabès\n"
    assert read(text.encode("cp1252")).frame["town"].iloc[-1] == "Gabès"


def test_an_encoding_can_be_overruled_and_a_wrong_one_is_noted():
    content = lines("n,město", "1,Plzeň", "2,Třebíč", "5,Plzeň").encode("cp1250")
    assert "“m�sto”, some letters cannot be read" in read(content, encoding="utf-8").notes[0]
    assert read(content).revise(encoding="cp1250").frame["město"][1] == "Třebíč"


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\r\n" + TENNIS.to_csv(index=False, sep=";", lineterminator="\r\n"),
        TENNIS.to_string(index=False),
        TENNIS.to_csv(index=False).replace(",", " , "),
        TENNIS.to_csv(index=False, quoting=1).replace(",", ", "),
        TENNIS.to_csv(index=False, quoting=1, quotechar="'"),
        TENNIS.to_csv(index=False).replace("\n", ",\n"),
        "Tennis, 1986\nBy: J. R. Quinlan\n\n" + TENNIS.to_csv(index=False) + "\nSource: a book\n",
        TENNIS.to_csv(index=False).replace(",", "，"),
        TENNIS[:7].to_csv(index=False) + TENNIS[7:].to_csv(index=False),
    ],
    ids=["sep=", "spaces", "padded", "loose", "single", "trailing", "title", "wide", "twice"],
)
def test_ways_of_laying_out_one_table(text):
    assert_reads_as(text, TENNIS)


def test_lined_up_cells_may_hold_spaces():
    text = lines("home town   size  y", "New York    1.5   A", "Oslo        2.5   B")
    assert list(read(text).frame["home town"]) == ["New York", "Oslo"]


def test_skipped_rows_are_noted_by_their_number_in_the_file():
    table = read(lines("Survey", "", "a,b,y", "1,5,A", "", "2,7,B", "4,7", "4,1,A", "Total,20,"))
    assert list(table.cells.row_numbers) == [4, 6, 7, 8]
    assert table.notes == [
        "1 row is left out of the tree because “y” is blank there.",
        "The last cells of row 7 are missing, so blank.",
        "Skipped row 1, above the table: “Survey”.",
        "Skipped the empty row 5.",
        "Skipped row 9, with a total or a footnote: “Total”.",
    ]
    assert len(overrule(table, "a total").frame) == 5


@pytest.mark.parametrize("name", ["Iris", "Play tennis", "Penguins", "Titanic"])
def test_a_file_without_a_header_keeps_its_first_row(name):
    table = read(sample(name).to_csv(index=False, header=False))
    pd.testing.assert_frame_equal(table.frame.set_axis(sample(name).columns, axis=1), sample(name))
    assert list(overrule(table, "Row 1 is read as data").frame) == list(table.raw.iloc[0])


def test_the_header_row_and_separator_can_be_overruled():
    table = read(lines("a;b,c,d", "e;f,g,h", "1;2,3,4", "5;6,7,8", "1;2,3,9"))
    assert list(table.revise(separator=",", header_row=2).frame) == ["e;f", "g", "h"]
    assert table.revise(separator=";", header_row=0).frame.shape == (5, 2)


def test_headings_are_joined_to_repeated_names():
    table = read(lines("Term 1,,Term 2,,Result", "Maths,Art,Maths,Art,", "1,5,3,4,A", "3,4,2,2,B"))
    assert list(table.frame)[1:] == ["Term 1 Art", "Term 2 Maths", "Term 2 Art", "Result"]


def test_names_that_may_be_data_are_said_first():
    table = read(lines("Ann,Red,Small,Yes", *["Bo,Blue,Big,No", "Cy,Green,Big,Yes"] * 3))
    assert len(overrule(table, "“Yes” is also a value").frame) == 7


def test_repeated_and_missing_names_stay_apart():
    assert list(read("a,a,,y\n1,2,3,A\n4,5,6,B\n").frame) == ["a", "a (2)", "column 3", "y"]


@pytest.mark.parametrize("label", [None, False], ids=["pandas", "R"])
def test_an_index_column_is_set_aside(label):
    table = read(sample("Iris").sample(frac=1, random_state=0).to_csv(index_label=label))
    assert [*table.features, table.target] == list(sample("Iris"))


def test_a_line_break_in_quotes_is_kept_but_swallowed_rows_are_noted():
    assert read('a,b,y\n"one\ntwo",1,A\nc,2,B\n').frame["a"][0] == "one\ntwo"
    table = read(lines("a,b,y", "p,1,A", '"q,2,B', "p,3,A", 'q",4,B', "p,5,B"))
    assert "look like more rows" in table.notes[0]


def test_arff():
    table = read(
        lines(
            "% A comment",
            "@RELATION shop",
            "@attribute 'shelf life' numeric",
            "@attribute size {1, 2}",
            "@attribute class {'sold, at last', none}",
            "@data",
            "1.5, 1, 'sold, at last'",
            "?,2,none % another",
            "% the end",
        )
    )
    assert list(table.column_summary["Kind"]) == ["number", "category", "category"]
    assert list(table.frame["shelf life"].isna()) == [False, True]
    assert list(table.frame["class"]) == ["sold, at last", "none"]


def arff(attribute, *rows):
    return read(
        lines("@relation r", f"@attribute x {attribute}", "@attribute y {A,B}", "@data", *rows)
    )


@pytest.mark.parametrize(
    ("attribute", "rows", "first"),
    [
        ('date "dd/MM/yyyy"', ["03/04/2021,A", "05/06/2021,B"], pd.Timestamp("2021-04-03")),
        ("date \"d MMM yy 'at' HH\"", ["'3 Apr 21 at 14',A", "?,B"], pd.Timestamp(2021, 4, 3, 14)),
        ("{none,1,2}", ["none,A", "1,B", "2,B"], "none"),
        ("{b,B,c}", ["b,A", "B,B", "B,B", "c,A"], "b"),
        ("{5%,9%}", ["5%,A% one, two", "9%,B, {1}"], "5%"),
        ("real % kg", ["1.125,A % one, two", "2.250,B"], 1.125),
    ],
)
def test_arff_is_read_as_it_declares(attribute, rows, first):
    assert arff(attribute, *rows).frame.iloc[0].tolist() == [first, "A"]


def test_an_arff_weight_is_refused_by_name():
    with pytest.raises(id3.InputError, match=r"row 2 .* weight \{5\}"):
        arff("real", "1,A", "2,B,{5}")


def test_other_likely_encodings_are_shown_in_the_files_own_words():
    table = read(lines("Płeć;Wiek;Kupił", "mężczyzna;30;tak", "kobieta;41;nie").encode("cp1250"))
    assert table.cells.encodings["cp1250"].startswith("“Płeć”")
    assert len(table.cells.encodings) > 1


def test_a_huge_cell_in_the_first_row():
    table = read(lines("note,x,y", f"{'a' * 4_100_000},1,A", "b,2,B", "b,3,A"))
    assert list(table.frame["x"]) == [1, 2, 3]


def test_an_open_text_file_is_read_and_anything_else_is_refused():
    assert id3.read_table(io.StringIO(TENNIS.to_csv(index=False))).frame.equals(TENNIS)
    with pytest.raises(id3.InputError, match="not a DataFrame"):
        id3.read_table(TENNIS)


def test_the_samples():
    tables = [each.read() for each in SAMPLES.values() if not each.with_id]
    assert [len(table.frame) for table in tables] == [
        150,
        150,
        150,
        14,
        24,
        344,
        1309,
        178,
        569,
        3333,
        932,
    ]
    assert [len(table.notes) for table in tables] == [0] * 9 + [1, 0]  # an ID is set aside
    assert (sample("Iris with scrambled labels") != sample("Iris")).sum().sum() == 30
