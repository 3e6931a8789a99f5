"""The explanations around the picture: one node, the rules and the importances."""

import streamlit as st

from id3.engine.candidates import Candidate
from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.explain import words
from id3.explain.reasons import why
from id3.explain.rules import rule_nodes, rules_table
from id3.explain.tables import brief_candidate_table
from id3.explain.trust import test_rows_text
from id3.state.table import TableState
from id3.wording import count_text

from .text import class_mix, plain, share_bars, wrapping_table

MOST_RULES = 100
MOST_CANDIDATES = 50


def node_summary(state: TableState, node: Node, candidates: list[Candidate]) -> None:
    """The path in words, the class mix, and why the node is what it is."""
    path = plain(words.path_text(node, most_values=3))
    size = f"{count_text(node.rows, 'row')}, entropy {words.bits_text(node.entropy)} bits"
    st.markdown(f"**{path}**  \n{size}")
    class_mix(node)
    if (test_counts := state.experiment.test_counts(node.tree)) is not None:
        st.markdown(plain(test_rows_text(node, test_counts)))
    st.markdown(plain(why(node, candidates)))


def node_panel(state: TableState, node: Node) -> None:
    candidates = node.tree.candidates(node)
    node_summary(state, node, candidates)
    wrapping_table(brief_candidate_table(node, candidates[:MOST_CANDIDATES]), "candidates brief")
    every = f"all {len(candidates):,} columns and " if len(candidates) > MOST_CANDIDATES else ""
    st.page_link("pages/entropy.py", label=f"See {every}the sums →")


def rules(tree: Tree) -> None:
    nodes = rule_nodes(tree)
    st.markdown("##### Rules", anchors=False)
    shown = (
        f"The {MOST_RULES} largest of {len(nodes):,}"
        if len(nodes) > MOST_RULES
        else count_text(len(nodes), "rule") + ", largest first"
    )
    st.caption(f"{shown}. Purity is the share of a rule's rows that have its answer.")
    wrapping_table(rules_table(nodes, MOST_RULES), "rules")


def importances(tree: Tree) -> None:
    st.markdown("##### Which columns matter", anchors=False)
    st.caption("Each column's share of the entropy that the tree removes (feature importance).")
    share_bars(tree.importances()[:MOST_CANDIDATES])
