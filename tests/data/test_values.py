"""Numbers, dates and categories as people write them."""

import pandas as pd
import pytest

import id3
from tests.tables import lines, overrule, read, read_column


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,5", "-0,25"], [1.5, -0.25]),
        (["1,234.5", "1,234"], [1234.5, 1234]),
        (["1.234,5", "1.234"], [1234.5, 1234]),
        (["1 234,5", "1\u00a0000"], [1234.5, 1000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["$1,200.50", "($3.00)"], [1200.5, -3]),
        (["12,50 €", "−3 €"], [12.5, -3]),
        (["45%", "7.5 %"], [45, 7.5]),
        (["1e-6", "2.5E+3"], [0.000001, 2500]),
        (["721,- €", "3,50 €"], [721, 3.5]),
        (["$ -", "$ 2.50"], [0, 2.5]),
        (["70%", "0.55"], [70, 55]),
        (["１２", "007"], [12, 7]),
    ],
)
def test_numbers(cells, numbers):
    assert list(read_column(cells).frame["x"]) == numbers


@pytest.mark.parametrize(
    "spelling",
    [
        *["%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d-%b-%y", "%b %d, %Y"],
        *["%A, %d %B %Y", "%Y年%m月%d日", "%m/%d/%Y %I:%M %p", "%Y-%m-%dT%H:%M:%SZ"],
    ],
)
def test_dates(spelling):
    days = pd.to_datetime(["2024-02-01", "1999-12-31", "2024-03-09"])
    table = read_column([f"{day:{spelling}}" for day in days])
    assert list(table.frame["x"]) == list(days)
    assert not any(note.doubtful for note in table.decisions)


@pytest.mark.parametrize(
    ("cells", "first", "other"),
    [
        (["1,234", "2,500"], 1234, 1.234),
        (["01/02/2024", "03/04/2024"], pd.Timestamp("2024-01-02"), pd.Timestamp("2024-02-01")),
    ],
)
def test_what_reads_both_ways_is_said_first_and_can_be_switched(cells, first, other):
    table = read_column(cells)
    assert table.frame["x"][0] == first
    assert "Nothing in the file decides" in table.notes[0]
    assert overrule(table, "could be").frame["x"][0] == other


def test_one_column_decides_for_another():
    table = read(lines("a\tb\ty", "1,234\t0,5\tA", "2,500\t1,25\tB"))
    assert list(table.frame["a"]) == [1.234, 2.5]
    assert not any(note.doubtful for note in table.decisions)


def test_na_is_a_word_among_words_and_a_blank_among_numbers():
    table = read("region,cover,size,y\nNA,None,1.5,A\nEU,Some,NA,B\nUS,,2,A\nUS,,n/a,B\nEU,,?,A")
    assert list(table.frame["region"][:3]) == ["NA", "EU", "US"]
    assert table.frame["cover"][0] == "None"
    assert table.raw["size"][1] == "NA"
    summary = table.column_summary
    assert list(summary["Kind"]) == ["category", "category", "number", "category"]
    assert list(summary["Blanks"]) == [0, 3, 3, 0]


def test_only_real_numbers_and_dates_are_converted():
    table = read("code,day,not_day,y\n1_0,2024-01-31,2024-13-45,A\n1_1,,2024-01-01,B\n")
    assert list(table.column_summary["Kind"]) == ["category", "date", "category", "category"]


def test_stray_words_among_numbers_are_named_with_their_rows():
    table = read_column([*(f"{n}.5" for n in range(200)), "#REF!", "ten", "ten"])
    assert table.frame["x"].sum() == 20_000
    assert "“#REF!” (row 202) and “ten” (rows 203 and 204)" in table.notes[0]
    assert overrule(table, "except for").frame["x"][201] == "ten"


def test_a_few_numbers_and_a_common_word_are_categories():
    assert {*read_column(["2", "4", "more"] * 20).frame["x"]} == {"2", "4", "more"}


def test_a_loose_accent_is_joined_to_its_letter():
    assert (
        list(read_column(["Gabe\u0300s", "Gab\u00e8s", "Oslo"]).frame["x"][:2])
        == ["Gab\u00e8s"] * 2
    )


def test_spellings_merge_into_the_commonest_and_can_be_parted():
    table = read_column(["yes", "Yes", "YES ", "Yes", "No", "No"])
    assert list(table.frame["x"]) == ["Yes"] * 4 + ["No"] * 2
    assert "“x” counts “YES” and “yes” as “Yes”." in table.notes
    apart = overrule(table, "counts")
    assert list(apart.frame["x"][:3]) == ["yes", "Yes", "YES"]
    assert overrule(apart, "stay apart").frame.equals(table.frame)


@pytest.mark.parametrize("cells", [["AA", "Aa", "aa"], ["AA", "Aa", "aa", "unknown"], ["b", "B"]])
def test_case_is_kept_where_it_is_the_whole_difference(cells):
    assert list(read_column(cells * 2).frame["x"]) == cells * 2


