import os

import pytest

from .driver import CHROMIUM, Visitor, chromium, running_app


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        reason = "Chromium was not found. Install it, or set CHROMIUM to its path."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def url(browser):
    with running_app() as url:
        yield url


@pytest.fixture
def visit(browser, url):
    """Makes visitors, and checks that nothing of theirs leaves the machine or fails in the page."""
    visitors, errors = [], []

    def visit(address="", **options):
        visitors.append(Visitor(browser, address if "://" in address else url + address, **options))
        visitors[-1].page.on("pageerror", errors.append)
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
        assert [
            each for each in visitor.requests if not each.startswith((url, "data:", "blob:"))
        ] == []
    assert [str(error) for error in errors] == []


@pytest.fixture
def visitor(visit):
    return visit()


@pytest.fixture
def offline(browser, tmp_path):
    """Opens a saved page with no network."""
    context = browser.new_context(offline=True, viewport={"width": 1366, "height": 768})

    def open_page(content):
        (tmp_path / "saved.html").write_bytes(content)
        page = context.new_page()
        page.goto((tmp_path / "saved.html").as_uri())
        return page

    yield open_page
    context.close()
