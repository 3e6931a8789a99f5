"""A tree → a page for a manager, then the details. It needs no internet, and holds no rows."""

from typing import Any

import pandas as pd

from id3.engine.tree import Tree
from id3.evaluation.result import Evaluation
from id3.evaluation.validation import cross_validate
from id3.explain import findings, trust, words
from id3.explain.reasons import tree_summary
from id3.figures.boxes import Look
from id3.figures.diagram import drawing, picture
from id3.figures.folding import Room, fixed_view
from id3.templates import part, render
from id3.wording import count_text

MOST_GROUPS, MOST_COLUMNS = 1000, 10
BARS, SMALL_TREE = 5, Room(width=6, depth=3, branches=4)


def to_html(
    tree: Tree,
    evaluation: Evaluation | None = None,
    test_counts: pd.DataFrame | None = None,
    focus: Any = None,
) -> str:
    """Without an evaluation, the tree's own rows and settings are cross-validated."""
    result = evaluation or cross_validate(tree)
    focus = findings.rarer_class(tree) if focus is None else focus
    look = Look(focus, impurity=False, test_counts=test_counts)
    groups = findings.groups_table(tree, focus, MOST_GROUPS)
    sizeable = groups[~groups["is_small"]] if not groups["is_small"].all() else groups
    top = fixed_view(tree, 0, SMALL_TREE)
    return render(
        "report",
        question=findings.question(tree, focus),
        rows=count_text(tree.nodes[0].rows, "row"),
        findings=findings.findings(tree, focus, result),
        bars=sizeable.drop(sizeable.index[BARS - 1 : -1]).to_dict("records"),
        level=findings.level_heading(tree, focus),
        top=drawing(tree, top, look),
        trust=trust.trust_sentence(result, focus),
        method=trust.method_text(result, focus),
        warnings=trust.warnings(tree, result),
        summary=tree_summary(tree),
        picture="" if len(top) == len(tree.nodes) else picture(tree, look),
        group_count=tree.leaf_count,
        listed=len(groups),
        groups=part("groups", groups, findings.level_heading(tree, focus), False),
        columns=part(
            "columns", findings.columns_table(tree, focus, MOST_COLUMNS), None, words.share_text
        ),
        classes=trust.class_scores(result) if tree.classes else None,
    )
