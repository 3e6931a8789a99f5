import numpy as np
import pytest

import id3
from id3.figures.charts import feature_chart, gain_chart
from id3.figures.palette import class_styles
from id3.figures.plotting import Axis
from id3.figures.scatter import cuts, scatter_chart, starting_pair
from tests.tables import sample, sample_tree, tree_of


def first_chart(tree, **options):
    root = tree.nodes[0]
    return feature_chart(root, tree.candidates(root)[0], **options)


def lines(name, across, up, **settings):
    frame, tree = sample(name), sample_tree(name, **settings)
    return list(cuts(tree.nodes[0], Axis.of(frame[across]), Axis.of(frame[up])))


def test_a_number_column_shows_every_row_and_its_best_cut():
    figure = first_chart(sample_tree("Iris")).figure
    assert [len(trace.x) for trace in figure.data] == [50, 50, 50]
    assert figure.layout.shapes[0].x0 == 2.45


def test_many_classes_share_a_trace_and_keep_their_colours():
    tree = tree_of([f"<c{number}>" for number in range(30)], x=np.arange(30.0))
    [trace], style = first_chart(tree).figure.data, class_styles(tree)["<c7>"]
    point = trace.x[7], trace.marker.color[7], trace.marker.symbol[7], trace.hovertext[7]
    assert point == (7, style.colour, style.marker, "&lt;c7&gt;")


def test_a_category_column_shows_counts():
    figure = first_chart(sample_tree("Play tennis")).figure
    names = figure.layout.yaxis.ticktext
    yes = figure.data[1]
    assert {names[lane]: rows for lane, rows in zip(yes.y, yes.x, strict=True)} == {
        "Overcast": 4,
        "Rain": 3,
        "Sunny": 2,
    }


def test_a_large_table_is_sampled_and_says_so():
    x = np.arange(5000.0)
    tree = tree_of(x > 3333, x=np.where(x < 10, np.nan, x))
    assert (
        first_chart(tree).note
        == "A random 600 of 4,990 rows are drawn. Not drawn: 10 rows with a blank."
    )
    assert sum(len(trace.x) for trace in first_chart(tree).figure.data) == 600
    best = tree.candidates(tree.nodes[0])[0]
    curve = gain_chart(best).figure.data[0]
    assert len(curve.x) == 400
    assert (curve.x[np.argmax(curve.y)], max(curve.y)) == (3333.5, pytest.approx(best.gain))


def test_each_cut_stays_within_its_own_region():
    first, second = lines("Iris", "petal length", "petal width", max_depth=2)
    assert (first.x, second.y, second.x[0]) == ((2.45, 2.45), (1.75, 1.75), 2.45)
    assert first.y[0] < 0.1 < 2.5 < first.y[1]
    assert starting_pair(first.node) == ["petal length", "petal width"]


def test_a_cut_below_a_question_on_another_column_is_marked():
    assert [cut.partial for cut in lines("Iris", "sepal width", "petal width", max_depth=2)] == [
        True
    ]


def test_categories_are_cut_between_their_lanes():
    assert [(cut.x, cut.y) for cut in lines("Play tennis", "Outlook", "Humidity")] == [
        ((0.5, 0.5), (-0.5, 1.5)),
        ((1.5, 1.5), (-0.5, 1.5)),
        ((1.5, 2.5), (0.5, 0.5)),
    ]


def test_rates_are_those_of_the_class_in_focus():
    [bars] = first_chart(sample_tree("Play tennis"), as_rates=True, focus="No").figure.data
    assert list(bars.x) == [0, 2 / 5, 3 / 5] and list(bars.text) == [
        "0% of 4",
        "40% of 5",
        "60% of 5",
    ]
    [bars] = first_chart(
        tree_of("A" * 60 + "B" * 20, x=np.arange(80.0)), as_rates=True, focus="B"
    ).figure.data
    assert list(bars.x) == [0] * 6 + [1] * 2


def test_an_amount_is_drawn_with_the_trees_steps():
    tree = tree_of(
        [1, 3, 10, 12, 30, 30], id3.Settings(criterion="variance", max_questions=2), x=range(6)
    )
    points, steps = first_chart(tree).figure.data
    assert list(points.y) == [1, 3, 10, 12, 30, 30]
    assert (list(steps.x), list(steps.y)) == ([0, 1.5, 1.5, 3.5, 3.5, 5], [2, 2, 11, 11, 30, 30])


def test_captions_are_true():
    tree = sample_tree("Iris")
    pure = tree.nodes[1]
    assert not feature_chart(pure, tree.candidates(pure)[0]).figure.layout.shapes
    assert [side.values for side in lines("Play tennis", "Outlook", "Wind")[1].sides] == [
        ("Rain",),
        ("Sunny",),
    ]

    tree = tree_of("AABB" * 10, x=[1, 1, None, None] * 10, town=[f"t{n // 3}" for n in range(40)])
    note = scatter_chart(tree.nodes[0], tree.data.frame, "x", "town").note
    assert "makes no cut" not in note and "Not drawn: 20 rows" in note
    assert (
        "drawn together" in feature_chart(tree.nodes[0], tree.try_split(tree.nodes[0], "town")).note
    )
