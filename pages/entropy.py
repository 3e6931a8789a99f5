"""The arithmetic behind any node."""

import streamlit as st

from id3.explain import arithmetic, tables
from id3.figures.charts import gain_chart
from id3.ui import page, panels, widgets
from id3.ui.text import wrapping_table
from id3.wording import count_text

state, tree, node = page.begin("Entropy")
sums, rows, log = st.tabs(
    ["The sums", "Rows at this node", "Build log"], key="tab", on_change="rerun"
)

if sums.open:
    with sums:
        candidates = tree.candidates(node)
        summary, classes = st.columns(2, gap="medium")
        with summary:
            widgets.node_picker(state, node)
            panels.node_summary(state, node, candidates)
        with classes:
            st.markdown("##### 1. How mixed are these rows? :gray[(entropy)]", anchors=False)
            wrapping_table(tables.class_table(node), "classes")
        st.latex(arithmetic.entropy_formula(node))

        st.markdown("##### 2. What would each question gain?", anchors=False)
        st.caption(
            "Gain is the entropy now minus the entropy after the question (conditional entropy). "
            "Gain ratio divides it by split information, the entropy of the branch sizes."
        )
        wrapping_table(tables.candidate_table(node, candidates), "candidates")

        usable = {str(each.column): each for each in candidates if each.can_split}
        if usable and node.stop_reason != "pure":
            st.markdown("##### 3. One question, branch by branch", anchors=False)
            candidate = usable[st.selectbox("Column to work through", list(usable), width=320)]
            widgets.scores(tables.branch_table(node, candidate))
            formulas = arithmetic.candidate_formulas(node, candidate)
            for name, formula in zip(arithmetic.FORMULA_NAMES, formulas, strict=True):
                st.markdown(rf"{name} $\displaystyle = {formula}$")
            st.caption("The sums use unrounded numbers, so a last digit may differ from yours.")
            if candidate.threshold is not None:
                st.markdown("##### 4. Why cut there?", anchors=False)
                widgets.chart(gain_chart(candidate), key="gain")

if rows.open:
    with rows:
        widgets.node_picker(state, node)
        st.caption(f"{count_text(node.rows, 'row')} reached this node.")
        reached = tree.rows_at(node)
        widgets.rows(reached, hide_index=False)
        widgets.download_rows(reached, f"node-{node.number}-rows.csv")

if log.open:
    with log, st.spinner("Listing every node…"):
        st.caption("Every node, depth first. Columns marked # count the rows of each class.")
        build_log = tables.build_log(tree, state.experiment.test_counts(tree))
        widgets.scores(build_log, most_rows=18)
        widgets.download("Download the build log (CSV)", lambda: build_log, "build-log.csv")
