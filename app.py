"""The home page: the tree, and the reason for the selected node. Run `streamlit run app.py`."""

import streamlit as st

from id3.ui import page, panels, trust, widgets
from id3.ui.downloads import download_menu
from id3.ui.viewer import viewer

state, tree, node = page.begin("Tree")
download_menu(state, tree)
page.about(state, tree)
with st.container(key="headlines"):
    sentence, change = trust.sentence_place(state, tree), st.empty()
    trust.what_changed(state, tree, change)

picture, explanation = st.columns([13, 7])
with picture:
    drawn = viewer(state, node, state.view.select)
with explanation, st.container(key="panel"):
    widgets.node_picker(state, node, drawn)
    panels.node_panel(state, node)

panels.rules(tree)
panels.importances(tree)

# Last, so that the picture does not wait for the trials on unseen rows.
trust.fill_sentence(state, tree, sentence)
trust.what_changed(state, tree, change)
