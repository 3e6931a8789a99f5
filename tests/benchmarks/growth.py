"""Time id3.grow beside scikit-learn and YDF, each from one DataFrame to a finished tree.

    python -m tests.benchmarks.growth FOLDER

FOLDER holds CSV tables with the class in the last column. Generated tables are added to them.
"""

import argparse
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import ydf
from sklearn.tree import DecisionTreeClassifier

import id3

FEWEST_ROWS = 5_000


def generated_tables():
    random = np.random.default_rng(0)

    def table(values, classes):
        signal = values @ random.normal(size=values.shape[1])
        signal += random.normal(scale=signal.std() / 2, size=len(signal))
        return pd.DataFrame(values).add_prefix("x").assign(y=pd.qcut(signal, classes, labels=False))

    yield "continuous", table(random.normal(size=(100_000, 20)), 2)
    yield "few columns, noisy", table(random.normal(size=(100_000, 3)), 2)
    yield "yes/no columns", table(random.integers(2, size=(50_000, 50)), 2)
    yield "50 classes", table(random.normal(size=(50_000, 10)), 50)


def with_sklearn(frame, depth):
    # Whole-number codes are the quickest way to give it categories; one-hot columns are slower.
    features = np.empty((len(frame), frame.shape[1] - 1), np.float32, order="F")
    for index, (_, cells) in enumerate(frame.iloc[:, :-1].items()):
        features[:, index] = cells if cells.dtype.kind in "if" else cells.factorize()[0]
    learner = DecisionTreeClassifier(criterion="entropy", max_depth=depth, random_state=0)
    learner.fit(features, frame.iloc[:, -1].factorize()[0])
    return lambda: learner.tree_.node_count


def with_ydf(frame, depth):
    most = -1 if depth is None else depth + 1  # its depth counts the root
    learner = ydf.CartLearner(
        frame.columns[-1], max_depth=most, min_examples=1, validation_ratio=0.0
    )
    model = learner.train(frame, verbose=0)

    def count_nodes():
        nodes = [model.get_tree(0).root]
        for node in nodes:
            nodes += [] if node.is_leaf else [node.neg_child, node.pos_child]
        return len(nodes)

    return count_nodes


def with_id3(frame, depth, categories):
    settings = id3.Settings(max_depth=depth, categories=categories)
    tree = id3.grow(frame, frame.columns[-1], settings=settings)
    return lambda: tree.leaf_count + tree.question_count


LEARNERS = {
    "id3": partial(with_id3, categories="each"),
    "Two groups": partial(with_id3, categories="two_groups"),
    "scikit-learn": with_sklearn,
    "YDF": with_ydf,
}


def best_time(grow, frame, depth):
    """The best of up to seven runs, stopping after two seconds; and the tree's size."""
    seconds = []
    while len(seconds) < 7 and sum(seconds) < 2:
        start = time.perf_counter()
        count_nodes = grow(frame, depth)
        seconds.append(time.perf_counter() - start)
    return min(seconds), count_nodes()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    paths = parser.parse_args().folder.glob("*.csv")
    files = {path.stem: pd.read_csv(path, keep_default_na=False, na_values=[""]) for path in paths}
    files = {name: files[name] for name in sorted(files) if len(files[name]) > FEWEST_ROWS}

    for depth in (None, 5):
        print(f"\n| {f'Depth {depth}' if depth else 'No limit'} | Rows × columns | ", end="")
        print(" | ".join(LEARNERS), "| Speed-up | Two groups' |\n|---|" + "--:|" * 7)
        speed_ups = {}
        for name, frame in [*generated_tables(), *files.items()]:
            results = [best_time(grow, frame, depth) for grow in LEARNERS.values()]
            speed_ups[name] = [min(results[2:])[0] / seconds for seconds, _ in results[:2]]
            cells = [name, f"{len(frame):,} × {frame.shape[1] - 1}"]
            cells += [f"{1000 * seconds:,.0f} ({nodes:,})" for seconds, nodes in results]
            cells += [f"{ratio:.1f}×" for ratio in speed_ups[name]]
            print("|", " | ".join(cells), "|", flush=True)
        means = np.exp(np.log([speed_ups[name] for name in files]).mean(axis=0))
        print(
            "| **Geometric mean of the files** | | | | | | **{:.1f}×** | **{:.1f}×** |".format(
                *means
            )
        )


if __name__ == "__main__":
    main()
