"""Work is never lost, and never shown to anyone else."""

from playwright.sync_api import expect

from tests.tables import sample

from .driver import ROOT, Visitor, free_port, serving, streamlit_run

TENNIS = sample("Play tennis").to_csv(index=False).encode()


def at_work(visitor):
    visitor.upload("mine.csv", TENNIS)
    expect(visitor.boxes).to_have_count(8)
    visitor.wait_until_idle()
    visitor.slider("max_questions").press("Home")
    expect(visitor.summary).to_contain_text("0 questions")
    visitor.wait_until_idle()
    return visitor.page.url


def test_a_reload_back_or_a_restored_tab_finds_the_work_but_a_copied_address_does_not(
    visitor, visit
):
    page, address = visitor.page, at_work(visitor)
    assert "mine" not in address

    def has_the_work(who):
        expect(who.main).to_contain_text("mine.csv")
        expect(who.summary).to_contain_text("0 questions")

    page.reload()
    has_the_work(visitor)
    page.go_back()  # the slider left no step in the history
    assert page.url == "about:blank"
    page.go_forward()
    has_the_work(visitor)
    visitor.go_to("Findings")
    page.reload()
    expect(visitor.main).to_contain_text("Where is PlayTennis")
    page.close()
    has_the_work(visit(address, beside=page))

    stranger = visit(address)
    expect(stranger.main).to_contain_text("is not here")
    expect(stranger.boxes).to_have_count(17)


def test_a_restart_says_what_happened(browser):
    port = free_port()
    with serving(streamlit_run("app.py", port), port, cwd=ROOT):
        visitor = Visitor(browser, f"http://127.0.0.1:{port}/?table=Wine")
        at_work(visitor)
    with serving(streamlit_run("app.py", port), port, cwd=ROOT):
        expect(visitor.main).to_contain_text("Upload your file or saved work again", timeout=90_000)
        visitor.page.context.close()


def test_a_refusal_stands_beside_its_cause(visit):
    visitor = visit("/data?table=Penguins&target=body+mass")
    visitor.wait_until_idle()
    cut = visitor.page.locator(".st-key-cut-0 input")
    cut.fill("99999")
    cut.press("Enter")
    expect(visitor.main.get_by_test_id("stAlert")).to_contain_text("larger number")
