"""Ten uploads of 30 MB to a server with a cap on its memory: python -m benchmarks.memory [GB]

Linux only. The cap is on the process's address space, as `ulimit -v` sets it.
"""

import resource
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.browser.driver import ROOT, free_port, serving, streamlit_run
from tests.browser.remote import Remote

from .library import measurements
from .repaint import peak_megabytes

VISITORS = 10


def upload(port, table):
    visitor = Remote(port)
    visitor.run()
    visitor.upload("large.csv", table)
    return visitor


def report(name, visitors, server):
    refused = [each for each in visitors if "no memory to spare" in "".join(each.errors)]
    failed = sum(bool(each.errors) for each in visitors) - len(refused)
    for visitor in visitors:  # those who were refused go on with a sample
        visitor.errors.clear()
        visitor.slide("max_questions", "no limit")
        visitor.run(page="evaluate")
    failed += sum(bool(each.errors) for each in visitors)
    figures = len(visitors) - len(refused), len(refused), failed, peak_megabytes(server.pid)
    print(f"| {name} | {' | '.join(f'{each:,.0f}' for each in figures)} |", flush=True)
    for visitor in visitors:
        visitor.leave()


def main(gigabytes="4"):
    table, port = measurements(200_000).to_csv(index=False).encode(), free_port()
    cap = (int(float(gigabytes) * 1e9),) * 2
    options = {"cwd": ROOT, "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, cap)}
    print(f"| Ten uploads of {len(table) / 1e6:.0f} MB | Opened | Refused | Errors | Peak, MB |")
    print("|---|" + "--:|" * 4)
    with serving(streamlit_run("app.py", port), port, **options) as server:
        report("One after another", [upload(port, table) for _ in range(VISITORS)], server)
        with ThreadPoolExecutor(VISITORS) as pool:
            visitors = [*pool.map(upload, [port] * VISITORS, [table] * VISITORS)]
        report("Those tabs close, and ten more come at once", visitors, server)


if __name__ == "__main__":
    main(*sys.argv[1:])
