"""Gini and variance, against books and scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import id3
from tests.tables import sample_tree

RANDOM = np.random.default_rng(2)
X = RANDOM.normal(size=(3000, 4)).astype(np.float32)
AMOUNT = X[:, 0] * X[:, 1] + X[:, 2] + RANDOM.normal(size=3000) / 2
# Small nodes tie, and the two libraries break ties differently.
LIMITS = [
    ({"min_rows": 80}, {"min_samples_split": 80}),
    ({"max_depth": 4, "min_branch_rows": 30}, {"max_depth": 4, "min_samples_leaf": 30}),
    ({"pruning": 0.004}, {"ccp_alpha": 0.004}),
    ({"max_questions": 15}, {"max_leaf_nodes": 16}),
]


def grown(y, **settings):
    return id3.grow(pd.DataFrame(X).assign(y=y), "y", settings=id3.Settings(**settings))


def test_gini_on_play_tennis():
    for categories, outlook in (("each", 0.342857), ("two_groups", 0.357143)):
        tree = sample_tree("Play tennis", criterion="gini", categories=categories)
        after = tree.entropy_table(tree.nodes[0]).set_index("column")["conditional_entropy"]
        assert [tree.nodes[0].impurity, after["Outlook"], after["Humidity"]] == pytest.approx(
            [0.459184, outlook, 0.367347], abs=1e-6
        )


@pytest.mark.parametrize(("ours", "theirs"), LIMITS)
def test_gini_trees_and_their_chances_are_scikit_learns(ours, theirs):
    y = np.digitize(AMOUNT, [-0.5, 0.7])
    tree, peer = (
        grown(y, criterion="gini", **ours),
        DecisionTreeClassifier(**theirs, random_state=0),
    )
    chances = peer.fit(X, y).predict_proba(X)
    np.testing.assert_allclose(tree.predict_proba(pd.DataFrame(X)), chances)
    assert sorted(node.impurity for node in tree.nodes) == pytest.approx(
        sorted(peer.tree_.impurity)
    )


@pytest.mark.parametrize(("ours", "theirs"), LIMITS)
@pytest.mark.parametrize("offset", [0, 1e9])
def test_regression_trees_are_scikit_learns(ours, theirs, offset):
    amounts = AMOUNT + offset
    tree = grown(amounts, criterion="variance", **ours)
    peer = DecisionTreeRegressor(**theirs, random_state=0).fit(X, amounts - offset)
    np.testing.assert_allclose(tree.predict(pd.DataFrame(X)) - offset, peer.predict(X), atol=1e-6)
    assert sorted(node.rows for node in tree.nodes) == sorted(peer.tree_.n_node_samples)


@pytest.mark.parametrize("scale", [1e-12, 1e12])
def test_an_amounts_unit_does_not_change_the_tree(scale):
    trees = [grown(AMOUNT.round(1) * each, criterion="variance") for each in (1.0, scale)]
    assert [node.choice for node in trees[0].nodes] == [node.choice for node in trees[1].nodes]


@pytest.mark.parametrize(("ours", "theirs"), LIMITS[2:])
def test_one_vast_outlier_does_not_drown_the_other_splits(ours, theirs):
    amounts = np.where(X[:, 3] == X[:, 3].max(), 1e7, AMOUNT.astype(float))
    tree = grown(amounts, criterion="variance", **ours)
    others = amounts < 1e7  # scikit-learn's own sums lose digits beside it
    fewer = theirs | {"max_leaf_nodes": 15} if "max_leaf_nodes" in theirs else theirs
    peer = DecisionTreeRegressor(**fewer, random_state=0).fit(X[others], amounts[others])
    assert tree.leaf_count == peer.get_n_leaves() + 1


def test_a_node_of_another_tree_is_refused():
    with pytest.raises(id3.InputError, match="another tree"):
        sample_tree("Iris").rows_at(sample_tree("Iris", max_depth=1).nodes[2])
