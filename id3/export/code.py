"""What the Python, SQL and spreadsheet exports share."""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from id3.engine.conditions import Condition
from id3.engine.tree import Tree
from id3.explain.words import value_text

EXPECTS = "It expects real numbers and dates, not text such as 1,5 or 31/01/2024."


def speller(tree: Tree) -> Callable[[Condition], list[Any]]:
    """Gives a condition's categories, with every other spelling of them that the file had."""
    others = defaultdict(list)
    for column, spellings in json.loads(tree.data.frame.attrs.get("spellings", "{}")).items():
        for written, category in spellings.items():
            others[column, category].append(written)
    return lambda condition: [
        spelling
        for value in condition.values
        for spelling in [value, *others.get((condition.column, value), [])]
    ]


def typed(category: Any, tree: Tree, column: str) -> float | bool | None:
    """What a program or spreadsheet makes of the text 007 or true, if no other category is that."""
    text = str(category)
    if not isinstance(category, str) or not re.fullmatch(
        r"(?i)true|false|-?[0-9]+(\.[0-9]+)?", text
    ):
        return None
    if text.isalpha():
        return text.lower() == "true"
    plain = value_text(float(text))
    categories = tree.data.by_name[column].distinct
    return float(text) if plain == text or plain not in categories else None


def finite(number: float) -> float:
    """A cut beside infinity is itself infinite, which few languages can write."""
    return max(-sys.float_info.max, min(number, sys.float_info.max))
