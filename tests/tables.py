"""Tables that several tests share."""

import io

import pandas as pd

import id3
from id3.data.samples import SAMPLES

AWKWARD = [
    *["R&D", "<15.75", "<b>", "a:b", "a\\", '"q"', "$$$", "*x*", ":red[x]", "%{x}", "=1+1"],
    *["it's", "晴れ", "<=50K", "&amp;", "\\N", "![](x.png)", "<img src=x>"],
    *[
        "www.a.org",
        "a@b.org",
        ":star:",
        ":material/home:",
        "a <= b",
        "a -> b",
        "a -- b",
        "$x$",
        "`c`",
    ],
]


def sample(name):
    return SAMPLES[name].read().frame


def sample_tree(name, **settings):
    frame = sample(name)
    return id3.grow(frame, frame.columns[-1], settings=id3.Settings(**settings))


def tree_of(y, settings=None, **columns):
    return id3.grow(pd.DataFrame({**columns, "y": list(y)}), "y", settings=settings)


def read(text, **choices):
    return id3.read_table(io.BytesIO(text.encode() if isinstance(text, str) else text), **choices)


def lines(*rows):
    return "\n".join(rows) + "\n"


def read_column(cells, separator="\t", **choices):
    """A table with these cells under “x”, beside a feature and a target that raise no questions."""
    rows = [
        f"{'pq'[at % 2]}{separator}{cell}{separator}{'AB'[at % 2]}" for at, cell in enumerate(cells)
    ]
    return read(lines(separator.join("wxy"), *rows), header_row=1, separator=separator, **choices)


def overrule(table, words):
    """Press the button beside the note that has these words."""
    (note,) = [note for note in table.decisions if words in note.text and note.offer]
    return table.revise(**note.changes)


def named_after(text):
    """A table with this text as a column name, a category and a class."""
    return pd.DataFrame(
        {
            text: [text, text, "plain", "plain"],
            "n": [1, 2, 1, 3],
            "y": [text, text, "other", "other"],
        }
    )


def chain(depth):
    """Alternating classes: each question can only peel off one row."""
    return pd.DataFrame({"x": range(depth + 1), "y": [row % 2 for row in range(depth + 1)]})
