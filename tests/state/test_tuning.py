"""What a visitor is told about tuned settings and their own splits, without any page."""

import subprocess
import sys

import pytest

from id3.concurrency import quietly
from id3.explain.trust import trust_sentence
from id3.state.session import Session
from id3.state.settings import STARTING_SETTINGS, Tuning

TUNED_ON_THESE = "Some settings were tuned on these rows, which may flatter them."


@pytest.fixture
def state():
    return Session({"table": "Iris with scrambled labels"}).state


def tuned(state):
    state.settings.ask_for_tuning()
    state.tune(quietly)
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
    state.tune(quietly)
    state.settings.undo_tuning()
    assert (state.settings.current, state.tuned) == (STARTING_SETTINGS, "no")


def test_a_setting_changed_during_the_search_wins(state):
    state.settings.ask_for_tuning()
    state.tune(lambda share: state.settings.adjust(max_depth=1))
    assert (state.settings.current.max_depth, state.settings.tuning) == (1, Tuning.NONE)


def test_another_target_forgets_the_view_but_a_new_limit_does_not(state):
    state.view.select(state.grow(quietly).nodes[1])
    state.settings.adjust(max_depth=1)
    assert state.grow(quietly).find(state.view.path).number == 2 and state.view.before
    state.revise(target="sepal width")
    assert (state.view.path, state.view.before) == ((), None)


def test_state_needs_no_streamlit():
    code = "import sys, id3.state.session; print('streamlit' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
