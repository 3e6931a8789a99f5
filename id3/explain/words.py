"""The one way to word a value, a condition, a question or a count."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, time, timedelta
from math import floor, isfinite, log10, sqrt
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from id3.data.notation import SECOND, plain_text
from id3.engine.candidates import Candidate
from id3.engine.criteria import TIE
from id3.engine.dataset import EncodedColumn
from id3.engine.node import Condition, Node
from id3.engine.tree import Tree
from id3.frames import Floats
from id3.wording import list_text

BLANK = "(blank)"
LONG_NAME = 15  # letters; a short list of categories names one fewer if they are long
LONG_CUT = 7  # digits

SETTING_NAMES = {
    "max_questions": "Most questions",
    "max_depth": "Longest path",
    "min_rows": "Fewest rows to split",
    "min_gain": "Least gain",
    "min_entropy": "Least entropy",
    "min_branch_rows": "Fewest rows in a branch",
    "pruning": "Pruning",
    "smoothing": "Smoothing",
}


class Measure(NamedTuple):
    """What a criterion calls impurity."""

    name: str
    unit: str = ""

    @property
    def title(self) -> str:
        return self.name.capitalize()


ENTROPY = Measure("entropy", " bits")
MEASURES = {
    "gain": ENTROPY,
    "gain_ratio": ENTROPY,
    "gini": Measure("Gini"),
    "variance": Measure("variance"),
}


def measure(tree: Tree) -> Measure:
    return MEASURES[tree.settings.criterion]


def method_name(tree: Tree) -> str:
    return {"gain": "ID3", "gain_ratio": "C4.5"}.get(tree.settings.criterion, "CART")


def setting_name(name: str, criterion: str) -> str:
    """Of a setting, or of the stop_reason that it causes."""
    name = "pruning" if name == "pruned" else name
    return SETTING_NAMES[name].replace("entropy", MEASURES[criterion].name)


def value_text(value: Any) -> str:
    """A number in full, however small."""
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
    """A percentage that says 0% or 100% only when it is exactly so. A rare class needs decimals."""
    percent = 100 * share
    if 0 < (distance := min(percent, 100 - percent)) < 0.95:
        return f"{percent:.{min(-floor(log10(distance)) + (percent < 50), 6)}f}%"
    return f"{percent:.0f}%"


def in_hundred_text(share: float) -> str:
    """The 94 of “94 times in 100”."""
    if 0.995 <= share < 1:
        return "over 99"
    return "under 1" if 0 < share <= 0.005 else f"{100 * share:.0f}"


def times_text(times: float) -> str:
    return f"{times:,.{0 if times >= 10 else 1 if times >= 0.1 else 2}f}"


def figure_text(figure: float) -> str:
    """An impurity or a gain: three decimals, or enough to show that it is not zero."""
    if figure < TIE:  # float noise
        return "0"
    if figure < 0.001:
        return np.format_float_positional(figure, precision=2, fractional=False, trim="-")
    return (
        f"{figure:.3f}" if figure < 100 else f"{figure:,.0f}" if figure < 1e15 else f"{figure:.4g}"
    )


def impurity_text(node: Node) -> str:
    return f"{measure(node.tree).name} {figure_text(node.impurity)}"


def spread(tree: Tree, node: Node | None = None) -> float:
    """The standard deviation of the amounts."""
    return sqrt(max((node or tree.nodes[0]).impurity, 0))


def amount_decimals(spread: float) -> int:
    """As many as matter among amounts that vary so much; below 0 for tens, hundreds and so on."""
    return -floor(log10(spread / 50)) if spread > 1e-300 else 6


def amount_text(amount: float, spread: float) -> str:
    """Rounded to what matters, with two digits at least."""
    if not (amount and isfinite(amount) and 1e-9 < abs(amount) < 1e15):
        return f"{amount:.3g}"
    decimals = max(amount_decimals(spread), 1 - floor(log10(abs(amount))))
    return f"{round(amount, decimals):,.{max(decimals, 0)}f}"


def level_text(value: float, tree: Tree) -> str:
    """A rate or an amount, as the tree's target is."""
    return share_text(value) if tree.classes else amount_text(float(value), spread(tree))


