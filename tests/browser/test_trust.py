"""Evaluating, tuning, predicting and taking the tree away."""

from playwright.sync_api import expect


def test_tune_then_download_every_export(visitor):
    page = visitor.page
    visitor.choose("table", "Iris with scrambled")
    expect(page.locator(".st-key-trust")).to_contain_text("right 67 times in 100")
    expect(page.locator(".st-key-reset button").first).to_be_in_viewport(ratio=1)
    visitor.press("Tune for me")
    expect(page.locator(".st-key-trust")).to_contain_text("Trees tuned this way")
    page.locator("#node-2").click()
    expect(page.locator(".st-key-panel")).to_contain_text("Pruning cut")

    page.get_by_role("button", name="Download").click()
    expect(page.locator("code")).to_contain_text("=IF(")
    for button, content in {
        "Report to share (HTML)": "Trees tuned this way",
        "Rules (text)": "then species is setosa",
        "Rules (CSV)": "If,Then,Rows",
        "Python function": "def predict(row)",
        "Nested dictionary (JSON)": '"setosa"',
        "Picture source (DOT)": "digraph",
    }.items():
        assert content in visitor.download(button).decode()


def test_a_count_in_the_confusion_matrix_leads_to_its_rows(visitor):
    visitor.go_to("Evaluate")
    expect(visitor.main).to_contain_text("that it got wrong")
    visitor.click_cell("confusion", x=430, row=1)
    expect(visitor.main).to_contain_text("of “versicolor” that it answered “virginica”")


def test_predicting_lights_the_path_and_answers_a_file(visitor):
    page = visitor.page
    visitor.choose("table", "Play tennis")
    expect(visitor.boxes).to_have_count(8)
    visitor.go_to("Predict")
    visitor.press("Rain")
    visitor.press("Strong")
    expect(visitor.main).to_contain_text("Answer: No")
    expect(page.locator(".node.on-path")).to_have_count(3)

    page.get_by_role("tab", name="A file of new rows").click()
    content = b";Outlook;Wind;Humidity;note\n1;rain;Weak;High;=1+1\n"
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": content}
    visitor.main.locator("input[type=file]").set_input_files(file)
    assert visitor.download("Download with answers (CSV)").decode("utf-8-sig").splitlines() == [
        ";Outlook;Wind;Humidity;note;predicted PlayTennis;confidence;rule;unseen value",
        "1;rain;Weak;High;'=1+1;Yes;1,0;Outlook is Rain, and Wind is Weak;no",
    ]
