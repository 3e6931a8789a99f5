"""Random tables, full of blanks and ties, under every setting."""

import copy
import pickle
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import id3

from . import textbook

POOLS = [
    [0, 1],
    [0, 1, None],
    [1, 2, 3, 4, None],
    [value / 4 for value in range(-20, 20)],
    [0.5, None],
    [*range(90), None],
    [f"v{number}" for number in range(70)] + [None],
    ["a", "b"],
    ["a", "b", "c", "d", "e", None],
    ["NA", "None", "x"],
    ["same"],
    [None],
]


@st.composite
def tables(draw):
    source = random.Random(draw(st.integers(0, 2**32)))
    pools = [source.choice(POOLS) for _ in range(source.randint(1, 5))]
    labels = [0, 1, 3, 4, 9, 20][: source.randint(2, 6)] * 4 + [None]
    rows = [
        {f"x{index}": source.choice(pool) for index, pool in enumerate(pools)}
        | {"y": source.choice(labels)}
        for _ in range(source.randint(1, 60))
    ]
    rows[0]["y"] = 0
    return rows


all_settings = st.builds(
    id3.Settings,
    criterion=st.sampled_from(["gain", "gain_ratio"]),
    categories=st.sampled_from(["each", "two_groups"]),
    min_branch_rows=st.sampled_from([1, 1, 2, 5]),
    max_depth=st.sampled_from([None, None, None, 0, 2, 4]),
    max_questions=st.sampled_from([None, None, None, 0, 2, 5, 12]),
    min_rows=st.sampled_from([2, 2, 1, 6]),
    min_gain=st.sampled_from([0, 0, 0.05, 0.25]),
    min_entropy=st.sampled_from([0, 0, 0.8, 1]),
    pruning=st.sampled_from([0, 0, 0.01, 0.04, 0.1]),
)


any_criterion = st.builds(
    replace, all_settings, criterion=st.sampled_from(["gain", "gain_ratio", "gini", "variance"])
)


def grow(rows, chosen):
    return id3.grow(pd.DataFrame(rows), "y", settings=chosen)


def outline(tree):
    return [
        (node.path, node.column, node.threshold, node.stop_reason, +Counter(node.counts))
        for node in tree.nodes
    ]


@settings(max_examples=800)
@given(tables(), any_criterion)
def test_the_engine_grows_the_textbook_tree(rows, chosen):
    expected = textbook.grow(rows, list(rows[0])[:-1], chosen).depth_first()
    tree = grow(rows, chosen)
    assert outline(tree) == [
        (
            node.path,
            node.split and node.split.column,
            node.split and node.split.threshold,
            node.stop_reason,
            Counter(row["y"] for row in node.rows if tree.classes),
        )
        for node in expected
    ]
    for node, twin in zip(tree.nodes, expected, strict=True):
        assert node.impurity == pytest.approx(textbook.impurity(twin.rows, chosen), abs=1e-12)
        if tree.classes:
            assert node.entropy == pytest.approx(textbook.entropy(twin.rows))
        else:
            assert node.label == pytest.approx(np.mean([row["y"] for row in twin.rows]))
        assert node.gain == pytest.approx(twin.split.gain if twin.split else 0, abs=1e-9)


@given(tables(), any_criterion)
def test_every_candidate_has_the_textbook_scores(rows, chosen):
    tree = grow(rows, chosen)
    twins = textbook.grow(rows, tree.features, chosen).depth_first()
    for node, twin in list(zip(tree.nodes, twins, strict=True))[:5]:
        candidates = tree.candidates(node)
        assert node.is_leaf or candidates[0].column == node.column
        for candidate in candidates:
            split = textbook.best_split(twin.rows, candidate.column, chosen)
            assert candidate.can_split == bool(split)
            if split:
                assert candidate.threshold == split.threshold
                assert candidate.gain == pytest.approx(split.gain, abs=1e-9)
                assert candidate.gain_ratio == pytest.approx(split.ratio, abs=1e-9)
                sizes = {each.condition.step: each.counts.sum() for each in candidate.branches}
                assert sizes == {step: len(members) for step, members in split.branches.items()}


@given(tables(), any_criterion, st.randoms())
def test_row_order_never_changes_the_tree(rows, chosen, source):
    assert outline(grow(source.sample(rows, len(rows)), chosen)) == outline(grow(rows, chosen))


