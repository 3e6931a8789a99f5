"""Bringing a table in, and changing it on the Data page."""

from playwright.sync_api import expect

from tests.tables import sample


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
    expect(visitor.main).to_contain_text("uses gain ratio and two groups")
    visitor.slider("max_questions").press("Home")
    expect(visitor.summary).to_contain_text("0 questions")
    expect(visitor.main).to_contain_text("uses gain ratio and two groups")
    expect(visitor.main).to_contain_text("Classes of “满意”")
    expect(visitor.page.get_by_test_id("stAlert")).to_have_count(0)
