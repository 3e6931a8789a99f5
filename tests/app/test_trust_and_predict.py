from id3.ui.page import PAGES
from tests.tables import lines, sample

from .driver import labelled, picture, shown, state, tune, upload


def hand_over(app, frame, name="more.csv"):
    app.main.file_uploader[0].upload(name, frame.to_csv(index=False).encode())


def test_both_pages_show_the_same_sentence(app):
    sentence = labelled_text(app, "Trees grown this way")
    assert "Always answering “setosa” is right 33 times" in sentence
    assert labelled_text(app.switch_page(PAGES["Evaluate"]).run(), "Trees grown") == sentence


def labelled_text(app, start):
    return shown([next(each for each in app.main.markdown if each.value.startswith(start))])


def test_a_hold_out_reaches_every_page(app):
    app.switch_page(PAGES["Evaluate"]).run()
    app.radio(key="method").set_value("hold_out").run()
    assert "right 98 times in 100" in shown(app.main.markdown)
    app.switch_page(PAGES["Tree"]).run()
    assert "105 rows, 45 test" in picture(app)["drawings"]["down"]
    assert "45 test rows: 19 setosa, 13 versicolor and 13 virginica" in picture(app)["reasons"]["1"]


def test_a_test_file_needs_the_tables_columns(app):
    app.switch_page(PAGES["Evaluate"]).run()
    app.radio(key="method").set_value("file").run()
    hand_over(app, sample("Iris").drop(columns="species"))
    assert "lacks the column “species”" in shown(app.run().error)
    hand_over(app, sample("Iris with scrambled labels"))
    assert "right 80 times in 100 on the test rows. " in shown(app.run().main.markdown)
    assert "But it had seen 120 of those rows" in shown(app.main.markdown)


def test_tuning_sets_the_controls_follows_the_rows_and_can_be_undone(app):
    app.selectbox(key="table").select("Iris with scrambled labels").run()
    tune(app)
    assert app.select_slider(key="max_questions").value == "no limit"
    assert app.select_slider(key="min_branch_rows").value > 1
    assert "Trees tuned this way" in shown(app.main.markdown)

    first = state(app).experiment
    app.switch_page(PAGES["Evaluate"]).run()
    app.radio(key="method").set_value("hold_out").run()
    state(app).follow_tuning()
    app.run()
    assert state(app).tuned == "exactly" and state(app).experiment is not first
    app.button(key="untune").click().run()
    assert state(app).settings.current == state(app).start


def test_answering_questions_one_at_a_time(app):
    app.selectbox(key="table").select("Play tennis").run()
    app.switch_page(PAGES["Predict"]).run()
    for answer in ("Sunny", "High"):
        labelled(app.main.button, answer).click().run()
    assert "“No” is about 84%. Of the 3 rows like this, 3 are “No”" in shown(app.main.markdown)
    app.button(key="back").click().run()
    app.button(key="else").click().run()
    assert "Without a “Humidity” that it knows" in shown(app.main.markdown)


def test_filling_in_a_row_and_opening_a_file(app):
    def run(way):
        app.session_state["way"] = way
        return shown(app.run().main.markdown)

    app.switch_page(PAGES["Predict"])
    assert "Answer: setosa" in run("Fill in a row")
    labelled(app.number_input, "petal length").set_value(6.0)
    labelled(app.number_input, "petal width").set_value(2.0)
    assert "Answer: virginica" in run("Fill in a row")

    run("A file of new rows")
    hand_over(app, sample("Iris").drop(columns="petal width"))
    run("A file of new rows")
    assert "lacks the column “petal width”" in shown(app.error)
    hand_over(app, sample("Iris").drop(columns="species"))
    assert "150 rows answered" in run("A file of new rows")
    assert list(app.dataframe[0].value["predicted species"]) == list(sample("Iris")["species"])


def test_only_answers_that_were_given_count_in_another_tree(app):
    app.selectbox(key="table").select("Titanic").run()
    app.switch_page(PAGES["Predict"]).run()
    for answer in ("female", "3rd", "I don't know"):
        labelled(app.main.button, answer).click().run()
    assert "Answer: survived" in shown(app.main.markdown)  # as for an empty age

    app.selectbox(key="table").select("Penguins").run()
    labelled(app.main.button, "≤").click().run()
    state(app).revise(use={"flipper length": False})
    assert "So far" not in shown(app.run().main.caption)


def test_a_test_file_that_no_longer_fits_can_be_replaced_or_removed(app):
    app.selectbox(key="table").select("Penguins").run()
    state(app).revise(use={"sex": False})
    app.switch_page(PAGES["Evaluate"]).run()
    app.radio(key="method").set_value("file").run()
    hand_over(app, sample("Penguins").drop(columns="sex"))
    app.run().selectbox(key="target").select("sex").run()
    assert "lacks the column “sex”" in shown(app.main.error) and app.main.file_uploader
    app.button(key="file-remove").click().run()
    assert not app.error and state(app).table.target == "sex"


def test_every_page_takes_times_and_a_column_called_index(app):
    rows = (f"{6 + n // 2}:{n % 2 * 35:02},{n % 3},{'AB'[n > 11]}" for n in range(24))
    upload(app, lines("time,_index,busy", *rows).encode())
    app.session_state["edit"], app.session_state["way"] = True, "Fill in a row"
    app.session_state["plot"] = "Two columns, with the tree's cuts"
    for page in ("Entropy", "Explore", "Evaluate", "Workshop", "Data", "Predict"):
        assert not app.switch_page(PAGES[page]).run().exception
    labelled(app.text_input, "time").set_value("2:30 pm").run()
    assert "Because time > 11:47:30" in shown(app.main.markdown)
