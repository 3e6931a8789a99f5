from dataclasses import replace

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import assume, given, settings
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.model_selection import train_test_split

import id3
from id3.concurrency import quietly
from id3.data.samples import SAMPLES
from id3.engine.dataset import Dataset
from id3.evaluation.splitting import Folds
from id3.evaluation.validation import CrossValidation, growth_curve
from tests.engine.test_properties import all_settings, tables
from tests.tables import sample

IRIS, PENGUINS = sample("Iris"), sample("Penguins")


def test_the_hold_out_is_scikit_learns_and_iris_gets_44_of_45():
    training, test = id3.hold_out(IRIS, "species")
    assert {*test.index} == {*train_test_split(IRIS, test_size=0.3, random_state=42)[1].index}
    assert id3.evaluate(training, "species", test=test).accuracy == 44 / 45


def test_a_stratified_hold_out_keeps_the_mix():
    _, test = id3.hold_out(IRIS, "species", stratified=True)
    assert list(test["species"].value_counts()) == [15, 15, 15]


def test_folds_are_stratified_and_test_each_row_once():
    labels = np.repeat([0, 1, 2], [50, 30, 1])
    folds = Folds(labels, np.arange(81), np.arange(81), 10, enough=1000)
    assert sorted(np.concatenate(folds.test)) == list(range(81))
    assert {tuple(np.bincount(labels[rows])[:2]) for rows in folds.test} == {(5, 3)}
    assert all(not {*a} & {*b} for a, b in zip(folds.training, folds.test, strict=True))


@settings(max_examples=60)
@given(tables(), all_settings)
def test_cross_validation_equals_growing_each_folds_tree_apart(rows, chosen):
    frame = pd.DataFrame(rows).dropna(subset="y").reset_index(drop=True)
    assume(len(frame) > 1)
    validator = CrossValidation(Dataset(frame, "y", None))
    result = validator.evaluate(chosen)
    answers = pd.concat(
        id3.grow(frame.iloc[training], "y", settings=chosen).predict(frame.iloc[test])
        for training, test in zip(validator.folds.training, validator.folds.test, strict=True)
    )
    assert [result.classes[answer] for answer in result.predicted] == list(answers.sort_index())


def test_the_scores_are_scikit_learns_and_scipys():
    result = id3.evaluate(PENGUINS, "species", settings=id3.Settings(max_depth=1))
    pair = result.actual, result.predicted
    assert result.accuracy == metrics.accuracy_score(*pair)
    assert result.baseline == 152 / 344
    assert (result.confusion == metrics.confusion_matrix(*pair)).all(axis=None)
    precision, recall, *_ = metrics.precision_recall_fscore_support(
        *pair, average=None, zero_division=np.nan
    )
    np.testing.assert_allclose(result.by_class[["precision", "recall"]].T, [precision, recall])
    wilson = binomtest(round(344 * result.accuracy), 344).proportion_ci(method="wilson")
    assert result.interval == pytest.approx(tuple(wilson), abs=1e-4)


def test_a_cell_of_the_confusion_matrix_leads_to_its_rows():
    result = id3.evaluate(IRIS, "species")
    rows, answers = result.rows((1, 2))
    assert len(rows) == result.confusion.loc["versicolor", "virginica"] > 0
    assert ({*rows["species"]}, {*answers}) == ({"versicolor"}, {"virginica"})
    assert len(result.rows()[0]) == round(150 * (1 - result.accuracy))


def test_a_test_class_that_training_lacks_counts_as_wrong():
    result = id3.evaluate(IRIS[:100], "species", test=IRIS[50:])
    assert (result.accuracy, list(result.by_class["recall"][1:])) == (0.5, [1, 0])


def test_each_node_counts_its_test_rows():
    training, test = id3.hold_out(IRIS, "species")
    tree = id3.grow(training, "species")
    counts = tree.counts_of(test)
    assert list(counts.iloc[0]) == [19, 13, 13]
    for node in (node for node in tree.nodes if node.children):
        assert (
            counts.iloc[[child.index for child in node.children]]
            .sum()
            .equals(counts.iloc[node.index].rename(None))
        )


