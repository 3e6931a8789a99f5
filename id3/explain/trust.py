"""How far to trust a tree, in plain words."""

from typing import Any

import pandas as pd

from id3.engine.node import Node
from id3.evaluation.result import Evaluation, Score
from id3.wording import count_text

from .words import amount_text, in_hundred_text, mix_text, quoted, share_text, value_text

CLAIMS = {
    "accuracy": "{trees} right {times} in 100 on {rows}. "
    "Always answering {usual} is right {guess}.",
    "error": "{trees} typically off by {score} on {rows}. "
    "Always guessing the average is off by {guess}.",
    "ranking": "The fifth of {pool} with the highest chance of {about} held {score} of all the "
    "{about} rows. A random fifth would hold 20%.",
}


def score_text(result: Evaluation, score: Score, value: float | None = None) -> str:
    """A score, or another value on its scale."""
    value = score.value if value is None else value
    return amount_text(value, result.actual.std()) if score.kind == "error" else share_text(value)


def trust_sentence(result: Evaluation, focus: Any = None) -> str:
    if result.mismatches:
        columns = quoted([each.column for each in result.mismatches])
        return f"The test rows write {columns} differently, so they cannot test this tree yet."
    score, way = result.score(focus), "tuned" if result.tuned == "exactly" else "grown"
    trees, rows = f"Trees {way} this way were", "rows they had not seen"
    if result.folds is None:
        is_seen = result.copies or result.known_ids
        trees, rows = "This tree was", "the test rows" if is_seen else "rows it had not seen"
    is_amount = score.kind == "error"
    text = CLAIMS[score.kind].format(
        trees=trees,
        rows=rows,
        pool="the test rows" if result.copies or result.known_ids else "unseen rows",
        times=times_in_hundred(score.value),
        score=score_text(result, score),
        about=quoted([score.about]),
        usual=quoted([result.usual_answer]),
        guess=score_text(result, score, result.baseline_mae)
        if is_amount
        else times_in_hundred(result.baseline),
    )
    if result.is_guessing:
        text += " That may be no better than guessing."
    if result.copies:
        text += f" But it had seen {result.copies:,} of those rows."
    elif result.known_ids:
        text += (
            f" But {result.known_ids:,} of them have a {quoted([result.id_column])} that it "
            "had seen."
        )
    if result.forced and result.folds:
        text += " Your own splits were chosen seeing all rows, which may flatter them."
    elif result.forced:
        text += " If you chose your own splits seeing the test rows, that may flatter it."
    if result.tuned == "partly":
        text += " Some settings were tuned on these rows, which may flatter them."
    return text


def times_in_hundred(share: float) -> str:
    return f"{in_hundred_text(share)} time{'' if 0 < share < 0.015 else 's'}"


def method_text(result: Evaluation, focus: Any = None) -> str:
    """How the score was measured, and how sure it is."""
    if result.mismatches:
        return ""
    score, rows = result.score(focus), count_text(len(result.actual), "test row")
    ends = [score_text(result, score, end) for end in (score.low, score.high)]
    if score.kind == "accuracy":
        ends = [f"{100 * end:.{int(score.high - score.low < 0.03)}f}" for end in result.interval]
    text = f"With {rows}, the true figure is probably {ends[0]} to {ends[1]} (95% interval)."
    if result.copies or result.known_ids:  # the interval would be as wrong as the figure
        text = f"There are {rows}."
    if score.kind == "ranking":
        text += (
            f" Its answers are right {times_in_hundred(result.accuracy)} in 100, "
            "but that says little: always "
            f"answering {quoted([result.usual_answer])} is right "
            f"{times_in_hundred(result.baseline)}."
        )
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
    mix = f": {mix_text(counts.to_dict(), most=6)}" if node.tree.classes else ""
    return f"{count_text(counts.sum(), 'test row')}{mix}."


def sources_text(result: Evaluation) -> str:
    """Whose answers these are, where they are not the picture's own."""
    if result.folds is None:
        return "These are the answers of the tree in the picture."
    way = "tuned" if result.tuned == "exactly" else "grown"
    return (
        f"These are the answers of {count_text(result.trees, 'tree')}, each {way} without the rows "
        f"that it answers. On average they ask {result.questions:,.0f} questions."
    )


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
