"""The groups that stand out, the columns that matter, and a list to act on."""

from functools import partial

import streamlit as st

from id3.evaluation.resampling import TREES
from id3.explain import findings, words
from id3.explain.groups import groups_table, level_heading
from id3.explain.importance import columns_table
from id3.export import ranked_file
from id3.templates import part
from id3.ui import page, trust, widgets
from id3.ui.components import choosing
from id3.ui.downloads import report_button
from id3.ui.text import plain

MOST_GROUPS, MOST_COLUMNS = 100, 10

state, tree, _ = page.begin("Findings")
focus = state.focus(tree)
with st.container(horizontal=True, vertical_alignment="center"):
    st.markdown(f"#### {plain(findings.question(tree, focus))}", anchors=False, width="stretch")
    report_button(state, tree, "One-page report", width="content", icon=":material/download:")
    ranked = partial(ranked_file, tree, state.table, focus)
    widgets.download_like(
        state.table.cells,
        "Every row, ranked",
        ranked,
        state.file_name("ranked"),
        icon=":material/download:",
    )
top = st.container(key="findings").empty()
top.caption("Checking which groups could be luck…")
page.doubts(state, tree)
sentence = trust.sentence_place(state, tree)

st.markdown("##### Every group", anchors=False)
groups = groups_table(tree, focus, MOST_GROUPS)
largest = f"The tree's {tree.leaf_count:,} answers are gathered into {len(groups):,} groups. " * (
    tree.leaf_count > MOST_GROUPS
)
st.caption(
    f"{largest}Click a group to list its rows. The figures are from the rows that grew the tree, "
    "so new rows will be a little less extreme. They show what goes with what, not why."
)
choosing(
    part("groups", groups, level_heading(tree, focus), True),
    "groups",
    lambda number: state.view.list_rows(int(number)),
)

st.markdown("##### Which columns matter", anchors=False)
st.caption(
    f"Strength alone is the share of the {words.measure(tree).name} that a column's best question "
    "removes. Use is its share of all that this tree removes (feature importance). A strong column "
    "can go unused when another says much the same. "
    f"The other trees are {TREES} that were grown on random resamples of the rows."
)
columns, table, waiting = columns_table(tree, focus, MOST_COLUMNS), st.empty(), st.empty()
table.html(part("columns", columns, None, words.share_text))

# The slower parts fill in last.
result = trust.fill_sentence(state, tree, sentence)
top.markdown("\n".join(f"1. {plain(each)}" for each in findings.findings(tree, focus, result)))
use = state.experiment.resampled(tree, widgets.progress_bar(waiting, "Growing other trees…")).use
table.html(part("columns", columns, use["asked"], words.share_text))
waiting.empty()
