"""The arithmetic behind any node."""

import streamlit as st

from id3.explain import arithmetic, tables, words
from id3.figures.charts import gain_chart
from id3.figures.viewing import reason
from id3.ui import page, widgets
from id3.ui.text import formula, wrapping_table

state, tree, node = page.begin("Entropy")
measure = words.measure(tree)
sums, log = st.tabs(["The sums", "Build log"], key="tab", on_change="rerun")

if sums.open:
    with sums:
        candidates = tree.candidates(node)
        summary, classes = st.columns(2, gap="medium")
        with summary:
            widgets.node_picker(state, node)
            st.html(reason(node, state.look(tree)))
            st.button(
                "See its rows",
                "rows",
                on_click=state.view.list_rows,
                args=(node.number,),
                size="small",
            )
        with classes:
            question = "How mixed are these rows?" if tree.classes else "How far apart are they?"
            st.markdown(f"##### 1. {question} :gray[({measure.name})]", anchors=False)
            wrapping_table(tables.impurity_table(node), "classes")
        formula("", arithmetic.impurity_formula(node))

        st.markdown("##### 2. What would each question gain?", anchors=False)
        caption = f"Gain is the {measure.name} now minus the {measure.name} after the question."
        if measure is words.ENTROPY:
            caption = (
                f"{caption[:-1]} (conditional entropy). "
                "Gain ratio divides it by split information, the entropy of the branch sizes."
            )
        st.caption(caption)
        wrapping_table(tables.candidate_table(node, candidates), "candidates")

        usable = {str(each.column): each for each in candidates if each.can_split}
        if usable and node.stop_reason != "pure":
            st.markdown("##### 3. One question, branch by branch", anchors=False)
            candidate = usable[st.selectbox("Column to work through", list(usable), width=320)]
            wrapping_table(tables.branch_table(node, candidate).head(200), "classes")
            for name, steps in arithmetic.candidate_formulas(node, candidate).items():
                formula(name, [f"= {step}" for step in steps.split(" = ")])
            st.caption("The sums use unrounded numbers, so a last digit may differ from yours.")
            if candidate.threshold is not None:
                st.markdown("##### 4. Why cut there?", anchors=False)
                widgets.chart(gain_chart(candidate, measure.unit), key="gain")

if log.open:
    with log, st.spinner("Listing every node…"):
        counted = " Columns marked # count the rows of each class." * bool(tree.classes)
        st.caption(f"Every node is listed, depth first.{counted}")
        build_log = tables.build_log(tree, state.experiment.test_counts(tree))
        widgets.scores(build_log, most_rows=18)
        widgets.download("Download the build log (CSV)", lambda: build_log, "build-log.csv")
