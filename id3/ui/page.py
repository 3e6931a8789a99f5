"""The call that every page begins with."""

from dataclasses import replace
from pathlib import Path

import streamlit as st

from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.explain.trust import giveaway
from id3.state.settings import FOR_MANY_VALUES
from id3.state.table import TableState
from id3.wording import count_text

from .controls import session
from .guided import prompt_bar
from .launcher import stay_offline
from .sidebar import sidebar
from .text import note_text, plain

PAGES = {
    "Tree": "app.py",
    "Entropy": "pages/entropy.py",
    "Explore": "pages/explore.py",
    "Evaluate": "pages/evaluate.py",
    "Predict": "pages/predict.py",
    "Workshop": "pages/workshop.py",
    "Data": "pages/data.py",
}
FEWEST_ROWS_FOR_A_GIVEAWAY = 50  # in a small example, one column often decides
STYLE = Path(__file__).with_name("page.css")
ICON = Path(__file__).with_name("icon.svg")  # for an emoji, Streamlit would load its whole list


def begin(title: str) -> tuple[TableState, Tree, Node]:
    """Draw the page links and the sidebar. Returns the table, its tree and the selected node."""
    st.set_page_config(f"{title} · ID3 Explorer", ICON, "wide", initial_sidebar_state=300)
    st.html(STYLE)
    with st.container(horizontal=True, vertical_alignment="center", key="pages"):
        st.markdown("**🌳 ID3 Explorer**", width="content")
        for label, file in PAGES.items():
            st.page_link(file, label=label)

    stay_offline()
    visitor = session()
    next_page, visitor.next_page = visitor.next_page, None
    if next_page not in (None, title):
        st.switch_page(PAGES[str(next_page)])
    with st.container():  # holds the place of what comes and goes, so the page keeps its state
        prompt_bar(visitor)
        tree = sidebar(visitor)
        state = visitor.state
        if state.game.note:
            st.toast(state.game.note, duration="long")
            state.game.note = ""
    if st.query_params.to_dict() != visitor.query:
        st.query_params.from_dict(visitor.query)
    return state, tree, tree.find(state.view.path)


def about(state: TableState, tree: Tree, most_notes: int = 2) -> None:
    """What the table is, and the first of the decisions made on the visitor's behalf."""
    rows, columns = state.table.raw.shape
    size = f"{count_text(rows, 'row')} and {count_text(columns, 'column')}."
    # A doubt about the table is a doubt about every figure below, so it is not small print.
    doubts = [note for note in state.table.decisions if note.doubtful][: min(most_notes, 1)]
    notes = state.table.decisions[len(doubts) :]
    sentences = [state.sample.about if state.sample else size, *map(note_text, notes[:most_notes])]
    if 0 < most_notes < len(notes):
        sentences.append(f"The Data page lists {len(notes) - most_notes} more.")
    if (test := state.experiment.test) is not None:
        sentences.insert(
            1, f"{len(state.experiment.training):,} rows grow the tree, and {len(test):,} test it."
        )
    follows_advice = not state.settings.before_tuning and state.settings.current == replace(
        state.settings.current, **FOR_MANY_VALUES
    )
    if cause := follows_advice and state.many_valued:
        sentences.append(
            f"“{cause[0]}” has {cause[1]:,} values, which would shatter a textbook tree, "
            "so this one uses gain ratio and two groups."
        )
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.caption(f"**{plain(state.name)}** · {plain(' '.join(sentences))}", width="stretch")
        if cause:
            st.button(
                "Textbook ID3", "textbook", on_click=state.settings.use_textbook, size="small"
            )
    warnings = [f"{note.text} See the Data page." for note in doubts]
    if most_notes and rows >= FEWEST_ROWS_FOR_A_GIVEAWAY and (warning := giveaway(tree)):
        warnings.insert(0, warning)  # the only one that comes with a splendid figure
    with st.container(key="doubt"):
        for warning in warnings:
            st.warning(plain(warning), icon=":material/warning:")
