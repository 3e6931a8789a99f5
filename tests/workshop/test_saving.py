"""Lesson files and links."""

import io
import json
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import id3
from id3.concurrency import quietly
from id3.state.session import Session
from id3.state.table import TableState
from id3.workshop import lesson_file
from tests.engine.test_properties import outline
from tests.tables import lines, read

VERSION_1 = Path(__file__).with_name("lesson-version-1.json").read_bytes()
VERSION_2 = Path(__file__).with_name("lesson-version-2.json").read_bytes()
VERSION_3 = Path(__file__).with_name("lesson-version-3.json").read_bytes()


def worked_on():
    """A table with every kind of column and choice."""
    words = ["Ja", "ja", "否"]
    rows = [
        f"{n};{n % 4:02};{n % 12 + 1:02}/03/2024;{n % 5},500;{words[n % 3]};{n * n % 37}"
        for n in range(1, 41)
    ]
    table = read(lines("Survey", "id;zone;day;size;<b>ok;price", *rows), kinds={"zone": "category"})
    state = TableState(
        "mine", table.revise(use={"id": True}, cuts=[10], range_names=["cheap", "dear"])
    )
    state.settings.adjust(criterion="gain_ratio", max_questions=7, min_rows=3)
    state.test_by(method="hold_out", percent=20, seed=7)
    for pick, column in ((0, "day"), (1, "zone")):
        tree = state.grow(quietly)
        state.play(tree.nodes[pick], tree.try_split(tree.nodes[pick], column))
    state.view.select(state.grow(quietly).nodes[2])
    return state


def test_a_lesson_without_column_names_still_takes_new_rows_by_position():
    state = TableState("mine", read(lines("1,5,a", "2,6,a", "8,5,b", "9,6,b"), header_row=0))
    table, _ = lesson_file.load(lesson_file.save(state.table, state.setup))
    rows = id3.read_rows(io.BytesIO(b"7,5\n3,6\n"), table)
    assert rows.frame.to_dict("list") == {"column 1": [7, 3], "column 2": [5, 6]}


def test_a_lesson_opens_to_the_identical_table_and_tree():
    state = worked_on()
    content = lesson_file.save(state.table, state.setup)
    opened = TableState("copy", *lesson_file.load(content))
    assert opened.table.frame.equals(state.table.frame)
    assert outline(opened.grow(quietly)) == outline(state.grow(quietly))
    assert (opened.settings.current, opened.view.path) == (state.settings.current, state.view.path)
    assert "contains the table's data" in json.loads(content)["warning"]
    assert lesson_file.save(opened.table, opened.setup) == content


def test_a_version_1_file_still_opens_whole():
    state = TableState("old", *lesson_file.load(VERSION_1))
    tree = state.grow(quietly)
    assert state.table.frame.shape == (40, 6)
    assert state.table.frame.iloc[0].astype(str).tolist() == [
        *["1", "01", "2024-03-02 00:00:00", "1.5", "ja", "cheap (up to 10)"]
    ]
    assert [node.column for node in tree.nodes if node.is_forced] == ["day", "zone"]
    assert outline(tree) == outline(worked_on().grow(quietly))


def test_a_version_2_file_still_opens_whole():
    state = TableState("old", *lesson_file.load(VERSION_2))
    assert state.table.frame.iloc[0].astype(str).tolist() == [
        *["0 days 07:10:00", "1500", "1931-02-01 00:00:00", "none", "late"]
    ]
    root = state.grow(quietly).nodes[0]
    assert (root.is_forced, root.threshold) == (True, pd.Timedelta("08:40:00"))


def test_a_version_3_file_still_opens_whole():
    state = TableState("old", *lesson_file.load(VERSION_3))
    tree = state.grow(quietly)
    assert state.table.has_amount and state.table.frame["price"].iloc[:3].tolist() == [1, 4, 9]
    assert (tree.settings.smoothing, tree.question_count, state.shows_impurity) == (10, 3, False)


def test_a_lesson_keeps_the_class_in_focus():
    state = Session({"table": "Penguins"}).state
    state.focus_on("Gentoo")
    opened = TableState("copy", *lesson_file.load(lesson_file.save(state.table, state.setup)))
    look = opened.look(opened.grow(quietly))
    assert (look.focus, look.impurity) == ("Gentoo", False)


