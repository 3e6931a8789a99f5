import pandas as pd
import pytest

from id3.ui.page import PAGES
from tests.data.workbooks import rows_of, workbook
from tests.tables import lines, sample

from .driver import labelled, shown, state, upload


@pytest.fixture
def app(app):
    return app.switch_page(PAGES["Data"]).run()


def test_notes_stand_beside_the_rows_and_their_buttons_overrule_them(app):
    upload(app, lines("id;pet;y", "1;Cat;A", "2;cat;A", "3;Dog;B", "4;Cat;B").encode())
    app.select_slider(key="max_depth").set_value(2).run()
    assert all(note in shown(app.main.markdown) for note in state(app).table.notes)
    labelled(app.button, "Keep apart").click().run()
    labelled(app.button, "Use").click().run()
    assert state(app).table.features == ["id", "pet"]
    assert app.dataframe[0].value["pet"].tolist() == ["Cat", "cat", "Dog", "Cat"]
    assert app.select_slider(key="max_depth").value == 2


def test_a_closed_table_is_forgotten_and_the_others_stay(app):
    assert "Close it" not in [button.label for button in app.button]  # a sample cannot be closed
    upload(app, sample("Play tennis"), "first.csv")
    app.select_slider(key="max_depth").set_value(1).run()
    upload(app, sample("Iris"), "second.csv")
    labelled(app.button, "Close it").click().run()
    assert "second.csv" not in app.selectbox(key="table").options
    assert (state(app).name, state(app).settings.current.max_depth) == ("first.csv", 1)
    labelled(app.button, "Close it").click().run()
    assert state(app).name == "Iris"


def test_the_sheet_can_be_changed(app):
    sheets = {name: rows_of(sample(name)) for name in ("Play tennis", "Iris")}
    upload(app, workbook("xlsx", **sheets), "book.xlsx")
    assert app.selectbox(key="sheet").value == "Iris"
    app.selectbox(key="sheet").select("Play tennis").run()
    assert app.selectbox(key="target").value == "PlayTennis"
    assert "3 questions, 5 answers" in shown(app.sidebar.markdown)


def test_the_reading_can_be_overruled_and_a_bad_choice_changes_nothing(app):
    upload(app, lines("n,město", "1,Plzeň", "2,Třebíč", "5,Plzeň").encode("cp1250"))
    labelled(app.selectbox, "Alphabet").set_value("cp1250").run()
    assert app.selectbox(key="target").value == "město"
    labelled(app.selectbox, "Between").set_value(";").run()
    assert "only one column" in shown(app.error)
    assert labelled(app.selectbox, "Between").value == ","
    labelled(app.number_input, "Row of").set_value(0).run()
    assert "4 rows and 2 columns" in shown(app.caption)


def test_ranges_can_be_counted_moved_and_named(app):
    upload(app, pd.DataFrame({"size": [1, 2] * 20, "price": [n * 2.5 for n in range(40)]}))
    app.toggle(key="as-ranges").set_value(True).run()
    app.number_input(key="ranges").set_value(2).run()
    app.number_input(key="cut-0").set_value(10.0).run()
    app.text_input(key="range-name-0").set_value("cheap").run()
    app.number_input(key="cut-0").set_value(999.0).run()
    assert "one range" in shown(app.error)
    assert state(app).table.ranges.labels == ["cheap (up to 10)", "high (over 10)"]
