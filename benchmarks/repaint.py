"""Time the app in Chromium: python -m benchmarks.repaint [TABLE.csv ...]

Iris and the library benchmark's tables come first, each on a fresh server.
"""

import argparse
import re
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

from tests.browser.driver import ROOT, Visitor, chromium, free_port, serving, streamlit_run

from .library import TABLES

PAGES = ("Findings", "Entropy", "Explore", "Evaluate", "Predict", "Data", "Workshop")
HEADINGS = [
    *["Upload → tree", "MB by then", "Click", "Cut slider", "… its slowest", *PAGES, "Step"],
    *["No limit", "Nodes", "Click in it", "Pruning", "Peak MB"],
]
# Playwright's own waits look ever less often, so these are checked at every frame instead.
FINISHED = """title => document.title.startsWith(title)
  && document.querySelector("[data-test-script-state=notRunning]")
  && !document.querySelector("[data-testid=stSkeleton]")"""
SHOWN = "selector => document.querySelector(selector)"
NEW_TREE = "stage => !stage.textContent.includes('petal')"
# Measured inside the page, so that Playwright's own delays do not count.
STOPWATCH = """(element, eventName) => {
  const before = element.innerHTML;
  window.elapsed = new Promise((resolve) => {
    let start;
    const begin = (event) => (start = event.timeStamp);
    addEventListener(eventName, begin, { once: true, capture: true });
    const end = () => resolve(performance.now() - start);
    const check = () => {
      if (start && element.innerHTML !== before) setTimeout(end);
      else requestAnimationFrame(check);
    };
    check();
    setTimeout(() => resolve(null), 120000);
  });
}"""


def timed(visitor, watched, event, action):
    watched.evaluate(STOPWATCH, event)
    action()
    elapsed = visitor.page.evaluate("window.elapsed")
    visitor.wait_until_idle()
    visitor.page.wait_for_timeout(300)
    return elapsed


def milliseconds_since(start):
    return 1000 * (time.perf_counter() - start)


def measure(visitor, path, server):
    page, median = visitor.page, statistics.median
    stage, table = page.locator(".stage"), visitor.panel

    def keys(watched, *names):
        return [
            timed(visitor, watched, "keydown", partial(page.keyboard.press, key)) for key in names
        ]

    def clicks():
        boxes = [visitor.boxes.nth(index) for index in (1, 2, 0, 1, 0)]
        return median(timed(visitor, table, "click", box.click) for box in boxes)

    visitor.wait_until_idle()
    if path:
        with page.expect_response(lambda response: "upload_file" in response.url, timeout=120_000):
            page.locator(".st-key-open input[type=file]").set_input_files(path)
        uploaded = time.perf_counter()
        page.wait_for_function(NEW_TREE, arg=stage.element_handle(), timeout=120_000)
    yield milliseconds_since(uploaded) if path else None
    yield peak_megabytes(server)
    visitor.wait_until_idle()
    yield clicks()
    visitor.slider("max_questions").focus()
    slides = keys(stage, *["ArrowRight"] * 3 * bool(path), "Home", *["ArrowRight"] * 4)
    yield from (median(slides), max(slides))

    visitor.press("Reset")
    for title in PAGES:
        visitor.wait_until_idle()
        started = time.perf_counter()
        page.locator(".st-key-pages").get_by_role("link", name=title).click()
        if title == "Findings":  # its slowest column fills in afterwards
            page.wait_for_function(SHOWN, arg=".st-key-findings li", timeout=300_000)
        else:
            page.wait_for_function(FINISHED, arg=title, timeout=300_000)
        yield milliseconds_since(started)
    visitor.wait_until_idle()
    page.wait_for_timeout(1000)
    yield median(keys(page.locator(".st-key-step"), *["ArrowRight"] * 10))

    visitor.go_to("Tree")
    visitor.wait_until_idle()
    visitor.slider("max_questions").focus()
    yield from keys(stage, "End")
    yield sum(
        int(count.replace(",", ""))
        for count in re.findall(r"([\d,]+) (?:question|answer)", visitor.summary.inner_text())
    )
    yield clicks()
    if path:
        page.get_by_text("Other limits").click()
        page.wait_for_timeout(600)
    visitor.slider("pruning").focus()
    yield median(keys(stage, "End", "Home", "End", "Home", "End"))


def launch(browser, script, shown):
    """From the command to the first thing on screen, with the browser open; then a second visit."""
    pages, port = [browser.new_page(), browser.new_page()], free_port()
    elapsed, started = [], time.perf_counter()
    with serving(streamlit_run(script, port), port, cwd=ROOT):
        for page in pages:
            page.goto(f"http://127.0.0.1:{port}")
            page.wait_for_function(SHOWN, arg=shown)
            elapsed.append(milliseconds_since(started))
            page.close()
            started = time.perf_counter()
    return elapsed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", type=Path)
    parser.add_argument("--only", nargs="*", help="the names of the lines to measure")
    arguments = parser.parse_args()
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        Path(folder, "one.py").write_text("import streamlit as st; st.text('one line')")
        apps = [("app.py", "#node-1"), (f"{folder}/one.py", "[data-testid=stText]")]
        runs = np.array([[launch(browser, *app) for app in apps] for _ in range(5)])
        for name, ours, least in zip(("Launch", "Second visit"), *runs.min(axis=0), strict=True):
            print(f"{name}: {ours:,.0f} ms, against {least:,.0f} for one line: {ours / least:.2f}×")

        print(f"| Table, times in ms | {' | '.join(HEADINGS)} |\n|---|" + "--:|" * len(HEADINGS))
        for name, source in (
            {"Iris": None} | TABLES | {path.stem: path for path in arguments.tables}
        ).items():
            if arguments.only and name not in arguments.only:
                continue
            path, port = source, free_port()
            if callable(source):
                source().to_csv(path := Path(folder, "table.csv"), index=False)
            with serving(streamlit_run("app.py", port), port, cwd=ROOT) as server:
                visitor = Visitor(browser, f"http://127.0.0.1:{port}")
                figures = [*measure(visitor, path, server.pid), peak_megabytes(server.pid)]
                visitor.page.close()
            cells = ["–" if figure is None else f"{figure:,.0f}" for figure in figures]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


def peak_megabytes(process):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[1]) / 1000


if __name__ == "__main__":
    main()
