from itertools import combinations
from xml.etree import ElementTree

import pandas as pd
import pygraphviz
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import id3
from id3.figures.boxes import Look
from id3.figures.diagram import DIRECTIONS, drawing, to_svg
from id3.figures.folding import Folding, hidden_below
from id3.figures.lettering import wrapped
from tests.engine.test_properties import any_criterion, tables
from tests.tables import AWKWARD, chain, named_after, sample_tree, tree_of


def picture(tree, selected=None, look=None, direction="down"):
    return drawing(
        tree, Folding().drawn(tree, selected or tree.nodes[0]), look or Look(), direction
    )


def texts(svg):
    return ["".join(each.itertext()) for each in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_boxes_branches_and_legend():
    shown = texts(picture(sample_tree("Iris")))
    assert {"petal length?", "150 rows", "entropy 1.585", "≤ 2.45", "> 2.45"} <= set(shown)
    assert shown[-3:] == ["● setosa", "■ versicolor", "▲ virginica"]


def test_boxes_give_the_rate_of_the_class_in_focus_or_an_average():
    shown = texts(picture(sample_tree("Titanic", max_depth=1), look=Look("survived", False)))
    assert {"38% survived, of 1,309", "73% survived", "of 466 rows", "19% survived"} <= set(shown)
    tree = tree_of([100, 300, 5000, 9000], id3.Settings(criterion="variance"), x=[1, 1, 2, 2])
    assert {"200", "± 100", "7,000", "± 2,000", "2 rows"} <= set(texts(picture(tree)))


@settings(max_examples=150)
@given(tables(), any_criterion, st.sampled_from(DIRECTIONS))
def test_no_box_or_branch_name_covers_another(rows, chosen, direction):
    svg = ElementTree.fromstring(
        picture(id3.grow(pd.DataFrame(rows), "y", settings=chosen), direction=direction)
    )
    left, top, width, height = map(float, svg.get("viewBox").split())
    places = []
    for group in svg.iterfind(".//{*}g[@id]"):
        corner = group.get("transform", "translate(0 0)")[10:-1].split()
        for rect in group.iterfind("{*}rect"):
            x, y = (
                float(rect.get(side, 0)) + float(at) for side, at in zip("xy", corner, strict=True)
            )
            places.append((x, y, x + float(rect.get("width")), y + float(rect.get("height"))))
    assert all(
        left <= a and top <= b and c <= left + width and d <= top + height for a, b, c, d in places
    )
    for one, other in combinations(places, 2):
        overlaps = [min(one[at + 2], other[at + 2]) - max(one[at], other[at]) for at in (0, 1)]
        assert min(overlaps) < 0.2


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("YearsSinceLastPromotion?", ["YearsSinceLast", "Promotion?"]),
        ("total_basement_square_feet", ["total_basement_", "square_feet"]),
        ("Medium or Very_High_Up", ["Medium or", "Very_High_Up"]),
        (
            "How often did you fly in the first twelve months",
            ["How often did …", "first twelve months"],
        ),
    ],
)
def test_long_names_break_between_words(text, lines):
    assert wrapped(text, 12, 110, 2) == lines


@pytest.mark.parametrize("text", AWKWARD)
def test_text_is_drawn_verbatim(text):
    tree = id3.grow(named_after(text), "y")
    svg = picture(tree)
    assert {text, f"{text}?"} <= {*texts(svg)}
    assert f"All rows: {text}? (" in ElementTree.fromstring(svg).find(".//{*}title").text
    by_graphviz = pygraphviz.AGraph(string=id3.export.to_dot(tree)).draw(format="svg", prog="dot")
    assert {text, f"{text}?"} <= {*texts(by_graphviz)}


@settings(max_examples=60)
@given(st.text(max_size=40) | st.text('\\"<>&;#NG \n', max_size=6))
def test_any_text_gives_a_well_formed_picture(text):
    tree = tree_of([text, text + "!"], x=[text, text + "!"])
    assert texts(picture(tree)).count("entropy 0") == 2


def test_long_names_that_differ_at_the_end_stay_apart():
    values = [f"{'Very satisfied indeed, ' * 4}with the {what}" for what in ("food", "price")]
    shown = " ".join(texts(picture(tree_of("AB", x=values))))
    assert "food" in shown and "price" in shown and "…" in shown


def test_a_value_that_a_node_lacks_is_drawn():
    svg = picture(tree_of("ABCCC", first=[*"ppqqq"], second=[*"xyxyz"]))
    assert 'id="absent' in svg
    assert "z" in texts(svg)


def test_a_big_tree_is_folded_and_accounts_for_every_node():
    tree = sample_tree("Titanic")
    drawn = Folding().drawn(tree, tree.nodes[0])
    assert picture(tree).count('class="node ') <= 31
    assert len(drawn) + sum(hidden_below(node, drawn) for node in drawn) == len(tree.nodes)


def test_the_smaller_of_many_branches_are_folded_and_can_be_opened():
    values = [f"v{value:02}" for value in range(20) for _ in range(value + 1)]
    tree = tree_of([int(value[-1]) % 2 for value in values], x=values)
    root, folds = tree.nodes[0], Folding()
    assert folds.drawn(tree, root)[root] == root.children[-8:]
    assert "+ 12 more" in texts(picture(tree))
    folds.unfold(root, folds.drawn(tree, root))
    assert folds.drawn(tree, root)[root] == root.children[-16:]
    assert len(Folding(show_all=True).drawn(tree, root)) == 21


def test_folds_outlive_a_change_of_limits_and_never_hide_the_selection():
    folds, tree = Folding(), sample_tree("Iris")
    folds.fold(sample_tree("Iris", max_depth=2).find([">"]))
    assert len(folds.drawn(tree, tree.nodes[0])) == 3
    assert tree.nodes[-1] in folds.drawn(tree, tree.nodes[-1])


def test_the_end_of_a_long_chain_can_be_drawn():
    tree = id3.grow(chain(1100), "y")
    assert f'id="node-{len(tree.nodes)}"' in picture(tree, tree.nodes[-1])


def test_the_saved_picture_is_whole():
    tree = sample_tree("Titanic")
    assert to_svg(tree).count('id="node-') == len(tree.nodes) > 300


def test_a_notebook_shows_the_picture():
    svg = sample_tree("Play tennis")._repr_svg_()
    assert "Outlook?" in ElementTree.fromstring(svg).itertext()


@pytest.mark.parametrize(("count", "letters"), [(60, 630), (2, 17_000)])
def test_very_long_categories_are_drawn(count, letters):
    values = [f"{number}" + '"\\晴' * (letters // 3) for number in range(count)]
    frame = pd.DataFrame({"x" * letters: values, "y": values[:2] * (count // 2)})
    tree = id3.grow(frame, "y", settings=id3.Settings(categories="two_groups"))
    assert to_svg(tree).count('id="node-') == 3
    pygraphviz.AGraph(string=id3.export.to_dot(tree)).layout("dot")