@given(tables(), st.lists(any_criterion, min_size=3, max_size=3))
def test_a_reused_grower_gives_the_directly_grown_trees(rows, several):
    first = several[0]
    method = {name: getattr(first, name) for name in ("criterion", "categories", "min_branch_rows")}
    several = [replace(chosen, **method) for chosen in several] + several[-1:]
    grower = id3.Grower(pd.DataFrame(rows), "y")
    trees = [grower.grow(chosen) for chosen in several]
    for tree, chosen in zip(trees, several, strict=True):
        direct = grow(rows, chosen)
        assert outline(tree) == outline(direct)
        assert tree.rows_at(tree.nodes[-1]).equals(direct.rows_at(direct.nodes[-1]))


@given(tables(), all_settings, st.integers(0, 5))
def test_growth_that_is_abandoned_leaves_nothing_half_done(rows, chosen, steps):
    left, grower = iter(range(steps)), id3.Grower(pd.DataFrame(rows), "y")
    with suppress(StopIteration):
        grower.grow(chosen.without_limits(), lambda share: next(left))
    assert outline(grower.grow(chosen)) == outline(grow(rows, chosen))


@given(tables(), any_criterion)
def test_prediction_sends_each_training_row_to_its_own_leaf(rows, chosen):
    tree, frame = grow(rows, chosen), pd.DataFrame(rows)
    trace = tree.trace(frame[frame["y"].notna()])
    assert not trace["unseen"].any()
    for leaf in (node for node in tree.nodes if node.is_leaf):
        arrived = trace[trace["node"] == leaf.number]
        assert list(arrived.index) == list(tree.rows_at(leaf).index)
        assert set(arrived["answer"]) == {leaf.label}
        assert tree.find(leaf.path) is leaf


WAYS_TO_WORK = [
    {"engine.splitter.MOST_COUNTED_CODES": 0},  # keep every column sorted
    {"engine.splitter.MOST_COUNTED_CODES": 200},  # or count them all
    {"engine.builder.NODES_AT_ONCE": 1, "engine.builder.CELLS_IN_A_TURN": 0},
    {
        "concurrency.CELLS_WORTH_THREADS": 0,
        "engine.builder.CELLS_WORTH_THREADS": 0,
        "engine.builder.CELLS_IN_A_TURN": 0,
    },
]


@given(tables(), any_criterion)
def test_the_ways_of_large_tables_change_nothing(rows, chosen):
    def everything():
        tree = grow(rows, chosen)
        lines = [
            (each.column, each.threshold, each.tied_cuts) for each in tree.candidates(tree.nodes[0])
        ]
        return outline(tree), lines

    usual = everything()
    for way in WAYS_TO_WORK:
        with pytest.MonkeyPatch.context() as patch:
            for name, value in way.items():
                patch.setattr(f"id3.{name}", value)
            assert everything() == usual


@given(st.lists(st.tuples(st.sampled_from("abcdef"), st.sampled_from("AB")), min_size=8))
def test_two_groups_is_exact_for_two_classes(pairs):
    rows = [{"x": value, "y": label} for value, label in pairs]
    values = sorted({value for value, _ in pairs})

    def gain(group):
        sides = [[row for row in rows if (row["x"] in group) == side] for side in (True, False)]
        after = sum(len(side) / len(rows) * textbook.entropy(side) for side in sides)
        return textbook.entropy(rows) - after

    groups = (group for size in range(1, len(values)) for group in combinations(values, size))
    root = grow(rows, id3.Settings(categories="two_groups")).nodes[0]
    assert root.gain == pytest.approx(max(map(gain, groups), default=0), abs=1e-9)


@given(st.lists(st.floats(allow_nan=False), min_size=2, max_size=2, unique=True).map(sorted))
def test_a_threshold_separates_any_two_numbers(pair):
    frame = pd.DataFrame({"x": pair, "y": ["A", "B"]})
    tree = id3.grow(frame, "y")
    assert pair[0] <= tree.nodes[0].threshold < pair[1]
    assert list(tree.predict(frame)) == ["A", "B"]


@given(tables(), any_criterion)
def test_a_tree_survives_pickling_and_copying(rows, chosen):
    tree, frame = grow(rows, chosen), pd.DataFrame(rows)
    table = tree.entropy_table(tree.nodes[-1])
    for twin in (pickle.loads(pickle.dumps(tree)), copy.deepcopy(tree)):
        assert outline(twin) == outline(tree) and twin.predict(frame).equals(tree.predict(frame))
        assert twin.entropy_table(twin.nodes[-1]).equals(table)
