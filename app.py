"""The home page: the tree, and the reason for the selected node. Run `streamlit run app.py`."""

import streamlit as st

from id3.ui import page, panels, widgets
from id3.ui.viewer import viewer

study, tree, node = page.begin("Tree")
page.about(study)

picture, explanation = st.columns([13, 7])
with picture:
    drawn = viewer(study, node)
with explanation, st.container(key="panel"):
    widgets.node_picker(study, node, drawn)
    panels.node_panel(node)

panels.rules(tree)
panels.importances(tree)
