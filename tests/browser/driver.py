"""A real server and a real Chromium, for the browser tests and the repaint benchmark."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
TYPE_SIZE = """stage => {
  const frame = stage.getBoundingClientRect();
  const all = stage.querySelector(".graph").getBoundingClientRect();
  const right = Math.min(frame.right, innerWidth), bottom = Math.min(frame.bottom, innerHeight);
  if (all.left < frame.left || all.top < frame.top) return 0;
  if (all.right > right || all.bottom > bottom) return 0;
  const size = (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
  return Math.min(...[...stage.querySelectorAll("text")].map(size));
}"""

expect.set_options(timeout=20_000)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


@contextmanager
def serving(command, port, **options):
    """Run a server until it answers, and give its process."""
    server = subprocess.Popen(command, **options)
    try:
        for _ in range(6000):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0 or server.poll() is not None:
                    break
            time.sleep(0.01)
        yield server
    finally:
        server.kill()
        server.wait()


def streamlit_run(script, port):
    options = ["--server.headless=true", "--logger.hideWelcomeMessage=true"]
    return [sys.executable, "-m", "streamlit", "run", script, f"--server.port={port}", *options]


@contextmanager
def running_app():
    """Start `streamlit run app.py` on a free port, and give its address."""
    port = free_port()
    with serving(streamlit_run("app.py", port), port, cwd=ROOT):
        yield f"http://127.0.0.1:{port}"


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])
        yield browser
        browser.close()


class Visitor:
    """One person, by default at a 1366×768 screen."""

    def __init__(self, browser, url, width=1366, height=768, beside=None, **context):
        """Given another visitor's page as `beside`, this is a second tab in the same browser."""
        viewport = {"width": width, "height": height}
        self.page = (
            beside.context if beside else browser.new_context(viewport=viewport, **context)
        ).new_page()
        self.requests = []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(url)
        self.summary = self.page.locator(".st-key-summary")
        self.boxes = self.page.locator(".stage [id^=node-]")
        self.panel = self.page.locator(".viewer .panel")
        self.main = self.page.get_by_test_id("stMain")
        expect(self.summary).to_contain_text("answer")

    def go_to(self, title):
        self.page.locator(".st-key-pages").get_by_role("link", name=title).click()
        expect(self.page).to_have_title(f"{title} · ID3 Explorer")

    def open_tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        self.wait_until_idle()

    def wait_until_idle(self):
        self.page.wait_for_timeout(200)
        app = self.page.get_by_test_id("stApp")
        expect(app).to_have_attribute("data-test-script-state", "notRunning", timeout=300_000)

    def choose(self, key, option):
        self.page.locator(f".st-key-{key} input").click()
        self.page.locator(f".st-key-{key} input").fill(option)
        self.page.get_by_role("option", name=option).first.click()

    def type_size(self):
        """The picture's smallest type, in pixels on the screen; 0 if any of it is out of view."""
        return self.page.locator(".stage").evaluate(TYPE_SIZE)

    def slider(self, name):
        return self.page.locator(f".st-key-{name}").get_by_role("slider")

    def press(self, name, exact=True):
        self.page.get_by_role("button", name=name, exact=exact).click()

    def upload(self, name, content):
        file = {"name": name, "mimeType": "text/csv", "buffer": content}
        self.page.locator(".st-key-open input[type=file]").set_input_files(file)

    def click_cell(self, grid, x, row, clicks=1):
        """A grid is a canvas, with nothing to wait for or to point at by name."""
        self.page.wait_for_timeout(1000)
        cells = self.page.locator(f"[class*=st-key-{grid}-] .dvn-scroller")
        cells.click(position={"x": x, "y": 35 + 28 * (row + 0.5)}, delay=100, click_count=clicks)
        self.page.wait_for_timeout(500)

    def download(self, button, exact=True):
        with self.page.expect_download() as waiting:
            self.press(button, exact)
        return Path(waiting.value.path()).read_bytes()
