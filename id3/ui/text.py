"""Keeping people's text as text where Streamlit would read it as Markdown or HTML."""

import re
import string

import pandas as pd
import streamlit as st

from id3.data.notes import Note
from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.explain.words import bits_text, share_text
from id3.figures.palette import class_styles
from id3.templates import part

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
# Even after a backslash, Streamlit makes links, icons and signs of www.x, :star: and <=.
_STILL_READ = re.compile(r"(?<=[:@])(?=\S)|(?<=[<>~-])(?=[=>-])|(?<=www)(?=\.)", re.IGNORECASE)
_INVISIBLE = "\u2060"
MOST_CLASSES_NAMED = 6


def plain(text: object) -> str:
    """Escape for Markdown."""
    one_line = " ".join(str(text).split())
    return _PUNCTUATION.sub(r"\\\g<0>", _STILL_READ.sub(_INVISIBLE, one_line))


def note_text(note: Note) -> str:
    return f"⚠️ {note.text}" if note.doubtful else note.text


def class_mix(node: Node) -> None:
    """A bar of a node's classes, and their counts."""
    styles = class_styles(node.tree)
    counts = {styles[label]: rows for label, rows in node.counts.items() if rows}
    largest = sorted(counts, key=lambda style: -counts[style])[:MOST_CLASSES_NAMED]
    shares = {style: share_text(counts[style] / node.rows) for style in largest}
    st.html(part("class_mix", counts, shares))


def legend(tree: Tree) -> None:
    st.html(part("legend", class_styles(tree).values()))


def share_bars(shares: pd.Series) -> None:
    st.html(part("share_bars", shares, share_text))


def wrapping_table(frame: pd.DataFrame, name: str) -> None:
    """A table whose long text wraps. Fractions are bits; page.css styles it by name."""
    st.html(part("wrapping_table", frame, name, bits_text))
