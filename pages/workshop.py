"""For teaching: watch a tree grow, play against it, compare, resample, prune, and set exercises."""

from collections.abc import Callable

import streamlit as st

from id3.ui import guided, page
from id3.ui.visitor import session
from id3.ui.workshop import comparing, handouts, method, playing, pruning, stepping

state, tree, node = page.begin("Workshop")
NEED_CLASSES: dict[str, Callable[[], None]] = {
    "Step by step": lambda: stepping.step_by_step(state, tree),
    "You against ID3": lambda: playing.play(state, tree, node),
    "Compare": lambda: comparing.compare(state, tree),
    "Other rows": lambda: comparing.other_rows(state, tree),
    "Prune by hand": lambda: pruning.prune_by_hand(state, tree),
    "Worksheets": lambda: handouts.worksheets(state),
}
TABS = NEED_CLASSES | {"Guided lessons": guided.lesson_list}

method.chooser(state)
visitor = session()
if visitor.workshop_tab in TABS:  # a guided lesson may have chosen it, or the page was reloaded
    st.session_state["activity"] = visitor.workshop_tab
tabs = st.tabs(
    [*TABS],
    key="activity",
    on_change=lambda: setattr(visitor, "workshop_tab", st.session_state["activity"]),
)
for tab, name in zip(tabs, TABS, strict=True):
    if tab.open:
        with tab:
            if name in NEED_CLASSES and not tree.classes:
                method.offer_ranges(state)
            else:
                TABS[name]()
