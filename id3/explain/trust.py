"""How far to trust a tree, in plain words."""

from math import log

import pandas as pd

from id3.engine.candidates import Candidate
from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.evaluation.result import Evaluation, Mismatch
from id3.wording import count_text

from .words import in_hundred_text, mix_text, quoted, share_text, value_text

MEMORISING_GAP, MEMORISED_ROWS = 0.08, 5
NEARLY_ALL = 0.97
MANY_VALUES = 5
NODES_CHECKED = 4


def trust_sentence(result: Evaluation) -> str:
    right = f"right {_times(result.accuracy)} in 100"
    way, usual = "tuned" if result.tuned == "exactly" else "grown", value_text(result.usual_answer)
    if result.mismatches:
        columns = quoted([each.column for each in result.mismatches])
        return f"The test rows write {columns} differently, so they cannot test this tree yet."
    if result.copies:
        claim = (
            f"This tree was {right} on the test rows, but it had seen {result.copies:,} of them."
        )
    elif result.known_ids:
        claim = (
            f"This tree was {right} on the test rows, but {result.known_ids:,} of them have a "
            f"{quoted([result.id_column])} that it had seen."
        )
    elif result.folds is None:
        claim = f"This tree was {right} on rows it had not seen."
    else:
        claim = f"Trees {way} this way were {right} on rows they had not seen."
    text = f"{claim} Always answering {usual} is right {_times(result.baseline)}."
    if result.forced and result.folds:
        text += " Your own splits were chosen seeing all rows, which may flatter them."
    elif result.forced:
        text += " If you chose your own splits seeing the test rows, that may flatter it."
    if result.tuned == "partly":
        text += " Some settings were tuned on these rows, which may flatter them."
    return text


def _times(share: float) -> str:
    return f"{in_hundred_text(share)} time{'' if 0 < share < 0.015 else 's'}"


def method_text(result: Evaluation) -> str:
    """How the accuracy was measured, and how sure it is."""
    if result.mismatches:
        return ""
    low, high = result.interval
    ends = [f"{100 * end:.{int(high - low < 0.03)}f}" for end in (low, high)]
    rows = count_text(len(result.actual), "test row")
    text = f"With {rows}, the true figure is probably {ends[0]} to {ends[1]} (95% interval)."
    if result.left_out:
        verb = "is" if result.left_out == 1 else "are"
        text += f" {count_text(result.left_out, 'row')} without an answer {verb} left out."
    if result.id_column is not None and not result.known_ids:
        text += f" Rows with the same {quoted([result.id_column])} never test each other."
    if result.folds is None:
        return text
    turns = "each part" if result.trees == result.folds else f"{result.trees} of them"
    search = ", with its own search for settings" * (result.tuned == "exactly")
    return (
        f"{text} The rows were dealt into {result.folds} parts, and {turns} tested a tree grown on "
        f"the rest{search} (cross-validation). The picture uses all rows."
    )


def test_rows_text(node: Node, test_counts: pd.DataFrame) -> str:
    counts = test_counts.iloc[node.index]
    if not counts.any():
        return "No test row gets here."
    return f"{count_text(counts.sum(), 'test row')}: {mix_text(counts.to_dict(), most=6)}."


def class_scores(result: Evaluation) -> pd.DataFrame:
    def score(right: int, rows: int, none: str) -> str:
        return f"{right:,} of {rows:,} ({share_text(right / rows)})" if rows else none

    return pd.DataFrame(
        {
            "Class": value_text(line.Index),
            "Rows of it that the tree found (recall)": score(line.right, line.rows, "no test rows"),
            "Times that this answer was right (precision)": score(
                line.right, line.answered, "never given"
            ),
        }
        for line in result.by_class.itertuples()
    )


def warnings(tree: Tree, result: Evaluation) -> list[str]:
    """Only those that apply."""
    if result.mismatches:  # the other warnings would blame the tree for it
        return [*map(_mismatch, result.mismatches)]
    found = [
        _copies(result),
        _guessing(result),
        _memorising(result),
        _never_answered(tree),
        giveaway(tree),
        _many_values(tree),
    ]
    return [warning for warning in found if warning]


def _mismatch(mismatch: Mismatch) -> str:
    theirs = quoted(mismatch.theirs, most=3) if mismatch.theirs else "nothing that can be read"
    return (
        f"In the test rows, {quoted([mismatch.column])} has {theirs}. In your table it has "
        f"{quoted(mismatch.ours, most=3)}. Write them alike, and open the test file again."
    )


