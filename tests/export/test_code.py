"""Python, SQL and the formula must give tree.predict's answers."""

import io
from datetime import time, timedelta

import pandas as pd
import pytest
from hypothesis import given, settings

import id3
from tests.data.workbooks import workbook
from tests.engine.test_properties import all_settings, tables
from tests.tables import AWKWARD, chain, lines, read, sample

from .databases import SERVERS, running
from .runners import run_formulas, run_python


@pytest.fixture(scope="module", params=["python", "sqlite", *SERVERS])
def run(request):
    """Gives an export's answers to some rows."""
    if request.param == "python":
        yield run_python
    else:
        with running(request.param) as database:
            yield database.answers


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
    "iris": case(sample("Iris")),
    "genes": case(pd.DataFrame({"x": ["AA", "Aa", "aa", "ä", "a"], "y": [*"ABCDE"]})),
    "tennis": case(sample("Play tennis")),
    "awkward": case(pd.DataFrame({"".join(AWKWARD[:13]) + "`*/": TEXTS, "y": TEXTS[::-1]})),
    "dates": case(pd.DataFrame({"day": DAYS, "y": [*"ABACB"]})),
    "tiny numbers": case(pd.DataFrame({"x": [1e-6, 2e-6, 3e-6, -4e20], "y": [1, 1, 2, 3]})),
    "known or blank": case(pd.DataFrame({"x": [1, 1, None, None], "y": [*"AABB"]})),
    "truths": case(pd.DataFrame({"x": [True, False, True], "y": [*"ABA"]})),
    "times": case(
        pd.DataFrame({"x": pd.to_timedelta(["6h", "570min", "10h", None, "31h"]), "y": [*"ABACB"]})
    ),
    "no question": case(sample("Iris"), max_depth=0),
}


@pytest.mark.parametrize("name", CASES)
def test_python_and_sql(run, name):
    tree, rows = CASES[name]
    assert run(tree, rows) == list(tree.predict(rows))


@settings(max_examples=60)
@given(tables(), all_settings)
def test_python_and_sql_on_random_trees(run, rows, chosen):
    tree = id3.grow(pd.DataFrame(rows), "y", settings=chosen)
    frame = challenges(tree)
    assert run(tree, frame) == list(tree.predict(frame))


def test_a_chain_2000_deep(run):
    frame = chain(2000)
    assert run(id3.grow(frame, "y"), frame[::40]) == list(frame["y"][::40])


SPELLED = read(lines("pet,y", "Cat,A", "Cat,A", "cat,A", "CAT ,A", *["Dog,B"] * 5))


def test_every_spelling_that_was_seen_is_matched(run):
    training, _ = id3.hold_out(SPELLED.frame, "y", share=0.1)
    assert run(id3.grow(training, "y"), SPELLED.raw) == list(SPELLED.frame["y"])


def test_new_spellings_are_matched_as_the_app_matches_them(run):
    table = read(lines("pet,y", "Cat,A", "Émile,B", "#N/A,C", *["Dog,D"] * 2))
    rows = pd.DataFrame({"pet": [" CAT", "Émile", "", "#N/A", None]})
    assert run(id3.grow(table.frame, "y"), rows, table) == [*"ABCCC"]


LONG = [123456789012345678, 123456789012345679, 123456789012345679]


@pytest.mark.parametrize(
    ("texts", "cells"),
    [
        (["007", "010", "011"], [7, 10, 11]),
        (["007", "010", "011"], [7.0, 10.0, 11.0]),
        (["TRUE", "FALSE", "FALSE"], [True, False, False]),
        (["TRUE", "FALSE", "FALSE"], ["TRUE", "FALSE", "FALSE"]),
        (LONG, LONG),
    ],
)
def test_categories_may_be_stored_as_numbers_or_truths(run, texts, cells):
    table = read(
        lines("x,y", *map("{},{}".format, texts, "ABB", strict=True)), kinds={"x": "category"}
    )
    assert run(id3.grow(table.frame, "y"), pd.DataFrame({"x": cells})) == [*"ABB"]


def written(form, separator=","):
    """Twelve sizes and a blank, where each third of the sizes has its own class."""
    cells = [*(form(number) for number in range(1, 13)), "n/a"]
    rows = (f"{cell}{separator}{'AAAABBBBCCCCD'[at]}" for at, cell in enumerate(cells))
    return read(lines(f"x{separator}y", *rows))


WITH_UNITS = [
    written(lambda n: f"{n * 7} kg"),
    written(lambda n: f"{n - 6},5 °C", ";"),
    written(lambda n: f"{n * 0.3:.1f}k" if n > 3 else n * 300),
    written(lambda n: f"${n * 400:,}.50", "\t"),
    written(lambda n: f"(${7 - n}.00)" if n < 7 else f"${n}.00"),
]


@pytest.mark.parametrize("table", [*WITH_UNITS, written(lambda n: f"{n * 11}%")])
def test_numbers_with_units_are_read_from_the_files_own_text(run, table):
    assert run(id3.grow(table.frame, "y"), table.raw, table) == list(table.frame["y"])


def test_sqlite_is_right_on_a_table_of_text_as_its_own_import_makes():
    table = read(sample("Penguins").to_csv(index=False))
    tree = id3.grow(table.frame, "species")
    with running("sqlite") as database:
        assert database.answers(tree, table.raw) == list(tree.predict(table.frame))


