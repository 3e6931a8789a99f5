"""For teaching: watch ID3 think, play against it, and hand out exercises."""

from collections.abc import Callable

import streamlit as st

from id3.ui import guided, page
from id3.ui.workshop import handouts, playing, stepping

state, tree, node = page.begin("Workshop")
TABS: dict[str, Callable[[], None]] = {
    "Step by step": lambda: stepping.step_by_step(state, tree),
    "You against ID3": lambda: playing.play(state, tree, node),
    "Worksheets": lambda: handouts.worksheets(state),
    "Guided lessons": guided.lesson_list,
    "Share and resume": lambda: handouts.sharing(state),
}
for tab, show in zip(
    st.tabs([*TABS], key="activity", on_change="rerun"), TABS.values(), strict=True
):
    if tab.open:
        with tab:
            show()
