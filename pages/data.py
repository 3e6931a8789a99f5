"""The table as it was read, and which of its columns the tree may use."""

import streamlit as st

from id3.explain.tables import class_table
from id3.ui import page, widgets
from id3.ui.columns import column_chooser
from id3.ui.text import class_mix, plain, wrapping_table

study, tree, _ = page.begin("Data")
page.about(study, most_notes=None)

columns, classes = st.columns([5, 3], gap="medium")
with columns:
    st.markdown("##### Columns", anchors=False)
    st.caption("Untick a column to keep the tree from asking about it.")
    column_chooser(study)
with classes:
    st.markdown(f"##### Classes of “{plain(study.target)}”", anchors=False)
    class_mix(tree.nodes[0])
    wrapping_table(class_table(tree.nodes[0])[["Class", "Rows"]], "classes")

st.markdown("##### Rows", anchors=False)
widgets.rows(study.table.frame, most_rows=12)