def test_sqlite_reads_grouped_numbers_and_gives_no_answer_for_what_it_cannot():
    grouped = written(lambda n: f"{n * 300:,},5".replace(",", ".", n > 3), ";")
    clock = written(lambda n: f"{(n + 7) % 12 + 1}:00 {'AP'[n > 3]}M")
    with running("sqlite") as database:
        assert database.answers(id3.grow(grouped.frame, "y"), grouped.raw, grouped) == [
            *grouped.frame["y"]
        ]
        assert database.answers(id3.grow(clock.frame, "y"), clock.raw) == [None] * 12 + ["D"]
    assert run_python(id3.grow(clock.frame, "y"), clock.raw) == [*clock.frame["y"]]


def test_sql_is_refused_for_a_column_on_two_scales():
    table = written(lambda n: f"{n * 7}%" if n % 3 else n * 7 / 100)
    with pytest.raises(id3.InputError, match="SQL cannot read “x”"):
        id3.export.to_sql(id3.grow(table.frame, "y"), table=table)


def test_sql_server_gets_its_own_spelling():
    """No SQL Server is at hand, so this shows only that the text is what was meant."""
    tree = id3.grow(pd.DataFrame({"a]": ["晴", "x"], "y": [True, False]}), "y")
    sql = id3.export.to_sql(tree, "sqlserver")
    assert (
        "([a]]] AS NVARCHAR(MAX)))) COLLATE Latin1_General_100_BIN2 IN (LOWER(N'晴')) THEN 1" in sql
    )
    with pytest.raises(id3.InputError, match="must be one of"):
        id3.export.to_sql(tree, "oracle")


def test_python_takes_pandas_blanks_and_numbered_columns():
    frame = pd.DataFrame([[1, "A"], [5, "B"], [None, "C"]], columns=[0, 3]).convert_dtypes()
    scope = {}
    exec(id3.export.to_python(id3.grow(frame, 3)), scope)
    assert [scope["predict"](row) for _, row in frame.iterrows()] == [*"ABC"]


def test_python_takes_zoned_times():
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
        (read("x,y\n9:30,A\n26:00,B\n"), [timedelta(hours=9.5), timedelta(hours=26)]),
        (
            read(workbook("xlsx", Sheet=[["x", "y"], ["1", "A"], [5, "B"], ["9", "C"]])),
            ["1", 5, "9"],
        ),
        *((table, table.raw["x"]) for table in WITH_UNITS),
    ]:
        formula = id3.export.to_formula(id3.grow(table.frame, "y"), table)
        cases.append((formula, pd.DataFrame({"x": cells})))
        expected.append(list(table.frame["y"]))
    days = read("x,y\n1 Mai 2024,A\n2 Mai 2024,B\n")
    cases.append((id3.export.to_formula(id3.grow(days.frame, "y"), days), days.raw))
    expected.append(["x is text, not a date"] * 2)
    assert run_formulas(cases, tmp_path) == expected


def test_the_formula_points_at_the_files_own_cells():
    table = id3.read_table(io.BytesIO(b"Title,,,\n\n,id,x,y\n,1,1,A\n,2,5,B\n"))
    tree = id3.grow(table.frame, table.target, table.features)
    assert id3.export.to_formula(tree, table) == '=IF(IF(ISNUMBER($C4),$C4>3),"B","A")'


def test_a_formula_is_refused_for_text_that_it_cannot_read():
    table = read(workbook("xlsx", Sheet=[["day", "y"], ["31.01.2024", "A"], ["02.03.2024", "B"]]))
    with pytest.raises(id3.InputError, match="cannot read “day”"):
        id3.export.to_formula(id3.grow(table.frame, "y"), table)


LONG_TEXTS = pd.DataFrame({"x": [letter * 5000 for letter in "abc"], "y": [*"ABC"]})


@pytest.mark.parametrize("frame", [chain(140), LONG_TEXTS], ids=["nested", "long"])
def test_a_formula_past_excels_limits_is_refused(frame):
    with pytest.raises(id3.InputError, match="does not fit in a formula"):
        id3.export.to_formula(id3.grow(frame, frame.columns[-1]))


def test_code_gives_an_estimate_or_a_chance(run):
    homes, rows = case(sample("House prices"), criterion="variance", max_questions=9, smoothing=30)
    assert [*map(float, run(homes, rows))] == pytest.approx(list(homes.predict(rows)))
    tree, rows = CASES["titanic"]
    chances = id3.export.with_answers(tree, rows, "survived")["chance of survived"]
    assert [*map(float, run(tree, rows, None, "survived"))] == pytest.approx(list(chances))


def test_the_formula_gives_an_estimate_or_a_chance(tmp_path):
    homes, rows = case(sample("House prices"), criterion="variance", max_questions=3, smoothing=30)
    churn, others = case(sample("Phone customers").iloc[:400, 1:], max_questions=3)
    formulas = id3.export.to_formula(homes), id3.export.to_formula(churn, None, "left")
    estimates, chances = run_formulas(zip(formulas, (rows, others), strict=True), tmp_path)
    assert estimates == pytest.approx(list(homes.predict(rows)))
    assert chances == list(id3.export.with_answers(churn, others, "left")["chance of left"])
