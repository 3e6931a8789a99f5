"""How well the tree does on rows that it has not seen."""

import streamlit as st

from id3.explain import words
from id3.explain.trust import class_scores, method_text, sources_text
from id3.explain.warnings import warnings
from id3.figures.scores import curve_chart, estimates_chart, gains_chart
from id3.ui import page, trust, widgets
from id3.ui.text import plain, wrapping_table
from id3.ui.widgets import progress_bar

state, tree, _ = page.begin("Evaluate")
focus = state.focus(tree)
with st.container(key="verdict"):
    sentence, details = trust.sentence_place(state, tree), st.container()
trust.testing_controls(state)

result = trust.fill_sentence(state, tree, sentence)
with details:
    st.caption(plain(method_text(result, focus)))
    for warning in warnings(tree, result):
        st.warning(plain(warning), icon=":material/warning:")
if result.mismatches:
    st.stop()

ranked = result.score(focus).about
ranked = focus if ranked is None else ranked
first, growth = st.columns(2, gap="medium")
with first:
    if not tree.classes:
        st.markdown("##### Estimated against real", anchors=False)
        widgets.chart(estimates_chart(result), key="estimates")
    elif ranked is not None and result.ranking(ranked).auc >= 0:
        heading = f"How soon it finds {words.quoted([ranked])}"
        st.markdown(f"##### {plain(heading)} :gray[(gains)]", anchors=False)
        widgets.chart(gains_chart(result, ranked), key="gains")
if tree.classes:
    with first if ranked is None and not trust.matrix_is_wide(result) else st.container():
        st.markdown("##### What it mixes up :gray[(confusion matrix)]", anchors=False)
        st.caption(f"{sources_text(result)} Click a count to see its rows below.")
        trust.confusion_matrix(state, result)
        wrapping_table(class_scores(result), "classes")
trust.test_rows(state, tree, result)

with first if ranked is None and trust.matrix_is_wide(result) else growth:
    st.markdown("##### Do more questions help?", anchors=False)
    place = st.empty()
    curve = state.experiment.curve(
        state.settings.current, progress_bar(place, "Growing larger trees…")
    )
    with place.container():
        widgets.chart(curve_chart(curve, result), key="curve")
