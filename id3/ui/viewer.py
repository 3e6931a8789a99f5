"""The picture of the tree: pan, zoom, fold, save, and click a node."""

from collections.abc import Callable
from typing import Literal

import streamlit as st

from id3.engine.node import Node
from id3.explain.changes import new_nodes
from id3.figures.diagram import to_dot, to_svg
from id3.figures.folding import EVERYTHING, Drawn, Folding
from id3.figures.palette import class_styles
from id3.state.table import TableState

from .widgets import component


def viewer(
    state: TableState,
    selected: Node,
    select: Callable[[Node], object] | None,
    mode: Literal["explore", "route", "story"] = "explore",
    drawn: Drawn | None = None,
    marks: dict[str, list[Node]] | None = None,
) -> Drawn:
    """viewer.css styles each mode, and each mark on a node."""
    tree = selected.tree
    drawn = drawn or state.view.folds.drawn(tree, selected)
    if mode == "explore" and state.view.before:
        marks = {"new": new_nodes(state.view.before.tree, drawn)}

    def act() -> None:
        action = st.session_state["viewer"]["action"]
        if not action or action["node"] > len(tree.nodes):  # the picture may be a step behind
            return
        node = tree.nodes[action["node"] - 1]
        if select:
            select(node)
        match action["kind"]:
            case "fold":
                state.view.folds.fold(node)
            case "unfold":
                state.view.folds.unfold(node, drawn)
            case "all":
                state.view.folds = Folding(show_all=not state.view.folds.show_all)

    component("viewer")(
        key="viewer",
        data={
            "svg": to_svg(to_dot(tree, drawn, state.experiment.test_counts(tree))),
            "subject": f"{state.name}: {tree.target}",
            "lineage": [node.number for node in selected.lineage],
            "fold": None if selected.is_leaf else "fold" if drawn[selected] else "unfold",
            "mode": mode,
            "marks": {
                name: [node.number for node in nodes] for name, nodes in (marks or {}).items()
            },
            "showAll": state.view.folds.show_all,
            "isHuge": tree.leaf_count > EVERYTHING.width,
            "isWhole": len(drawn) == len(tree.nodes),
            "legend": [style._asdict() for style in class_styles(tree).values()],
        },
        on_action_change=act,
    )
    return drawn
