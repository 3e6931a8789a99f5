from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings

import id3
from id3.concurrency import quietly
from id3.engine.dataset import Dataset
from id3.evaluation import tuning, validation
from id3.evaluation.splitting import Folds
from tests.engine.test_properties import any_criterion, tables
from tests.tables import sample


@settings(max_examples=40)
@given(tables(), any_criterion)
def test_one_growth_scores_every_strength_as_separate_growths_would(rows, chosen):
    data = Dataset(pd.DataFrame(rows), "y", None)
    assume(len(data) > 1)
    folds = Folds(data.labels, *[np.arange(len(data))] * 2, 3, enough=100)
    growers = [id3.Grower.on_rows(data, rows) for rows in folds.training]
    for trial in tuning._trials(data, folds, chosen.without_limits(), 1, quietly)[::5]:
        trees, error = [grower.grow(trial.settings) for grower in growers], 0
        for tree, test in zip(trees, folds.test, strict=True):
            frame = data.frame.iloc[test]
            if tree.classes:
                real = frame[["y"]].to_numpy() == np.array(tree.classes)
                error += np.square(tree.predict_proba(frame).to_numpy() - real).sum()
            else:
                error += np.square(tree.predict(frame) - frame["y"]).sum()
        assert trial.error == pytest.approx(error, abs=1e-6)
        assert trial.leaves == sum(tree.leaf_count for tree in trees)


def test_tuning_finds_the_groups_of_a_class_that_is_nowhere_the_majority():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.random((3000, 4)), columns=[*"abcd"])
    frame["y"] = random.random(3000) < np.where(frame["b"] > 0.8, 0.35, 0.04)
    tree = id3.grow(frame, "y", settings=id3.tune(frame, "y"))
    assert (tree.nodes[0].column, tree.nodes[0].threshold) == ("b", pytest.approx(0.8, abs=0.02))
    assert not tree.predict(frame).any()


def test_tuning_an_amount_does_not_depend_on_its_unit():
    frame = sample("House prices")
    trees = [
        id3.grow(each, "price", settings=id3.tune(each, "price", criterion="variance"))
        for each in (frame, frame.assign(price=frame["price"] / 2**20 + 1000))
    ]
    assert trees[0].leaf_count == trees[1].leaf_count > 5


def test_tuning_cuts_the_noise_from_scrambled_iris():
    frame, shares = sample("Iris with scrambled labels"), []
    tuned = id3.tune(frame, "species", progress=shares.append)
    tree = id3.grow(frame, "species", settings=tuned)
    assert tuned.max_questions is None and tree.leaf_count <= 6
    assert (tree.predict(frame) == sample("Iris")["species"]).mean() > 0.93
    assert shares == sorted(shares) and 0.7 < shares[-1] <= 1


def test_tuning_finds_two_groups_where_values_pair_up():
    rows = [
        (*cells, sum(cell in "ab" for cell in cells) >= 2) for cells in product("abcd", repeat=4)
    ]
    assert id3.tune(pd.DataFrame(rows), 4).categories == "two_groups"


def test_the_search_never_sees_the_rows_that_test_it(monkeypatch):
    searched = []

    def watched(data, originals, rows, *others):
        searched.append({*rows})
        return tuning.tune_on(data, originals, rows, *others)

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
