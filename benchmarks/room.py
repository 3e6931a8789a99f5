"""Thirty visitors on one `id3-explorer --share`: python -m benchmarks.room

Each uploads a table of their own, then moves a slider every two to six seconds for half a minute.
"""

import random
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from tests.browser.driver import free_port, serving
from tests.browser.remote import Remote

from .library import measurements

VISITORS, SECONDS, PASSERS_BY = 30, 30, 100
SLIDERS = {"max_questions": range(1, 21), "max_depth": range(2, 9), "min_branch_rows": range(1, 9)}


def own_table(number, rows):
    table = measurements(rows, 8, classes=2 + number % 3).add_prefix(f"secret{number}x")
    return table.to_csv(index=False).encode()


def visit(port, number, table):
    chance = random.Random(number)
    time.sleep(chance.uniform(0, 10))
    visitor = Remote(port)
    visitor.run()
    visitor.upload("mine.csv", table)
    repaints, end = [], time.monotonic() + SECONDS
    while time.monotonic() < end:
        time.sleep(chance.uniform(2, 6))
        key = chance.choice([*SLIDERS])
        repaints.append(visitor.slide(key, chance.choice(SLIDERS[key])))
    visitor.leave()
    return repaints, len(visitor.errors), visitor.seen != {b"secret%dx" % number}


def upload_and_tune(port, table):
    visitor = Remote(port)
    visitor.run()
    time.sleep(10)
    visitor.upload("large.csv", table)
    visitor.press("tune")
    while visitor.widgets.pop("cancel", None):  # the search goes on in the background
        time.sleep(1)
        visitor.run()
    visitor.leave()
    assert not visitor.errors


def pass_by(port, table):
    visitor = Remote(port)
    visitor.run()
    visitor.upload("mine.csv", table)
    visitor.leave()


def megabytes(server):
    status = Path(f"/proc/{server.pid}/status").read_text()
    return f"{int(re.search(r'VmRSS:[^0-9]*([0-9]+)', status)[1]) / 1000:,.0f}"


def main():
    tables = [own_table(number, [150, 1_000, 5_000][number % 3]) for number in range(VISITORS)]
    large, port = measurements(1_000_000).to_csv(index=False).encode(), free_port()
    launcher = Path(sys.executable).with_name("id3-explorer")
    command = [launcher, "--share", "--no-browser", f"--port={port}"]
    with (
        serving(command, port, stdout=subprocess.DEVNULL) as server,
        ThreadPoolExecutor(40) as pool,
    ):
        memory = []
        for _ in range(3):
            for number in range(PASSERS_BY):
                pass_by(port, tables[number % VISITORS])
            memory.append(megabytes(server))
        print(f"Memory after each {PASSERS_BY} who upload and leave: {', '.join(memory)} MB\n")

        print("| Room | Repaints | Median, ms | 95% within, ms | Errors | Saw another's data |")
        print("|---|--:|--:|--:|--:|--:|")
        for name in ("Thirty visitors", "… while one more uploads and tunes 1,000,000 × 20"):
            heavy = "tunes" in name and pool.submit(upload_and_tune, port, large)
            times, errors, leaks = zip(
                *pool.map(visit, [port] * VISITORS, range(VISITORS), tables), strict=True
            )
            times = 1000 * np.concatenate(times)
            figures = [len(times), *np.percentile(times, [50, 95]), sum(errors), sum(leaks)]
            print(f"| {name} | {' | '.join(f'{each:,.0f}' for each in figures)} |", flush=True)
            if heavy:
                heavy.result()


if __name__ == "__main__":
    main()
