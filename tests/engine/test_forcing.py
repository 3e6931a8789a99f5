import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import id3
from id3.explain.reasons import why
from tests.tables import sample

from . import textbook
from .test_properties import all_settings, outline, tables

TENNIS, IRIS = sample("Play tennis"), sample("Iris")


def tennis(forced, **settings):
    return id3.grow(TENNIS, "PlayTennis", settings=id3.Settings(**settings), forced=forced)


@pytest.mark.parametrize(("column", "nodes"), [("Humidity", 13), ("Wind", 14), ("Temperature", 18)])
def test_the_known_sizes_of_a_forced_root(column, nodes):
    tree = tennis({(): column})
    assert (len(tree.nodes), tree.nodes[0].column, tree.nodes[0].is_forced) == (nodes, column, True)


def test_a_forced_node_is_explained_beside_id3s_choice():
    root = tennis({(): "Humidity"}).nodes[0]
    assert why(root, root.tree.candidates(root)) == (
        "You chose “Humidity” here, with gain 0.152. ID3 would ask “Outlook”, with gain 0.247."
    )


def test_a_forced_cut_and_a_forced_stop():
    tree = id3.grow(IRIS, "species", forced={(): ("sepal length", 6), (">",): None})
    low, high = tree.nodes[0].children
    sides = [
        IRIS["species"][(IRIS["sepal length"] > 6) == side].value_counts() for side in (False, True)
    ]
    after = sum(counts.sum() / 150 * textbook.entropy_of(counts) for counts in sides)
    assert tree.nodes[0].gain == pytest.approx(tree.nodes[0].entropy - after)
    assert (high.stop_reason, low.is_leaf) == ("forced", False)


@pytest.mark.parametrize(
    "limit",
    [
        {"max_depth": 0},
        {"max_questions": 0},
        {"min_gain": 1},
        {"min_branch_rows": 9},
        {"pruning": 1},
    ],
)
def test_forced_questions_ignore_the_limits(limit):
    assert tennis({(): "Wind", ("Weak",): "Temperature"}, **limit).question_count == 2


def test_forced_questions_count_towards_the_most_questions():
    tree = tennis({("Sunny",): "Wind"}, max_questions=2)
    assert [node.column for node in tree.nodes if node.column] == ["Outlook", "Wind"]


def test_a_split_that_cannot_be_made_is_dropped_with_a_note():
    tree = tennis({("Foggy",): "Wind", ("Rain",): "Outlook"})
    assert outline(tree) == outline(tennis({}))
    assert len(tree.notes) == 2


@pytest.mark.parametrize("choice", ["Absent", ("Wind", 3), "PlayTennis"])
def test_an_impossible_question_is_refused(choice):
    with pytest.raises(id3.InputError):
        tennis({(): choice})


@given(tables(), all_settings, st.integers(0, 99))
def test_forcing_a_trees_own_question_changes_no_split(rows, chosen, pick):
    frame, chosen = (
        pd.DataFrame(rows),
        id3.Settings(criterion=chosen.criterion, categories=chosen.categories),
    )
    tree = id3.grow(frame, "y", settings=chosen)
    node = tree.nodes[pick % len(tree.nodes)]
    forced = {} if node.is_leaf else {node.path: node.choice}
    assert outline(id3.grow(frame, "y", settings=chosen, forced=forced)) == outline(tree)


def test_evaluation_replays_forced_splits_with_the_questions_above_them():
    forced = {(">",): None}
    assert id3.grow(IRIS, "species", forced=forced).replay == {(): ("petal length", 2.45), **forced}
    result = id3.evaluate(IRIS, "species", forced=forced)
    assert (result.forced, result.accuracy) == (True, pytest.approx(2 / 3))
