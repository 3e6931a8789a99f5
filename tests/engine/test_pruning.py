import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

import id3
from id3.engine.pruning import critical_strength
from id3.explain.reasons import tree_summary, why
from tests.tables import chain, sample_tree


@pytest.mark.parametrize("strength", [0.004, 0.007, 0.02, 0.1, 0.9])
def test_pruning_is_scikit_learns(strength):
    random = np.random.default_rng(1)
    x = random.normal(size=(2000, 4)).astype(np.float32)
    y = x[:, 0] * x[:, 1] + x[:, 2] + random.normal(size=2000) / 2 > 0
    frame = pd.DataFrame(x).assign(y=y)
    ours = id3.grow(frame, "y", settings=id3.Settings(pruning=strength))
    theirs = DecisionTreeClassifier(criterion="entropy", ccp_alpha=strength, random_state=0)
    assert list(ours.predict(frame)) == list(theirs.fit(x, y).predict(x))
    assert [node.rows for node in ours.nodes] == list(theirs.tree_.n_node_samples)


def test_a_question_that_gains_nothing_stays_if_those_below_it_pay():
    xor = pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "y": [*"ABBA"]})
    trees = [id3.grow(xor, "y", settings=id3.Settings(pruning=bits)) for bits in (0.33, 0.34)]
    assert [tree.leaf_count for tree in trees] == [4, 1]


def test_a_pruned_node_says_what_was_cut():
    tree = sample_tree("Play tennis", pruning=0.3)
    root = tree.nodes[0]
    assert root.stop_reason == "pruned"
    assert why(root, tree.candidates(root)) == (
        "Pruning cut 3 questions from here, starting with “Outlook”. This box is cut at a "
        "strength of 0.235 or more, and “Pruning” is 0.3."
    )
    assert "held back by “Pruning”" in tree_summary(tree)


@pytest.mark.parametrize("name", ["Titanic", "Wine", "Iris with scrambled labels"])
def test_the_critical_strength_is_where_the_root_is_cut(name):
    strength = critical_strength(sample_tree(name))
    below, above = (sample_tree(name, pruning=strength * factor) for factor in (0.999, 1.001))
    assert below.question_count > above.question_count == 0


def test_a_deep_chain_can_be_pruned():
    assert id3.grow(chain(2000), "y", settings=id3.Settings(pruning=1e-6)).depth == 2000
