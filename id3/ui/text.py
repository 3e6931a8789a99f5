"""Keeping people's text as text where Streamlit would read it as Markdown or HTML."""

import re
import string

import pandas as pd
import streamlit as st

from id3.data.notes import Note
from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.explain.words import figure_text
from id3.figures import viewing
from id3.figures.palette import class_styles
from id3.templates import part

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
# Even after a backslash, Streamlit makes links, icons and signs of www.x, :star: and <=.
_STILL_READ = re.compile(r"(?<=[:@])(?=\S)|(?<=[<>~-])(?=[=>-])|(?<=www)(?=\.)", re.IGNORECASE)
_INVISIBLE = "\u2060"


def plain(text: object) -> str:
    """Escape for Markdown."""
    one_line = " ".join(str(text).split())
    return _PUNCTUATION.sub(r"\\\g<0>", _STILL_READ.sub(_INVISIBLE, one_line))


def note_text(note: Note) -> str:
    return f"⚠️ {note.text}" if note.doubtful else note.text


def class_mix(node: Node) -> None:
    if html := viewing.class_mix(node):
        st.html(html)


def formula(name: str, parts: list[str]) -> None:
    """LaTeX in parts, so that a narrow page can break the line between them."""
    st.markdown(" ".join([name, *(rf"$\displaystyle {{}}{part}$" for part in parts)]))


def legend(tree: Tree) -> None:
    if tree.classes:
        st.html(part("legend", class_styles(tree).values()))


def wrapping_table(frame: pd.DataFrame, name: str) -> None:
    """A table whose long text wraps. Fractions are impurities; parts.css styles it by name."""
    st.html(part("wrapping_table", frame, name, figure_text))
