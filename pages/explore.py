"""Each column against the target, and two columns against each other."""

import streamlit as st

from id3.explain import words
from id3.figures.charts import feature_chart
from id3.figures.scatter import scatter_chart, starting_pair
from id3.ui import page, widgets
from id3.ui.text import legend, plain

CHARTS_AT_ONCE = 6

state, tree, node = page.begin("Explore")
with st.container(horizontal=True, vertical_alignment="center"):
    if st.toggle("Only one node's rows", key="one-node", persist_state="session"):
        widgets.node_picker(state, node)
    else:
        node = tree.nodes[0]
each, pair = st.tabs(
    ["Each column", "Two columns, with the tree's cuts"], key="plot", on_change="rerun"
)

if each.open:
    with each:
        candidates = tree.candidates(node)
        focus, look = state.focus(tree), state.look(tree)
        with st.container(horizontal=True, vertical_alignment="center"):
            as_rates = bool(tree.classes) and st.toggle(
                "Show rates, not counts",
                look.shows_levels(tree),
                f"rates-{state.name}",
                persist_state="session",
            )
            if not as_rates or focus is None:
                legend(tree)
        for place, candidate in enumerate(widgets.paged(candidates, CHARTS_AT_ONCE)):
            if place % 2 == 0:
                cells = st.columns(2, gap="medium")
            with cells[place % 2]:
                st.markdown(
                    f"**{plain(candidate.column)}** · {plain(words.score_text(candidate, tree))}"
                )
                widgets.chart(
                    feature_chart(node, candidate, as_rates, focus), key=f"feature-{place}"
                )

if pair.open:
    with pair:
        if len(tree.features) < 2:
            st.info("This plot needs two columns to ask about. Choose them on the Data page.")
            st.stop()
        across, up = widgets.axis_pickers(state, state.view.axes or starting_pair(node))
        widgets.chart(scatter_chart(node, tree.rows_at(node), across, up), key="scatter")
