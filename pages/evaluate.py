"""How well the tree does on rows that it has not seen."""

import streamlit as st

from id3.explain.trust import class_scores, method_text, warnings
from id3.figures.charts import curve_chart
from id3.ui import page, trust, widgets
from id3.ui.text import plain, wrapping_table
from id3.ui.widgets import progress_bar

state, tree, _ = page.begin("Evaluate")
with st.container(key="verdict"):
    sentence, details = trust.sentence_place(state, tree), st.container()
trust.testing_controls(state)

result = trust.fill_sentence(state, tree, sentence)
with details:
    st.caption(plain(method_text(result)))
    for warning in warnings(tree, result):
        st.warning(plain(warning), icon=":material/warning:")
if result.mismatches:
    st.stop()

if trust.matrix_is_wide(result):
    matrix, mistakes, growth = st.container(), st.container(), st.container()
else:
    (matrix, growth), mistakes = st.columns(2, gap="medium"), st.container()
with matrix:
    st.markdown("##### What it mixes up :gray[(confusion matrix)]", anchors=False)
    st.caption("Click a count to see its rows below.")
    cell = trust.confusion_matrix(result)
    wrapping_table(class_scores(result), "classes")
with mistakes:
    trust.test_rows(tree, result, cell)

with growth:
    st.markdown("##### Do more questions help?", anchors=False)
    place = st.empty()
    curve = state.experiment.curve(
        state.settings.current, progress_bar(place, "Growing larger trees…")
    )
    with place.container():
        widgets.chart(curve_chart(curve, result), key="curve")
