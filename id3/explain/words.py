"""The one way to word a value, a condition, a question or a count."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, time, timedelta
from typing import Any

import numpy as np
import pandas as pd

from id3.data.notation import SECOND, plain_text
from id3.engine.candidates import Candidate
from id3.engine.criteria import TIE
from id3.engine.node import Condition, Node
from id3.engine.tree import Tree
from id3.wording import list_text

BLANK = "(blank)"

SETTING_NAMES = {
    "max_questions": "Most questions",
    "max_depth": "Longest path",
    "min_rows": "Fewest rows to split",
    "min_gain": "Least gain",
    "min_entropy": "Least entropy",
    "min_branch_rows": "Fewest rows in a branch",
    "pruning": "Pruning",
}
STOPPING_SETTINGS = {**SETTING_NAMES, "pruned": SETTING_NAMES["pruning"]}  # by stop_reason


def value_text(value: Any) -> str:
    """Numbers are never rounded, so a cut reads the same everywhere."""
    if isinstance(value, float) and (value == 0 or 1e-12 < abs(value) < 1e16):
        return np.format_float_positional(value, trim="-")
    if isinstance(value, timedelta):
        return plain_text(value.total_seconds() * SECOND, "time")
    if isinstance(value, datetime):
        if value.time() == time():
            return value.date().isoformat()
        return value.isoformat(" ", "auto" if value.second or value.microsecond else "minutes")
    return str(value)


def as_texts(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.astype(object).map(lambda cell: BLANK if pd.isna(cell) else value_text(cell))


def share_text(share: float) -> str:
    """A percentage that says 0% or 100% only when it is exactly so."""
    return _percent(share, ">", "<") + "%"


def in_hundred_text(share: float) -> str:
    """The 94 of “94 times in 100”."""
    return _percent(share, "over ", "under ")


def _percent(share: float, over: str, under: str) -> str:
    if 0.995 <= share < 1:
        return f"{over}99"
    return f"{under}1" if 0 < share <= 0.005 else f"{100 * share:.0f}"


def bits_text(bits: float) -> str:
    """Three decimals, or enough to show that it is not zero."""
    if bits < TIE:  # float noise
        return "0"
    if bits < 0.001:
        return np.format_float_positional(bits, precision=2, fractional=False, trim="-")
    return f"{bits:.3f}"


def impurity_text(node: Node) -> str:
    criterion = node.tree.settings.criterion
    if criterion == "variance":
        return f"variance {node.impurity:.4g}"
    return f"{'Gini' if criterion == 'gini' else 'entropy'} {bits_text(node.impurity)}"


def distinct_texts(scores: Sequence[float]) -> list[str]:
    """Scores with enough decimals to tell them apart."""
    texts, decimals = [bits_text(score) for score in scores], 3
    while len(set(texts)) < len(set(scores)):
        decimals += 1
        texts = [f"{score:.{decimals}f}" for score in scores]
    return texts


def mix_text(counts: Mapping[Any, int], most: int | None = None) -> str:
    """Such as “9 Yes and 5 No”."""
    parts = [f"{rows:,} {value_text(label)}" for label, rows in counts.items() if rows]
    return list_text(parts, most=most)


def quoted(values: Iterable[Any], most: int = 4) -> str:
    return list_text([f"“{value_text(value)}”" for value in values], most=most)


def branch_text(condition: Condition, most_values: int | None = None) -> str:
    """A condition without its column: "≤ 2.45", "Rain or Sunny", "(blank)"."""
    if condition.missing:
        return BLANK
    if condition.values:
        return list_text([value_text(value) for value in condition.values], "or", most_values)
    parts = [f"{sign.replace('<=', '≤')} {value_text(cut)}" for sign, cut in condition.bounds]
    return " and ".join(parts) or "known"


def condition_text(condition: Condition, most_values: int | None = None) -> str:
    verb = " " if condition.bounds else " is "
    return f"{condition.column}{verb}{branch_text(condition, most_values)}"


def path_text(node: Node, most_values: int | None = None) -> str:
    """What the rows at a node have in common, with one condition per column."""
    parts = [condition_text(condition, most_values) for condition in node.rule]
    return ", and ".join(parts) or "All rows"


def split_text(candidate: Candidate) -> str:
    """How a candidate divides the rows."""
    if not candidate.sides:
        return "each value" if candidate.can_split else ""
    if candidate.threshold is not None:
        return branch_text(candidate.sides[0])
    fewer, more = sorted(candidate.sides, key=lambda side: len(side.values))
    if not fewer.values:
        return "known or blank"
    if len(fewer.values) > 2:
        return f"{len(fewer.values):,} vs. {len(more.values):,} values"
    return f"{branch_text(fewer)} vs. {branch_text(more) if len(more.values) == 1 else 'the rest'}"


def question_text(candidate: Candidate) -> str:
    cut = "" if candidate.threshold is None else f" {split_text(candidate)}"
    return quoted([f"{candidate.column}{cut}"])


def merit_text(candidate: Candidate, tree: Tree) -> str:
    ratio = f", ratio {bits_text(candidate.gain_ratio)}" * (tree.settings.criterion == "gain_ratio")
    return f"gain {bits_text(candidate.gain)}{ratio}"


def score_text(candidate: Candidate, tree: Tree) -> str:
    if not candidate.can_split:
        return "cannot split these rows"
    cut = f", best cut: {split_text(candidate)}" if candidate.sides else ""
    return merit_text(candidate, tree) + cut


def headline(node: Node) -> str:
    """A node's question or answer."""
    if node.is_leaf:
        return value_text(node.label if node.tree.classes else float(f"{node.label:.6g}"))
    name = str(node.column)
    return name if {"?", "？"} & {*name} else f"{name}?"


def node_text(node: Node, most_values: int = 2) -> str:
    """A node's line in a list."""
    way_in = condition_text(node.condition, most_values) if node.parent else "All rows"
    return f"Node {node.number}: {way_in} → {headline(node)}"
