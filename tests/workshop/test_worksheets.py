"""The key is recomputed from the rows printed on the worksheet, by the plain textbook code."""

import re
from html import unescape

import pytest

import id3
from id3.workshop import exercises
from id3.workshop.worksheet import answer_key, worksheet
from tests.engine import textbook
from tests.tables import AWKWARD, named_after, sample_tree

NAMES = [
    "Play tennis",
    "Iris",
    "Iris in Chinese (鸢尾花)",
    "Contact lenses",
    "Penguins",
    "Titanic",
    "Wine",
]


def printed_rows(page):
    table = re.search(r'<table class="dataframe rows">.*?</table>', page, re.DOTALL)[0]
    header, *lines = [
        re.findall(r"<t[hd]>(.*?)</t", line)[1:] for line in table.split("</tr>")[:-1]
    ]

    def value(text):
        return float(text) if re.fullmatch(r"[\d.]+", text) else unescape(text)

    return [dict(zip([*header[:-1], "y"], map(value, line), strict=True)) for line in lines]


def every_cut(rows, columns):
    for column in columns:
        for cut, sides in textbook.divisions(rows, column, id3.Settings()):
            if cut is not None:
                groups = [[row for row in rows if row[column] in side] for side in sides.values()]
                after = sum(len(group) / len(rows) * textbook.entropy(group) for group in groups)
                yield cut, textbook.entropy(rows) - after


def versions(document):
    return document.split("<article>")[1:]


@pytest.mark.parametrize("name", NAMES)
def test_the_key_has_every_sum_of_the_printed_rows(name):
    trees = exercises.samples(sample_tree(name), 3)
    for sheet, key in zip(versions(worksheet(trees)), versions(answer_key(trees)), strict=True):
        rows, settings = printed_rows(sheet), id3.Settings()
        assert rows == printed_rows(key)
        columns = [*rows[0]][:-1]
        asking = [
            node for node in textbook.grow(rows, columns, settings).depth_first() if node.split
        ]
        assert asking

        for node, text in zip(asking, key.split('<div class="node">')[1:], strict=True):
            splits = [textbook.best_split(node.rows, column, settings) for column in columns]
            splits = [split for split in splits if split]
            expected = [textbook.entropy(node.rows)]
            for split in splits:
                expected += map(textbook.entropy, split.branches.values())
                expected += [textbook.entropy(node.rows) - split.gain, split.gain]
            printed = re.findall(r"= ([\d.]+)</", text)
            assert [*map(float, printed)] == pytest.approx(expected, abs=0.00051)
            cuts = [
                (float(cut), float(gain))
                for cut, gain in re.findall(r"at ([\d.]+):.*?gain ([\d.]+)", text)
            ]
            assert cuts == [
                pytest.approx(each, abs=0.00051) for each in every_cut(node.rows, columns)
            ]
            assert f"<p><b>“{node.split.column}”" in text or node.split.gain < 1e-9


def test_mitchells_own_numbers_are_in_the_key_and_not_on_the_sheet():
    whole = [exercises.whole_table(sample_tree("Play tennis"))]
    for number in (
        "−5/14 log₂ 5/14 − 9/14 log₂ 9/14 = 0.940",
        "0.940 − 0.694 = 0.247",
        "0.971 − 0 = 0.971",
    ):
        assert number in answer_key(whole)
    assert not re.search(r"0\.\d{3}", worksheet(whole))


@pytest.mark.parametrize("name", ["Play tennis", "Iris"])
def test_versions_differ_and_a_number_keeps_its_rows(name):
    def rows(count):
        return [
            tuple(tree.data.frame.index) for tree in exercises.samples(sample_tree(name), count)
        ]

    assert len({*rows(12)}) == 12
    assert rows(2) == rows(12)[:2]


def test_a_long_table_is_not_set_whole():
    with pytest.raises(id3.InputError, match="too much to work by hand"):
        exercises.whole_table(sample_tree("Iris"))


def test_peoples_text_stays_text():
    trees = [id3.grow(named_after(text), "y") for text in AWKWARD]
    for document in (worksheet(trees), answer_key(trees)):
        assert "<img" not in document and "&lt;img src=x&gt;" in document
