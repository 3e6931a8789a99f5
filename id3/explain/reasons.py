"""Why a question won, why growth stopped, and what holds a tree back."""

from id3.engine.candidates import Candidate
from id3.engine.node import Node
from id3.engine.pruning import critical_strength
from id3.engine.tree import Tree
from id3.wording import count_text

from .words import (
    SETTING_NAMES,
    distinct_texts,
    gain_text,
    level_text,
    measure,
    merit_text,
    method_name,
    prediction_text,
    question_text,
    quoted,
    setting_name,
)


def tree_summary(tree: Tree) -> str:
    size = (
        f"{count_text(tree.question_count, 'question')}, {count_text(tree.leaf_count, 'answer')}."
    )
    reasons = tree.stop_reasons()
    limits = [
        setting_name(reason, tree.settings.criterion)
        for reason, _ in reasons.most_common()
        if reason in SETTING_NAMES or reason == "pruned"
    ]
    sentences = [size]
    if yours := sum(choice is not None for choice in tree.forced.values()):
        sentences.append(f"You chose {count_text(yours, 'question')}.")
    if reasons["forced"]:
        sentences.append(f"You left {count_text(reasons['forced'], 'branch', 'branches')} unsplit.")
    if limits:
        sentences.append(f"It is held back by {quoted(limits)}.")
    elif not reasons["forced"]:
        sentences.append("No limit is holding it back.")
    return " ".join(sentences)


def why(node: Node, candidates: list[Candidate]) -> str:
    """The reason that a node is what it is."""
    if node.is_leaf:
        sentences = [_why_it_stopped(node, candidates[0]), _tied_majority(node), _smoothed(node)]
    else:
        reason = (
            _beside_id3(node, candidates[0]) if node.is_forced else _why_it_won(node, candidates)
        )
        sentences = [reason, _same_answers(node), _absent_values(node)]
    return " ".join(filter(None, sentences))


def _beside_id3(node: Node, best: Candidate) -> str:
    tree = node.tree
    yours = tree.try_split(node, node.choice or "")
    text = f"You chose {quoted([node.column])} here, with {merit_text(yours or best, tree)}."
    if not best.can_split:
        return text
    if (best.column, best.threshold) == (node.column, node.threshold):
        return f"{text} So would {method_name(tree)}."
    return (
        f"{text} {method_name(tree)} would ask {question_text(best)}, "
        f"with {merit_text(best, tree)}."
    )


def _why_it_won(node: Node, candidates: list[Candidate]) -> str:
    winner, by_ratio = candidates[0], node.tree.settings.criterion == "gain_ratio"
    tied, beaten, barred = (
        [candidate for candidate in candidates if candidate.standing == standing]
        for standing in ("tied", "beaten", "below_average_gain")
    )
    name = quoted([winner.column])
    if winner.gain == 0:
        return (
            f"No question gains anything here on its own. {name} is asked anyway, as the leftmost "
            "column that divides the rows: a later question may then tell them apart."
        )

    score, unit = ("gain ratio", "") if by_ratio else ("gain", measure(node.tree).unit)
    scores = [each.gain_ratio if by_ratio else each.gain for each in [winner, *beaten[:1]]]
    texts = [text + unit for text in distinct_texts(scores)]
    if not node.tree.classes:
        texts = [gain_text(each, node) for each in scores]
        texts[0] += " of the variance"
    best = f"the highest {score} ({texts[0]})"
    if tied:
        others = quoted(candidate.column for candidate in tied)
        text = f"{name} ties with {others} for {best}. Of tied columns, the leftmost wins."
    elif beaten:
        text = f"{name} has {best}; next is {quoted([beaten[0].column])} ({texts[1]})."
    elif barred:
        text = f"{name} is the only column whose gain is at least the average."
    else:
        text = f"{name} is the only column that can split these rows."
    if (tied or beaten) and barred and barred[0].gain_ratio > scores[-1]:
        text += " A column whose gain is below the average (“low gain”) cannot win."
    if winner.threshold is not None and winner.tied_cuts:
        text += f" {winner.tied_cuts + 1:,} of its cuts tie; the lowest is used."
    return text


def _why_it_stopped(node: Node, best: Candidate) -> str:
    reason, rows = str(node.stop_reason), count_text(node.rows, "row")
    if reason == "pure":
        return (
            f"Every row here is {quoted(node.majority or [node.mean])}, "
            "so there is nothing left to ask."
        )
    if reason == "identical_rows":
        return f"These {rows} match in every column used, so no question can tell them apart."
    if reason == "forced":
        return "You have asked no question here."
    if reason == "pruned":
        return _what_was_cut(node)
    tree, column = node.tree, quoted([best.column])
    limit, name = getattr(tree.settings, reason), setting_name(reason, tree.settings.criterion)
    if reason == "min_gain":
        least, found = _apart(tree, limit, best.gain)
        winner = "best by gain ratio" if tree.settings.criterion == "gain_ratio" else "best"
        return f"Growth stopped because “{name}” is {least}. The {winner}, {column}, gains {found}."
    if reason == "min_entropy":
        least, found = _apart(tree, limit, node.impurity)
        return f"Growth stopped because “{name}” is {least}. Here it is only {found}."
    cause = {
        "max_depth": f"This path has {count_text(node.depth, 'question')} already.",
        "min_rows": f"Only {rows} got here.",
        "min_branch_rows": "No question gives two branches that large.",
        "max_questions": f"The next question here would be about {column}.",
    }[reason]
    return f"Growth stopped because “{name}” is {limit:,}. {cause}"


def _apart(tree: Tree, limit: float, found: float) -> list[str]:
    """A limit and what fell short of it, with enough digits to show that."""
    if tree.classes:
        return [f"{limit:g}", distinct_texts([float(limit), found])[1]]
    # As on the sliders, variance is a share of the root's.
    least, short = (100 * each / tree.nodes[0].impurity for each in (limit, found))
    return [f"{least:.3g}% of all the variance", f"{distinct_texts([least, short])[1]}%"]


def _what_was_cut(node: Node) -> str:
    tree, cut = node.tree, node.unpruned
    strength = critical_strength(cut) * node.rows / tree.nodes[0].rows
    now, critical = _apart(tree, tree.settings.pruning, strength)
    return (
        f"Pruning cut {count_text(cut.question_count, 'question')} from here, starting with "
        f"{quoted([cut.nodes[0].column])}. This box is cut at a strength of {critical} or more, "
        f"and “Pruning” is {now}."
    )


def _tied_majority(node: Node) -> str:
    if len(node.majority) < 2 or node.tree.settings.smoothing:
        return ""
    return f"{quoted(node.majority)} tie; the answer is the one that sorts first."


def _smoothed(node: Node) -> str:
    if node.tree.classes:
        is_own = [node.label] == node.majority
    else:
        is_own = prediction_text(node) == level_text(node.mean, node.tree)
    if is_own or not node.tree.settings.smoothing:
        return ""
    return (
        f"For new rows it answers “{prediction_text(node)}”, "
        "leaning on the boxes above (smoothing)."
    )


def _same_answers(node: Node) -> str:
    if not node.tree.classes or len(node.predictions_below) > 1:
        return ""
    return (
        f"{quoted(node.predictions_below)} is the likeliest answer in every branch. They differ in "
        "how sure they are."
    )


def _absent_values(node: Node) -> str:
    if not (absent := node.absent_values):
        return ""
    return (
        f"No row here has {quoted(absent, most=2)}; "
        f"such a row would get this box's own answer, “{prediction_text(node)}”."
    )
