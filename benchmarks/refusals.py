"""Time refusals past each limit, under a 2 GB cap: python -m benchmarks.refusals"""

import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import openpyxl

from tests.data.test_limits import grid

READ = """
import resource, sys, time
resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
import id3
started = time.perf_counter()
try:
    id3.read_table(sys.argv[1])
except id3.InputError as error:
    print(f"{1000 * (time.perf_counter() - started):,.0f} | {str(error).split('. ')[0]}")
"""


def text(make):
    return lambda path: path.write_text(make())


def workbook_that_unpacks_to_1_1_gb(path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/sharedStrings.xml", "w") as part,
    ):
        for _ in range(1100):
            part.write(b" " * 10**6)


def workbook_with_a_far_cell(path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(path)


FILES = {
    "202 MB": text(lambda: grid(1_010_000, 100)),
    "2,000,002 rows": text(lambda: grid(2_000_002, 20)),
    "45,000,000 rows": text(lambda: grid(45_000_000, 2)),
    "2,000,002 rows, quoted, UTF-16": lambda path: path.write_text(
        grid(2_000_002, 10).replace("1", '"é"'), "utf-16"
    ),
    "2,001 columns": text(lambda: grid(20_000, 2_001)),
    "5,000,000 columns": text(lambda: grid(2, 5_000_000)),
    "60,000,000 cells": text(lambda: grid(600_000, 100)),
    "1.1 GB unpacked": workbook_that_unpacks_to_1_1_gb,
    "A workbook's last cell filled": workbook_with_a_far_cell,
}


def main():
    print("| File | ms | Refusal |\n|---|--:|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table")
        for name, write in FILES.items():
            write(path)
            result = subprocess.check_output([sys.executable, "-c", READ, path], text=True)
            print(f"| {name} | {result.strip() or 'not refused'} |", flush=True)


if __name__ == "__main__":
    main()
