"""The home page: the tree, and the reason for the selected node. Run `streamlit run app.py`."""

import streamlit as st

from id3.ui import page, panels, trust, widgets
from id3.ui.downloads import download_menu
from id3.ui.viewer import viewer

study, tree, node = page.begin("Tree")
download_menu(study, tree)
page.about(study, tree)
with st.container(key="headlines"):
    sentence, change = trust.sentence_place(study, tree), st.empty()
    trust.what_changed(study, tree, change)

picture, explanation = st.columns([13, 7])
with picture:
    drawn = viewer(study, node, study.select)
with explanation, st.container(key="panel"):
    widgets.node_picker(study, node, drawn)
    panels.node_panel(study, node)

panels.rules(tree)
panels.importances(tree)

# Last, so that the picture does not wait for the trials on unseen rows.
trust.fill_sentence(study, tree, sentence)
trust.what_changed(study, tree, change)
