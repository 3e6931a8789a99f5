"""A tree → one HTML page that needs no internet and holds none of the table's rows."""

import pandas as pd

from id3.engine.tree import Tree
from id3.evaluation.result import Evaluation
from id3.evaluation.validation import CrossValidation
from id3.explain import trust, words
from id3.explain.reasons import tree_summary
from id3.explain.rules import rule_nodes, rules_table
from id3.figures.diagram import picture
from id3.templates import render
from id3.wording import count_text

MOST_RULES = 1000


def to_html(
    tree: Tree, evaluation: Evaluation | None = None, test_counts: pd.DataFrame | None = None
) -> str:
    """Without an evaluation, the tree's own rows and settings are cross-validated."""
    result = evaluation or CrossValidation(tree.data).evaluate(tree.settings, forced=tree.replay)
    rules, shares = rule_nodes(tree), tree.importances()
    shares = shares[shares > 0]
    return render(
        "report",
        target=tree.target,
        criterion=tree.settings.criterion,
        trust=trust.trust_sentence(result),
        method=trust.method_text(result),
        warnings=trust.warnings(tree, result),
        summary=f"Grown on {count_text(tree.nodes[0].rows, 'row')}: {tree_summary(tree)}",
        picture=picture(tree, test_counts),
        rule_count=len(rules),
        rules=rules_table(rules, MOST_RULES).drop(columns="Node"),
        importances=pd.DataFrame({"Column": shares.index, "Share": shares.map(words.share_text)}),
        classes=trust.class_scores(result),
    )
