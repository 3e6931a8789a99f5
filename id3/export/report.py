"""A tree → a page for a manager, then the details. It needs no internet, and holds no rows."""

from typing import Any

import pandas as pd

from id3.engine.tree import Tree
from id3.evaluation.result import Evaluation
from id3.evaluation.validation import cross_validate
from id3.explain import findings, trust, words
from id3.explain.groups import groups_table, level_heading, rarer_class
from id3.explain.importance import columns_table
from id3.explain.reasons import tree_summary
from id3.explain.warnings import warnings
from id3.figures.boxes import Look
from id3.figures.diagram import drawing, picture
from id3.figures.folding import Room, fixed_view
from id3.templates import part, render
from id3.wording import count_text

MOST_GROUPS, MOST_COLUMNS = 100, 10
BARS, SMALL_TREE = 5, Room(width=5, depth=3, branches=4)
WORDY = 900  # letters in the findings


def to_html(
    tree: Tree,
    evaluation: Evaluation | None = None,
    test_counts: pd.DataFrame | None = None,
    focus: Any = None,
) -> str:
    """Without an evaluation, the tree's own rows and settings are cross-validated."""
    result = evaluation or cross_validate(tree)
    focus = rarer_class(tree) if focus is None else focus
    look = Look(focus, impurity=False, test_counts=test_counts)
    groups = groups_table(tree, focus, MOST_GROUPS)
    sentences, main = (
        findings.findings(tree, focus, result),
        groups_table(tree, focus, findings.MAIN_GROUPS),
    )
    main = main if main["is_small"].all() else main[~main["is_small"]]
    is_wordy = sum(map(len, sentences)) > WORDY  # as with a survey's long questions
    top = fixed_view(tree, 0, SMALL_TREE)
    return render(
        "report",
        question=findings.question(tree, focus),
        rows=count_text(tree.nodes[0].rows, "row"),
        findings=sentences,
        is_wordy=is_wordy,
        bars=main.drop(main.index[(2 if is_wordy else BARS - 1) : -1]).to_dict("records"),
        level=level_heading(tree, focus),
        top=drawing(tree, top, look),
        trust=trust.trust_sentence(result, focus),
        method=trust.method_text(result, focus),
        warnings=warnings(tree, result),
        summary=tree_summary(tree),
        picture="" if len(top) == len(tree.nodes) else picture(tree, look),
        group_count=tree.leaf_count,
        listed=len(groups),
        groups=part("groups", groups, level_heading(tree, focus), False),
        columns=part("columns", columns_table(tree, focus, MOST_COLUMNS), None, words.share_text),
        classes=trust.class_scores(result) if tree.classes else None,
    )
