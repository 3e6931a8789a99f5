import io

import pandas as pd
import pytest

import id3
from id3.explain import arithmetic, tables, words
from id3.explain.reasons import tree_summary, why
from id3.explain.rules import rule_nodes, rules_table
from id3.export.spreadsheet import to_csv
from tests.tables import named_after, sample_tree, tree_of


def reason(tree, path=()):
    node = tree.find(path)
    return why(node, tree.candidates(node))


def rules(tree):
    return rules_table(rule_nodes(tree))


def test_the_rules_of_play_tennis_are_the_books():
    assert dict(rules(sample_tree("Play tennis"))[["If", "Then"]].to_numpy()) == {
        "Outlook is Overcast": "Yes",
        "Outlook is Rain, and Wind is Weak": "Yes",
        "Outlook is Rain, and Wind is Strong": "No",
        "Outlook is Sunny, and Humidity is High": "No",
        "Outlook is Sunny, and Humidity is Normal": "Yes",
    }


def test_conditions_on_one_column_merge_into_a_range():
    assert list(rules(sample_tree("Iris")).iloc[1][:4]) == [
        "petal length > 2.45 and ≤ 4.95, and petal width ≤ 1.65",
        "versicolor",
        "47",
        "100%",
    ]


def test_a_split_whose_leaves_agree_is_explained_and_merged():
    tree = tree_of("AAAAB", x=[1, 1, 2, 2, 2])
    assert "differ in how sure" in reason(tree)
    assert list(rules(tree)["If"]) == ["All rows"]


def test_cuts_are_never_rounded():
    tree = tree_of("AABB", x=[0.000001, 0.000002, 0.000003, 0.000004])
    assert list(rules(tree)["If"]) == ["x ≤ 0.0000025", "x > 0.0000025"]


def test_a_cut_of_many_digits_is_worded_with_as_few_as_keep_each_row_on_its_side():
    tree = tree_of("AABB", x=[1.0, 1472.91234567, 1473.07067789, 2000.0])
    assert list(rules(tree)["If"]) == ["x ≤ 1473", "x > 1473"]
    assert "1472.99151178" in id3.export.to_python(tree)


def test_dates_read_as_dates():
    days = pd.to_datetime(["2024-01-01", "2024-01-03", "2024-01-04"])
    assert rules(tree_of("ABC", day=days))["If"][1] == "day > 2024-01-02 and ≤ 2024-01-03"
    assert rules(tree_of("ABC", day=days))["If"][2] == "day ≥ 2024-01-04"


def test_a_cut_between_whole_numbers_names_them_unless_the_table_is_for_working_by_hand():
    def conditions(copies):
        return list(rules(tree_of("AB" * copies, x=[2, 3] * copies))["If"])

    assert (conditions(50), conditions(5)) == (["x ≤ 2", "x ≥ 3"], ["x ≤ 2.5", "x > 2.5"])


@pytest.mark.parametrize(
    ("name", "settings", "path", "sentence"),
    [
        ("Iris", {}, [], "“petal length” ties with “petal width” for the highest gain (0.918"),
        ("Iris", {}, ["<="], "Every row here is “setosa”"),
        ("Play tennis", {}, [], "highest gain (0.247 bits); next is “Humidity” (0.152 bits)"),
        ("Play tennis", {"criterion": "gain_ratio"}, [], "highest gain ratio (0.156)"),
        ("Iris", {"max_depth": 1}, [">"], "“Longest path” is 1. This path has 1 question"),
        ("Iris", {"max_depth": 1}, [">"], "“versicolor” and “virginica” tie"),
        ("Iris", {"max_questions": 1}, [">"], "next question here would be about “petal width”"),
        ("Iris", {"min_rows": 101}, [">"], "is 101. Only 100 rows got here"),
        ("Iris", {"min_gain": 0.7}, [">"], "“petal width”, gains 0.690"),
        ("Iris", {"min_gain": 0.7, "criterion": "gain_ratio"}, [">"], "The best by gain ratio"),
        ("Wine", {"min_entropy": 1}, [">"], "is 1. Here it is only 0.9998"),
        ("Play tennis", {"criterion": "gini"}, [], "highest gain (0.116); next is “Humidity”"),
        ("Iris", {"min_entropy": 1.2}, [">"], "Here it is only 1.000"),
        ("Iris", {"min_branch_rows": 76}, [], "No question gives two branches that large"),
    ],
)
def test_every_node_has_its_reason(name, settings, path, sentence):
    assert sentence in reason(sample_tree(name, **settings), path)


