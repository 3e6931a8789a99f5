from itertools import product

import numpy as np
import pandas as pd
from hypothesis import assume, given, settings

import id3
from id3.concurrency import quietly
from id3.engine.dataset import Dataset
from id3.evaluation import tuning, validation
from id3.evaluation.splitting import Folds
from tests.engine.test_properties import all_settings, tables
from tests.tables import sample


@settings(max_examples=40)
@given(tables(), all_settings)
def test_one_growth_scores_every_strength_as_separate_growths_would(rows, chosen):
    data = Dataset(pd.DataFrame(rows), "y", None)
    assume(len(data) > 1)
    folds = Folds(data.labels, *[np.arange(len(data))] * 2, 3, enough=100)
    growers = [id3.Grower.on_rows(data, rows) for rows in folds.training]
    for trial in tuning._every_strength(data, folds, chosen.without_limits(), quietly)[::3]:
        trees = [grower.grow(trial.settings) for grower in growers]
        marks = [
            tree.predict(data.frame.iloc[test]) == data.frame["y"].iloc[test]
            for tree, test in zip(trees, folds.test, strict=True)
        ]
        assert trial.right == np.concatenate(marks).sum()
        assert trial.leaves == sum(tree.leaf_count for tree in trees)


def test_tuning_cuts_the_noise_from_scrambled_iris():
    frame, shares = sample("Iris with scrambled labels"), []
    tuned = id3.tune(frame, "species", progress=shares.append)
    tree = id3.grow(frame, "species", settings=tuned)
    assert tuned.max_questions is None and tree.leaf_count <= 5
    assert (tree.predict(frame) == sample("Iris")["species"]).mean() > 0.93
    assert shares == sorted(shares) and 0.7 < shares[-1] <= 1


def test_tuning_finds_two_groups_where_values_pair_up():
    rows = [
        (*cells, sum(cell in "ab" for cell in cells) >= 2) for cells in product("abcd", repeat=4)
    ]
    assert id3.tune(pd.DataFrame(rows), 4).categories == "two_groups"


def test_the_search_never_sees_the_rows_that_test_it(monkeypatch):
    searched = []

    def watched(data, originals, rows, progress):
        searched.append({*rows})
        return tuning.tune_on(data, originals, rows, progress)

    monkeypatch.setattr(validation, "tune_on", watched)
    validator = validation.CrossValidation(Dataset(sample("Iris"), "species", None))
    assert validator.evaluate_tuning().tuned == "exactly"
    assert [rows & {*test} for rows, test in zip(searched, validator.folds.test, strict=True)] == [
        set()
    ] * 10


def test_tuning_claims_nothing_for_pure_noise():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(1000, 4))).assign(y=random.integers(2, size=1000))
    assert id3.evaluate_tuning(frame, "y").accuracy < 0.54
