from playwright.sync_api import expect


def test_step_force_save_and_reopen(visitor, visit):
    page, step = visitor.page, visitor.page.locator(".st-key-step")
    visitor.choose("table", "Play tennis")
    expect(visitor.boxes).to_have_count(8)
    visitor.go_to("Workshop")
    shown, root = visitor.boxes.filter(visible=True), page.locator("#node-1")
    expect(shown).to_have_count(1)
    visitor.wait_until_idle()
    place = root.locator("text", has_text="14 rows").bounding_box()
    for number in range(2, 26):
        page.keyboard.press("ArrowRight")
        expect(visitor.main).to_contain_text(f"Step {number} of 25")
        if number == 4:
            expect(step).to_contain_text("“Outlook” has the highest gain (0.247 bits)")
    expect(shown).to_have_count(8)
    visitor.wait_until_idle()
    assert root.locator("text", has_text="14 rows").bounding_box() == place

    visitor.open_tab("You against ID3")
    page.get_by_role("combobox", name="Your question").click()
    page.get_by_role("option", name="Humidity").click()
    expect(visitor.main).to_contain_text("Yours: gain 0.152. ID3's, “Outlook”: gain 0.247")
    visitor.press("Ask this")
    expect(visitor.boxes).to_have_count(13)
    expect(root).to_contain_text("✎")
    visitor.wait_until_idle()
    page.locator(".st-key-downloads").get_by_role("button").click()
    lesson = visitor.download("Save my work")
    page.keyboard.press("Escape")
    visitor.go_to("Tree")
    expect(visitor.main).to_contain_text("chosen seeing all rows")
    expect(visitor.boxes).to_have_count(13)
    tree, link = visitor.boxes.all_text_contents(), page.url

    by_file, by_link = visit(), visit(link)  # each has its own context
    by_file.upload("lesson.json", lesson)
    for other in (by_file, by_link):
        expect(other.boxes).to_have_count(13)
        expect(other.page.locator("#node-1")).to_contain_text("✎")
        expect(other.boxes).to_have_text(tree)


def test_the_room_guesses_first_in_presenter_view(visit):
    visitor = visit("/workshop?table=Play+tennis")
    page, step = visitor.page, visitor.page.locator(".st-key-step")
    page.get_by_text("Guess first").click()
    expect(page.locator(".js-plotly-plot")).to_have_count(0)
    page.get_by_text("Presenter view").click()
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    for title, key in (("How mixed are they?", "ArrowRight"), ("What could we ask?", "PageDown")):
        visitor.wait_until_idle()
        page.keyboard.press(key)
        expect(step).to_contain_text(title)
    expect(page.locator("#node-1 .title")).to_be_hidden()
    expect(page.locator(".st-key-step-next button")).to_be_disabled()
    visitor.press("Wind")
    expect(step).to_contain_text("The room chose “Wind”, which gains 0.048")
    visitor.wait_until_idle()
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stSidebar")).to_be_visible()


def test_a_guided_lesson_leads_from_page_to_page_and_says_what_changed(visitor):
    page = visitor.page
    visitor.go_to("Workshop")
    visitor.open_tab("Guided lessons")
    page.locator(".st-key-lesson-1 button").click()
    for title in ("Tree", "Evaluate"):
        expect(page).to_have_title(f"{title} · ID3 Explorer")
        expect(visitor.main).to_contain_text("right 61 times in 100")
        visitor.press("Next")
    expect(page.locator(".st-key-headlines")).to_contain_text("right 61 times in 100")
    page.reload()
    expect(page.locator(".st-key-lesson")).to_contain_text("3 of 4")
    visitor.wait_until_idle()
    visitor.slider("max_questions").press("Home")
    expect(visitor.main).to_contain_text("49 questions fewer. On unseen rows it does worse")
    visitor.slider("max_questions").press("ArrowRight")
    expect(page.locator(".mark.new")).to_have_count(3)


def test_a_mangled_link_opens_iris_with_a_message(visit):
    visitor = visit("/?table=Wine&max_depth=deep")
    expect(visitor.page.get_by_test_id("stAlert")).to_contain_text("link could not be read")
    expect(visitor.boxes).to_have_count(17)


def test_the_second_lessons_tabs(visit):
    visitor = visit("/workshop?table=Play+tennis")
    page = visitor.page
    visitor.open_tab("Compare")
    visitor.press("Keep this tree")
    expect(visitor.main).to_contain_text("The trees are the same")
    page.locator(".st-key-tree-method").get_by_text("CART").click()
    expect(visitor.main).to_contain_text("They first part at the top")
    expect(visitor.main).to_contain_text("“Overcast” and “Rain or Sunny”")
    expect(visitor.main.locator("img")).to_have_count(2)

    visitor.choose("table", "Wine")
    visitor.open_tab("Other rows")
    expect(visitor.main).to_contain_text("of 50")
    expect(visitor.main.locator("img")).to_have_count(6)

    visitor.open_tab("Prune by hand")
    visitor.press("Keep some rows back")
    expect(visitor.main).to_contain_text("Question 1 of")
    visitor.wait_until_idle()
    boxes = visitor.boxes.count()
    visitor.press("Cut it")
    expect(visitor.boxes).to_have_count(boxes - 2)
    visitor.press("Finish by the rule")
    expect(visitor.main).to_contain_text("Every question is decided")


def test_homework_marks_itself_on_a_phone_with_no_internet(visit, offline):
    visitor = visit("/workshop?table=Play+tennis")
    visitor.open_tab("Worksheets")
    page = offline(visitor.download("Download it as homework"))
    page.set_viewport_size({"width": 390, "height": 800})
    expect(page.locator("body")).to_contain_text("the answers are in this file")
    first = page.locator("section").first
    outlook = first.locator("fieldset", has_text="Outlook")
    for place, name, typed, said in (
        (first, "Entropy of these rows", "0.652", "natural logarithm"),
        (first, "Entropy of these rows", "0,94", "Right"),
        (outlook, "Entropy after", "0.647", "Weight each"),
        (outlook, "Gain", "0.694", "Take it away"),
        (outlook, "Gain", "0.246", "Right"),
    ):
        field = place.locator("label", has=page.get_by_text(name, exact=True))
        field.locator("input").fill(typed)
        expect(field.locator("output")).to_contain_text(said)
    first.locator("select").select_option("Wind")
    expect(page.locator("section:visible")).to_have_count(1)
    first.locator("select").select_option("Outlook")
    expect(page.locator("section:visible")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    with page.expect_download() as saving:
        page.get_by_role("button", name="Save the result").click()
    expect(offline(saving.value.path().read_bytes()).locator("#score")).to_contain_text("3 of")


def test_the_key_fits_the_sheets_after_a_visit_to_another_tab(visitor):
    visitor.go_to("Workshop")
    visitor.open_tab("Worksheets")
    visitor.choose("versions", "12 small")
    visitor.wait_until_idle()
    assert b"version 12 of 12" in visitor.download("Download the worksheet")
    visitor.open_tab("Guided lessons")
    visitor.open_tab("Worksheets")
    assert b"version 12 of 12" in visitor.download("Download the answer key")
