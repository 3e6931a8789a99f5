"""The app as a person uses it. The visitor fixture also checks that nothing leaves the machine."""

import socket

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.tables import AWKWARD, sample

from .driver import Visitor, running_app


def test_open_click_slide_and_upload(visitor):
    page, panel = visitor.page, visitor.panel
    expect(visitor.boxes).to_have_count(17)
    expect(page.get_by_text("Deploy")).to_have_count(0)

    page.locator("#node-3").click()
    expect(panel).to_contain_text("100 rows, entropy 1.000 bits")
    expect(panel.get_by_role("row").nth(1)).to_contain_text("petal width ≤ 1.75 ★ best")
    expect(panel.get_by_role("table")).to_be_in_viewport(ratio=1)

    visitor.slider("max_depth").press("Home")
    expect(visitor.boxes).to_have_count(3)
    expect(page.locator(".stage .selected")).to_have_id("node-3")
    expect(panel).to_contain_text("“Longest path” is 1")

    visitor.upload("empty.csv", b"")
    expect(page.get_by_test_id("stAlert")).to_contain_text("This file is empty")
    expect(visitor.boxes).to_have_count(3)

    visitor.upload("tennis.csv", sample("Play tennis").to_csv(index=False).encode())
    expect(visitor.boxes).to_have_count(8)
    expect(page.locator("#node-1")).to_contain_text("Outlook?")
    expect(page.get_by_test_id("stAlert")).to_have_count(0)


def test_the_controls_show_the_same_on_every_page(visitor):
    visitor.choose("table", "Penguins")
    expect(visitor.main).to_contain_text("Palmer")
    visitor.slider("max_depth").press("Home")
    for title in ("Entropy", "Explore", "Data", "Tree"):
        expect(visitor.summary).to_contain_text("1 question, 3 answers")
        visitor.go_to(title)
        expect(visitor.page.locator(".st-key-table input")).to_have_value("Penguins")
        expect(visitor.page.locator(".st-key-target input")).to_have_value("species")
        expect(visitor.slider("max_questions")).to_have_attribute("aria-valuetext", "12")
        expect(visitor.slider("max_depth")).to_have_attribute("aria-valuetext", "1")
    visitor.press("Reset")
    expect(visitor.slider("max_depth")).to_have_attribute("aria-valuetext", "no limit")


def test_the_build_log_downloads(visitor):
    visitor.go_to("Entropy")
    visitor.page.get_by_role("tab", name="Build log").click()
    assert len(visitor.download("Download the build log (CSV)").splitlines()) == 18


def test_peoples_text_stays_text(visitor):
    name = " ".join(AWKWARD)
    for start in (0, 9, 18):
        values = AWKWARD[start : start + 9]
        frame = pd.DataFrame({name: values * 2, "copy": values * 2, "y": values * 2})
        visitor.upload(f"*{start}*.csv", frame.to_csv(index=False).encode())
        expect(visitor.page.locator(".legend")).to_contain_text(values[0])
        expect(visitor.panel).to_contain_text(f"“{' '.join(name.split())}” ties with")
        expect(visitor.page.locator(".viewer :is(a, img)")).to_have_count(0)
        visitor.go_to("Findings")
        rules = visitor.page.locator(".groups .words")
        expect(rules).to_have_count(9)
        assert all(
            any(f" is {value} (" in rule for rule in rules.all_inner_texts()) for value in values
        )
        expect(visitor.page.locator(".choosing :is(a, img)")).to_have_count(0)

        visitor.go_to("Explore")
        ticks = visitor.page.locator(".js-plotly-plot").first.locator(".ytick")
        expect(ticks).to_have_text(sorted(values))
        visitor.go_to("Tree")


def test_a_page_opens_by_its_address_on_a_cold_server(browser):
    with running_app() as url:
        visitor = Visitor(browser, f"{url}/entropy")
        expect(visitor.main).to_contain_text("How mixed are these rows?")
        expect(visitor.page.locator(".katex").first).to_be_visible()
        visitor.go_to("Tree")
        expect(visitor.boxes).to_have_count(17)
        visitor.page.close()


def test_the_server_listens_on_one_address_only(url):
    # 127.0.0.2 is this machine too, but only a server on every interface would answer there.
    with pytest.raises(OSError):
        socket.create_connection(("127.0.0.2", int(url.rpartition(":")[2])), timeout=2)
