"""Exercises → a printable sheet to fill in, and its key with every sum."""

from collections.abc import Callable
from html import escape
from pathlib import Path
from string import Template

import pandas as pd

from id3.engine.candidates import Candidate
from id3.engine.node import Node
from id3.engine.tree import Tree
from id3.explain import words
from id3.explain.arithmetic import PRINT, candidate_formulas, entropy_sum
from id3.explain.reasons import why
from id3.explain.tables import class_table
from id3.figures.diagram import to_dot, to_inline_svg

from .steps import questions_on_offer

PAGE = Template(Path(__file__).with_suffix(".html").read_text(encoding="utf-8"))
GAIN_HEADINGS = ["Column", "Branch", "Rows of each class", "Entropy", "Entropy after", "Gain"]
SPARE_LINES, CUTS_TO_TRY = 18, 3


def worksheet(exercises: list[Tree]) -> str:
    return _document("Worksheet", exercises, _sheet)


def answer_key(exercises: list[Tree]) -> str:
    return _document("Answer key", exercises, _key)


def _document(title: str, exercises: list[Tree], write: Callable[[Tree], str]) -> str:
    versions = []
    for number, tree in enumerate(exercises, 1):
        version = f" · version {number}" if len(exercises) > 1 else ""
        heading = f"<h1>{title}{version}: a tree for {escape(words.quoted([tree.target]))}</h1>"
        versions.append(f"<article>{heading}{write(tree)}</article>")
    return PAGE.substitute(title=title, versions="\n".join(versions))


def _sheet(tree: Tree) -> str:
    root, candidates = tree.nodes[0], questions_on_offer(tree.nodes[0])
    classes = class_table(root).rename(columns={"Probability p": "Share p"})
    classes[classes.columns[1:]] = ""
    classes.loc[len(root.counts)] = ["Entropy (the sum)", "", "", ""]
    gains = [
        [candidate.column if at == 0 else "", branch, "", "", "", ""]
        for candidate in candidates
        for at, branch in enumerate(_branches_to_fill(candidate))
    ]
    cuts = (
        " For a number or date, try cuts halfway between neighbours of different classes."
        if any(candidate.kind != "category" for candidate in candidates)
        else ""
    )
    return f"""
<p class="name">Name</p>
<div class="side-by-side">{_rows(tree)}
<div><h2>1. How mixed are the rows?</h2>
<p>Entropy = −Σ p log₂ p. On a calculator, log₂ p = ln p ÷ ln 2.</p>
{_table(classes, "blank")}</div></div>
<h2>2. What would each question gain?</h2>
<p>Entropy after = each branch's entropy × its share of the rows, added up.
Gain = entropy − entropy after.{cuts}</p>
{_table(pd.DataFrame(gains, columns=GAIN_HEADINGS), "blank")}
<section><h2>3. Ask the best question, and repeat in each branch that is still mixed</h2>
<p>If gains tie, take the column furthest left.</p>
{_table(pd.DataFrame("", range(SPARE_LINES), ["Rows where", *GAIN_HEADINGS]), "blank")}</section>
<section><h2>4. Draw the tree</h2><div class="room"></div></section>"""


def _branches_to_fill(candidate: Candidate) -> list[str]:
    if candidate.threshold is None:
        return [words.branch_text(condition) for condition, _ in candidate.branches]
    return ["≤", ">", *[words.BLANK] * (len(candidate.branches) > 2)] * CUTS_TO_TRY


def _key(tree: Tree) -> str:
    picture = f"<figure>{to_inline_svg(to_dot(tree))}</figure>"
    nodes = "".join(map(_worked_node, tree.nodes))
    note = "<p>The sums use unrounded numbers, so a last digit may differ from yours.</p>"
    return f'<div class="side-by-side">{_rows(tree)}{picture}</div>{note}{nodes}'


def _worked_node(node: Node) -> str:
    tree, place = node.tree, escape(words.path_text(node))
    reason = escape(why(node, tree.candidates(node)))
    if node.is_leaf:
        answer = escape(words.quoted([node.label]))
        return f'<p class="leaf"><b>{place}:</b> {reason} The answer is {answer}.</p>'
    questions = "".join(_worked_question(node, each) for each in questions_on_offer(node))
    return (
        f'<div class="node"><h2>{place} ({_mix(tree, [*node.counts.values()])})</h2>'
        f"<p>Entropy = {entropy_sum(node.counts.values(), PRINT)}</p>"
        f"{questions}<p><b>{reason}</b></p></div>"
    )


def _worked_question(node: Node, candidate: Candidate) -> str:
    lines = []
    if candidate.threshold is not None:
        cuts = candidate.gain_by_cut(at_most=node.rows)[0]
        for tried in filter(
            None, (node.tree.try_question(node, (candidate.column, cut)) for cut in cuts)
        ):
            sums = candidate_formulas(node, tried, PRINT)
            lines.append(
                f"<small>Cut at {words.value_text(tried.threshold)}: {sums['Entropy after']}; "
                f"gain {words.bits_text(tried.gain)}</small>"
            )
    for condition, counts in candidate.branches:
        branch, mix = escape(words.branch_text(condition)), _mix(node.tree, counts.tolist())
        lines.append(f"{branch} ({mix}): {entropy_sum(counts, PRINT)}")
    sums = candidate_formulas(node, candidate, PRINT)
    lines += [f"Entropy after = {sums['Entropy after']}", f"<b>Gain = {sums['Gain']}</b>"]
    items = "".join(f"<li>{line}</li>" for line in lines)
    return f'<div class="question"><h3>{escape(str(candidate.column))}</h3><ul>{items}</ul></div>'


def _mix(tree: Tree, counts: list[int]) -> str:
    return escape(words.mix_text(dict(zip(tree.classes, counts, strict=True))))


def _rows(tree: Tree) -> str:
    rows = words.as_texts(tree.data.frame[[*tree.features, tree.target]])
    return rows.set_axis(range(1, len(rows) + 1)).to_html(border=0, classes="rows")


def _table(frame: pd.DataFrame, name: str) -> str:
    return frame.to_html(index=False, border=0, classes=name)
