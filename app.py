"""The home page: the tree, and the reason for the selected node. Run `streamlit run app.py`."""

import streamlit as st

from id3.ui import page, trust
from id3.ui.viewer import viewer

state, tree, node = page.begin("Tree")
page.about(state, tree)
with st.container(key="headlines"):
    sentence, change = trust.sentence_place(state, tree), st.empty()
    trust.what_changed(state, tree, change)

viewer(state, node, state.view.select)

# Last, so that the picture does not wait for the trials on unseen rows.
trust.fill_sentence(state, tree, sentence)
trust.what_changed(state, tree, change)
