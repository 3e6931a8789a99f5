import io
import zipfile
from datetime import date, timedelta

import openpyxl
import pandas as pd
import pytest
from msoffcrypto.format.ooxml import OOXMLFile

import id3
from tests.tables import read, sample

from .workbooks import FORMATS, convert, rows_of, workbook

PENGUINS, TENNIS = sample("Penguins"), sample("Play tennis")


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("kind", FORMATS)
def test_the_sheet_with_the_table_opens_and_another_can_be_chosen(kind):
    indented = [[None, *row] for row in rows_of(PENGUINS)]
    sheets = {
        "About": [["Read me"]],
        "Birds": [["Penguins"], [], *indented],
        "Days": rows_of(TENNIS),
    }
    table = read(workbook(kind, **sheets))
    pd.testing.assert_frame_equal(table.frame, PENGUINS)
    assert "The sheet “Birds” is read, and not “About” and “Days”." in table.notes
    pd.testing.assert_frame_equal(table.revise(target="sex").revise(sheet="Days").frame, TENNIS)
    with pytest.raises(id3.InputError, match="no sheet “Absent”"):
        table.revise(sheet="Absent")


@pytest.mark.parametrize("kind", FORMATS)
def test_a_workbooks_own_numbers_and_dates_are_never_in_doubt(kind):
    rows = [["x", "day", "y"], [1.234, date(2024, 2, 1), "A"], [2.345, date(2024, 3, 4), "B"]]
    table = read(workbook(kind, Sheet=rows))
    assert table.frame.iloc[0].tolist() == [1.234, pd.Timestamp("2024-02-01"), "A"]
    assert table.notes == []


def test_a_sheet_that_gives_no_tree_makes_way_for_one_that_does():
    names = [["id", "name"], *([n, f"name {n}"] for n in range(100))]
    table = read(workbook("xlsx", Names=names, Days=rows_of(TENNIS)))
    assert table.target == "PlayTennis"
    assert "“Names” gives no tree" in table.notes[0]


def test_a_password_is_named_as_the_cause():
    locked = io.BytesIO()
    OOXMLFile(io.BytesIO(workbook("xlsx", Days=rows_of(PENGUINS)))).encrypt("secret", locked)
    with pytest.raises(id3.InputError, match="password-protected"):
        read(locked.getvalue())


def test_another_kind_of_archive_is_named_as_the_cause():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("word/document.xml", "<document/>")
    with pytest.raises(id3.InputError, match="not a workbook"):
        read(file.getvalue())


def test_a_cell_in_the_far_corner_is_refused_rather_than_filled_up_to():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    with pytest.raises(id3.InputError, match="limit"):
        read(saved(book))


@pytest.fixture(scope="module")
def dressed(tmp_path_factory):
    """One sheet with merged, hidden and formatted cells, as LibreOffice saves it in each format."""
    book, folder = openpyxl.Workbook(), tmp_path_factory.mktemp("dressed")
    sheet = book.active
    sheet.append(["team", "share", "zip", "took", "y"])
    for at, team in enumerate(["red", None, "blue", "red"]):
        sheet.append([team, 0.55 + at / 2, 2134 + at, timedelta(hours=9 * at + 1), "AB"[at % 2]])
        sheet.cell(at + 2, 2).number_format = "0%"
        sheet.cell(at + 2, 3).number_format = "00000"
    sheet.merge_cells("A2:A3")
    sheet.row_dimensions[4].hidden = sheet.column_dimensions["C"].hidden = True
    book.save(folder / "book.xlsx")
    return {kind: convert(folder / "book.xlsx", kind).read_bytes() for kind in FORMATS}


@pytest.mark.parametrize("kind", FORMATS)
def test_cells_are_read_as_they_are_shown(dressed, kind):
    table = read(dressed[kind])
    assert list(table.frame["team"]) == ["red", "red", "blue", "red"]
    assert list(table.frame["share"]) == [55, 105, 155, 205]
    assert list(table.frame["took"].dt.total_seconds() / 3600) == [1, 10, 19, 28]
    assert table.raw["zip"][0] == "02134"
    assert table.notes[:2] == [
        "What the sheet hides or filters out is read too: row 4.",
        "A hidden column is read like the others.",
    ]


def test_a_coloured_empty_cell_far_away_is_no_column():
    book = openpyxl.Workbook()
    for row in rows_of(TENNIS):
        book.active.append(row)
    book.active["XFD1"].fill = openpyxl.styles.PatternFill("solid", fgColor="FFFF00")
    assert read(saved(book)).frame.equals(TENNIS)


def test_formulas_without_results_are_noted():
    rows = [["x", "twice", "y"], [1, "=2*A2", "A"], [2, "=2*A3", "B"]]
    assert "saved without their results" in read(workbook("xlsx", Sheet=rows)).notes[0]
