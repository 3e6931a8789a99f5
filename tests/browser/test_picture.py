"""The picture can be read and worked, on any screen."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from id3.data.samples import SAMPLES
from id3.ui.page import PAGES


def is_legible(visitor):
    visitor.wait_until_idle()
    for _ in range(50):  # it is fitted again once the lines above it have settled
        if visitor.type_size() >= 11.99:
            return True
        visitor.page.wait_for_timeout(100)
    return False


def test_every_sample_opens_unclipped_in_legible_type(visitor):
    for name, sample in SAMPLES.items():
        visitor.choose("table", name)
        expect(visitor.main).to_contain_text(f"{name} · {sample.lesson[:20]}")
        assert is_legible(visitor), name


@pytest.mark.parametrize("shape", ["balanced", "chain", "one question"])
def test_sixteen_answers_open_whole(visitor, shape):
    number = np.arange(16).repeat(4)
    columns = {
        "balanced": {
            f"YearsSincePromotion{bit}": np.where(number >> bit & 1, "Travel_Rarely", "Never")
            for bit in range(4)
        },
        "chain": {f"MonthlyIncomeBand{at}": (number == at).astype(int) for at in range(15)},
        "one question": {"Department": [f"Research and Development {each}" for each in number]},
    }[shape]
    frame = pd.DataFrame(columns).assign(result=[f"Outcome {each}" for each in number])
    visitor.upload("sixteen.csv", frame.to_csv(index=False).encode())
    expect(visitor.main).to_contain_text("sixteen.csv")
    visitor.wait_until_idle()
    visitor.slider("max_questions").press("End")
    expect(visitor.summary).to_contain_text("16 answers")
    expect(visitor.page.locator(".stage .answer")).to_have_count(16)
    assert is_legible(visitor)


def test_the_tree_is_an_outline_that_the_keyboard_can_walk(visitor):
    page, selected = visitor.page, visitor.page.locator(".stage .selected")
    expect(page.get_by_role("tree").get_by_role("treeitem")).to_have_count(17)
    setosa = page.get_by_role("treeitem", name="petal length ≤ 2.45: ● setosa (50 rows")
    expect(setosa).to_have_attribute("aria-level", "2")
    visitor.wait_until_idle()
    page.locator("#node-2").click()
    for key, number, reason in (
        ("ArrowUp", 1, "150 rows"),
        ("ArrowDown", 2, "Every row here"),
        ("ArrowDown", 3, "100 rows"),
        ("ArrowRight", 4, "54 rows"),
        ("ArrowLeft", 3, "100 rows"),
    ):
        page.keyboard.press(key)
        expect(selected).to_have_id(f"node-{number}")
        expect(visitor.panel).to_contain_text(reason)
    expect(page.locator(".edge.on-path")).to_have_count(1)
    visitor.press("See its 100 rows")
    assert len(visitor.download("Download these rows (CSV)").splitlines()) == 101


def test_fold_zoom_pan_fit_and_save(visitor):
    page, root = visitor.page, visitor.page.locator("#node-1")
    visitor.wait_until_idle()
    visitor.press("Fold")
    expect(visitor.boxes).to_have_count(1)
    page.locator("#more-1", has_text="+ 16 more").click()
    expect(visitor.page.locator("#node-3")).to_be_visible()
    visitor.choose("table", "Titanic")
    expect(root).to_contain_text("sex?")
    visitor.wait_until_idle()
    visitor.press("Unfold all")
    expect(visitor.boxes).to_have_count(33)
    page.get_by_label("Layout").select_option("Left to right")
    assert page.locator("#node-2").bounding_box()["x"] > root.bounding_box()["x"] + 50
    visitor.press("Hide the reason")
    expect(visitor.panel).to_be_hidden()

    visitor.wait_until_idle()
    fitted = root.bounding_box()
    visitor.press("Zoom in")
    zoomed = root.bounding_box()
    assert zoomed["width"] == pytest.approx(1.25 * fitted["width"], rel=0.02)
    page.mouse.move(400, 300)
    page.mouse.down()
    page.mouse.move(450, 300)
    page.mouse.up()
    assert root.bounding_box()["x"] == pytest.approx(zoomed["x"] + 50, abs=1)
    visitor.press("Fit")
    assert root.bounding_box() == pytest.approx(fitted, abs=1)
    png = visitor.download("Save PNG")
    assert png.startswith(b"\x89PNG") and len(png) > 50_000


def test_a_saved_web_page_explains_each_box_offline(visitor, offline):
    visitor.wait_until_idle()
    visitor.page.get_by_role("button", name="Download").click()
    page = offline(visitor.download("Web page with a clickable tree"))
    page.locator("#node-3").click()
    expect(page.locator(".panel")).to_contain_text(
        "“petal width” has the highest gain (0.690 bits)"
    )
    expect(page.locator(".panel tbody tr")).to_have_count(4)


@pytest.mark.parametrize("width", [390, 820, 1024])
def test_nothing_covers_the_links_or_overflows_on_any_page(visit, width):
    visitor = visit("/?table=Titanic", width=width, height=800)
    page = visitor.page
    for title in PAGES:
        visitor.go_to(title)
        visitor.wait_until_idle()
        assert visitor.main.evaluate("main => main.scrollWidth <= main.clientWidth"), title
    controls = page.locator(".st-key-pages :is(a, strong, button), header button").filter(
        visible=True
    )
    for one, other in combinations([each.bounding_box() for each in controls.all()], 2):
        gaps = [
            max(one[at], other[at]) - min(one[at] + one[size], other[at] + other[size])
            for at, size in (("x", "width"), ("y", "height"))
        ]
        assert max(gaps) >= 0


def test_on_a_phone_the_tree_can_be_resized_pinched_and_tapped(visit):
    visitor = visit(width=390, height=844, has_touch=True)
    page, root = visitor.page, visitor.page.locator("#node-1")
    visitor.wait_until_idle()
    visitor.press("Fewer questions")
    expect(visitor.boxes).to_have_count(15)
    visitor.wait_until_idle()
    page.locator("#node-3").tap()
    expect(visitor.panel).to_contain_text("100 rows")

    visitor.wait_until_idle()
    before, touch = root.bounding_box()["width"], page.context.new_cdp_session(page)
    for kind, reach in (
        ("touchStart", 40),
        *(("touchMove", each) for each in (50, 60, 70, 80)),
        ("touchEnd", 0),
    ):
        fingers = [{"x": 195 + side * reach, "y": 600, "id": side + 1} for side in (-1, 1) if reach]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        page.wait_for_timeout(50)
    assert root.bounding_box()["width"] == pytest.approx(2 * before, rel=0.15)