def _copies(result: Evaluation) -> str | None:
    if result.known_ids and not result.copies:
        return (
            f"{result.known_ids:,} of the {len(result.actual):,} test rows have the same "
            f"{quoted([result.id_column])} as rows that grew the tree. It may do worse on others."
        )
    if not result.copies:
        return None
    return (
        f"{result.copies:,} of the {len(result.actual):,} test rows are also among the rows that "
        "grew the tree, so the figure is too high. Test on other rows."
    )


def _guessing(result: Evaluation) -> str | None:
    always = f"always answering {quoted([result.usual_answer])}"
    if result.accuracy <= result.baseline:
        return f"No better than guessing: {always} does at least as well."
    if result.interval[0] <= result.baseline:
        return f"Perhaps no better than guessing: its lead over {always} could be luck."
    return None


def _memorising(result: Evaluation) -> str | None:
    own, unseen = result.training_accuracy, result.accuracy
    if own - unseen < max(MEMORISING_GAP, MEMORISED_ROWS / len(result.actual)):
        return None
    advice = (
        "More rows would help." if result.tuned == "exactly" else "A smaller tree may do better."
    )
    return (
        f"It is memorising (overfitting): right {_times(own)} in 100 on its own rows, but only "
        f"{in_hundred_text(unseen)} on unseen ones. {advice}"
    )


def _never_answered(tree: Tree) -> str | None:
    root = tree.nodes[0]
    answers = root.predictions_below
    missed = {label: rows for label, rows in root.counts.items() if rows and label not in answers}
    if not missed or root.is_leaf:
        return None
    return (
        f"The tree never answers {quoted(missed, most=3)} "
        f"({count_text(sum(missed.values()), 'row')}): no leaf of the picture has that majority."
    )


def giveaway(tree: Tree) -> str | None:
    """Whether the first column that the tree asks about gets nearly every row right alone."""
    root, right, groups = tree.nodes[0], 0, 0
    if root.is_leaf or len(tree.features) == 1:
        return None
    column, waiting = root.column, [root]
    while waiting:
        node = waiting.pop()
        if node.column == column:
            waiting += node.children
        else:
            right, groups = right + node.counts[node.label], groups + 1
    if groups > root.rows / MEMORISED_ROWS:  # any column of IDs could do that
        return None
    # One class may be nearly all the rows, and then so few mistakes are no feat.
    if 1 - right / root.rows > min(1 - NEARLY_ALL, (1 - root.purity) / 10):
        return None
    return (
        f"{quoted([column])} gives the answer away almost alone. If it is only known afterwards, "
        "or restates the answer, untick it on the Data page (leakage)."
    )


def _many_values(tree: Tree) -> str | None:
    crowded = {
        column.name
        for column in tree.data.columns
        if column.kind == "category" and len(column.distinct) >= MANY_VALUES
    }
    if not crowded.intersection(tree.asked):
        return None
    suspects = [
        node
        for node in tree.nodes
        if node.rows >= tree.nodes[0].rows / 10 and node.column in crowded and not node.is_forced
    ]
    for node in sorted(suspects, key=lambda node: -node.rows)[:NODES_CHECKED]:
        winner, *rivals = [each for each in tree.candidates(node)[:4] if each.can_split]
        rival = max(rivals, key=lambda each: _gain_beyond_luck(node, each), default=None)
        values = _values(winner)
        if (
            rival
            and values >= max(MANY_VALUES, 2 * _values(rival))
            and _gain_beyond_luck(node, winner)
            < min(winner.gain / 2, _gain_beyond_luck(node, rival))
        ):
            return (
                f"{quoted([winner.column])} won at node {node.number} only because it has many "
                f"values ({values:,}). Allowing for luck, {quoted([rival.column])} tells more."
            )
    return None


def _values(candidate: Candidate) -> int:
    return sum(len(branch.condition.values) or 1 for branch in candidate.branches)


def _gain_beyond_luck(node: Node, candidate: Candidate) -> float:
    """A column of pure noise gains about (values − 1)(classes − 1) ÷ (2 × rows × ln 2)."""
    classes = sum(rows > 0 for rows in node.counts.values())
    return candidate.gain - (_values(candidate) - 1) * (classes - 1) / (2 * node.rows * log(2))