def prediction_text(node: Node) -> str:
    return value_text(node.label) if node.tree.classes else level_text(node.label, node.tree)


def gain_text(gain: float, node: Node) -> str:
    """Variance is in squared units, which say little, so its gain is given as a share."""
    return figure_text(gain) if node.tree.classes else f"{gain / (node.impurity or 1):.1%}"


def distinct_texts(scores: Sequence[float]) -> list[str]:
    """Scores with enough decimals to tell them apart."""
    texts, decimals = [figure_text(score) for score in scores], 3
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
        names = [value_text(value) for value in condition.values]
        if (
            most_values
            and most_values <= 3
            and len("".join(names[:most_values])) > LONG_NAME * most_values
        ):
            most_values -= 1
        return list_text(names, "or", most_values)
    return (
        " and ".join(_bound_text(*bound, condition.source) for bound in condition.bounds) or "known"
    )


def _bound_text(sign: str, cut: Any, column: EncodedColumn | None) -> str:
    """Between whole numbers or days, a cut at 2.5 reads as “≤ 2” and “≥ 3”."""
    if column and column.is_whole:
        is_date = isinstance(cut, datetime)
        below: Any = cut.floor("D") if is_date else float(floor(cut))
        if sign == "<=":
            cut = below
        elif below != cut:
            sign, cut = "≥", below + (timedelta(days=1) if is_date else 1)
    elif column and isinstance(cut, float):
        cut = _brief(cut, column.distinct)
    return f"{sign.replace('<=', '≤')} {value_text(cut)}"


def _brief(cut: float, values: Floats) -> float:
    """A cut of many digits, with as few as leave every value of the table on the same side."""
    if float(f"{cut:.{LONG_CUT}g}") == cut:
        return cut
    shorter = (float(f"{cut:.{digits}g}") for digits in range(4, 16))
    place = values.searchsorted(cut, "right")
    return next((each for each in shorter if values.searchsorted(each, "right") == place), cut)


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
    if len(fewer.values) > 2 or len(branch_text(fewer)) > 40:
        return f"{len(fewer.values):,} vs. {len(more.values):,} values"
    return f"{branch_text(fewer)} vs. {branch_text(more) if len(more.values) == 1 else 'the rest'}"


def question_text(candidate: Candidate) -> str:
    cut = "" if candidate.threshold is None else f" {split_text(candidate)}"
    return quoted([f"{candidate.column}{cut}"])


def merit_text(candidate: Candidate, tree: Tree) -> str:
    if not tree.classes:
        return f"removes {candidate.gain / (candidate.node_impurity or 1):.1%} of the variance"
    ratio = f", ratio {figure_text(candidate.gain_ratio)}" * (
        tree.settings.criterion == "gain_ratio"
    )
    return f"gain {figure_text(candidate.gain)}{ratio}"


def score_text(candidate: Candidate, tree: Tree) -> str:
    if not candidate.can_split:
        return "cannot split these rows"
    if not candidate.node_impurity:
        return "there is nothing to tell apart"
    cut = f", best cut: {split_text(candidate)}" if candidate.sides else ""
    return merit_text(candidate, tree) + cut


def headline(node: Node) -> str:
    """A node's question or answer."""
    if node.is_leaf:
        return prediction_text(node)
    name = str(node.column)
    return name if {"?", "？"} & {*name} else f"{name}?"


def node_text(node: Node, most_values: int = 2) -> str:
    """A node's line in a list."""
    way_in = condition_text(node.condition, most_values) if node.parent else "All rows"
    return f"Node {node.number}: {way_in} → {headline(node)}"
