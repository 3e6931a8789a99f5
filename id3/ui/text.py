"""Keeping people's text as text where Streamlit would read it as Markdown or HTML."""

import html
import re
import string

import pandas as pd
import streamlit as st

from id3.data.notes import Note
from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.explain.words import bits_text, share_text
from id3.figures.palette import Style, class_styles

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
    bar = "".join(
        f'<i style="flex:{rows};background:{style.colour}"></i>' for style, rows in counts.items()
    )
    largest = sorted(counts, key=lambda style: -counts[style])[:MOST_CLASSES_NAMED]
    names = [
        f"<span>{_named(style)} <b>{rows:,}</b> "
        f"({html.escape(share_text(rows / node.rows))})</span>"
        for style, rows in counts.items()
        if style in largest
    ]
    if len(counts) > len(names):
        names.append(f"<span>and {len(counts) - len(names)} more</span>")
    st.html(f'<div class="class-bar">{bar}</div><div class="class-names">{"".join(names)}</div>')


def legend(tree: Tree) -> None:
    names = "".join(f"<span>{_named(style)}</span>" for style in class_styles(tree).values())
    st.html(f'<div class="class-names">{names}</div>')


def _named(style: Style) -> str:
    return f'<b style="color:{style.colour}">{style.glyph}</b> {html.escape(style.name)}'


def share_bars(shares: pd.Series) -> None:
    lines = "".join(
        f'<tr><td>{html.escape(str(name))}</td><td><i style="width:{share:.1%}"></i></td>'
        f"<td>{html.escape(share_text(share))}</td></tr>"
        for name, share in shares.items()
    )
    st.html(f'<div class="wrapping shares" tabindex="0"><table>{lines}</table></div>')


def wrapping_table(frame: pd.DataFrame, name: str) -> None:
    """A table whose long text wraps. Fractions are bits; page.css styles it by name."""
    cells = frame.to_html(index=False, border=0, na_rep="", float_format=bits_text)
    st.html(f'<div class="wrapping {name}" tabindex="0">{cells}</div>')
