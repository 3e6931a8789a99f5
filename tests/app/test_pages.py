import numpy as np
import pandas as pd
import pytest

from id3.concurrency import quietly
from id3.data.samples import SAMPLES
from id3.ui.page import PAGES
from tests.data.test_reader import BAD_FILES
from tests.tables import named_after, sample

from .driver import labelled, picture, session, shown, start, state, upload

# Each page and tab, with an element that it must show.
VIEWS = [
    ("Tree", {}, "bidi_component"),
    ("Findings", {}, "download_button"),
    ("Entropy", {}, "selectbox"),
    ("Entropy", {"tab": "Build log"}, "download_button"),
    ("Explore", {}, "plotly_chart"),
    ("Explore", {"plot": "Two columns, with the tree's cuts"}, "plotly_chart"),
    ("Evaluate", {}, "plotly_chart"),
    ("Predict", {}, "button"),
    ("Predict", {"way": "Fill in a row"}, "caption"),
    ("Predict", {"way": "A file of new rows"}, "file_uploader"),
    ("Workshop", {}, "button"),
    ("Workshop", {"activity": "You against ID3"}, "button"),
    ("Workshop", {"activity": "Compare"}, "button"),
    ("Workshop", {"activity": "Other rows"}, "markdown"),
    ("Workshop", {"activity": "Prune by hand"}, "button"),
    ("Workshop", {"activity": "Worksheets"}, "markdown"),
    ("Workshop", {"activity": "Guided lessons"}, "button"),
    ("Data", {}, "dataframe"),
]


def visit_everything(app):
    state(app).comparison.compare_methods()
    for title, tabs, element in VIEWS:
        app.switch_page(PAGES[title])
        for key, tab in tabs.items():
            app.session_state[key] = tab
        session(app).workshop_tab = tabs.get("activity", "Step by step")
        app.run()
        assert not app.exception, (title, tabs)
        assert app.main.get(element), (title, tabs)


def test_iris_is_there_before_any_click(app):
    assert "8 questions, 9 answers" in shown(app.sidebar.markdown)
    assert "petal length?" in picture(app)["drawings"]["down"]
    assert "ties with “petal width”" in picture(app)["reasons"]["1"]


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


@pytest.mark.parametrize(
    "table",
    [odd_table(), odd_table().assign(Gain=lambda rows: rows["Gain"] % 2), named_after("<b>$x$")],
    ids=["odd amount", "odd classes", "markup"],
)
@pytest.mark.parametrize("last_node", [False, True])
def test_every_page_on_unusual_uploads(app, table, last_node):
    upload(app, table)
    assert state(app).name == "mine.csv"
    if last_node:
        state(app).test_by(method="hold_out")
        state(app).view.select(state(app).grow(quietly).nodes[-1])
        app.session_state["one-node"] = True
    visit_everything(app)


@pytest.mark.parametrize("method", ["C4.5-style", "CART"])
def test_every_page_follows_the_method(app, method):
    app.selectbox(key="table").select("Penguins").run()
    app.switch_page(PAGES["Workshop"]).run().radio(key="tree-method").set_value(method).run()
    state(app).test_by(method="hold_out")
    visit_everything(app)
    is_gini = "Gini 0." in picture(app.switch_page(PAGES["Tree"]).run())["drawings"]["down"]
    assert is_gini == (method == "CART")


def test_settings_and_selection_survive_a_change_of_page_or_table(app):
    app.switch_page(PAGES["Entropy"]).run()
    app.select_slider(key="max_depth").set_value(2).run()
    labelled(app.radio, "Choose questions").set_value("gain_ratio").run()
    app.selectbox(key="node").select("Node 3: petal length > 2.45 → petal width?").run()
    app.selectbox(key="table").select("Wine").run()
    assert app.select_slider(key="max_depth").value == "no limit"
    app.selectbox(key="table").select("Iris").run()
    app.switch_page(PAGES["Tree"]).run().switch_page(PAGES["Entropy"]).run()
    assert labelled(app.radio, "Choose questions").value == "gain_ratio"
    assert app.selectbox(key="node").value.startswith("Node 3: ")
    assert "held back by “Longest path”" in shown(app.sidebar.markdown)


def test_the_selection_returns_when_its_node_does(app):
    app.switch_page(PAGES["Entropy"]).run()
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
    app.switch_page(PAGES["Entropy"]).run()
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
    assert "typically off by" in shown(app.main.markdown)
    visit_everything(app)
    app.toggle(key="as-ranges").set_value(True).run()
    assert "cut into ranges" in shown(app.switch_page(PAGES["Tree"]).run().caption)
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
    upload(app, odd_table().assign(Gain=lambda rows: rows["Gain"] % 2))
    assert (state(app).settings.current.criterion, state(app).settings.current.categories) == (
        "gain_ratio",
        "two_groups",
    )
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
    upload(app, odd_table()[:290])
    assert (len(state(app).table.raw), state(app).settings.current.max_depth) == (290, 2)
    assert "replaces the “mine.csv” that was open" in shown(app.info)


def test_a_guessed_target_is_asked_about_once(app):
    upload(app, sample("House prices")[["price", "bedrooms", "square feet", "latitude"]])
    assert "What do you want to predict?" in shown(app.main.markdown)
    assert app.button(key="predict-0").label == "price"
    app.button(key="predict-0").click().run()
    assert "want to predict" not in shown(app.main.markdown)
    assert state(app).settings.current == state(app).table.settings
    upload(app, sample("Phone customers"), "churn.csv")
    assert "want to predict" not in shown(app.main.markdown)


def test_limits_on_variance_are_shares_of_it_whatever_the_target(app):
    app.selectbox(key="table").select("House prices").run()
    app.select_slider(key="min_gain").set_value(0.05).run()
    for target in ("price", "square feet"):
        app.selectbox(key="target").select(target).run()
        tree = state(app).grow(quietly)
        assert tree.settings.min_gain == pytest.approx(0.05 * tree.nodes[0].impurity)
    assert "Least gain: 5%" in shown(app.sidebar.caption)
