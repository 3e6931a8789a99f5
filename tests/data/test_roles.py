"""What is predicted, what is set aside, and how a table is changed."""

import numpy as np
import pandas as pd
import pytest

import id3
from id3.data.samples import SAMPLES
from tests.tables import lines, overrule, read

ROWS = range(40)
CLASSES = [*"AB"] * 20
SIZES = [n % 7 for n in ROWS]


def table_of(**columns):
    return read(pd.DataFrame(columns).to_csv(index=False))


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("n", [n + 1 for n in ROWS], "only numbers the rows"),
        ("CustomerID", [n * n + 7000 for n in ROWS], "an ID"),
        ("编号", [3 * n for n in ROWS], "an ID"),
        ("ticket", [f"T-{n // 2 if n < 8 else n}" for n in ROWS], "different in most rows"),
        ("country", "DE", "same in every row"),
        ("spare", None, "empty"),
    ],
)
def test_a_misleading_column_is_set_aside_with_a_way_back(name, cells, reason):
    table = table_of(size=SIZES, y=CLASSES, **{name: cells})
    assert (table.target, table.features, table.frame.shape) == ("y", ["size"], (40, 3))
    assert overrule(table, reason).features == ["size", name]


@pytest.mark.parametrize("name", ["salary", "amount paid", "citric acid"])
def test_a_measurement_that_never_repeats_is_no_id(name):
    assert table_of(**{name: [n * n + 7000 for n in ROWS]}, size=SIZES, y=CLASSES).notes == []


@pytest.mark.parametrize(("copies", "features"), [(1, ["size"]), (3, ["name", "size"])])
def test_names_are_told_from_categories_in_a_long_table(copies, features):
    rows = np.arange(30_000)
    names = [f"name {n}" for n in np.random.default_rng(0).permutation(rows) // copies]
    assert table_of(name=names, size=rows % 7, y=rows % 2).features == features


@pytest.mark.parametrize("name", ["class", "Label", "target", "Survived", "diagnosis"])
def test_a_name_can_mark_the_target(name):
    table = table_of(**{name: CLASSES}, size=SIZES, port=[*"SCQS"] * 10)
    assert table.target == name
    assert "its name suggests it" in table.notes[0]


def test_a_travel_class_does_not_displace_an_answer():
    assert table_of(Class=[*"1231"] * 10, size=SIZES, satisfaction=CLASSES).target == "satisfaction"


def test_a_few_remarks_are_not_predicted():
    assert table_of(size=SIZES, y=CLASSES, more=["late", "rude"] + [""] * 38).target == "y"


def test_an_amount_is_cut_into_ranges_that_can_be_moved_and_named():
    table = table_of(size=SIZES, price=[n * 2.5 for n in ROWS])
    assert table.frame["price"].value_counts(sort=False).to_dict() == {
        "low (up to 30)": 13,
        "middle (30 to 60)": 12,
        "high (over 60)": 15,
    }
    table = table.revise(cuts=[10], range_names=["cheap", "dear"])
    root = id3.grow(table.frame, table.target, table.features).nodes[0]
    assert root.counts == {"cheap (up to 10)": 5, "dear (over 10)": 35}
    assert table.revise(target="size").frame["price"].sum() == 1950
    assert overrule(table, "an amount").frame["price"].nunique() == 40


@pytest.mark.parametrize(
    ("cuts", "cause"), [([9, 3], "larger number"), ([999], "one range"), ([], "between 2 and")]
)
def test_impossible_ranges_are_refused(cuts, cause):
    with pytest.raises(id3.InputError, match=cause):
        table_of(size=SIZES, price=[n * 2.5 for n in ROWS]).revise(cuts=cuts)


def test_numbered_classes_stay_classes():
    assert table_of(y=CLASSES, grade=SIZES).frame["grade"].tolist() == SIZES
    assert list(read(lines("x,y", "1,01", "2,02")).frame["y"]) == ["01", "02"]


def test_a_target_of_too_many_classes_gets_advice():
    rows = range(600)
    table = table_of(
        a=[n % 2 for n in rows], b=[n % 3 for n in rows], z=[f"z{n % 150}" for n in rows]
    )
    assert table.target == "b"
    assert "Group them into at most 100 classes" in table.notes[0]
    with pytest.raises(id3.InputError, match="150 different values"):
        table.revise(target="z")


def test_an_edit_gives_a_new_table_and_can_be_undone():
    table = SAMPLES["Play tennis"].read()
    cells = table.raw.drop(index=1)
    cells.loc[0, "Outlook"] = "overcast "
    edited = table.edit(cells)
    assert (len(edited.frame), edited.frame["Outlook"][0]) == (13, "Overcast")
    assert table.frame["Outlook"][0] == "Sunny"
    assert edited.without_edits().frame.equals(table.frame)
    with pytest.raises(id3.InputError, match="would lose your edits"):
        edited.revise(header_row=2)


def test_the_name_tells_a_counter_from_an_amount():
    assert table_of(Day=[1, 2, 3, 4], size=SIZES[3:7], y=CLASSES[:4]).features == ["size"]
    assert table_of(hours=ROWS, size=SIZES, y=CLASSES).features == ["hours", "size"]


def test_unknown_classes_are_left_out_but_an_unticked_box_is_a_class():
    assert table_of(size=SIZES, y=["A", "B", "?", "#N/A"] * 10).frame["y"].count() == 20
    assert {*table_of(size=SIZES, y=["x", ""] * 20).frame["y"]} == {"x", "(blank)"}


def test_a_counter_with_repeats_and_gaps_is_set_aside():
    numbers = [*range(1, 20), *range(23, 42), 40, 41]
    assert table_of(line=numbers, size=SIZES, y=CLASSES).features == ["size"]


def test_a_last_column_with_one_value_is_said_first():
    table = table_of(size=SIZES, attended=CLASSES, finished="yes")
    assert table.notes[0].startswith("“finished” has only one value, “yes”")


def test_a_key_with_one_row_for_each_class():
    rows = ["1,0,0,bike", "1,1,0,moped", "0,1,0,van", "0,1,1,bus", "0,0,1,tram"]
    table = read(lines("two wheels,petrol,public,vehicle", *rows))
    assert (table.target, len(table.features)) == ("vehicle", 3)


def test_a_persons_repeating_id_is_set_aside_but_a_few_shops_are_not():
    table = table_of(patient_id=[n // 4 for n in ROWS], shop_id=[n % 11 for n in ROWS], y=CLASSES)
    assert table.features == ["shop_id"]
