"""Small tables that are easy to get wrong."""

import gc
import os
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import id3
from id3.engine.node import UNSEARCHED
from tests.tables import chain, sample, sample_tree, tree_of

AMOUNTS = id3.Settings(criterion="variance")


def test_no_cut_between_equal_values():
    tree = tree_of("AAAABB", x=[1, 1, 1, 2, 2, 2])
    assert [node.threshold for node in tree.nodes] == [1.5, None, None]
    assert tree.nodes[0].gain == pytest.approx(0.459148, abs=1e-6)


def test_the_leftmost_column_wins_whatever_order_the_features_are_given_in():
    frame = pd.DataFrame({"left": [1, 2], "right": [1, 2], "y": ["A", "B"]})
    tree = id3.grow(frame, "y", ["right", "left"])
    assert [(each.column, each.standing) for each in tree.candidates(tree.nodes[0])] == [
        ("left", "best"),
        ("right", "tied"),
    ]


def test_xor_is_learned_without_asking_the_constant():
    tree = tree_of("ABBA", constant=[7] * 4, a=[0, 0, 1, 1], b=[0, 1, 0, 1])
    assert tree.stop_reasons() == {"pure": 4}
    assert tree.importances().to_dict() == {"b": 1, "constant": 0, "a": 0}


@pytest.mark.parametrize("categories", ["each", "two_groups"])
@pytest.mark.parametrize("outlook", ["Foggy", None])
def test_an_unseen_value_gets_the_majority_and_a_flag(categories, outlook):
    row = sample("Play tennis")[:1].assign(Outlook=outlook)
    trace = sample_tree("Play tennis", categories=categories).trace(row)
    assert trace.to_dict("records") == [{"answer": "Yes", "node": 1, "unseen": True}]


def test_a_word_in_a_number_column_is_unseen_and_not_blank():
    tree = tree_of("AAABB", x=[1, 2, 3, None, None])
    trace = tree.trace(pd.DataFrame({"x": ["many", None, "2"]}))
    assert trace[["answer", "unseen"]].to_numpy().tolist() == [
        ["A", True],
        ["B", False],
        ["A", False],
    ]


def test_identical_rows_answer_with_the_class_that_sorts_first():
    [leaf] = tree_of("BA", x=[1, 1]).nodes
    assert (leaf.stop_reason, leaf.label, leaf.majority) == ("identical_rows", "A", ["A", "B"])


@pytest.mark.parametrize(
    ("x", "y"), [([1, 1, None, None], "AABB"), ([1, 2, 3, None, None], "AAABB")]
)
def test_known_or_blank(x, y):
    root, known, blank = tree_of(y, x=x).nodes
    assert (root.column, root.threshold) == ("x", None)
    assert (known.path, known.rows, blank.path, blank.rows) == (("<=",), len(x) - 2, (None,), 2)


def test_rows_with_a_blank_target_are_left_out_and_counted():
    tree = tree_of(["A", None, "B"], x=[1, 2, 3])
    assert (tree.nodes[0].rows, tree.rows_left_out, tree.nodes[0].threshold) == (2, 1, 2)


@pytest.mark.parametrize("zone", [None, "Asia/Tokyo"])
def test_dates_are_cut_at_a_date(zone):
    days = pd.to_datetime(["2024-01-01", "2024-01-03", "2024-01-05", None]).tz_localize(zone)
    tree = tree_of("AABC", day=days)
    assert tree.nodes[0].threshold == pd.Timestamp("2024-01-04", tz=zone)
    assert list(tree.predict(pd.DataFrame({"day": days}))) == list("AABC")


@pytest.mark.parametrize(
    "x",
    [
        [True, True, False, False],
        pd.Categorical(["low", "low", "high", "high"], ["low", "unused", "high"]),
        pd.array([1, 1, None, None], "Int64"),
        pd.array([True, True, None, None], "boolean"),
        pd.Series([1, 1, "one", "one"], dtype=object),
        pd.Series([1, 1.5, None, None], dtype=object),
        [1.0, 2.0, np.inf, np.inf],
    ],
)
def test_other_column_types(x):
    tree = tree_of("AABB", x=x)
    assert len(tree.nodes) == 3
    assert list(tree.predict(pd.DataFrame({"x": x}))) == list("AABB")


def test_a_chain_two_thousand_deep():
    frame = chain(2000)
    tree = id3.grow(frame, "y")
    assert tree.depth == len(tree.nodes[-1].path) == 2000
    assert tree.predict(frame).equals(frame["y"])


def test_a_tree_does_not_change_with_the_frame_it_came_from():
    frame = sample("Iris")
    tree = id3.grow(frame, "species")
    frame.loc[0, "petal length"] = 99
    assert tree.rows_at(tree.nodes[0])["petal length"][0] == 1.4


