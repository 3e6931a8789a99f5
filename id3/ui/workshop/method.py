"""The choice of method, which every tab follows."""

import streamlit as st

from id3.state.table import TableState
from id3.ui.controls import attempt, control, refusal
from id3.ui.text import plain
from id3.workshop.methods import METHODS, method_of

LABELS = {
    "ID3": "ID3 :gray[(gain)]",
    "C4.5-style": "C4.5-style :gray[(gain ratio)]",
    "CART": "CART :gray[(Gini, two groups)]",
}


def chooser(state: TableState) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="method-bar"):
        if state.table.has_amount:
            return
        st.markdown("**Method**", width="content")
        method = method_of(state.settings.current)
        control(
            st.radio,
            "Method",
            "tree-method",
            method,
            lambda name: state.settings.adjust(**METHODS[name]),
            options=[*METHODS],
            format_func=LABELS.get,
            horizontal=True,
            label_visibility="collapsed",
        )
        if method is None:
            st.caption("The settings under More are a mixture of these.", width="content")


def offer_ranges(state: TableState) -> None:
    st.markdown(f"This exercise needs classes, and “{plain(state.table.target)}” is an amount.")
    arguments = "ranges-offer", state.revise
    st.button(
        "Cut it into ranges",
        "ranges-offer",
        None,
        attempt,
        arguments,
        {"ranges": True},
        type="primary",
    )
    refusal("ranges-offer")
