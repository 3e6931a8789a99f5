import csv
import io
import json
import re
from html import escape

import pandas as pd
import pygraphviz
import pytest

import id3
from id3 import export
from tests.tables import AWKWARD, chain, named_after, read, sample, sample_tree, tree_of


def test_the_nested_dictionary_is_mitchells():
    tree = sample_tree("Play tennis")
    assert (
        export.to_dict(tree)
        == json.loads(export.to_json(tree))
        == {
            "Outlook": {
                "Overcast": "Yes",
                "Rain": {"Wind": {"Strong": "No", "Weak": "Yes"}},
                "Sunny": {"Humidity": {"High": "No", "Normal": "Yes"}},
            }
        }
    )


def test_no_branch_is_lost_from_the_dictionary():
    assert export.to_dict(tree_of("ABC", x=[1, 2, None])) == {
        "x": {"<= 1.5": "A", "> 1.5": "B", "(blank)": "C"}
    }
    assert len(export.to_dict(tree_of("AB", x=["(blank)", None]))["x"]) == 2


def test_rules():
    tree = sample_tree("Play tennis")
    assert export.to_rules(tree).startswith(
        "If Outlook is Overcast, then PlayTennis is Yes (4 rows"
    )
    assert pd.read_csv(io.BytesIO(export.to_rules_csv(tree)))["Rows"].tolist() == [4, 3, 3, 2, 2]


def test_the_dot_has_every_node():
    tree = sample_tree("Titanic")
    names = pygraphviz.AGraph(string=export.to_dot(tree)).nodes()
    assert sum(name.startswith("node-") for name in names) == len(tree.nodes)


def test_nothing_recurses_on_a_chain_2000_deep():
    tree = id3.grow(chain(2000), "y")
    assert export.to_json(tree).count('"x"') == export.to_rules(tree).count("\n") - 1 == 2000
    assert list(export.to_dict(tree)) == ["x"]


@pytest.mark.parametrize("text", AWKWARD)
def test_peoples_text_stays_text(text):
    tree = id3.grow(named_after(text), "y")
    assert json.loads(export.to_json(tree))[text][text] == text
    assert f"<td>{escape(text, quote=False)}</td>" in export.to_html(tree)
    assert "<img" not in export.to_page(tree) + export.to_html(tree)
    cells = [
        cell for row in csv.reader(io.StringIO(export.to_rules_csv(tree).decode())) for cell in row
    ]
    assert not [cell for cell in cells if cell.startswith("=")]


def test_formulas_are_disarmed_but_signed_numbers_are_kept():
    risky, safe = (
        ["=1+1", "+A1", "-2+3", "@x", " =1", "\t1"],
        ["-5", "+1,5", "-", "-3 €", "-9 °C", "a=b"],
    )
    saved = export.to_csv(pd.DataFrame({"=x": pd.Categorical(risky + safe), "n": -1.5}))
    rows = list(csv.reader(io.StringIO(saved.decode("utf-8-sig"))))
    assert [row[0] for row in rows] == [f"'{text}" for text in ["=x", *risky]] + safe


@pytest.mark.parametrize("text", ["ok;=1+1", "ok,@x", "＝1+1", "a\t+B1", "a\n=1", 'a;"=1"', "'=1"])
@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_is_a_formula_whichever_separator_a_spreadsheet_expects(text, separator):
    frame = pd.DataFrame({"n": [1, 2, 1], "x": [text, "b", "b"], "y": [*"ABA"]})
    saved = export.to_csv(frame)
    rows = csv.reader(io.StringIO(saved.decode("utf-8-sig"), newline=""), delimiter=separator)
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+@＝"))]
    assert read(saved).frame.equals(frame)


def test_the_report_holds_the_tree_but_no_rows_and_no_links():
    frame = sample("Iris").assign(owner=[f"secret{number}" for number in range(150)])
    report = export.to_html(id3.grow(frame, "species", frame.columns[:4]))
    for part in ("<svg", "petal length ≤ 2.45", "Which columns matter", "times in 100"):
        assert part in report
    page = export.to_page(id3.grow(frame, "species", frame.columns[:4]))
    assert "secret" not in report + page and "5.1" not in re.sub("<[^>]*>", "", report)
    assert not any(mark in report for mark in ("<script", "src=", "href=", "url("))
