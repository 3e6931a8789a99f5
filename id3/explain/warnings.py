"""The reasons to doubt a tree, each only where it applies."""

from math import log

from id3.engine.candidates import Candidate
from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.evaluation.result import Evaluation, Mismatch
from id3.wording import count_text

from .trust import score_text, times_in_hundred
from .words import in_hundred_text, measure, quoted

MEMORISING_GAP, MEMORISED_ROWS = 0.08, 5
MEMORISED_AUC, MEMORISED_ERROR = 0.15, 0.6
NEARLY_ALL = 0.97
MANY_VALUES = 5
NODES_CHECKED = 4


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


def _guessing(result: Evaluation) -> str | None:
    is_ahead, is_clear = result.lead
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
            f"It is right {times_in_hundred(own)} in 100 on its own rows, but only "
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
