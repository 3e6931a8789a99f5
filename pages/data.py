"""The table as it was read, what was decided about it, and which columns the tree may use."""

import streamlit as st

from id3.explain.tables import impurity_table
from id3.ui import columns, opening, page, reading
from id3.ui.text import class_mix, plain, wrapping_table
from id3.ui.visitor import session

state, tree, _ = page.begin("Data")
page.about(state, tree, most_notes=0)

left, right = st.columns([3, 2], gap="medium")
with left:
    reading.preview(state)
    st.markdown("##### Columns", anchors=False)
    st.caption(
        "Untick a column to keep the tree from asking about it. Double-click a kind to change it."
    )
    columns.column_chooser(state)
with right:
    reading.account(state)
    root = tree.nodes[0]
    if tree.classes:
        st.markdown(f"##### Classes of “{plain(tree.target)}”", anchors=False)
        class_mix(root)
    if state.table.ranges:
        columns.range_editor(state, state.table.ranges)
    elif tree.classes:
        wrapping_table(impurity_table(root)[["Class", "Rows"]], "classes")
    opening.closer(session())
