import numpy as np
import pytest

from id3.figures.charts import feature_chart, gain_chart
from id3.figures.palette import class_styles
from id3.figures.plotting import Axis
from id3.figures.scatter import cuts, starting_pair
from tests.tables import sample, sample_tree, tree_of


def first_chart(tree):
    root = tree.nodes[0]
    return feature_chart(tree, tree.rows_at(root), tree.candidates(root)[0])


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
    assert first_chart(tree).note == "A random 600 of 5,000 rows. Not drawn: 10 rows with a blank."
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