def test_numbers_become_categories_as_they_are_spelled_and_back():
    table = read_column(["010", "007", "9", "007"], kinds={"x": "category"})
    assert list(table.frame["x"].cat.categories) == ["007", "9", "010"]
    assert len(id3.grow(table.frame, "y", ["x"]).nodes[0].children) == 3
    assert list(table.revise(kinds={"x": "number"}).frame["x"]) == [10, 7, 9, 7]


def test_words_cannot_become_numbers():
    with pytest.raises(id3.InputError, match="nothing that reads as a number"):
        read_column(["red", "blue"], kinds={"x": "number"})


@pytest.mark.parametrize(
    "years", [[1933, 1971], [1925, 1940, 1960, 1975, 1990], [1999, 2024], [2025, 2030, 2045]]
)
def test_two_digit_years_lie_close_together(years):
    table = read_column([f"31/01/{year % 100:02}" for year in years])
    assert list(table.frame["x"].dt.year) == years


def test_nobody_is_born_in_the_future():
    year = pd.Timestamp.now().year - 95
    assert (
        read(f"born,y\n31/01/{year % 100:02},A\n30/01/{year % 100:02},B\n").frame["born"][0].year
        == year
    )


def test_a_year_that_may_be_a_century_late_is_said_first():
    assert "“31/01/33” is 31 January 2033" in read_column(["31/01/33", "13/02/35"]).notes[0]


def test_a_date_that_lost_its_format_is_still_a_date():
    table = read_column([*(f"2024-01-{day}" for day in range(11, 21)), "45322"])
    assert table.frame["x"].iloc[-1] == pd.Timestamp("2024-01-31")


AGES = [str(age) for age in range(12, 30)]


@pytest.mark.parametrize(
    ("cells", "last"),
    [
        (["300", "1.5k", "900", "12K", "2.25M"], 2_250_000),
        (["$900", "$1.5k", "$40k", "$2m"], 2_000_000),
        (["8000", "9500", "3万", "1.2万"], 12_000),
        ([*AGES, "11 year", "17 years"], 17),
        (["1.6", "1.75", "1.8", "1.65", "1.9m"], 1.9),
        (["50 kg", "61kg", "72 KG", "84 kg"], 84),
    ],
)
def test_units_and_multipliers(cells, last):
    assert read_column(cells).frame["x"].iloc[-1] == last


@pytest.mark.parametrize(
    "cells",
    [
        [*(f"1.{n}" for n in range(51, 91, 3)), "175 cm"],
        [*(f"{n} kg" for n in range(50, 90, 3)), "170 lb"],
        [*AGES, "14 years", "18 months"],
    ],
)
def test_a_number_in_another_unit_is_named_and_not_taken_at_its_face(cells):
    table = read_column(cells)
    assert pd.isna(table.frame["x"].iloc[-1])
    assert f"“{cells[-1]}”" in table.notes[0]


def test_times_are_cut_like_numbers_and_shown_as_times():
    table = read_column(["6:05", "2:30 PM", "09:15:30", "26:00"])
    assert list(table.frame["x"].dt.total_seconds()) == [21_900, 52_200, 33_330, 93_600]
    assert "If x ≤ 11:52:45," in id3.export.to_rules(id3.grow(table.frame, "y", ["x"]))


def test_race_times_that_cross_the_hour():
    table = read_column(["45:12", "59:10", "1:02:10", "1:10:05"])
    assert list(table.frame["x"].dt.total_seconds()) == [2712, 3550, 3730, 4205]


def test_long_codes_keep_every_digit():
    for code in (98765432109876543, 10**24 + 1):
        assert read_column([code, code + 1] * 2).frame["x"].nunique() == 2


@pytest.mark.parametrize(
    ("ticks", "height", "kind"),
    [
        (["1", "2,3", "1,10", "3"], "1.5", "category"),
        (["1", "2", "1,2", "3", "4", "1,2,4"], "2", "category"),
        (["1", "1,5", "2,5", "3"], "2", "number"),
        (["1,25", "3,1", "2,0", "3"], "1.5", "number"),
    ],
)
def test_ticked_boxes_are_not_decimals(ticks, height, kind):
    rows = (f'"{cell}",{height}{at},{"AB"[at % 2]}' for at, cell in enumerate(ticks))
    assert read(lines("pets,height,y", *rows)).columns["pets"].kind == kind


@pytest.mark.parametrize("error", ["#SPILL!", "#CALC!", "#ERROR!", "#WERT!", "Err:502"])
def test_a_spreadsheets_errors_are_blanks(error):
    for cells in (["red", "blue", error, error], ["1", "2", error, error]):
        table = read_column(cells)
        assert table.frame["x"].count() == 2
        assert any(error in note for note in table.notes)
