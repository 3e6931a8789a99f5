"""A tree's answers to new rows, with the reasons."""

from functools import partial

import pandas as pd

from id3.data.new_rows import NewRows
from id3.engine.node import Condition, Node
from id3.engine.tree import Tree
from id3.frames import as_frame
from id3.wording import count_text, unused_name

from .words import path_text, quoted, share_text


def evidence_text(node: Node) -> str:
    """The counts behind an answer."""
    agreeing = node.counts[node.label]
    return (
        f"{agreeing:,} of the {count_text(node.rows, 'row')} like this ({share_text(node.purity)}) "
        f"{'is' if agreeing == 1 else 'are'} {quoted([node.label])}."
    )


def follow(tree: Tree, given: list[Condition]) -> tuple[Node, bool]:
    """Where someone's answers lead, and whether the tree answers there.

    They may have been given to another tree, so each counts only if this one asks the same.
    """
    node = tree.nodes[0]
    for answer in given:
        child = next((child for child in node.children if child.condition == answer), None)
        if child is None:
            has_no_branch = answer.missing or answer.values == (None,)
            return node, node.is_leaf or (has_no_branch and answer.column == node.column)
        node = child
    return node, node.is_leaf


def answers(tree: Tree, trace: pd.DataFrame) -> pd.DataFrame:
    """For each row: the answer, its share of the rows at that node, the rule and the flag."""
    codes, numbers = pd.factorize(trace["node"])
    nodes = [tree.nodes[number - 1] for number in numbers]
    return pd.DataFrame(
        {
            f"predicted {tree.target}": trace["answer"],
            "confidence": pd.Index([round(node.purity, 3) for node in nodes]).take(codes),
            "rule": pd.Index([path_text(node) for node in nodes]).take(codes),
            "unseen value": pd.Index(["no", "yes"]).take(trace["unseen"].astype(int)),
        },
        trace.index,
    )


def trace_rows(tree: Tree, rows: NewRows) -> pd.DataFrame:
    """Like tree.trace, but text that was taken for a blank counts as unseen too."""
    rows.require(tree.asked)
    trace = tree.trace(rows.frame)
    return trace.assign(unseen=trace["unseen"] | rows.unreadable[tree.asked].any(axis=1))


def with_answers(tree: Tree, rows: NewRows | pd.DataFrame) -> pd.DataFrame:
    """The rows as they were given, followed by the answers. A file's empty rows stay empty."""
    if isinstance(rows, NewRows):
        trace, own = trace_rows(tree, rows), rows.cells.raw.set_axis(rows.frame.index)
    else:
        own = as_frame(rows)
        trace = tree.trace(own)
    added = answers(tree, trace).rename(columns=partial(unused_name, taken=own))
    own = pd.concat([own, added], axis=1)
    if isinstance(rows, NewRows) and len(own) <= own.index[-1] - own.index[0]:
        own = own.convert_dtypes().reindex(range(own.index[0], own.index[-1] + 1))
    return own
