"""Numbers from the books, and trees from scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

import id3
from tests.tables import sample, sample_tree


def gains(tree, node):
    return tree.entropy_table(node).set_index("column")["gain"].round(6).to_dict()


def test_iris():
    tree = sample_tree("Iris")
    table = tree.entropy_table(tree.nodes[0]).round(6)
    assert (len(tree.nodes), tree.leaf_count, tree.depth) == (17, 9, 5)
    assert tree.nodes[0].entropy == pytest.approx(1.584963, abs=1e-6)
    assert table[["column", "threshold", "gain", "standing"]].to_numpy().tolist() == [
        ["petal length", 2.45, 0.918296, "best"],
        ["petal width", 0.8, 0.918296, "tied"],
        ["sepal length", 5.55, 0.557233, "beaten"],
        ["sepal width", 3.35, 0.283126, "beaten"],
    ]
    assert table["conditional_entropy"][0] == 0.666667
    assert tree.candidates(tree.nodes[0])[3].threshold == 3.35  # exactly


def test_iris_hold_out_of_the_tutorials():
    train, test = train_test_split(sample("Iris"), test_size=0.3, random_state=42)
    assert (id3.grow(train, "species").predict(test) == test["species"]).sum() == 44


def test_play_tennis():
    tree = sample_tree("Play tennis")
    assert len(tree.nodes) == 8
    assert tree.nodes[0].entropy == pytest.approx(0.940286, abs=1e-6)
    assert gains(tree, tree.nodes[0]) == {
        "Outlook": 0.246750,
        "Humidity": 0.151836,
        "Wind": 0.048127,
        "Temperature": 0.029223,
    }
    sunny = gains(tree, tree.find(["Sunny"]))
    assert np.isnan(sunny.pop("Outlook"))
    assert sunny == {"Humidity": 0.970951, "Temperature": 0.570951, "Wind": 0.019973}


@pytest.mark.parametrize("criterion", ["gain", "gain_ratio"])
def test_weather_with_numbers(criterion):
    """Witten and Frank's version of play-tennis."""
    frame = sample("Play tennis").assign(
        Temperature=[85, 80, 83, 70, 68, 65, 64, 72, 69, 75, 75, 72, 81, 71],
        Humidity=[85, 90, 86, 96, 80, 70, 65, 95, 70, 80, 70, 90, 75, 91],
    )
    tree = id3.grow(frame, "PlayTennis", settings=id3.Settings(criterion=criterion))
    sunny = tree.find(["Sunny"])
    assert (len(tree.nodes), tree.nodes[0].column) == (8, "Outlook")
    assert (sunny.column, sunny.threshold) == ("Humidity", 77.5)


def test_contact_lenses():
    root = sample_tree("Contact lenses").nodes[0]
    assert root.column == "tear rate"
    assert (root.entropy, root.gain) == pytest.approx((1.326088, 0.548795), abs=1e-6)


@pytest.mark.parametrize(("seed", "classes"), [(0, 2), (1, 3), (2, 10)])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({"max_depth": 4}, {"max_depth": 4}),
        ({"max_questions": 15}, {"max_leaf_nodes": 16}),
        ({"min_rows": 300}, {"min_samples_split": 300}),
    ],
)
def test_scikit_learn_grows_the_same_tree_where_nothing_ties(seed, classes, ours, theirs):
    random = np.random.default_rng(seed)
    values = random.integers(1000, size=(4000, 5)).astype(float)
    labels = pd.qcut(values.sum(axis=1) + random.normal(0, 400, 4000), classes, labels=False)
    frame = pd.DataFrame(values).add_prefix("x").assign(y=labels)

    tree = id3.grow(frame, "y", settings=id3.Settings(min_branch_rows=40, **ours))
    peer = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=40, **theirs)
    arrays = peer.fit(values, labels).tree_

    asked = arrays.feature >= 0
    their_questions = zip(
        arrays.n_node_samples[asked], arrays.feature[asked], arrays.threshold[asked], strict=True
    )
    assert sorted(
        (node.rows, tree.features.index(node.column), node.threshold)
        for node in tree.nodes
        if node.children
    ) == sorted(their_questions)
    new = random.uniform(0, 1000, (500, 5))
    assert list(tree.predict(pd.DataFrame(new).add_prefix("x"))) == list(peer.predict(new))
    assert list(tree.importances().sort_index()) == pytest.approx(peer.feature_importances_)
