"""A tree → one standard SQL CASE expression. It is flat, since databases limit nesting."""

from datetime import datetime
from typing import Any

from id3.engine.conditions import Condition
from id3.engine.tree import Tree
from id3.explain.rules import deciding_nodes

from .code import EXPECTS, finite, speller


def to_sql(tree: Tree) -> str:
    spelled = speller(tree)

    def test(condition: Condition) -> str:
        column = '"{}"'.format(str(condition.column).replace('"', '""'))
        if condition.blank:
            return f"{column} IS NULL"
        if condition.values:
            return f"{column} IN ({', '.join(map(_literal, spelled(condition)))})"
        tests = [f"{column} {sign} {_literal(cut)}" for sign, cut in condition.bounds]
        return " AND ".join(tests) or f"{column} IS NOT NULL"

    # A question's own line comes after its branches', and catches the values that none of them has.
    root, *others = nodes = deciding_nodes(tree)
    lines = [
        f"  WHEN {' AND '.join(map(test, node.rule))} THEN {_literal(node.label)}"
        for node in sorted(others, key=lambda node: (node.index + node.size, -node.depth))
        if not nodes[node] or node.label != (node.parent or root).label
    ]
    answer = _literal(root.label)
    comment = f"/* Columns are named as in the app. A blank is NULL. {EXPECTS} */"
    return "\n".join(
        [f"CASE {comment}", *(lines or [f"  WHEN 1 = 1 THEN {answer}"]), f"  ELSE {answer}", "END"]
    )


def _literal(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return str(finite(value))
    text = value.isoformat(" ") if isinstance(value, datetime) else str(value)
    return "'{}'".format(text.replace("'", "''"))
