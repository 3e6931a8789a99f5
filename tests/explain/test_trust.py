import numpy as np
import pandas as pd
import pytest

import id3
from id3.explain.trust import method_text, trust_sentence
from id3.explain.warnings import warnings
from tests.tables import sample

IRIS = sample("Iris")


def warned(frame, **settings):
    target, chosen = frame.columns[-1], id3.Settings(**settings)
    tree = id3.grow(frame, target, settings=chosen)
    return " ".join(warnings(tree, id3.evaluate(frame, target, settings=chosen)))


def test_the_sentence():
    training, test = id3.hold_out(IRIS, "species")
    assert trust_sentence(id3.evaluate(training, "species", test=test)) == (
        "This tree was right 98 times in 100 on rows it had not seen. "
        "Always answering “versicolor” is right 29 times."
    )


def test_nearly_always_is_not_rounded_to_always():
    frame = pd.DataFrame({"x": [0, 1] * 200 + [0], "y": [*"AB"] * 200 + ["B"]})
    assert "right over 99 times in 100" in trust_sentence(id3.evaluate(frame, "y"))


@pytest.mark.parametrize("name", ["Iris", "Penguins", "Titanic", "Wine", "Breast cancer"])
def test_a_sound_tree_gets_no_warning(name):
    assert warned(sample(name), max_questions=12) == ""


def test_guessing():
    shuffled = IRIS.assign(species=np.random.default_rng(0).permutation([*IRIS["species"]]))
    assert "better than guessing" in warned(shuffled, max_depth=1)


def test_memorising():
    assert "memorising" in warned(sample("Iris with scrambled labels"))


def test_a_rare_class():
    assert "never answers “virginica” (2 rows)" in warned(IRIS[:102], max_depth=1)


def test_a_giveaway():
    frame = IRIS.copy()
    frame.insert(0, "code", frame["species"].str[:2])
    assert "“code” gives the answer away" in warned(frame)


def test_a_question_that_won_by_its_many_values():
    frame = sample("Contact lenses").copy()
    frame.insert(0, "patient", [f"P{number}" for number in range(24)])
    assert "“patient” won at node 1 only because it has many values (24)" in warned(frame)
    assert "many values" not in warned(frame, criterion="gain_ratio", max_depth=1)


def test_a_giveaway_with_a_few_exceptions():
    rows = np.arange(200)
    frame = pd.DataFrame({"mark": rows % 17, "pay": np.where(rows % 3, 900 + rows, 0)})
    frame["y"] = np.where((frame["pay"] > 0) ^ np.isin(rows, [5, 6, 90]), "hired", "not hired")
    assert "“pay” gives the answer away" in warned(frame)


@pytest.mark.parametrize(
    ("column", "codes"),
    [("sex", {"male": "M", "female": "F"}), ("outcome", {"died": 0, "survived": 1})],
)
def test_a_test_file_in_other_codes_is_named_and_the_tree_is_not_blamed(column, codes):
    training, test = id3.hold_out(sample("Titanic"), "outcome")
    result = id3.evaluate(
        training, "outcome", test=test.assign(**{column: test[column].map(codes)})
    )
    assert f"write “{column}” differently" in trust_sentence(result)
    (warning,) = warnings(id3.grow(training, "outcome"), result)
    assert all(f"“{code}”" in warning for code in [*codes, *codes.values()])


def test_test_rows_without_a_class_are_counted():
    training, test = id3.hold_out(IRIS, "species")
    test = test.assign(species=[None] * 3 + [*test["species"][3:]])
    assert "3 rows without an answer" in method_text(id3.evaluate(training, "species", test=test))