def test_tiny_tables():
    assert id3.evaluate(pd.DataFrame({"x": [1, 2], "y": [*"AB"]}), "y").accuracy == 0
    with pytest.raises(id3.InputError, match="at least two rows"):
        id3.evaluate(IRIS[:1], "species")
    with pytest.raises(id3.InputError, match="one side empty"):
        id3.hold_out(IRIS[:1], "species")


def test_the_curve_passes_through_the_settings_and_shows_memorising():
    validator = CrossValidation(Dataset(sample("Iris with scrambled labels"), "species", None))
    chosen = id3.Settings(max_questions=12)
    curve = growth_curve(validator, replace(chosen, max_depth=2), quietly).set_index("questions")
    assert curve["unseen"][12] == validator.evaluate(chosen).accuracy
    assert curve["training"].is_monotonic_increasing
    assert curve["unseen"].iloc[-1] < curve["unseen"][2] - 0.1


def test_rows_entered_twice_do_not_flatter_a_tree():
    random = np.random.default_rng(0)
    noise = pd.DataFrame(random.normal(size=(200, 4))).assign(y=random.integers(2, size=200))
    assert id3.evaluate(pd.concat([noise, noise]), "y").accuracy < 0.6
    assert id3.evaluate(noise, "y", test=noise[:50]).copies == 50


@pytest.mark.parametrize("name", ["Iris", "Titanic"])
def test_rows_that_match_by_chance_are_no_copies(name):
    target = sample(name).columns[-1]
    training, test = id3.hold_out(sample(name), target)
    assert id3.evaluate(training, target, test=test).copies == 0


def test_two_rows_can_be_tuned():
    assert id3.evaluate_tuning(pd.DataFrame({"x": [1, 2], "y": [*"AB"]}), "y").accuracy == 0


def visits():
    """Eight visits for each patient, whose height tells them apart and whose class is random."""
    random = np.random.default_rng(0)
    people = pd.DataFrame({"height": random.normal(size=60), "y": random.integers(2, size=60)})
    rows = people.rename_axis("patient_id").reset_index().loc[np.arange(480) % 60]
    return rows.assign(pulse=random.normal(size=480)).reset_index(drop=True)


def test_an_ids_rows_stay_on_one_side_of_every_split():
    frame, features = visits(), ["height", "pulse"]
    result = id3.evaluate(frame, "y", features)
    assert result.accuracy < 0.65 and result.id_column == "patient_id"
    assert result.interval[1] - result.interval[0] > 0.2  # as for 60 people, not 480
    assert id3.evaluate_tuning(frame, "y", features).accuracy < 0.65
    for stratified in (False, True):
        training, test = id3.hold_out(frame, "y", stratified=stratified)
        assert not {*training["patient_id"]} & {*test["patient_id"]} and len(test) == 18 * 8
    assert id3.evaluate(frame[:400], "y", features, test=frame[400:]).known_ids == 80


@pytest.mark.parametrize("columns", [["sex", "age", "ticket class"], ["sex", "ticket class"]])
def test_seen_rows_are_noticed_where_most_rows_have_twins(columns):
    frame = sample("Titanic").sample(frac=1, random_state=0)
    for test in (frame, frame.sort_index(), frame[200:500]):
        assert id3.evaluate(frame, "outcome", columns, test=test).copies == len(test)
    for seed in range(20):
        training, test = id3.hold_out(frame, "outcome", seed=seed)
        assert id3.evaluate(training, "outcome", columns, test=test).copies == 0


def test_other_kinds_of_table_work_or_are_refused():
    tree = id3.grow(pl.from_pandas(IRIS), "species")
    assert list(tree.predict(pl.from_pandas(IRIS))) == list(IRIS["species"])
    assert id3.evaluate(pl.from_pandas(IRIS), "species").accuracy > 0.9
    table = SAMPLES["Iris"].read()
    for call in (
        id3.grow,
        id3.evaluate,
        id3.tune,
        id3.hold_out,
        lambda rows, _: tree.predict(rows),
    ):
        with pytest.raises(id3.InputError, match=r"Give its \.frame"):
            call(table, "species")


def test_a_time_without_a_zone_is_in_the_trees_own():
    times = pd.to_datetime(["2024-01-01 09:00", "2024-01-01 11:00"])
    tree = id3.grow(pd.DataFrame({"x": times.tz_localize("Asia/Tokyo"), "y": [*"AB"]}), "y")
    assert list(tree.predict(pd.DataFrame({"x": times}))) == [*"AB"]
