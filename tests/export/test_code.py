"""Python, SQL and the formula must give tree.predict's answers."""

import io
from datetime import time

import pandas as pd
import pytest
from hypothesis import given

import id3
from tests.engine.test_properties import all_settings, tables
from tests.tables import AWKWARD, chain, lines, read, sample

from .runners import run_formulas, run_python, run_sql


def challenges(tree):
    """The training rows, then one of each node's with a blank, a new value, or right on the cut."""
    rows = tree.rows_at(tree.nodes[0]).to_dict("records")
    kinds = {column.name: column.kind for column in tree.data.columns}
    for node in (node for node in tree.nodes if not node.is_leaf):
        row = tree.rows_at(node).iloc[0].to_dict()
        odd = "never seen" if kinds[node.column] == "category" else node.threshold
        rows += [row | {node.column: value} for value in (None, odd, *node.absent_values)]
    return pd.DataFrame(rows, dtype=object)


def case(frame, **settings):
    tree = id3.grow(frame, frame.columns[-1], settings=id3.Settings(**settings))
    return tree, challenges(tree)


TEXTS = [*AWKWARD, "two\nlines", "a", "A", "*/ --", '"""', "x" * 300]
DAYS = pd.to_datetime(["2024-01-31", "2024-02-01", "2024-02-03", None, "2024-02-05"])
CASES = {
    "penguins": case(sample("Penguins")),
    "titanic": case(sample("Titanic"), categories="two_groups", max_questions=25),
    "chinese": case(sample("Iris in Chinese (鸢尾花)")),
    "tennis": case(sample("Play tennis")),
    "awkward": case(pd.DataFrame({" ".join(TEXTS): TEXTS, "y": TEXTS[::-1]})),
    "dates": case(pd.DataFrame({"day": DAYS, "y": [*"ABACB"]})),
    "tiny numbers": case(pd.DataFrame({"x": [1e-6, 2e-6, 3e-6, -4e20], "y": [1, 1, 2, 3]})),
    "known or blank": case(pd.DataFrame({"x": [1, 1, None, None], "y": [*"AABB"]})),
    "truths": case(pd.DataFrame({"x": [True, False, True], "y": [*"ABA"]})),
    "no question": case(sample("Iris"), max_depth=0),
}


@pytest.mark.parametrize("run", [run_python, run_sql])
@pytest.mark.parametrize("name", CASES)
def test_python_and_sql(run, name):
    tree, rows = CASES[name]
    assert run(tree, rows) == list(tree.predict(rows))


@given(tables(), all_settings)
def test_python_and_sql_on_random_trees(rows, chosen):
    tree = id3.grow(pd.DataFrame(rows), "y", settings=chosen)
    frame = challenges(tree)
    assert run_python(tree, frame) == run_sql(tree, frame) == list(tree.predict(frame))


@pytest.mark.parametrize("run", [run_python, run_sql])
def test_a_chain_2000_deep(run):
    frame = chain(2000)
    assert run(id3.grow(frame, "y"), frame[::40]) == list(frame["y"][::40])


SPELLED = read(lines("pet,y", "Cat,A", "Cat,A", "cat,A", "CAT ,A", *["Dog,B"] * 5))


@pytest.mark.parametrize("run", [run_python, run_sql])
def test_every_spelling_that_was_seen_is_matched(run):
    training, _ = id3.hold_out(SPELLED.frame, "y", share=0.1)
    assert run(id3.grow(training, "y"), SPELLED.raw) == list(SPELLED.frame["y"])


def test_python_takes_real_numbers_truths_and_zoned_times():
    for text, kinds, cells in [
        ("x,y\n007,A\n010,B\n011,B\n", {"x": "category"}, [7, 10, 11]),
        ("x,y\ntrue,A\nfalse,B\nfalse,B\n", {}, [True, False, False]),
    ]:
        table = read(text, kinds=kinds)
        assert run_python(id3.grow(table.frame, "y"), pd.DataFrame({"x": cells})) == [*"ABB"]
    times = ["2024-01-01T10:00+05:00", "2024-01-01T12:00+05:00"]
    tree = id3.grow(read(lines("x,y", f"{times[0]},A", f"{times[1]},B")).frame, "y")
    assert run_python(tree, pd.DataFrame({"x": pd.to_datetime(times)})) == [*"AB"]


def test_the_formula_in_libreoffice(tmp_path):
    cases = [(id3.export.to_formula(tree), rows) for tree, rows in CASES.values()]
    expected = [list(tree.predict(rows)) for tree, rows in CASES.values()]
    # What a spreadsheet makes of these files: its own spellings, fractions, numbers and truths.
    for table, cells in [
        (SPELLED, SPELLED.raw["pet"]),
        (read("x,y\n10%,A\n60%,B\n70%,B\n"), [0.1, 0.6, 0.7]),
        (read("x,y\n007,A\n010,B\n011,B\n", kinds={"x": "category"}), [7, 10, 11]),
        (read("x,y\ntrue,A\nfalse,B\nfalse,B\n"), [True, False, False]),
        (read("x,y\n09:30,A\n14:00,B\n15:00,B\n"), [time(9, 30), time(14), time(15)]),
    ]:
        formula = id3.export.to_formula(id3.grow(table.frame, "y"), table)
        cases.append((formula, pd.DataFrame({"x": cells})))
        expected.append(list(table.frame["y"]))
    assert run_formulas(cases, tmp_path) == expected


def test_the_formula_points_at_the_files_own_cells():
    table = id3.read_table(io.BytesIO(b"Title,,,\n\n,id,x,y\n,1,1,A\n,2,5,B\n"))
    tree = id3.grow(table.frame, table.target, table.features)
    assert id3.export.to_formula(tree, table) == '=IF(IF(ISNUMBER($C4),$C4>3),"B","A")'


LONG_TEXTS = pd.DataFrame({"x": [letter * 5000 for letter in "abc"], "y": [*"ABC"]})


@pytest.mark.parametrize("frame", [chain(140), LONG_TEXTS], ids=["nested", "long"])
def test_a_formula_past_excels_limits_is_refused(frame):
    with pytest.raises(id3.InputError, match="does not fit in a formula"):
        id3.export.to_formula(id3.grow(frame, frame.columns[-1]))
