"""The tree's answer for something new."""

import streamlit as st

from id3.ui import page, predicting
from id3.ui.viewer import viewer

state, tree, _ = page.begin("Predict")
ways = st.tabs(
    ["Answer its questions", "Fill in a row", "A file of new rows"], key="way", on_change="rerun"
)
by_question, by_row, by_file = ways

for tab, ask in ((by_question, predicting.questions), (by_row, predicting.one_row)):
    if tab.open:
        with tab:
            asking, picture = st.columns([7, 13])
            with asking, st.container(key="asking"):
                node = ask(state, tree)
            with picture:
                select = state.view.answer_as_far_as if tab is by_question else None
                viewer(state, node, select, mode="route")

if by_file.open:
    with by_file:
        predicting.new_file(state, tree)
