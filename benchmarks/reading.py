"""Time id3.read_table beside pandas.read_csv: python -m benchmarks.reading [CSV …]

Each CSV that is named is sampled up to the same sizes as the generated tables.
"""

import sys
import tempfile
import timeit
from pathlib import Path

import numpy as np
import pandas as pd

import id3

SIZES = (100_000, 1_000_000)


def generated(rows):
    random = np.random.default_rng(0)

    def labelled(frame):
        return pd.DataFrame(frame).add_prefix("x").assign(y=random.choice(["yes", "no"], rows))

    measurements = random.normal(size=(rows, 20)).round(4)
    yield "measurements", labelled(measurements)
    yield "… 5% blank", labelled(np.where(random.random((rows, 20)) < 0.05, np.nan, measurements))
    yield "small whole numbers", labelled(random.integers(10, size=(rows, 20)))
    seconds = pd.to_timedelta(random.integers(10**8, size=rows), "s")
    orders = {
        "id": np.arange(rows),
        "customer": [f"Customer {number}" for number in random.permutation(rows)],
        "time": pd.Timestamp("2020-01-01") + seconds,
        "town": random.choice(["Zürich", "北京", "New York, NY", "Oslo"], rows),
        "price": random.lognormal(3, size=rows).round(2),
        "items": random.integers(1, 30, size=rows),
    }
    yield "IDs, names, times, quotes", labelled(orders)


def best_time(read, path):
    return min(timeit.repeat(lambda: read(path), number=1, repeat=5))


def main(paths):
    print("| Table | Rows × columns | id3, ms | pandas, ms | Ratio |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.csv")
        for rows in SIZES:
            given = [
                (Path(path).stem, pd.read_csv(path).sample(rows, replace=True, random_state=0))
                for path in paths
            ]
            for name, frame in [*generated(rows), *given]:
                frame.to_csv(file, index=False)
                ours = best_time(lambda path: id3.read_table(path).frame, file)
                theirs = best_time(pd.read_csv, file)
                print(
                    f"| {name} | {rows:,} × {frame.shape[1]} | {1000 * ours:,.0f} "
                    f"| {1000 * theirs:,.0f} | {ours / theirs:.1f}× |",
                    flush=True,
                )


if __name__ == "__main__":
    main(sys.argv[1:])
