"""Time what people wait for, through the library: python -m benchmarks.library

Each table is read from a CSV. The tree has the app's 12 questions, except for the chain, which has
no limit. "Memory" is the most that reading and growing add to a fresh process.
"""

import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd

import id3
from id3.engine.builder import warm_up
from id3.workshop import exercises, worksheet

EXPORTS = ("to_rules", "to_rules_csv", "to_json", "to_dot", "to_python", "to_sql", "to_formula")
HEADINGS = (
    "Read|Grow|Memory, MB|Entropy table|Evaluate|Tune|Predict|Slowest export|Report|Worksheet"
)


def measurements(rows, columns=20, classes=2):
    random = np.random.default_rng(0)
    values = random.normal(size=(rows, columns)).round(4)
    signal = values[:, :20] @ random.normal(size=min(columns, 20))
    signal += random.normal(scale=signal.std() / 2, size=rows)
    labels = pd.qcut(signal, classes, labels=[f"c{number}" for number in range(classes)])
    return pd.DataFrame(values).add_prefix("x").assign(y=labels)


def many_values():
    frame = measurements(50_000, 5)
    towns = (frame["x0"].rank() // 10 * 7919 % 5000).astype(int)
    return frame.assign(x0="town " + towns.astype(str))


TABLES = {
    "150 × 20": lambda: measurements(150),
    "50,000 × 20": lambda: measurements(50_000),
    "100,000 × 20": lambda: measurements(100_000),
    "1,000,000 × 20": lambda: measurements(1_000_000),
    "5,000 × 1,000": lambda: measurements(5_000, 1_000),
    "100 classes": lambda: measurements(50_000, classes=100),
    "5,000 values": many_values,
    "Chain 2,000 deep": lambda: pd.DataFrame({"x": range(2001), "y": np.resize(["a", "b"], 2001)}),
}


def timed(work, *arguments):
    started, result = time.perf_counter(), None
    with suppress(id3.InputError):  # a formula may be refused
        result = work(*arguments)
    return 1000 * (time.perf_counter() - started), result


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def measure(path):
    id3.read_table(Path(id3.__file__).with_name("data") / "samples" / "iris.csv")  # loads libraries
    warm_up()
    at_start = peak_megabytes()
    reading, table = timed(id3.read_table, path)
    settings = id3.Settings(max_questions=12 if len(table.features) > 1 else None)
    columns = table.frame, table.target, table.features
    growing, tree = timed(id3.grow, *columns, settings)
    yield from (reading, growing, peak_megabytes() - at_start)
    yield timed(tree.entropy_table, tree.nodes[0])[0]
    evaluating, result = timed(id3.evaluate, *columns, settings)
    yield from (evaluating, timed(id3.tune, *columns)[0])
    yield timed(id3.export.with_answers, tree, table.frame)[0]
    yield max(timed(getattr(id3.export, name), tree)[0] for name in EXPORTS)
    yield timed(id3.export.to_html, tree, result)[0]
    yield timed(lambda: worksheet.answer_key(exercises.samples(tree, 4)))[0]


def main():
    print(f"| Table, times in ms | {HEADINGS.replace('|', ' | ')} |\n|---|" + "--:|" * 10)
    with tempfile.TemporaryDirectory() as folder:
        for number, name in enumerate(TABLES):
            # Writing the file in this process would raise the next one's peak of memory.
            command = [sys.executable, "-m", __spec__.name, Path(folder, "table.csv")]
            subprocess.run([*command, str(number)], check=True)
            print(f"| {name} | {subprocess.check_output(command, text=True).strip()} |", flush=True)


if __name__ == "__main__":
    match sys.argv[1:]:
        case [path, number]:
            [*TABLES.values()][int(number)]().to_csv(path, index=False)
        case [path]:
            print(" | ".join(f"{figure:,.0f}" for figure in measure(path)))
        case _:
            main()
