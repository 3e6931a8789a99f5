"""The picture of the tree, with the reason for the selected box."""

from collections.abc import Callable
from typing import Any, Literal

import streamlit as st

from id3.engine.node import Node
from id3.explain.changes import new_nodes
from id3.explain.words import measure
from id3.figures.diagram import DIRECTIONS
from id3.figures.folding import EVERYTHING, Drawn, Folding
from id3.figures.viewing import picture_data, reason
from id3.state.table import TableState

from .components import component
from .sidebar import resized
from .visitor import session

RIVALS = 5


def viewer(
    state: TableState,
    selected: Node,
    select: Callable[[Node], object] | None,
    mode: Literal["explore", "play", "prune", "route", "story"] = "explore",
    drawn: Drawn | None = None,
    marks: dict[str, list[Node]] | None = None,
) -> Drawn:
    """viewer.css styles each mode, and each mark on a node."""
    tree, view = selected.tree, state.view
    look = state.look(tree, impurity=True if mode in ("story", "play", "prune") else None)
    drawn = drawn or view.drawn(selected, look)
    if mode == "explore" and view.before:
        marks = {"new": new_nodes(view.before.tree, drawn)}
    directions = DIRECTIONS[:2] if mode == "story" else DIRECTIONS
    contents = tuple(drawn), look.focus, look.impurity, directions
    if not view.picture or view.picture[0] != contents:
        view.picture = contents, picture_data(tree, drawn, look, directions)
    picture = view.picture[1]

    is_whole, is_huge = len(drawn) == len(tree.nodes), tree.leaf_count > EVERYTHING.width
    tools: dict[str, Any] = {
        "fold": not selected.is_leaf and ("Fold" if drawn[selected] else "Unfold"),
        "all": "Fold back"
        if view.folds.show_all
        else not is_whole and ("Unfold more" if is_huge else "Unfold all"),
    }
    if mode == "prune":  # its tree is not the one that the buttons act on
        tools = {}
    if mode == "explore":
        tools |= {
            "smaller": tree.question_count > 0,
            "larger": "max_questions" in tree.stop_reasons(),
        }
        if tree.classes:
            tools["impurity"] = {"label": f"Show {measure(tree).name}", "isOn": look.impurity}

    def act() -> None:
        if (action := st.session_state["viewer"]["action"]) and mode != "prune":
            _act(action["kind"], action["node"], select, drawn)

    component("viewer")(
        key="viewer",
        data=picture
        | {
            "subject": f"{state.name}: {tree.target}",
            "selected": selected.number,
            "canSelect": bool(select),
            "reasons": {selected.number: reason(selected, look, RIVALS, True)}
            if mode == "explore"
            else None,
            "mode": mode,
            "tools": tools,
            "marks": {
                name: [node.number for node in nodes] for name, nodes in (marks or {}).items()
            },
        },
        on_action_change=act,
    )
    return drawn


def _act(kind: str, number: int, select: Callable[[Node], object] | None, drawn: Drawn) -> None:
    state = session().state
    view = state.view
    if not view.shown or number > len(view.shown.tree.nodes):  # the picture may be a step behind
        return
    tree = view.shown.tree
    node = tree.nodes[number - 1]
    if select:
        select(node)
    match kind:
        case "fold" if drawn.get(node):
            view.folds.fold(node)
        case "fold" | "unfold":
            view.folds.unfold(node, drawn)
        case "all":
            view.folds = Folding(show_all=not view.folds.show_all)
        case "impurity":
            state.shows_impurity = not state.look(tree).impurity
        case "smaller" | "larger":
            state.settings.adjust(max_questions=resized(tree.question_count, kind == "larger"))
        case "rows":
            view.listed = node.path
        case "sums":
            session().next_page = "Entropy"
