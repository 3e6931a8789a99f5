from playwright.sync_api import expect

from .driver import Visitor


def tab(visitor, name):
    visitor.page.get_by_role("tab", name=name).click()


def test_step_force_save_and_reopen(visitor, browser, url):
    page, step = visitor.page, visitor.page.locator(".st-key-step")
    visitor.choose("table", "Play tennis")
    expect(visitor.boxes).to_have_count(8)
    visitor.go_to("Workshop")
    shown, root = visitor.boxes.filter(visible=True), page.locator("#node-1")
    expect(shown).to_have_count(1)
    visitor.wait_until_idle()
    place = root.get_by_text("14 rows").bounding_box()
    for number in range(2, 26):
        page.keyboard.press("ArrowRight")
        expect(visitor.main).to_contain_text(f"Step {number} of 25")
        if number == 4:
            expect(step).to_contain_text("“Outlook” has the highest gain (0.247 bits)")
    expect(shown).to_have_count(8)
    visitor.wait_until_idle()
    assert root.get_by_text("14 rows").bounding_box() == place

    tab(visitor, "You against ID3")
    page.get_by_role("combobox", name="Your question").click()
    page.get_by_role("option", name="Humidity").click()
    expect(visitor.main).to_contain_text("Yours: gain 0.152. ID3's, “Outlook”: gain 0.247")
    visitor.press("Ask this")
    expect(visitor.boxes).to_have_count(13)
    expect(root).to_contain_text("✎")
    tab(visitor, "Share and resume")
    lesson = visitor.download("Save the lesson")
    visitor.go_to("Tree")
    expect(visitor.main).to_contain_text("chosen seeing all rows")
    tree, link = visitor.page.locator(".rules td").all_inner_texts(), page.url

    by_file, by_link = Visitor(browser, url), Visitor(browser, link)  # each has its own context
    by_file.upload("lesson.json", lesson)
    for other in (by_file, by_link):
        expect(other.boxes).to_have_count(13)
        expect(other.page.locator("#node-1")).to_contain_text("✎")
        expect(other.page.locator(".rules td")).to_have_text(tree)
        other.page.close()


def test_the_room_guesses_first_in_presenter_view(browser, url):
    visitor = Visitor(browser, f"{url}/workshop?table=Play+tennis")
    page, step = visitor.page, visitor.page.locator(".st-key-step")
    page.get_by_text("Guess first").click()
    expect(page.locator(".js-plotly-plot")).to_have_count(0)
    page.get_by_text("Presenter view").click()
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    for title in ("How mixed are they?", "What could we ask?"):
        page.wait_for_timeout(300)
        page.keyboard.press("ArrowRight")
        expect(step).to_contain_text(title)
    expect(page.locator("#node-1").get_by_text("Outlook?")).to_be_hidden()
    expect(page.locator(".st-key-step-next button")).to_be_disabled()
    visitor.press("Wind")
    expect(step).to_contain_text("The room chose “Wind”, which gains 0.048")
    page.close()


def test_a_guided_lesson_leads_from_page_to_page_and_says_what_changed(visitor):
    page = visitor.page
    visitor.go_to("Workshop")
    tab(visitor, "Guided lessons")
    page.locator(".st-key-lesson-1 button").click()
    for title in ("Tree", "Evaluate"):
        expect(page).to_have_title(f"{title} · ID3 Explorer")
        expect(visitor.main).to_contain_text("right 61 times in 100")
        visitor.press("Next")
    expect(page.locator(".st-key-headlines")).to_contain_text("right 61 times in 100")
    visitor.slider("max_questions").press("Home")
    expect(visitor.main).to_contain_text("49 questions fewer; accuracy on unseen rows down from 61")
    visitor.slider("max_questions").press("ArrowRight")
    expect(page.locator(".mark.new")).to_have_count(3)


def test_a_mangled_link_opens_iris_with_a_message(browser, url):
    visitor = Visitor(browser, f"{url}/?table=Wine&max_depth=deep")
    expect(visitor.page.get_by_test_id("stAlert")).to_contain_text("link could not be read")
    expect(visitor.boxes).to_have_count(17)
    visitor.page.close()
