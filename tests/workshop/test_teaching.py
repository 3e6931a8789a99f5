"""Steps, the game, what changed, and the guided lessons."""

import pytest

import id3
from id3.concurrency import quietly
from id3.evaluation.validation import cross_validate
from id3.explain.changes import change_text, new_nodes
from id3.state.session import Session
from id3.ui.page import PAGES
from id3.workshop.lessons import LESSONS
from id3.workshop.steps import narration, story
from tests.tables import sample, sample_tree


def test_the_steps_uncover_the_tree_in_the_textbooks_order():
    tree = sample_tree("Play tennis")
    drawn, steps = story(tree)
    assert [step.phase for step in steps[:7]] == [
        *["rows", "entropy", "candidates", "winner", "split", "rows", "stop"]
    ]
    shown = [sum(map(step.shows, drawn)) for step in steps]
    assert shown == sorted(shown) and (shown[3], shown[4], shown[-1]) == (1, 4, 8)
    assert ["Outlook" in narration(step) for step in steps[:4]] == [False, False, False, True]
    assert "0.940" in narration(steps[1]) and "0.694" in narration(steps[4])


def ask(state, path, column):
    tree = state.grow(quietly)
    state.play(tree.find(path), tree.try_split(tree.find(path), column))
    return state.grow(quietly)


@pytest.fixture
def state():
    return Session({"table": "Play tennis"}).state


def test_building_by_hand_then_letting_id3_finish_and_undoing(state):
    state.start_by_hand()
    assert len(ask(state, (), "Humidity").nodes) == 3
    assert state.game.open_paths == [("High",), ("Normal",)] and state.view.path == ("High",)
    state.game.let_id3_finish()
    assert len(state.grow(quietly).nodes) == 13
    for nodes in (3, 1, 8):
        state.game.undo()
        assert len(state.grow(quietly).nodes) == nodes


def test_a_choice_is_dropped_when_its_ancestors_change_but_not_when_a_limit_hides_it():
    state = Session({}).state
    ask(state, (">", "<="), "sepal width")
    state.settings.adjust(max_depth=1)
    assert not state.grow(quietly).forced
    state.settings.adjust(max_depth=None)
    assert state.grow(quietly).forced and not state.game.note
    state.revise(use={"petal length": False})
    assert not state.grow(quietly).forced
    assert "Dropped 1 choice" in state.game.note


def test_what_changed():
    frame, name = sample("Iris with scrambled labels"), "Iris with scrambled labels"
    before, after = (sample_tree(name, max_questions=most) for most in (12, 2))
    scores = tuple(
        id3.evaluate(frame, "species", settings=tree.settings) for tree in (before, after)
    )
    assert change_text(before, after, scores) == (
        "The tree has 10 questions fewer. On unseen rows it does better. "
        "It gets 75% right, not 67%."
    )
    assert (
        change_text(after, sample_tree(name, max_questions=2, min_rows=3))
        == "The tree is the same."
    )
    titanic = [sample_tree("Titanic", max_questions=most) for most in (4, 12)]
    scores = tuple(map(cross_validate, titanic))
    assert change_text(*titanic, scores).endswith("it does about the same.")
    assert new_nodes(before, after.nodes) == []
    larger = sample_tree(name, max_questions=3)
    assert [node.is_leaf for node in new_nodes(after, larger.nodes)] == [False, True, True]


def scene(lesson, prompt):
    session = Session({})
    session.go_to_prompt(LESSONS[lesson], prompt)
    assert session.next_page in PAGES
    return session.state.grow(quietly), LESSONS[lesson].prompts[prompt].text


def test_the_lessons_numbers_are_the_trees():
    tree, text = scene(0, 3)
    assert f"{tree.nodes[0].gain:.3f}" in text and f"{tree.find(['Sunny']).gain:.3f}" in text
    tree, text = scene(2, 0)
    assert tree.nodes[0].column == "patient" and f"{tree.nodes[0].gain:.3f}" in text
    tree, text = scene(2, 1)
    assert f"{tree.candidates(tree.nodes[0])[0].split_information:.3f}" in text
    assert scene(2, 2)[0].nodes[0].column == "tear rate"
    assert scene(2, 3)[0].nodes[0].column == "Day"
    assert scene(1, 0)[0].settings.max_questions is None


def test_splits_outlive_a_misclick_another_target_and_a_lesson():
    session = Session({"table": "Play tennis"})
    state = session.state
    ask(state, (), "Humidity")
    for change in ({"use": {"Humidity": False}}, {"use": {"Humidity": True}}):
        state.revise(**change)
        assert not state.grow(quietly).forced
    state.game.undo()
    for target in ("Wind", "PlayTennis"):
        state.revise(target=target)
        assert bool(state.grow(quietly).forced) == (target == "PlayTennis")
    session.go_to_prompt(LESSONS[0], 0)
    assert session.states["Play tennis (earlier)"] is state
