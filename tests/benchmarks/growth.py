"""Time id3.grow beside scikit-learn's entropy tree, each from a DataFrame to a finished tree.

    python -m tests.benchmarks.growth FOLDER

FOLDER holds CSV tables with the class in the last column. Generated tables are added to them.
"""

import argparse
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

import id3


def generated_tables():
    random = np.random.default_rng(0)

    def table(values, classes):
        signal = values @ random.normal(size=values.shape[1])
        signal += random.normal(scale=signal.std() / 2, size=len(signal))
        return pd.DataFrame(values).add_prefix("x").assign(y=pd.qcut(signal, classes, labels=False))

    yield "continuous", table(random.normal(size=(100_000, 20)), 2)
    yield "continuous, 10 classes", table(random.normal(size=(100_000, 20)), 10)
    yield "few columns, noisy", table(random.normal(size=(100_000, 3)), 2)
    yield "yes/no columns", table(random.integers(2, size=(50_000, 50)), 2)


def grow_with_sklearn(frame, depth):
    # Whole-number codes are the quickest way to give it categories; one-hot columns are slower.
    features = np.empty((len(frame), frame.shape[1] - 1), np.float32, order="F")
    for index, (_, cells) in enumerate(frame.iloc[:, :-1].items()):
        features[:, index] = cells if cells.dtype.kind in "if" else cells.factorize()[0]
    learner = DecisionTreeClassifier(criterion="entropy", max_depth=depth, random_state=0)
    return learner.fit(features, frame.iloc[:, -1].factorize()[0]).tree_.node_count


def grow_with_id3(frame, depth, categories):
    settings = id3.Settings(max_depth=depth, categories=categories)
    tree = id3.grow(frame, frame.columns[-1], settings=settings)
    return tree.leaf_count + tree.question_count


def best_time(grow):
    """The best of up to seven runs, stopping after three seconds; and the tree's size."""
    seconds = []
    while len(seconds) < 7 and sum(seconds) < 3:
        start = time.perf_counter()
        nodes = grow()
        seconds.append(time.perf_counter() - start)
    return min(seconds), nodes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--categories", choices=["each", "two_groups"], default="each")
    arguments = parser.parse_args()
    files = [
        (path.stem, pd.read_csv(path, keep_default_na=False, na_values=[""]))
        for path in arguments.folder.glob("*.csv")
    ]
    files.sort(key=lambda named: -len(named[1]))

    print("| Table | Rows × columns | Nodes | id3, ms | scikit-learn, ms | Speed-up ", end="")
    print("| Depth 5: id3, ms | scikit-learn, ms | Speed-up |\n|---|" + "--:|" * 8)
    for name, frame in [*generated_tables(), *files]:
        cells = [name, f"{len(frame):,} × {frame.shape[1] - 1}"]
        for depth in (None, 5):
            ours, our_nodes = best_time(partial(grow_with_id3, frame, depth, arguments.categories))
            theirs, their_nodes = best_time(partial(grow_with_sklearn, frame, depth))
            if depth is None:
                cells.append(f"{our_nodes:,} / {their_nodes:,}")
            cells += [f"{ours * 1000:,.0f}", f"{theirs * 1000:,.0f}", f"{theirs / ours:.1f}×"]
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
