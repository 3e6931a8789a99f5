"""How far to trust a tree, in plain words."""

from math import log
from typing import Any

import pandas as pd

from id3.engine.candidates import Candidate
from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.evaluation.intervals import Z
from id3.evaluation.result import Evaluation, Mismatch, Score
from id3.wording import count_text

from .words import amount_text, in_hundred_text, measure, mix_text, quoted, share_text, value_text

MEMORISING_GAP, MEMORISED_ROWS = 0.08, 5
MEMORISED_AUC, MEMORISED_ERROR = 0.15, 0.6
NEARLY_ALL = 0.97
MANY_VALUES = 5
NODES_CHECKED = 4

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
        times=_times(score.value),
        score=score_text(result, score),
        about=quoted([score.about]),
        usual=quoted([result.usual_answer]),
        guess=score_text(result, score, result.baseline_mae)
        if is_amount
        else _times(result.baseline),
    )
    if is_guessing(result):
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


def _times(share: float) -> str:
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
            f" Its answers are right {_times(result.accuracy)} in 100, "
            "but that says little: always "
            f"answering {quoted([result.usual_answer])} is right {_times(result.baseline)}."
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


def warnings(tree: Tree, result: Evaluation) -> list[str]:
    """Only those that apply."""
    if result.mismatches:  # the other warnings would blame the tree for it
        return [*map(_mismatch, result.mismatches)]
    found = [
        _copies(result),
        _guessing(result),
        _memorising(result),
        _never_answered(tree) if result.score().kind == "accuracy" else None,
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


def _lead(result: Evaluation) -> tuple[bool, bool]:
    """Whether the answers or the ranking beat guessing at all, and by more than luck."""
    if not result.classes:
        return result.mae < result.baseline_mae, result.score().high < result.baseline_mae
    rankings = [each for each in map(result.ranking, result.classes) if each.cases and each.others]
    lead = sum(each.auc - 0.5 for each in rankings)
    return (
        result.accuracy > result.baseline or lead > 0,
        result.interval[0] > result.baseline or lead > Z * sum(each.luck for each in rankings),
    )


def is_guessing(result: Evaluation) -> bool:
    """Whether luck could explain how well the trees did. Unusable test rows show nothing."""
    return not (result.mismatches or _lead(result)[1])


def _guessing(result: Evaluation) -> str | None:
    is_ahead, is_clear = _lead(result)
    if is_clear:
        return None
    always = (
        f"answering {quoted([result.usual_answer])}" if result.classes else "giving the average"
    )
    if is_ahead:
        return f"Perhaps no better than guessing: its lead over always {always} could be luck."
    return f"No better than guessing: always {always} does at least as well."


def _memorising(result: Evaluation) -> str | None:
    _, own, unseen, kind = result.curve_point
    if kind == "error":
        is_far = own < MEMORISED_ERROR * unseen and result.tuned != "exactly"  # then it pays
        texts = [score_text(result, result.score(), each) for each in (own, unseen)]
        gap = "It is off by {} on its own rows, but by {} on unseen ones.".format(*texts)
    elif kind == "ranking":
        is_far = own - unseen >= MEMORISED_AUC
        gap = f"Its AUC is {own:.2f} on its own rows, but only {unseen:.2f} on unseen ones."
    else:
        is_far = own - unseen >= max(MEMORISING_GAP, MEMORISED_ROWS / len(result.actual))
        gap = (
            f"It is right {_times(own)} in 100 on its own rows, but only "
            f"{in_hundred_text(unseen)} on unseen ones."
        )
    if not is_far:
        return None
    advice = (
        "More rows would help." if result.tuned == "exactly" else "A smaller tree may do better."
    )
    return f"The tree is memorising (overfitting). {gap} {advice}"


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
    """Whether the first column that the tree asks about accounts for nearly everything."""
    root, groups = tree.nodes[0], []
    if root.is_leaf or len(tree.features) == 1:
        return None
    column, waiting = root.column, [root]
    while waiting:
        node = waiting.pop()
        if node.column == column:
            waiting += node.children
        else:
            groups.append(node)
    if len(groups) > root.rows / MEMORISED_ROWS:  # any column of IDs could do that
        return None
    if tree.classes:
        left = 1 - sum(node.rows * node.purity for node in groups) / root.rows
        # One class may be nearly all the rows, and then so few mistakes are no feat.
        allowed = min(1 - NEARLY_ALL, (1 - root.purity) / 10)
    else:
        left = sum(node.rows * node.impurity for node in groups) / root.rows
        allowed = (1 - NEARLY_ALL) * root.impurity
    if left > allowed:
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
    if measure(node.tree).name != "entropy":  # then it is (values − 1) ÷ rows of the impurity
        return candidate.gain - (_values(candidate) - 1) * node.impurity / node.rows
    classes = sum(rows > 0 for rows in node.counts.values())
    return candidate.gain - (_values(candidate) - 1) * (classes - 1) / (2 * node.rows * log(2))
