"""What a visitor is told about tuned settings and their own splits, without any page."""

import subprocess
import sys
import threading

import pytest

from id3.concurrency import quietly
from id3.explain.trust import trust_sentence
from id3.state.session import Session
from id3.state.settings import Tuning

TUNED_ON_THESE = "Some settings were tuned on these rows, which may flatter them."


@pytest.fixture
def state():
    return Session({"table": "Iris with scrambled labels"}).state


def tuned(state):
    state.settings.ask_for_tuning()
    state.follow_tuning()
    return state.settings.current


def sentence(state):
    return trust_sentence(state.experiment.evaluate(state.grow(quietly), state.tuned))


def test_a_setting_changed_after_tuning_may_flatter_until_it_is_changed_back(state):
    found = tuned(state)
    assert "flatter" not in sentence(state) and "tuned this way" in sentence(state)
    state.settings.adjust(max_depth=2)
    assert sentence(state).endswith(TUNED_ON_THESE)
    state.settings.adjust(max_depth=found.max_depth)
    assert state.settings.tuning is Tuning.DONE


def test_rows_that_tuning_never_saw_do_not_flatter_until_they_change(state):
    state.test_by(method="hold_out")
    tuned(state)
    state.settings.adjust(max_depth=2)
    assert "flatter" not in sentence(state)
    state.test_by(seed=1)
    assert sentence(state).endswith(TUNED_ON_THESE)


@pytest.mark.parametrize(
    ("method", "caveat"),
    [("folds", "chosen seeing all rows, which may flatter"), ("hold_out", "that may flatter it")],
)
def test_a_visitors_own_splits_may_flatter(state, method, caveat):
    state.test_by(method=method)
    assert "flatter" not in sentence(state)
    root = state.grow(quietly).nodes[0]
    state.play(root, root.tree.try_split(root, "sepal width"))
    assert caveat in sentence(state)


def test_tuning_is_due_again_on_other_rows_and_can_be_undone(state):
    tuned(state)
    state.revise(use={"petal length": False})
    assert state.settings.tuning is Tuning.DUE
    state.follow_tuning()
    state.settings.undo_tuning()
    assert (state.settings.current, state.tuned) == (state.start, "no")


def test_a_setting_changed_during_the_search_wins(state):
    may_go_on, shares = threading.Event(), []

    def search(*arguments):
        may_go_on.wait()
        arguments[-1](0.5)
        shares.append(0.5)

    state.experiment.tune = search
    state.settings.ask_for_tuning()
    assert state.follow_tuning(patience=0) == 0
    job = state._search[1]
    state.settings.adjust(max_depth=1)
    assert state.follow_tuning() is None
    may_go_on.set()
    assert job.wait(10) and not shares  # it stopped at its first report
    assert (state.settings.current.max_depth, state.settings.tuning) == (1, Tuning.NONE)


@pytest.mark.parametrize("name", ["Titanic", "Iris", "Wine", "Phone customers", "House prices"])
def test_tuning_is_never_worse_than_before(name):
    state = Session({"table": name}).state
    before = state.experiment.evaluate(state.grow(quietly), state.tuned).score()
    tuned(state)
    after = state.experiment.evaluate(tree := state.grow(quietly), state.tuned).score()
    assert after.lead_over(before) >= -0.01 * before.value and tree.question_count > 1
    assert (state.tuned == "exactly") != ("found nothing" in state.settings.note)


def test_too_few_rows_are_not_tuned():
    state = Session({"table": "Play tennis"}).state
    assert tuned(state) == state.start and "This table has 14" in state.settings.note


def test_a_second_click_does_not_undo_tuning(state):
    assert tuned(state) == tuned(state) != state.start


def test_another_target_forgets_the_view_but_a_new_limit_does_not(state):
    state.view.select(state.grow(quietly).nodes[1])
    state.settings.adjust(max_depth=1)
    assert state.grow(quietly).find(state.view.path).number == 2 and state.view.before
    state.revise(target="sepal width")
    assert (state.view.path, state.view.before) == ((), None)


def test_state_needs_no_streamlit():
    code = "import sys, id3.state.session; print('streamlit' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
