"""Bringing a table in, and changing it on the Data page."""

import io

import pandas as pd
from playwright.sync_api import expect

from tests.data.workbooks import workbook
from tests.tables import lines, read, sample


def test_unticking_a_column_regrows_the_tree(visitor):
    visitor.go_to("Data")
    visitor.click_cell("columns", x=57, row=2)
    visitor.page.wait_for_timeout(500)
    visitor.go_to("Tree")
    expect(visitor.page.locator("#node-1")).to_contain_text("petal width?")


def test_a_number_column_becomes_categories(visitor):
    visitor.upload("floors.csv", b"floor,y\n1,A\n2,B\n3,A\n1,A\n")
    expect(visitor.summary).to_contain_text("2 questions, 3 answers")
    visitor.go_to("Data")
    visitor.click_cell("columns", x=290, row=0, clicks=2)
    visitor.page.get_by_role("option", name="category").click()
    expect(visitor.summary).to_contain_text("1 question, 3 answers")


def test_pasted_cells_open_and_stay_in_the_box_if_they_cannot(visitor):
    page, box = visitor.page, visitor.page.get_by_role("dialog").get_by_role("textbox")
    page.get_by_role("button", name="Paste").click()
    box.fill("Outlook\tWind")
    visitor.press("Open these cells")
    expect(page.get_by_role("dialog")).to_contain_text("no rows")
    expect(box).to_have_value("Outlook\tWind")
    box.fill(sample("Play tennis").to_csv(index=False, sep="\t"))
    visitor.press("Open these cells")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(visitor.boxes).to_have_count(8)


def test_the_tree_follows_edits_until_they_are_undone(visitor):
    def type_class(row, text):
        visitor.click_cell("cells", x=500, row=row, clicks=2)
        visitor.page.locator("#portal textarea").fill(text)
        visitor.page.wait_for_timeout(200)
        visitor.page.keyboard.press("Enter")

    visitor.upload("pets.csv", b"pet,y\ncat,A\ndog,B\nfox,A\ncat,A\n")
    expect(visitor.summary).to_contain_text("1 question, 3 answers")
    visitor.go_to("Data")
    visitor.page.get_by_text("Edit", exact=True).click()
    type_class(0, "=1+1")
    expect(visitor.page.locator(".class-names")).to_contain_text("=1+1")

    visitor.click_cell("cells", x=15, row=1)
    visitor.page.keyboard.press("Delete")
    expect(visitor.summary).to_contain_text("1 question, 2 answers")
    visitor.go_to("Tree")
    visitor.go_to("Data")
    type_class(1, "C")
    expect(visitor.page.locator(".class-names")).to_contain_text("C 1")
    saved = visitor.download("Download (CSV)").decode("utf-8-sig")
    assert saved.splitlines() == ["pet,y", "cat,'=1+1", "fox,C", "cat,A"]

    visitor.press("Undo edits")
    expect(visitor.summary).to_contain_text("1 question, 3 answers")


def test_closed_popovers_do_not_carry_their_values_to_the_next_table(visitor):
    visitor.go_to("Data")
    for name in ("Change", "More"):
        visitor.page.get_by_role("button", name=name).click()
        expect(visitor.page.get_by_test_id("stPopoverBody")).to_be_visible()
        visitor.page.keyboard.press("Escape")
        expect(visitor.page.get_by_test_id("stPopoverBody")).to_have_count(0)
    rows = "".join(f"城市{row % 10};{'是否'[row % 2]}\n" for row in range(40))
    visitor.upload("towns.csv", f"调查结果\n城市;满意\n{rows}".encode("gbk"))
    expect(visitor.summary).to_contain_text("1 question, 2 answers")  # in two groups
    visitor.slider("max_questions").press("Home")
    expect(visitor.summary).to_contain_text("0 questions")
    visitor.slider("max_questions").press("End")
    expect(visitor.summary).to_contain_text("1 question, 2 answers")
    expect(visitor.main).to_contain_text("Classes of “满意”")
    expect(visitor.page.get_by_test_id("stAlert")).to_have_count(0)


def test_from_an_upload_through_edit_predict_and_download_nothing_changes(visitor):
    rows = [
        f"{n}.200;0{n}/02/2024;{n - 5} °C;{['Kraków', 'Łódź'][n % 2]};{['nie', 'tak'][n > 4]}"
        for n in range(1, 10)
    ]
    content = lines("Cena;Dzień;Ciepło;Miejscowość;Kupił", *rows).encode("cp1250")
    visitor.upload("sklep.csv", content)
    expect(visitor.page.locator("#node-1")).to_contain_text("Cena?")
    visitor.go_to("Data")
    visitor.page.get_by_text("Edit", exact=True).click()
    visitor.click_cell("cells", x=15, row=0)
    visitor.page.keyboard.press("Delete")
    expect(visitor.main).to_contain_text("You have edited")
    edited = visitor.download("Download (CSV)")
    assert read(edited).frame.equals(read(content).frame[1:].reset_index(drop=True))

    visitor.go_to("Predict")
    visitor.page.get_by_role("tab", name="A file of new rows").click()
    new = workbook(
        "xlsx",
        Notes=[["by", "on"], ["me", 1], ["me", 2]],
        New=[["kod", "Cena"], ["007", 1.125], ["008", 9000]],
    )
    visitor.main.locator("input[type=file]").set_input_files(
        {"name": "new.xlsx", "mimeType": "", "buffer": new}
    )
    expect(visitor.main).to_contain_text("sheet “New”: 2 rows answered")
    answered = pd.read_excel(
        io.BytesIO(visitor.download("Download with answers (Excel)")),
        dtype=object,
        engine="openpyxl",
    )
    assert answered.iloc[:, :3].to_numpy().tolist() == [["007", 1.125, "nie"], ["008", 9000, "tak"]]


def test_the_formula_is_copied_in_one_click_and_sql_asks_for_the_database(visitor):
    page = visitor.page
    page.context.grant_permissions(["clipboard-read"])
    page.get_by_role("button", name="Download").click()
    page.get_by_text("Rules and a spreadsheet").click()
    visitor.press("Copy the formula")
    assert page.evaluate("navigator.clipboard.readText()").startswith("=IF(")
    page.get_by_text("For programmers").click()
    expect(page.get_by_role("button", name="SQL expression")).to_have_count(0)
    page.get_by_text("MySQL or MariaDB").click()
    expect(page.get_by_role("button", name="SQL expression")).to_be_enabled()
    assert b"`petal length` <= 2.45" in visitor.download("SQL expression")


def test_a_held_arrow_key_does_not_kill_the_page(visitor):
    slider = visitor.slider("min_entropy")
    slider.focus()
    for key in ["ArrowRight", "ArrowLeft"] * 4:
        for _ in range(20):
            visitor.page.keyboard.down(key)
            visitor.page.wait_for_timeout(12)
        visitor.page.keyboard.up(key)
        visitor.page.wait_for_timeout(150)
    slider.press("End")
    expect(visitor.summary).to_contain_text("0 questions")
    expect(visitor.page.get_by_role("dialog")).to_have_count(0)
