from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import id3
from id3.figures.diagram import to_dot, to_svg
from id3.figures.folding import Folding, hidden_below
from tests.tables import AWKWARD, chain, named_after, sample_tree, tree_of


def picture(tree, selected=None):
    return to_svg(to_dot(tree, Folding().drawn(tree, selected or tree.nodes[0])))


def texts(svg):
    return [
        (each.text or "").strip() for each in ElementTree.fromstring(svg).iterfind(".//{*}text")
    ]


def test_boxes_branches_and_legend():
    shown = texts(picture(sample_tree("Iris")))
    assert {"petal length?", "150 rows", "entropy 1.585", "≤ 2.45", "> 2.45"} <= set(shown)
    assert shown[:6] == ["●", "setosa", "■", "versicolor", "▲", "virginica"]


@pytest.mark.parametrize("text", AWKWARD)
def test_text_is_drawn_verbatim(text):
    svg = picture(id3.grow(named_after(text), "y"))
    assert texts(svg).count(text) == 3  # the legend, a branch and an answer
    assert f"{text}?" in texts(svg)
    links = ElementTree.fromstring(svg).iterfind(".//{*}a")
    tooltips = [link.get("{http://www.w3.org/1999/xlink}title") for link in links]
    assert f"Node 1: All rows → {text}? (" in "".join(tooltips)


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
    assert len(drawn) < 30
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
    assert f'id="node-{len(tree.nodes)}"' in picture(tree, tree.nodes[-1]).replace("&#45;", "-")


def test_visitors_can_draw_at_the_same_time():
    tree = sample_tree("Iris")
    with ThreadPoolExecutor(8) as pool:
        assert set(map(tuple, map(texts, pool.map(picture, [tree] * 24)))) == {
            tuple(texts(picture(tree)))
        }


def test_a_notebook_shows_the_picture():
    svg = sample_tree("Play tennis")._repr_svg_()
    assert "Outlook?" in ElementTree.fromstring(svg).itertext()


@pytest.mark.parametrize(("count", "letters"), [(60, 630), (2, 17_000)])
def test_very_long_categories_are_drawn(count, letters):
    values = [f"{number}" + '"\\晴' * (letters // 3) for number in range(count)]
    frame = pd.DataFrame({"x" * letters: values, "y": values[:2] * (count // 2)})
    tree = id3.grow(frame, "y", settings=id3.Settings(categories="two_groups"))
    assert to_svg(to_dot(tree)).count('class="node"') == 3
