"""Chances, estimates and their scores, against scikit-learn and against the definitions."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

import id3
from id3.evaluation.resampling import resample
from id3.explain.trust import trust_sentence
from id3.explain.warnings import warnings
from tests.engine.test_properties import any_criterion, tables
from tests.tables import read, sample, sample_tree, tree_of

CUSTOMERS, HOMES = sample("Phone customers").iloc[:, 1:], sample("House prices")
SMALL = id3.Settings(categories="two_groups", max_questions=8, smoothing=30)


@settings(max_examples=100)
@given(tables(), any_criterion, st.sampled_from([0.5, 3, 50]))
def test_smoothing_shrinks_each_step_by_its_parents_rows(rows, chosen, smoothing):
    frame = pd.DataFrame(rows).dropna(subset="y")
    tree = id3.grow(frame, "y", settings=replace(chosen, smoothing=smoothing))

    def own(node):
        return np.array([*node.counts.values()]) / node.rows if tree.classes else node.mean

    expected = []
    for number in tree.trace(frame)["node"]:
        root, *path = tree.nodes[number - 1].lineage
        steps = [
            (own(each) - own(each.parent)) / (1 + smoothing / each.parent.rows) for each in path
        ]
        expected.append(own(root) + sum(steps))
    found = tree.predict_proba(frame) if tree.classes else tree.predict(frame)
    assert found.to_numpy() == pytest.approx(np.array(expected))
    if tree.classes:
        assert list(found.round(8).idxmax(axis=1)) == list(tree.predict(frame))
    assert tree.has_the_splits_of(id3.grow(frame, "y", settings=chosen))


def test_two_rows_never_give_certainty():
    tree = tree_of("B" * 2 + "A" * 998, x=range(1000))
    chances = id3.export.with_answers(tree, pd.DataFrame({"x": [0, 500]}), "B")["chance of B"]
    assert 0.5 < chances[0] < 0.7 and 0 < chances[1] < 0.001


@pytest.mark.parametrize("chosen", [SMALL, id3.Settings()])
def test_auc_and_gains_are_scikit_learns(chosen):
    training, test = id3.hold_out(CUSTOMERS, "churn")
    result = id3.evaluate(training, "churn", settings=chosen, test=test)
    chances = id3.grow(training, "churn", settings=chosen).predict_proba(test)["left"]
    has_left = test["churn"] == "left"
    assert result.auc == pytest.approx(metrics.roc_auc_score(has_left, chances))
    false, true, _ = metrics.roc_curve(has_left, chances)
    share_of_rows = true * has_left.mean() + false * (1 - has_left.mean())
    assert result.score().value == pytest.approx(np.interp(0.2, share_of_rows, true))


def test_the_auc_of_several_classes_is_the_mean_against_the_rest():
    training, test = id3.hold_out(sample("Wine"), "cultivar")
    chances = id3.grow(training, "cultivar", settings=SMALL).predict_proba(test)
    expected = metrics.roc_auc_score(test["cultivar"], chances, multi_class="ovr")
    assert id3.evaluate(training, "cultivar", settings=SMALL, test=test).auc == pytest.approx(
        expected
    )


def test_errors_are_scikit_learns():
    (training, test), chosen = id3.hold_out(HOMES, "price"), replace(SMALL, criterion="variance")
    result = id3.evaluate(training, "price", settings=chosen, test=test)
    estimates = id3.grow(training, "price", settings=chosen).predict(test)
    assert result.mae == pytest.approx(metrics.mean_absolute_error(test["price"], estimates))
    assert result.r2 == pytest.approx(metrics.r2_score(test["price"], estimates))
    assert f"typically off by {round(result.mae, -3):,.0f} on rows" in trust_sentence(result)


@pytest.mark.parametrize("chosen", [SMALL, id3.Settings()], ids=["small", "memorising"])
def test_the_likely_range_holds_eight_in_ten_unseen_amounts(chosen):
    random = np.random.default_rng(1)
    frame = pd.DataFrame(random.random((6000, 3)), columns=[*"abc"])
    frame["y"] = np.exp(2 * frame["a"] + frame["b"] + random.normal(0, 0.3, 6000))
    tree = id3.grow(frame[:2000], "y", settings=replace(chosen, criterion="variance"))
    answered = id3.export.with_answers(tree, frame[2000:])
    is_inside = answered["y"].between(answered["likely from"], answered["likely to"])
    assert is_inside.mean() == pytest.approx(0.8, abs=0.04)


@pytest.mark.parametrize(("risk", "is_guessing"), [(0.3, False), (0.05, True)])
def test_a_tree_that_never_answers_the_rare_class_guesses_only_if_its_ranking_does(
    risk, is_guessing
):
    random = np.random.default_rng(2)
    frame = pd.DataFrame({"x": random.random(3000)})
    frame["y"] = np.where(random.random(3000) < np.where(frame["x"] > 0.8, risk, 0.05), "Yes", "No")
    chosen = replace(SMALL, min_branch_rows=100)
    result = id3.evaluate(frame, "y", settings=chosen)
    assert result.accuracy <= result.baseline and "highest chance of “Yes”" in trust_sentence(
        result
    )
    found = " ".join(warnings(id3.grow(frame, "y", settings=chosen), result))
    assert ("better than guessing" in found) == is_guessing


def test_a_large_table_starts_with_a_few_sizeable_groups_and_a_small_one_as_the_textbook():
    large, small = (
        read(HOMES[:rows].to_csv(index=False), ranges=False, target="price") for rows in (932, 40)
    )
    tree = id3.grow(large.frame, large.target, large.features, large.settings)
    assert large.frame["price"].equals(HOMES["price"])
    assert tree.leaf_count == 9 and min(node.rows for node in tree.nodes) >= 20
    assert small.settings == id3.Settings(criterion="variance", max_questions=12)
    assert read(HOMES.to_csv(index=False)).frame["price"].nunique() == 3


def test_a_vote_beats_one_tree_and_finds_nothing_in_noise():
    wine = resample(sample_tree("Wine"))
    assert wine.together.accuracy > wine.alone.accuracy + 0.03
    assert wine.use["first"].sum() == pytest.approx(1) and (wine.use["first"] > 0).sum() > 2
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(300, 4))).assign(y=random.integers(2, size=300))
    twice = pd.concat([frame, frame])  # a row's copy must not vote on it
    for random_columns in (False, True):
        assert resample(id3.grow(twice, "y"), random_columns=random_columns).together.accuracy < 0.6


def test_a_forest_draws_its_columns_at_each_question():
    xor = tree_of("ABBA" * 10, a=[0, 0, 1, 1] * 10, b=[0, 1] * 20)
    forest = resample(xor, random_columns=True)
    assert forest.together.accuracy == 1 and list(forest.use["asked"]) == [1, 1]
    firsts = resample(sample_tree("Titanic", max_depth=1), random_columns=True).use["first"]
    assert firsts["sex"] == pytest.approx(2 / 3, abs=0.15) and firsts["age"] == 0
