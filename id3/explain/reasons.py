"""Why a question won, why growth stopped, and what holds a tree back."""

from id3.engine.candidates import Candidate
from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.wording import count_text, list_text

from .words import (
    SETTING_NAMES,
    STOPPING_SETTINGS,
    bits_text,
    distinct_texts,
    merit_text,
    question_text,
    quoted,
    value_text,
)


def tree_summary(tree: Tree) -> str:
    size = f"{count_text(tree.question_count, 'question')}, {count_text(tree.leaf_count, 'answer')}"
    stops = [
        f"“{STOPPING_SETTINGS[reason]}” stopped {count_text(leaves, 'branch', 'branches')}"
        for reason, leaves in tree.stop_reasons().most_common()
        if reason in STOPPING_SETTINGS
    ]
    if stopped := tree.stop_reasons()["forced"]:
        stops.insert(0, f"You left {count_text(stopped, 'branch', 'branches')} unsplit")
    if yours := sum(choice is not None for choice in tree.forced.values()):
        size += f"; you chose {count_text(yours, 'question')}"
    return f"{size}. {list_text(stops) if stops else 'No limit is holding it back'}."


def why(node: Node, candidates: list[Candidate]) -> str:
    """The reason that a node is what it is."""
    if node.is_leaf:
        sentences = [_why_it_stopped(node, candidates[0]), _tied_majority(node)]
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
        return f"{text} So would ID3."
    return f"{text} ID3 would ask {question_text(best)}, with {merit_text(best, tree)}."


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

    measure, unit = ("gain ratio", "") if by_ratio else ("gain", " bits")
    scores = [each.gain_ratio if by_ratio else each.gain for each in [winner, *beaten[:1]]]
    texts = [text + unit for text in distinct_texts(scores)]
    best = f"the highest {measure} ({texts[0]})"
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
        return f"Every row here is {quoted([node.label])}, so there is nothing left to ask."
    if reason == "identical_rows":
        return f"These {rows} match in every column used, so no question can tell them apart."
    if reason == "forced":
        return "You have asked no question here."
    if reason == "pruned":
        return _what_was_cut(node)
    limit = getattr(node.tree.settings, reason)
    cause = {
        "max_depth": f"this path has {count_text(node.depth, 'question')} already",
        "min_rows": f"only {rows} got here",
        "min_branch_rows": "no question gives two branches that large",
        "min_gain": f"the best, {quoted([best.column])}, gains only {bits_text(best.gain)}",
        "min_entropy": f"the entropy here is only {bits_text(node.entropy)}",
        "max_questions": f"they are all used up. Next here would be {quoted([best.column])}",
    }[reason]
    return f"Growth stopped because “{SETTING_NAMES[reason]}” is {limit:,g} and {cause}."


def _what_was_cut(node: Node) -> str:
    tree, cut = node.tree, node.unpruned
    removed = sum(each.rows * each.gain for each in cut.nodes) / tree.nodes[0].rows
    return (
        f"Pruning cut {count_text(cut.question_count, 'question')} from here, starting with "
        f"{quoted([cut.nodes[0].column])}. Each extra answer earned "
        f"{bits_text(removed / (cut.leaf_count - 1))} bits per row of the table, and “Pruning” "
        f"asks for more than {value_text(float(tree.settings.pruning))}."
    )


def _tied_majority(node: Node) -> str:
    if len(node.majority) == 1:
        return ""
    return f"{quoted(node.majority)} tie; the answer is the one that sorts first."


def _same_answers(node: Node) -> str:
    if len(node.predictions_below) > 1:
        return ""
    return (
        f"Every branch ends in {quoted(node.predictions_below)}: they differ at most in how sure "
        "they are, so the rules merge them."
    )


def _absent_values(node: Node) -> str:
    if not (absent := node.absent_values):
        return ""
    return (
        f"No row here has {quoted(absent, most=2)}; "
        f"such a row would get the majority, {quoted([node.label])}."
    )
