"""The call that every page begins with."""

from pathlib import Path

import streamlit as st

from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.explain.warnings import giveaway
from id3.state.table import TableState
from id3.templates import FOLDER
from id3.wording import count_text

from .controls import refusal
from .downloads import download_menu
from .guided import prompt_bar
from .launcher import stay_offline
from .opening import target_question
from .sidebar import sidebar
from .text import note_text, plain
from .visitor import keep_address, session, tab_query
from .widgets import rows_dialog

PAGES = {
    "Tree": "app.py",
    "Findings": "pages/findings.py",
    "Entropy": "pages/entropy.py",
    "Explore": "pages/explore.py",
    "Evaluate": "pages/evaluate.py",
    "Predict": "pages/predict.py",
    "Workshop": "pages/workshop.py",
    "Data": "pages/data.py",
}
FEWEST_ROWS_FOR_A_GIVEAWAY = 50  # in a small example, one column often decides
STYLES = Path(__file__).with_name("page.css"), FOLDER / "parts.css"
ICON = Path(__file__).with_name("icon.svg")  # for an emoji, Streamlit would load its whole list


def begin(title: str) -> tuple[TableState, Tree, Node]:
    """Draw the page links and the sidebar. Returns the table, its tree and the selected node."""
    st.set_page_config(f"{title} · ID3 Explorer", ICON, "wide", initial_sidebar_state=280)
    for style in STYLES:
        st.html(style)
    stay_offline()
    visitor = session()
    with st.container(horizontal=True, vertical_alignment="center", key="pages"):
        st.markdown("**ID3 Explorer**", width="content")
        for label, file in PAGES.items():
            st.page_link(file, label=label, query_params=tab_query())
        menu = st.container(key="menu", width="content")

    next_page, visitor.next_page = visitor.next_page, None
    if next_page not in (None, title):
        st.switch_page(PAGES[str(next_page)], query_params=tab_query())
    with st.container(key="notices"):  # holds the place of what comes and goes
        prompt_bar(visitor)
        tree = sidebar(visitor)
        state = visitor.state
        refusal("")
        if visitor.notice:
            st.info(plain(visitor.notice))
        if state.is_target_guessed:
            target_question(state)
        if state.game.note:
            st.toast(state.game.note, duration="long")
        if state.view.listed is not None:
            rows_dialog(state, tree.find(state.view.listed))
        visitor.notice = state.game.note = ""
    with menu:
        download_menu(state, tree)
        keep_address(visitor, title)
    return state, tree, tree.find(state.view.path)


def about(state: TableState, tree: Tree, most_notes: int = 1) -> None:
    """What the table is, and the first of the decisions made on the visitor's behalf."""
    rows, columns = state.table.raw.shape
    size = f"{count_text(rows, 'row')} and {count_text(columns, 'column')}."
    notes = state.table.decisions
    notes = notes[bool(notes and notes[0].doubtful) :]  # `doubts` shows that one
    sentences = [state.sample.about if state.sample else size]
    if (test := state.experiment.test) is not None:
        sentences.append(
            f"{len(state.experiment.training):,} rows grow the tree, and {len(test):,} test it."
        )
    if not (state.sample and state.table.choices == state.sample.choices):
        sentences += map(note_text, notes[:most_notes])
        if 0 < most_notes < len(notes):
            sentences.append(f"The Data page lists {len(notes) - most_notes} more.")
    st.caption(f"**{plain(state.name)}** · {plain(' '.join(sentences))}")
    if most_notes:
        doubts(state, tree)


def doubts(state: TableState, tree: Tree) -> None:
    """A doubt about the table is a doubt about every figure, so it is not small print."""
    notes = [note for note in state.table.decisions[:1] if note.doubtful]
    warnings = [f"{note.text} See the Data page." for note in notes]
    if len(state.table.raw) >= FEWEST_ROWS_FOR_A_GIVEAWAY and (warning := giveaway(tree)):
        warnings.insert(0, warning)  # the only one that comes with a splendid figure
    with st.container(key="doubt"):
        for warning in warnings:
            st.warning(plain(warning), icon=":material/warning:")
