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
    yield "500 columns", table(random.integers(30, size=(6_000, 500)), 2)
    frame = table(random.normal(size=(60_000, 12)), 2)
    yield "8% blank", frame.mask(random.random(frame.shape) < [*[0.08] * 12, 0])
    frame = table(random.normal(size=(40_000, 6)), 3)
    for name, values in {"x0": 12, "x1": 200, "x2": 500}.items():
        frame[name] = "v" + pd.qcut(frame[name], values, labels=False).astype(str)
    yield "up to 500 categories", frame


def as_codes(frame):
    """The quickest way to give scikit-learn categories, though it then cuts them like numbers."""
    features = np.empty(frame.shape, np.float32, order="F")
    for index, (_, cells) in enumerate(frame.items()):
        features[:, index] = cells if cells.dtype.kind in "if" else cells.factorize()[0]
    return features


def with_sklearn(frame, depth, encode):
    learner = DecisionTreeClassifier(criterion="entropy", max_depth=depth, random_state=0)
    learner.fit(encode(frame.iloc[:, :-1]), frame.iloc[:, -1].factorize()[0])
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
    "scikit-learn, codes": partial(with_sklearn, encode=as_codes),
    "… one-hot": partial(with_sklearn, encode=pd.get_dummies),
    "YDF": with_ydf,
}


def best_times(frame, depth):
    """Each learner's best time, and its tree's size. They take turns, since machines drift."""
    seconds, count_nodes = {name: [] for name in LEARNERS}, {}
    for _ in range(7):
        for name, grow in LEARNERS.items():
            until = time.perf_counter() + 0.1
            while time.perf_counter() < until and sum(seconds[name]) < 2.5:
                start = time.perf_counter()
                count_nodes[name] = grow(frame, depth)
                seconds[name].append(time.perf_counter() - start)
    return [(min(seconds[name]), count_nodes[name]()) for name in LEARNERS]


def speed_ups(seconds):
    """id3 against the fastest peer, then without the codes; two groups against the fastest."""
    ours, two_groups, *peers = seconds
    return min(peers) / ours, min(peers[1:]) / ours, min(peers) / two_groups


def print_line(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    paths = parser.parse_args().folder.glob("*.csv")
    files = {path.stem: pd.read_csv(path, keep_default_na=False, na_values=[""]) for path in paths}
    files = {name: files[name] for name in sorted(files) if len(files[name]) > FEWEST_ROWS}

    for depth in (None, 5):
        print()
        title = f"Depth {depth}" if depth else "No limit"
        print_line(title, "Rows × columns", *LEARNERS, "Speed-up", "… without codes", "Two groups'")
        print("|---|" + "--:|" * 9)
        ratios = {}
        for name, frame in [*generated_tables(), *files.items()]:
            results = best_times(frame, depth)
            ratios[name] = speed_ups([seconds for seconds, _ in results])
            print_line(
                name,
                f"{len(frame):,} × {frame.shape[1] - 1}",
                *(f"{1000 * seconds:,.0f} ({nodes:,})" for seconds, nodes in results),
                *(f"{ratio:.1f}×" for ratio in ratios[name]),
            )
        means = np.exp(np.log([ratios[name] for name in files]).mean(axis=0))
        print_line("**Geometric mean of the files**", *[""] * 6, *(f"**{x:.1f}×**" for x in means))


if __name__ == "__main__":
    main()
