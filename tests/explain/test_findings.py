import io

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import id3
from id3.data.samples import SAMPLES
from id3.evaluation.validation import cross_validate
from id3.explain.findings import findings
from id3.explain.groups import groups_table
from id3.explain.importance import columns_table
from tests.tables import read, sample, sample_tree


def first_tree(table):
    return id3.grow(table.frame, table.target, table.features, table.settings)


def sentences(tree, focus=None):
    return findings(tree, focus, cross_validate(tree))


def test_groups_give_each_leafs_rate_and_its_interval():
    frame = sample("Titanic")
    women, men = sample_tree("Titanic", max_depth=1).groups(focus="survived").to_dict("records")
    assert (women["rule"], women["rows"], men["rows"]) == ("sex is female", 466, 843)
    assert (women["rate"], women["share"]) == pytest.approx((339 / 466, 339 / 500))
    assert women["times"] == pytest.approx(339 / 466 / (500 / len(frame)))
    interval = stats.binomtest(339, 466).proportion_ci(method="wilson")
    assert (women["low"], women["high"]) == pytest.approx(interval, abs=1e-4)
    with pytest.raises(id3.InputError, match="not one of the classes"):
        sample_tree("Titanic", max_depth=1).groups(focus="Yes")


def test_groups_of_an_amount_are_ranked_by_their_averages():
    tree = first_tree(SAMPLES["House prices"].read())
    groups = tree.groups()
    prices = tree.rows_at(tree.nodes[groups["node"][0] - 1])["price"]
    assert groups["average"].is_monotonic_decreasing and groups["share"].sum() == pytest.approx(1)
    assert groups["high"][0] == pytest.approx(prices.mean() + 1.96 * prices.sem())


def test_findings_are_whole_sentences_on_the_highest_and_lowest_groups():
    assert sentences(sample_tree("Titanic", max_depth=1), "survived") == [
        "outcome is “survived” in 73% of the 466 rows where sex is female. That is 1.9 times the "
        "overall 38%, and 68% of all the “survived” rows.",
        "outcome is “survived” in 19% of the 843 rows where sex is male. Over all rows it is 38%.",
    ]
    for name, focus in (("Phone customers", "left"), ("House prices", None), ("Iris", None)):
        assert len(sentences(first_tree(SAMPLES[name].read()), focus)) == 3


def test_a_large_tree_has_the_findings_of_its_top_and_leaves_no_row_out():
    table = SAMPLES["House prices"].read()
    small, large = (
        id3.grow(
            table.frame,
            "price",
            settings=id3.Settings(
                criterion="variance", categories="two_groups", max_questions=most
            ),
        )
        for most in (15, None)
    )
    assert sentences(large) == sentences(small) and large.leaf_count > 500
    assert groups_table(large, None, 100)["rows"].astype(int).sum() == len(table.frame)


def test_small_groups_are_not_findings():
    assert "too small to trust" in sentences(sample_tree("Play tennis"), "No")[0]


def test_noise_seldom_gives_a_finding():
    found = 0
    for seed in range(20):
        random = np.random.default_rng(seed)
        frame = pd.DataFrame(random.normal(size=(600, 10))).assign(y=random.random(600) < 0.2)
        tree = id3.grow(frame, "y", settings=id3.Settings(max_questions=8, min_branch_rows=20))
        found += "luck" not in sentences(tree, True)[0]
    assert found <= 2


def test_a_strong_column_shows_even_if_its_twin_is_used():
    tree = sample_tree("Iris", max_depth=1)
    first, second = columns_table(tree, "setosa", 2).to_dict("records")
    assert (first["used"], second["used"]) == (1, 0)
    assert second["alone"] == pytest.approx(0.918296 / 1.584963)
    assert second["direction"] == "More “setosa” where petal width ≤ 0.8: 100% against 0%."


def test_the_ranked_file_has_every_row_with_its_id_even_without_an_answer():
    frame = sample("Phone customers")
    table = read(frame.assign(churn=frame["churn"].mask(frame.index < 10)).to_csv(index=False))
    ranked = pd.read_csv(io.BytesIO(id3.export.ranked_file(first_tree(table), table, "left")))
    assert ranked["chance of left"].is_monotonic_decreasing and len(ranked) == len(frame)
    assert list(ranked["customer ID"]) == list(frame["customer ID"][ranked["row"] - 2])
    assert (ranked["churn"][:300] == "left").mean() > 0.5
