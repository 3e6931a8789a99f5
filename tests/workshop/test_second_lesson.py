"""Methods side by side, and pruning by hand."""

import pandas as pd
import pytest
from hypothesis import assume, given, settings

import id3
from id3.concurrency import quietly
from id3.state.comparison import unseen_answers
from id3.state.session import Session
from id3.workshop import exercises, methods
from id3.workshop.hand_pruning import HandPruning
from id3.workshop.lessons import LESSONS
from id3.workshop.steps import rows_to_show
from id3.workshop.worksheet import answer_key
from tests.engine.test_properties import all_settings, tables
from tests.tables import sample, sample_tree, tree_of


def naive_pruning(node, rows):
    """The books' recursion. Gives the paths of the questions that stay, and the rows now right."""
    as_leaf = sum(row["y"] == node.label for row in rows)
    if node.is_leaf:
        return [], as_leaf
    kept, right = [node.path], 0
    for child in node.children:
        below, more = naive_pruning(child, [row for row in rows if child in row["lineage"]])
        kept, right = kept + below, right + more
    right += sum(row["y"] == node.label for row in rows if row["lineage"][-1] == node)
    return (kept, right) if right > as_leaf else ([], as_leaf)


@settings(max_examples=200)
@given(tables(), all_settings)
def test_pruning_by_the_rule_is_the_books(rows, chosen):
    frame = pd.DataFrame(rows).dropna(subset="y")
    assume(len(frame) > 3)
    training, test = frame[::2], frame[1::2]
    tree = id3.grow(training, "y", settings=chosen)
    ends = zip(test["y"], tree.trace(test)["node"], strict=True)
    marked = [{"y": y, "lineage": tree.nodes[number - 1].lineage} for y, number in ends]
    kept, right = naive_pruning(tree.nodes[0], marked)

    pruning = HandPruning(tree, tree.counts_of(test))
    pruning.finish()
    assert [node.path for node in pruning.tree.nodes if not node.is_leaf] == kept
    assert (pruning.tree.predict(test) == test["y"]).sum() == right


def test_a_dilemma_counts_with_the_persons_own_earlier_choices():
    training, test = id3.hold_out(sample("Titanic"), "outcome")
    tree = id3.grow(training, "outcome", settings=id3.Settings(max_questions=9))
    pruning = HandPruning(tree, tree.counts_of(test))

    def right():
        return (pruning.tree.predict(test) == test["outcome"]).sum()

    while dilemma := pruning.dilemma:
        before = right()
        pruning.decide(True)
        assert right() - before == dilemma.right_without - dilemma.right_with
        pruning.undo()
        assert pruning.dilemma == dilemma
        pruning.decide(len(pruning.cuts) % 3 == 0)


def contenders(state):
    return state.comparison.contenders(state.experiment, state.grow(quietly), state.tuned, quietly)


def keep(state):
    state.comparison.keep(state.experiment, state.grow(quietly), state.tuned)


def test_the_three_methods_part_at_the_top_of_play_tennis():
    state = Session({"table": "Play tennis"}).state
    state.comparison.compare_methods()
    trees = contenders(state)
    parting = methods.first_difference([tree for tree, _ in trees.values()])
    assert [len(node.children) for node in parting] == [3, 3, 2]
    assert [node.impurity - node.gain for node in parting] == pytest.approx(
        [0.693536, 0.693536, 0.357143], abs=1e-6
    )
    assert methods.first_difference([trees["ID3"][0], trees["C4.5-style"][0]]) is None


@pytest.mark.parametrize("method", ["folds", "hold_out"])
def test_a_kept_tree_is_compared_on_the_same_unseen_rows_while_there_are_such(method):
    state = Session({"table": "Titanic"}).state
    state.test_by(method=method)
    keep(state)
    state.revise(use={"sex": False})
    (_, kept), (_, now) = (trees := contenders(state)).values()
    assert kept.accuracy > now.accuracy + 0.05
    rows = methods.disagreements(*unseen_answers(trees), "outcome")
    lead = (rows["Kept"] == rows["outcome"]).sum() - (rows["Now"] == rows["outcome"]).sum()
    assert lead == pytest.approx((kept.accuracy - now.accuracy) * len(kept.actual))

    state.edit(state.table.raw[::-1])
    assert unseen_answers(contenders(state)) is None and contenders(state)["Kept"].result is kept
    state.revise(target="sex")
    assert contenders(state) == {}


def test_the_methods_are_pruned_alike():
    state = Session({"table": "Titanic", "pruning": "0.02"}).state
    state.comparison.compare_methods()
    shares = [
        tree.settings.pruning / tree.nodes[0].impurity for tree, _ in contenders(state).values()
    ]
    assert shares == pytest.approx([shares[0]] * 3)


def test_the_key_follows_the_method():
    def key(name):
        return answer_key(
            [
                exercises.whole_table(
                    sample_tree("Play tennis"), id3.Settings(**methods.METHODS[name])
                )
            ]
        )

    assert "1 − (5/14)² − (9/14)² = 0.459" in key("CART") and "0.459 − 0.357" in key("CART")
    assert "Gain ratio = 0.247 ÷ 1.577 = 0.156" in key("C4.5-style")
    assert "Gain ratio" not in key("ID3")


def test_versions_that_repeat_say_so():
    versions = exercises.samples(tree_of("AABB", x=[*"pqrs"]), 6)
    assert len(exercises.repeats(versions)) == 2
    assert answer_key(versions).count("has the same rows as version") == 2


def test_a_tree_built_by_hand_can_be_finished_down_to_identical_rows():
    session = Session({})
    session.paste("a\ty\np\tA\np\tB\nq\tA\nq\tB\nr\tB\n")
    state = session.state
    state.start_by_hand()
    root = state.grow(quietly).nodes[0]
    state.play(root, root.tree.try_split(root, "a"))
    assert state.grow(quietly).leaf_count == 3 and not state.game.open_paths


def test_the_room_sees_every_class_and_every_column_on_offer():
    rows = rows_to_show(sample_tree("Wine").nodes[0])
    assert rows.shape == (30, 14) and list(rows["cultivar"].value_counts()) == [10, 10, 10]


def test_a_guided_lesson_says_where_a_hand_built_tree_went():
    session = Session({"table": "Play tennis"})
    session.state.start_by_hand()
    session.go_to_prompt(LESSONS[0], 0)
    assert "now listed as “Play tennis (earlier)”" in session.notice
