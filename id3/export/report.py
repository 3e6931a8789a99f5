"""A tree → one HTML page that needs no internet and holds none of the table's rows."""

from html import escape
from pathlib import Path
from string import Template

import pandas as pd

from id3.engine.tree import Tree
from id3.evaluation.examiners import CrossValidation
from id3.evaluation.result import Evaluation
from id3.explain import trust, words
from id3.explain.reasons import tree_summary
from id3.explain.rules import rule_nodes, rules_table
from id3.figures.diagram import picture

MOST_RULES = 1000
PAGE = Template(Path(__file__).with_suffix(".html").read_text(encoding="utf-8"))


def to_html(
    tree: Tree, evaluation: Evaluation | None = None, test_counts: pd.DataFrame | None = None
) -> str:
    """Without an evaluation, the tree's own rows and settings are cross-validated."""
    result = evaluation or CrossValidation(tree.data).evaluate(tree.settings, forced=tree.replay)
    rules, shares = rule_nodes(tree), tree.importances()
    shares = shares[shares > 0]
    return PAGE.substitute(
        target=escape(str(tree.target)),
        trust=escape(trust.trust_sentence(result)),
        method=escape(trust.method_text(result)),
        warnings="".join(
            f'<p class="warning">{escape(text)}</p>' for text in trust.warnings(tree, result)
        ),
        summary=escape(
            f"Grown on {words.count_text(tree.nodes[0].rows, 'row')}: {tree_summary(tree)}"
        ),
        picture=picture(tree, test_counts),
        rules_heading="Rules"
        if len(rules) <= MOST_RULES
        else f"The {MOST_RULES:,} largest of {len(rules):,} rules",
        rules=_table(rules_table(rules, MOST_RULES).drop(columns="Node")),
        importances=_table(
            pd.DataFrame({"Column": shares.index, "Share": shares.map(words.share_text)})
        ),
        classes=_table(trust.class_scores(result)),
    )


def _table(frame: pd.DataFrame) -> str:
    return frame.to_html(index=False, border=0)
