import json

import numpy as np
import pandas as pd
import pytest

from id3.data.samples import SAMPLES
from id3.ui.page import PAGES
from tests.data.test_reader import BAD_FILES
from tests.tables import named_after

from .driver import labelled, shown, start, state, upload

# Each page and tab, with an element that it must show.
VIEWS = [
    ("Tree", {}, "bidi_component"),
    ("Entropy", {}, "latex"),
    ("Entropy", {"tab": "Rows at this node"}, "dataframe"),
    ("Entropy", {"tab": "Build log"}, "download_button"),
    ("Explore", {}, "plotly_chart"),
    ("Explore", {"plot": "Two columns, with the tree's cuts"}, "plotly_chart"),
    ("Evaluate", {}, "plotly_chart"),
    ("Predict", {}, "bidi_component"),
    ("Predict", {"way": "Fill in a row"}, "bidi_component"),
    ("Predict", {"way": "A file of new rows"}, "file_uploader"),
    ("Workshop", {}, "bidi_component"),
    ("Workshop", {"activity": "You against ID3"}, "bidi_component"),
    ("Workshop", {"activity": "Worksheets"}, "download_button"),
    ("Workshop", {"activity": "Share and resume"}, "download_button"),
    ("Data", {}, "dataframe"),
]


def visit_everything(app):
    for title, tabs, element in VIEWS:
        app.switch_page(PAGES[title])
        for key, tab in tabs.items():
            app.session_state[key] = tab
        app.run()
        assert not app.exception, (title, tabs)
        assert app.get(element), (title, tabs)


def test_iris_is_there_before_any_click(app):
    assert "8 questions, 9 answers" in shown(app.sidebar.markdown)
    assert "petal length?" in json.loads(app.get("bidi_component")[0].proto.json)["svg"]
    assert "ties with “petal width”" in shown(app.main.markdown)


@pytest.mark.parametrize("name", SAMPLES)
def test_every_page_on_every_sample(app, name):
    app.selectbox(key="table").select(name).run()
    assert SAMPLES[name].credit in shown(app.caption)
    visit_everything(app)


def odd_table():
    random = np.random.default_rng(0)

    def some_blank(values):
        return pd.Series(values).mask(random.random(300) < 0.2)

    return pd.DataFrame(
        {
            "day": some_blank(pd.date_range("2024-01-01", periods=300)),
            "Rows": some_blank([f"town {town}" for town in random.integers(40, size=300)]),
            "flag": some_blank(np.ones(300)),
            "huge": random.normal(size=300) * 1e200,
            "empty": None,
            "Gain": some_blank(np.arange(300) // 20),
        }
    )


@pytest.mark.parametrize("table", [odd_table(), named_after("<b>$x$")], ids=["odd", "markup"])
@pytest.mark.parametrize("last_node", [False, True])
def test_every_page_on_unusual_uploads(app, table, last_node):
    upload(app, table)
    assert state(app).name == "mine.csv"
    if last_node:
        app.selectbox(key="node").select(app.selectbox(key="node").options[-1]).run()
        app.session_state["one-node"] = True
        state(app).test_by(method="hold_out")
    visit_everything(app)


def test_settings_and_selection_survive_a_change_of_page_or_table(app):
    app.select_slider(key="max_depth").set_value(2).run()
    labelled(app.radio, "Choose questions").set_value("gain_ratio").run()
    app.selectbox(key="node").select("Node 3: petal length > 2.45 → petal width?").run()
    app.selectbox(key="table").select("Wine").run()
    assert app.select_slider(key="max_depth").value == "no limit"
    app.selectbox(key="table").select("Iris").run()
    app.switch_page(PAGES["Entropy"]).run()
    assert labelled(app.radio, "Choose questions").value == "gain_ratio"
    assert app.selectbox(key="node").value.startswith("Node 3: ")
    assert "“Longest path” stopped 2 branches" in shown(app.sidebar.markdown)


def test_the_selection_returns_when_its_node_does(app):
    deep = app.selectbox(key="node").options[-1]
    app.selectbox(key="node").select(deep).run()
    app.select_slider(key="max_questions").set_value(1).run()
    assert app.selectbox(key="node").value.startswith("Node 3: ")
    app.button(key="reset").click().run()
    assert (app.select_slider(key="max_questions").value, app.selectbox(key="node").value) == (
        12,
        deep,
    )


def test_any_node_of_a_big_tree_can_be_reached(app):
    app.selectbox(key="table").select("Titanic").run()
    app.select_slider(key="max_questions").set_value("no limit").run()
    app.number_input(key="node-number").set_value(222).run()
    assert app.selectbox(key="node").value.startswith("Node 222: ")


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_upload_leaves_the_table_and_settings(app, cause):
    app.select_slider(key="max_depth").set_value(2).run()
    upload(app, BAD_FILES[cause])
    assert cause in shown(app.error)
    assert app.selectbox(key="table").value == "Iris"
    assert "2 questions, 3 answers" in shown(app.sidebar.markdown)


def test_another_column_can_be_predicted_even_a_measurement(app):
    app.selectbox(key="table").select("Penguins").run()
    app.selectbox(key="target").select("sex").run()
    assert "species" in state(app).table.features
    assert "11 rows are left out" in shown(app.caption)
    app.selectbox(key="target").select("bill length").run()
    assert "cut into ranges" in shown(app.caption)
    visit_everything(app)


def test_a_column_stays_set_aside_after_a_turn_as_the_target(app):
    upload(app, pd.DataFrame({"name": [*"abcdefghijkl"], "x": [1, 2, 3] * 4, "y": [*"AB"] * 6}))
    app.selectbox(key="target").select("name").run()
    app.selectbox(key="target").select("y").run()
    assert state(app).table.features == ["x"]


def test_the_scatter_keeps_its_columns_and_swaps_them_on_a_clash(app):
    def change(widget, value):
        widget.set_value(value)
        app.session_state["plot"] = "Two columns, with the tree's cuts"
        app.run()
        return [box.value for box in app.main.selectbox]

    app.switch_page(PAGES["Explore"]).run()
    assert change(app.select_slider(key="max_depth"), 3) == ["petal length", "petal width"]
    change(app.selectbox(key="up"), "sepal width")
    assert change(app.select_slider(key="max_depth"), 1) == ["petal length", "sepal width"]
    assert change(app.selectbox(key="across"), "sepal width") == ["sepal width", "petal length"]


def test_many_categories_start_with_gain_ratio_and_offer_the_textbook(app):
    upload(app, odd_table())
    assert (state(app).settings.current.criterion, state(app).settings.current.categories) == (
        "gain_ratio",
        "two_groups",
    )
    assert "“Rows” has 40 values" in shown(app.caption)
    app.button(key="textbook").click().run()
    assert (labelled(app.radio, "Choose questions").value, labelled(app.radio, "Split").value) == (
        "gain",
        "each",
    )


def test_one_visitor_never_sees_anothers_upload(app):
    upload(app, named_after("secret"))
    other = start()
    assert other.selectbox(key="table").options == list(SAMPLES)


def test_a_file_uploaded_again_keeps_its_settings(app):
    upload(app, odd_table())
    app.select_slider(key="max_depth").set_value(2).run()
    upload(app, odd_table()[:200])
    assert (len(state(app).table.raw), state(app).settings.current.max_depth) == (200, 2)
