"""Step by step: watch the tree grow."""

from pathlib import Path

import streamlit as st

from id3.engine.tree import Tree
from id3.explain import arithmetic, tables
from id3.figures.scatter import scatter_chart, starting_pair
from id3.state.table import TableState
from id3.ui import widgets
from id3.ui.components import component
from id3.ui.text import class_mix, formula, plain, wrapping_table
from id3.ui.viewer import viewer
from id3.workshop.steps import (
    TITLES,
    Step,
    candidates_on_offer,
    narration,
    rows_to_show,
    story,
    verdict,
)

PRESENTER_STYLE = Path(__file__).with_name("presenter.css")
MOST_CANDIDATES, MOST_GUESS_BUTTONS = 30, 12


def step_by_step(state: TableState, tree: Tree) -> None:
    drawn, steps = story(tree)
    state.view.step = min(state.view.step, len(steps) - 1)
    step = steps[state.view.step]
    guessing = _controls(state, step, len(steps))

    picture, side = st.columns([11, 9])
    with picture, st.container(key="stage"):
        marks = {
            "unseen": [node for node in drawn if not step.shows(node)],
            "undecided": [node for node in drawn if not step.has_decided(node)],
            "unsplit": [node for node in drawn if not step.has_split(node)],
        }
        viewer(state, step.node, select=None, mode="story", drawn=drawn, marks=marks)
    with side:
        with st.container(key="step"):
            st.markdown(f"#### {TITLES[step.phase]}", anchors=False)
            if guessing:
                _guess(state, step)
            else:
                _explain(state, step)
        # The plot's axes would give the first winner away.
        is_early = st.session_state["guess-first"] and not step.has_decided(tree.nodes[0])
        if len(tree.features) > 1 and not (is_early or guessing):
            root = tree.nodes[0]
            asked = {node for node in drawn if step.has_split(node)}
            across, up = state.view.axes or starting_pair(root)
            chart = scatter_chart(root, tree.data.frame, across, up, asked, height=240)
            widgets.chart(chart._replace(note=""), key="growing")


def _controls(state: TableState, step: Step, steps: int) -> bool:
    """Returns whether the room still has to guess."""

    def go_to(number: int) -> None:
        state.view.step = max(number, 0)
        if number == 0:
            state.view.guesses.clear()

    def move(by: int) -> None:
        go_to(state.view.step + by)

    with st.container(horizontal=True, vertical_alignment="center", key="step-bar"):
        component("stepping")(key="keys")
        buttons = st.container(horizontal=True, vertical_alignment="center", width="content")
        guess_first = st.toggle("Guess first", key="guess-first", persist_state="session")
        if st.toggle("Presenter view", key="presenter"):
            st.html(PRESENTER_STYLE)
    guessing = (
        guess_first and step.phase == "candidates" and step.node.path not in state.view.guesses
    )
    with buttons:
        is_first, is_stuck = state.view.step == 0, state.view.step == steps - 1 or guessing
        st.button("Back", "step-back", None, move, (-1,), disabled=is_first)
        st.button(
            "Next",
            "step-next",
            None,
            move,
            (1,),
            disabled=is_stuck,
            type="primary",
        )
        st.button(
            "Start again", "step-first", None, go_to, (0,), type="tertiary", disabled=is_first
        )
        st.caption(f"Step {state.view.step + 1:,} of {steps:,}", width="content")
    return guessing


def _guess(state: TableState, step: Step) -> None:
    node, guesses = step.node, state.view.guesses
    columns = [each.column for each in candidates_on_offer(node)]
    st.markdown("Which column will tell these rows apart best? Let the room choose.")
    if len(columns) > MOST_GUESS_BUTTONS:
        key = f"guess-{node.number}"
        st.selectbox(
            "The room's choice",
            columns,
            None,
            key=key,
            on_change=lambda: guesses.update({node.path: st.session_state[key]}),
        )
    else:
        with st.container(horizontal=True, gap="xsmall"):
            for at, name in enumerate(columns):
                st.button(plain(name), f"guess-{at}", None, guesses.update, ({node.path: name},))
    _rows(step)


def _explain(state: TableState, step: Step) -> None:
    node, tree = step.node, step.node.tree
    st.markdown(plain(narration(step)))
    if step.phase in ("rows", "entropy", "stop"):
        class_mix(node)
    if step.phase == "rows":
        _rows(step)
    elif step.phase == "entropy":
        formula("", arithmetic.impurity_formula(node))
    elif step.phase in ("candidates", "winner"):
        candidates = tree.candidates(node)
        guess = state.view.guesses.get(node.path)
        if step.phase == "candidates" and guess in [
            each.column for each in candidates if each.can_split
        ]:
            st.markdown(f"**{plain(verdict(str(guess), candidates))}**")
        table = tables.brief_candidate_table(node, candidates[:MOST_CANDIDATES])
        if step.phase == "candidates":  # in the table's order, and without the star
            table = table.drop(columns="Result")
            table = table.sort_values("Column", key=lambda names: names.map(tree.features.index))
        wrapping_table(table, "brief candidates" if step.phase == "winner" else "brief")
    elif step.phase == "split":
        wrapping_table(tables.children_table(node, MOST_CANDIDATES), "brief")


def _rows(step: Step) -> None:
    rows = rows_to_show(step.node)
    wrapping_table(
        rows[[rows.columns[-1], *rows.columns[:-1]]] if rows.shape[1] > 5 else rows, "brief"
    )
