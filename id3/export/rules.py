"""A tree → its rules, as text or CSV, largest first."""

from id3.engine.tree import Tree
from id3.explain.rules import rule_nodes, rules_table
from id3.explain.words import count_text, path_text, share_text, value_text

from .spreadsheet import to_csv


def to_rules(tree: Tree) -> str:
    lines = []
    for node in sorted(rule_nodes(tree), key=lambda node: -node.rows):
        start = f"If {path_text(node)}, then" if node.parent else "Always,"
        evidence = f"{count_text(node.rows, 'row')}, {share_text(node.purity)} of them"
        lines.append(f"{start} {tree.target} is {value_text(node.label)} ({evidence}).\n")
    return "".join(lines)


def to_rules_csv(tree: Tree) -> bytes:
    table = rules_table(rule_nodes(tree))
    return to_csv(table.assign(Rows=[tree.nodes[number - 1].rows for number in table["Node"]]))
