"""The call that every page begins with."""

from pathlib import Path

import streamlit as st

from id3.data.advice import FOR_MANY_VALUES
from id3.data.table import notes
from id3.engine.tree import Node, Tree

from .sidebar import sidebar
from .state import session
from .study import Study
from .text import plain

PAGES = {
    "Tree": "app.py",
    "Entropy": "pages/entropy.py",
    "Explore": "pages/explore.py",
    "Data": "pages/data.py",
}
STYLE = Path(__file__).with_name("page.css")


def begin(title: str) -> tuple[Study, Tree, Node]:
    """Draw the page links and the sidebar. Returns the table, its tree and the selected node."""
    st.set_page_config(f"{title} · ID3 Explorer", "🌳", "wide", initial_sidebar_state=300)
    st.html(STYLE)
    with st.container(horizontal=True, vertical_alignment="center", key="pages"):
        st.markdown("**🌳 ID3 Explorer**", width="content")
        for label, file in PAGES.items():
            st.page_link(file, label=label)

    visitor = session()
    messages = st.container()  # always there, so that the page below keeps its state
    with messages:
        tree = sidebar(visitor)
        if visitor.refusal:
            st.error(plain(visitor.refusal))
            visitor.refusal = None
    return visitor.study, tree, tree.find(visitor.study.path)


def about(study: Study, most_notes: int | None = 2) -> None:
    """What the table is, and anything decided on the visitor's behalf."""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        decided = notes(study.table, study.target, study.features)
        sentences = [study.about, *decided[:most_notes]]
        if len(sentences) <= len(decided):
            sentences.append("The Data page lists more.")
        advised = all(getattr(study.settings, name) == it for name, it in FOR_MANY_VALUES.items())
        if advised and study.many_valued:
            column, values = study.many_valued
            sentences.append(
                f"“{column}” has {values:,} values, which would shatter a textbook tree, "
                "so this one uses gain ratio and two groups."
            )
        st.caption(f"**{plain(study.name)}** · {plain(' '.join(sentences))}", width="stretch")
        if advised and study.many_valued:
            textbook = {"criterion": "gain", "categories": "each"}
            st.button(
                "Textbook ID3", key="textbook", on_click=study.adjust, kwargs=textbook, size="small"
            )