def test_a_link_to_an_amount_has_ranges_unless_it_says_otherwise():
    session = Session({"table": "Penguins", "target": "body mass"})
    assert session.state.table.ranges
    session.state.revise(ranges=False)
    assert Session(session.query).state.grow(quietly).settings.criterion == "variance"


def test_forced_splits_that_no_longer_fit_are_dropped():
    values = json.loads(VERSION_1)
    stale = [{"path": [f"x{n}"], "ask": "zone", "cut": None, "open": False} for n in range(20_000)]
    content = json.dumps(values | {"forced": values["forced"] + stale}).encode()
    state = TableState("old", *lesson_file.load(content))
    assert len(state.grow(quietly).forced) == len(state.game.moves) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (VERSION_1[:900], "damaged"),
        (VERSION_1.replace(b'"version": 1', b'"version": 99'), "newer"),
        (VERSION_1.replace(b'"min_rows": 3', b'"min_rows": "3"'), "damaged.*min_rows"),
        (b"a,y\n1,A\n", "not a lesson file"),
    ],
    ids=["cut short", "newer", "bad setting", "a table"],
)
def test_a_bad_lesson_is_refused_with_its_cause(content, cause):
    with pytest.raises(id3.InputError, match=cause):
        lesson_file.load(content)


JUNK = st.sampled_from(
    [None, True, -1, 0, 2.5, 10**30, "", "x", "id", [], [[]], [1], ["x"], {}, {"a": 1}]
)


@settings(max_examples=300)
@given(st.randoms(use_true_random=False), JUNK)
def test_any_value_in_a_lesson_may_be_wrong(random, junk):
    values = holder = json.loads(random.choice([VERSION_1, VERSION_2, VERSION_3]))
    while True:
        key = random.choice([*holder] if isinstance(holder, dict) else range(len(holder)))
        if not (holder[key] and isinstance(holder[key], dict | list)) or random.random() < 0.2:
            break
        holder = holder[key]
    holder[key] = junk
    with suppress(id3.InputError):
        state = TableState("odd", *lesson_file.load(json.dumps(values).encode()))
    if "state" in locals():
        assert state.grow(quietly).find(state.view.path).rows > 0


def test_a_link_carries_the_sample_settings_splits_and_node():
    session = Session({"table": "Penguins"})
    state = session.state
    state.revise(target="sex", use={"island": False})
    state.settings.adjust(max_depth=3, categories="two_groups", max_questions=None)
    tree = state.grow(quietly)
    state.play(tree.nodes[0], tree.try_split(tree.nodes[0], "species"))
    state.view.select(state.grow(quietly).nodes[2])

    other = Session(session.query | {"utm_source": "mail"})
    assert other.refusal is None and other.state.view.path == state.view.path
    assert outline(other.state.grow(quietly)) == outline(state.grow(quietly))


def test_a_link_says_nothing_about_a_visitors_own_data():
    session = Session({})
    session.state.edit(session.state.table.raw[1:])
    assert session.query == {}
    session.paste("secret\ty\n1\tA\n2\tB\n")
    assert session.query == {}


@pytest.mark.parametrize(
    "query",
    [
        {"table": "Absent"},
        {"table": "Wine", "max_depth": "-1"},
        {"node": "[1"},
        {"target": "x"},
        {"criterion": "variance"},
        {"pruning": "9" * 400},
        {"node": '["\\ud800"]'},
    ],
)
def test_a_mangled_link_is_named_and_ignored(query):
    session = Session(query)
    assert session.refusal.startswith("This link could not be read")
    assert session.query == {"table": "Iris"}


KEYS = [
    "settings",
    "pruning",
    "hold_out",
    "forced",
    "node",
    "use",
    "kinds",
    "cuts",
    "sheet",
    "encoding",
    "header_row",
    "range_names",
    "merge_spellings",
    "min_rows",
    "max_depth",
]


@settings(max_examples=200)
@given(st.sampled_from(KEYS), JUNK)
def test_any_value_in_a_link_may_be_wrong(key, junk):
    session = Session({"table": "Play tennis", key: json.dumps(junk)})
    assert session.state.grow(quietly).nodes[0].rows > 0
    assert session.query["table"]
