"""Time the Tree page in Chromium, from a key press or click to the frame that shows its result.

    python -m tests.benchmarks.repaint [TABLE.csv ...]

Iris comes first; each given table is then uploaded.
"""

import argparse
import statistics
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driver import Visitor, chromium, running_app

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
    setTimeout(() => resolve(null), 15000);
  });
}"""


def timed(visitor, watched, event, action):
    watched.evaluate(STOPWATCH, event)
    action()
    elapsed = visitor.page.evaluate("window.elapsed")
    visitor.page.wait_for_timeout(500)
    return elapsed


def measure(visitor):
    page = visitor.page
    stage, table = page.locator(".stage"), page.locator(".st-key-panel .stHtml:has(.brief)")

    def slide(name, keys):
        visitor.slider(name).focus()
        return [
            timed(visitor, stage, "keydown", lambda k=key: page.keyboard.press(k)) for key in keys
        ]

    def clicks():
        boxes = [visitor.boxes.nth(index) for index in (1, 2, 0, 3, 4, 0)]
        return [timed(visitor, table, "click", box.click) for box in boxes]

    yield "Click → entropy table", clicks()
    yield "“Most questions” → tree", slide("max_questions", ["Home"] + ["ArrowRight"] * 7)
    yield "… to no limit → tree", slide("max_questions", ["End"])
    yield "Click, whole tree", clicks()
    yield "“Longest path”, whole tree", slide("max_depth", ["Home", "ArrowRight", "End"] * 2)
    yield "“Fewest rows in a branch”, whole tree", slide("min_branch_rows", ["ArrowRight"] * 3)

    visitor.press("Reset")
    visitor.go_to("Workshop")
    page.wait_for_timeout(3000)
    step, press = page.locator(".st-key-step"), page.keyboard.press
    yield (
        "Workshop: next step",
        [timed(visitor, step, "keydown", lambda: press("ArrowRight")) for _ in range(12)],
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", type=Path)
    tables = parser.parse_args().tables
    with running_app() as url, chromium() as browser:
        print("| Table | Action | Median, ms | Slowest, ms |\n|---|---|--:|--:|")
        for path in [None, *tables]:
            visitor = Visitor(browser, url)
            if path:
                visitor.page.locator("input[type=file]").set_input_files(path)
                expect(visitor.main).to_contain_text("rows and", timeout=120_000)
            visitor.page.wait_for_timeout(3000)
            for action, times in measure(visitor):
                times = [elapsed for elapsed in times if elapsed]  # None: the tree stayed the same
                figures = f"{statistics.median(times):.0f} | {max(times):.0f}" if times else "– | –"
                print(f"| {path.stem if path else 'iris'} | {action} | {figures} |", flush=True)
            visitor.page.close()


if __name__ == "__main__":
    main()
