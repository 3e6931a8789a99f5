"""A tree's answers to new rows, with the reasons."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from id3.data.new_rows import NewRows
from id3.data.table import Table
from id3.engine.node import Condition, Node
from id3.engine.tree import Tree
from id3.evaluation.intervals import likely_ranges
from id3.frames import Floats, as_frame
from id3.wording import count_text, unused_name

from .words import amount_decimals, level_text, path_text, quoted, share_text, spread, value_text


def chances(tree: Tree, nodes: Any) -> Floats:
    """[node, class]: its estimates with one average row added, so that few rows are never sure."""
    rows = tree.records["rows"][nodes, None]
    return (rows * tree.estimates[nodes] + tree.values[0]) / (rows + 1)


def verdict(node: Node, focus: Any) -> tuple[str, str]:
    """A prediction's heading, and how sure it is."""
    tree, rows = node.tree, count_text(node.rows, "row")
    if not tree.classes:
        low, high = (level_text(end, tree) for end in likely_ranges(tree)[node.index])
        return f"Estimate: {level_text(node.label, tree)}", (
            f"About 8 in 10 such rows lie between {low} and {high}. "
            f"The average of the {rows} like this is {level_text(node.mean, tree)}."
        )
    label = node.label if focus is None else focus
    chance = share_text(chances(tree, [node.index])[0, tree.class_index(label)])
    count, name = node.counts[label], quoted([label])
    return f"Answer: {value_text(node.label)}", (
        f"The chance of {name} is about {chance}. "
        f"Of the {rows} like this, {count:,} {'is' if count == 1 else 'are'} {name}."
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


def node_chances(tree: Tree, nodes: Any, focus: Any) -> Floats:
    """Of the class in focus or, without one, of each node's answer. Never rounded to 0 or 1."""
    about = tree.predictions[nodes] if focus is None else tree.class_index(focus)
    return chances(tree, nodes)[np.arange(len(nodes)), about].round(4).clip(0.0001, 0.9999)


def answers(tree: Tree, trace: pd.DataFrame, focus: Any, is_rounded: bool) -> pd.DataFrame:
    """For each row: the answer, how sure it is, the rule and the flag."""
    codes, nodes = pd.factorize(trace["node"].to_numpy() - 1)
    predicted = trace["answer"]
    if tree.classes:
        name = "confidence" if focus is None else f"chance of {value_text(focus)}"
        sureness = {name: node_chances(tree, nodes, focus)[codes]}
    else:
        low, high = likely_ranges(tree)[nodes].T
        step = 10.0 ** (decimals := amount_decimals(spread(tree)) + 1)
        predicted = predicted.round(decimals + 1) if is_rounded else predicted
        sureness = {
            "likely from": (np.floor(low * step) / step).round(decimals)[codes],
            "likely to": (np.ceil(high * step) / step).round(decimals)[codes],
        }
    return pd.DataFrame(
        {
            f"predicted {tree.target}": predicted,
            **sureness,
            "rule": pd.Index([path_text(tree.nodes[at]) for at in nodes]).take(codes),
            "unseen value": pd.Index(["no", "yes"]).take(trace["unseen"].astype(int)),
        },
        trace.index,
    )


def with_answers(
    tree: Tree, rows: NewRows | pd.DataFrame, focus: Any = None, is_rounded: bool = False
) -> pd.DataFrame:
    """The rows as they were given, followed by the answers. A file's empty rows stay empty."""
    if isinstance(rows, NewRows):
        rows.require(tree.asked)
        own, trace = rows.cells.raw.set_axis(rows.frame.index), tree.trace(rows.frame)
        trace["unseen"] |= rows.unreadable[tree.asked].any(axis=1)  # taken for blanks
    else:
        own = as_frame(rows)
        trace = tree.trace(own)
    own = _beside(own, answers(tree, trace, focus, is_rounded))
    if isinstance(rows, NewRows) and len(own) <= own.index[-1] - own.index[0]:
        own = own.convert_dtypes().reindex(range(own.index[0], own.index[-1] + 1))
    return own


def ranked_rows(tree: Tree, table: Table, focus: Any = None) -> pd.DataFrame:
    """A table's own cells and row numbers, the highest chance or estimate first."""
    added = answers(tree, tree.trace(table.frame), focus, True).drop(columns="unseen value")
    order = np.argsort(-added.iloc[:, int(bool(tree.classes))].to_numpy(), stable=True)
    added.insert(0, "row", table.cells.row_numbers)
    ranked = _beside(table.raw, added).iloc[order]
    *first, rule = ranked.columns[len(table.raw.columns) :]
    return ranked[[*first, *table.raw, rule]]


def _beside(own: pd.DataFrame, added: pd.DataFrame) -> pd.DataFrame:
    return pd.concat([own, added.rename(columns=partial(unused_name, taken=own))], axis=1)
