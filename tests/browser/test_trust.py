"""Evaluating, tuning, predicting and taking the tree away."""

import io

import pandas as pd
from playwright.sync_api import expect

from tests.tables import sample


def test_tune_then_download_every_export(visitor):
    page = visitor.page
    visitor.choose("table", "Iris with scrambled")
    expect(page.locator(".st-key-trust")).to_contain_text("right 67 times in 100")
    expect(page.locator(".st-key-reset button").first).to_be_in_viewport(ratio=1)
    place = page.get_by_role("button", name="Tune for me").bounding_box()
    for _ in range(2):  # an impatient second click must not undo it
        page.mouse.click(place["x"] + 30, place["y"] + 10)
        page.wait_for_timeout(450)
    expect(page.locator(".st-key-trust")).to_contain_text("Trees tuned this way")
    visitor.wait_until_idle()

    page.get_by_role("button", name="Download").click()
    for group, files in {
        "": {
            "Report to share (HTML)": "Trees tuned this way",
            "Picture (SVG)": "<svg",
            "Save my work": "ID3 Explorer lesson",
        },
        "Rules and a spreadsheet": {
            "Rules (text)": "then species is setosa",
            "Rules (CSV)": "If,Then,Rows",
        },
        "For programmers": {
            "Python function": "def predict(row)",
            "Nested dictionary (JSON)": '"setosa"',
            "Picture source (DOT)": "digraph",
        },
    }.items():
        if group:
            page.get_by_text(group).click()
        for button, content in files.items():
            assert content in visitor.download(button).decode()


def test_a_count_in_the_confusion_matrix_leads_to_its_rows_and_back(visitor):
    visitor.go_to("Evaluate")
    expect(visitor.main).to_contain_text("that it got wrong")
    visitor.wait_until_idle()
    visitor.page.locator("[data-choice='1 2']").click()
    expect(visitor.main).to_contain_text("of “versicolor” that it answered “virginica”")
    visitor.press("Show all mistakes")
    expect(visitor.main).to_contain_text("that it got wrong")


def test_from_a_rare_class_to_a_one_page_report_and_a_ranked_list(visitor, offline):
    page = visitor.page
    visitor.upload("customers.csv", sample("Phone customers").to_csv(index=False).encode())
    expect(page.locator(".st-key-trust")).to_contain_text("highest chance of “left” held")
    expect(page.locator("#node-1")).to_contain_text("14% left, of 3,333")
    visitor.go_to("Findings")
    expect(page.locator(".st-key-findings li")).to_have_count(3)
    visitor.wait_until_idle()
    ranked = pd.read_csv(io.BytesIO(visitor.download("Every row, ranked", exact=False)))
    assert ranked["chance of left"].is_monotonic_decreasing and ranked["customer ID"].is_unique

    report = offline(visitor.download("One-page report", exact=False))
    report.emulate_media(media="print")
    first, last = (
        report.locator(".first").bounding_box(),
        report.locator(".first > :last-child").bounding_box(),
    )
    assert last["y"] + last["height"] <= first["y"] + first["height"] <= (297 - 28) / 25.4 * 96

    page.locator(".groups [data-choice]").first.click()
    expect(page.get_by_role("dialog")).to_contain_text(ranked["rule"][0].split()[0])
    assert b"customer ID" in visitor.download("Download these rows (CSV)")


def test_from_an_amount_to_estimates_for_new_rows(visitor):
    homes = sample("House prices")[["price", "city", "square feet", "bedrooms", "latitude"]]
    visitor.upload("homes.csv", homes[10:].to_csv(index=False).encode())
    expect(visitor.main).to_contain_text("What do you want to predict?")
    visitor.wait_until_idle()
    visitor.press("price")
    expect(visitor.page.locator("#node-1")).to_contain_text("square feet?")
    visitor.go_to("Predict")
    visitor.open_tab("A file of new rows")
    content = homes[:10].drop(columns="price").to_csv(index=False).encode()
    visitor.main.locator("input[type=file]").set_input_files(
        {"name": "new.csv", "mimeType": "", "buffer": content}
    )
    answered = pd.read_csv(io.BytesIO(visitor.download("Download with answers (CSV)")))
    assert (
        answered["predicted price"].between(answered["likely from"], answered["likely to"]).sum()
        == 10
    )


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
        ";Outlook;Wind;Humidity;note;predicted PlayTennis;chance of No;rule;unseen value",
        "1;rain;Weak;High;'=1+1;Yes;0,0893;Outlook is Rain, and Wind is Weak;no",
    ]
