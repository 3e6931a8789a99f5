"""id3.tune and id3.grow beside scikit-learn's entropy tree with a grid search over ccp_alpha.

    python -m benchmarks.tuning FOLDER

FOLDER holds CSV tables with the class in the last column. Each is split 70/30.
"""

import argparse
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.tree import DecisionTreeClassifier

import id3

ALPHAS = [0, *np.geomspace(1e-4, 0.05, 9)]


def with_id3(training, test, target):
    started = time.perf_counter()
    tree = id3.grow(training, target, settings=id3.tune(training, target))
    seconds = time.perf_counter() - started
    return (tree.predict(test) == test[target]).mean(), tree.leaf_count, seconds


def with_sklearn(training, test, target):
    started = time.perf_counter()
    columns = pd.get_dummies(training.drop(columns=target))
    learner = DecisionTreeClassifier(criterion="entropy", random_state=0)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)  # some tables are sorted
    search = GridSearchCV(learner, {"ccp_alpha": ALPHAS}, cv=folds)
    search.fit(columns.to_numpy(np.float32), training[target].to_numpy(str))
    seconds = time.perf_counter() - started
    unseen = pd.get_dummies(test.drop(columns=target)).reindex(columns=list(columns), fill_value=0)
    accuracy = search.score(unseen.to_numpy(np.float32), test[target].to_numpy(str))
    return accuracy, search.best_estimator_.get_n_leaves(), seconds


def line(name, ours, theirs, speed_up):
    cells = [
        f"{100 * right:.1f} | {leaves:,.0f} | {1000 * seconds:,.0f}"
        for right, leaves, seconds in (ours, theirs)
    ]
    print(f"| {name} | {' | '.join(cells)} | {speed_up:.1f}× |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=42)
    arguments = parser.parse_args()
    warnings.filterwarnings("ignore", "The least populated class")

    print(
        "| Table | id3: right, % | Leaves | ms | scikit-learn: right, % | Leaves | ms | Speed-up |"
    )
    print("|---|" + "--:|" * 7)
    results = []
    for path in sorted(arguments.folder.glob("*.csv")):
        frame = pd.read_csv(path, keep_default_na=False, na_values=[""])
        target = frame.columns[-1]
        rows = id3.hold_out(frame, target, seed=arguments.seed)
        ours, theirs = with_id3(*rows, target), with_sklearn(*rows, target)
        results.append([ours, theirs])
        line(path.stem, ours, theirs, theirs[2] / ours[2])
    ours, theirs = np.mean(results, axis=0)
    line("**Mean**", ours, theirs, theirs[2] / ours[2])
    ratios = [theirs[2] / ours[2] for ours, theirs in results]
    print(f"\nGeometric mean of the speed-ups: {np.exp(np.log(ratios).mean()):.1f}×")


if __name__ == "__main__":
    main()