def test_limits_search_only_what_they_need_and_never_twice():
    grower = id3.Grower(sample("Titanic"), "outcome")
    grower.grow(id3.Settings(max_depth=1))
    nodes = grower._builder.nodes
    assert ((nodes["rows"] > 0) & (nodes["column"] != UNSEARCHED)).sum() == 1

    whole = grower.grow()
    grower._builder.problem.labels[:] = 0  # a search would now find that nothing gains
    for limits in ({"min_gain": 0.1}, {"max_questions": 20}, {"min_rows": 50}, {"pruning": 0.01}):
        expected = sample_tree("Titanic", **limits)
        tree = grower.grow(id3.Settings(**limits))
        assert [node.gain for node in tree.nodes] == [node.gain for node in expected.nodes]
    assert len(grower.grow().nodes) == len(whole.nodes) > 100


def test_a_tree_is_freed_without_the_garbage_collector():
    gc.disable()
    try:
        tree = sample_tree("Titanic", pruning=0.01)
        assert tree.nodes[-1].rule and tree.candidates(tree.nodes[0])[0].branches
        data, tree = weakref.ref(tree.data), None
        assert data() is None
    finally:
        gc.enable()


def test_an_amount_that_is_blank_is_left_out_and_a_dtype_never_decides():
    tree = tree_of([1, None, 3, 8], AMOUNTS, x=[1, 1, 1, 2])
    assert (tree.rows_left_out, [node.label for node in tree.nodes]) == (1, [4, 2, 8])
    assert "4.00 ± 2.94" in tree._repr_svg_()
    assert tree_of([1, 3, 8], x=[1, 1, 2]).classes == [1, 3, 8]


def test_abandoned_and_simultaneous_growth_leave_whole_trees():
    def abandon(share):
        if share > 0.05:
            raise KeyboardInterrupt

    grower = id3.Grower(sample("Titanic"), "outcome")
    with pytest.raises(KeyboardInterrupt):
        grower.grow(id3.Settings(), abandon)
    with ThreadPoolExecutor(4) as pool:
        trees = list(pool.map(grower.grow, [id3.Settings()] * 4))
    expected = [node.counts for node in sample_tree("Titanic").nodes]
    assert [[node.counts for node in tree.nodes] for tree in trees] == [expected] * 4


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: id3.grow(sample("Iris"), "kind"), "no column “kind”"),
        (lambda: id3.grow(sample("Iris"), "species", []), "no column to predict"),
        (lambda: id3.grow(sample("Iris")[:0], "species"), "No row"),
        (lambda: id3.grow(pd.DataFrame([[1, 2, 3]], columns=[*"xxy"]), "y"), "named “x”"),
        (lambda: sample_tree("Iris").predict(pd.DataFrame({"a": [1]})), "“petal length”"),
        (lambda: tree_of("AB", x=[[1], [2]]), "“x” holds something"),
        (lambda: id3.Settings(criterion="luck"), "criterion to 'gain' or"),
        (lambda: tree_of("AB", AMOUNTS, x=[1, 2]), "not all numbers"),
        (lambda: tree_of([1, np.inf], AMOUNTS, x=[1, 2]), "infinite"),
        (lambda: tree_of([1, 2], AMOUNTS, x=[1, 2]).predict_proba(sample("Iris")), "no classes"),
        (
            lambda: id3.evaluate(sample("Iris"), "sepal width", settings=AMOUNTS).confusion,
            "no classes",
        ),
        (lambda: id3.Settings(max_depth=-1), "max_depth to a whole number"),
        (lambda: id3.Settings(max_questions=2.5), "max_questions to a whole number"),
        (lambda: id3.Settings(min_gain=float("nan")), "min_gain to a number"),
    ],
)
def test_refusals_name_their_cause(attempt, cause):
    with pytest.raises(id3.InputError, match=cause):
        attempt()


def test_a_large_tree_grows_even_while_python_is_closing():
    code = (
        "import atexit, id3, pandas; x = pandas.RangeIndex(200_000);"
        "frame = pandas.DataFrame({'x': x, 'y': x > 9});"
        "atexit.register(lambda: print(id3.grow(frame, 'y').nodes[0].threshold))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "9.5"


def test_the_library_loads_without_the_app():
    code = "import sys, id3; print({'streamlit', 'plotly', 'pygraphviz'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_importing_changes_nothing_for_the_rest_of_a_program():
    state = (
        "(csv.field_size_limit(), dict(os.environ), gc.get_threshold(), threading.active_count())"
    )
    code = (
        f"import csv, gc, os, threading, pandas; was = {state}; import id3; print(was == {state})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "True"


@pytest.mark.parametrize(
    "variable",
    [{"NUMBA_DISABLE_JIT": "1"}, {"NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}],
    ids=["as plain Python", "with nowhere to keep compiled code"],
)
def test_the_engine_also_runs(variable):
    code = (
        "import id3; from tests.tables import sample_tree;"
        "print(sample_tree('Penguins', categories='two_groups', pruning=0.01).leaf_count)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], env=os.environ | variable)
    assert int(printed) == sample_tree("Penguins", categories="two_groups", pruning=0.01).leaf_count