def test_a_narrow_win_shows_enough_decimals():
    assert "(0.5620 bits); next is “worst radius” (0.5619 bits)" in reason(
        sample_tree("Breast cancer")
    )


def test_rarer_reasons():
    assert "2 of its cuts tie; the lowest" in reason(tree_of("ABBA", x=[1, 2, 3, 4]))
    assert "match in every column" in reason(tree_of("AB", x=[1, 1]))
    assert "asked anyway" in reason(tree_of("ABBA", a=[0, 0, 1, 1], b=[0, 1, 0, 1]))
    tree = tree_of("ABCCC", first=[*"ppqqq"], second=[*"xyxyz"])
    assert "No row here has “z”" in reason(tree, ["p"])


def test_the_summary_names_what_holds_the_tree_back():
    assert (
        tree_summary(sample_tree("Iris")) == "8 questions, 9 answers. No limit is holding it back."
    )
    assert tree_summary(sample_tree("Iris", max_questions=2)) == (
        "2 questions, 3 answers. It is held back by “Most questions”."
    )


def test_the_worked_sums_of_play_tennis():
    tree = sample_tree("Play tennis")
    root, outlook = tree.nodes[0], tree.candidates(tree.nodes[0])[0]
    assert r"-\frac{5}{14}\log_2\frac{5}{14} - \frac{9}{14}\log_2\frac{9}{14} = 0.940" in (
        " ".join(arithmetic.impurity_formula(root))
    )
    assert arithmetic.candidate_formulas(root, outlook)["Gain"] == "0.940 - 0.694 = 0.247"
    branches = tables.branch_table(root, outlook)
    assert list(branches["# Yes"]) == [4, 3, 2]
    assert branches["Weight × entropy"].sum() == pytest.approx(0.693536, abs=1e-6)


def test_the_worked_sums_of_gini_and_of_variance():
    tree = sample_tree("Play tennis", criterion="gini", categories="two_groups")
    root, (outlook, humidity, *_) = tree.nodes[0], tree.candidates(tree.nodes[0])
    assert (
        arithmetic.impurity_sum([5, 9], "gini", arithmetic.PRINT) == "1 − (5/14)² − (9/14)² = 0.459"
    )
    for candidate, after in ((outlook, 0.357143), (humidity, 0.367347)):
        assert tables.branch_table(root, candidate)["Weight × Gini"].sum() == pytest.approx(
            after, abs=1e-6
        )

    tree = tree_of([1, 3, 8, 12], id3.Settings(criterion="variance"), x=[1, 1, 2, 2])
    root, steps = tree.nodes[0], arithmetic.candidate_formulas
    assert steps(root, tree.candidates(root)[0], arithmetic.PRINT) == {
        "Variance after": "2/4 × 1.000 + 2/4 × 4.000 = 2.500",
        "Gain": "18.500 − 2.500 = 16.000",
    }


def test_rounding_never_hides_a_difference():
    assert [words.share_text(share) for share in (1, 0.9993, 0.0048)] == ["100%", "99.93%", "0.48%"]
    assert [words.figure_text(bits) for bits in (0.0, 0.00002, 1.0)] == ["0", "0.00002", "1.000"]


def test_the_build_log_lists_every_node_depth_first():
    log = tables.build_log(sample_tree("Play tennis"))
    assert list(log["Parent"][1:]) == [1, 1, 3, 3, 1, 6, 6]
    assert list(log["Asks"].dropna()) == ["Outlook", "Wind", "Humidity"]
    assert (log["# Yes"] + log["# No"]).equals(log["Rows"])


def test_a_formula_stays_text_in_the_downloaded_log():
    log = pd.read_csv(io.BytesIO(to_csv(tables.build_log(id3.grow(named_after("=1+1"), "y")))))
    assert (log["Asks"][0], log["Answer"][1]) == ("'=1+1", "'=1+1")
    assert log["Gain"][0] == 1
