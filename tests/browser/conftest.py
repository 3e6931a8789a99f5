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
def visitor(browser, url):
    visitor = Visitor(browser, url)
    yield visitor
    visitor.page.close()
    assert [each for each in visitor.requests if not each.startswith((url, "data:", "blob:"))] == []
