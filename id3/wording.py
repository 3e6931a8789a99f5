"""Counts, lists and names, as every layer words them."""

import re
from collections.abc import Container, Sequence

# Where a line may break inside a name: camelCase, snake_case, and Chinese or Japanese.
WORD_BREAK = re.compile(
    r"(?<=[_/])|(?<=[^\W\d]-)|(?<=[a-z])(?=[A-Z])|(?<=[\u2e80-\u9fff])(?![?？])"
)


def count_text(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def list_text(
    items: Sequence[str], last_word: str = "and", most: int | None = None, total: int = 0
) -> str:
    """“a, b and c”, or “a, b and 12 others”. Given a total, the first most + 1 items will do."""
    total = total or len(items)
    if most is not None and total > most + 1:
        items = [*items[:most], f"{total - most:,} others"]
    return f"{', '.join(items[:-1])} {last_word} {items[-1]}" if len(items) > 1 else items[0]


def unused_name(name: str, taken: Container[str]) -> str:
    while name in taken:
        name += " (new)"
    return name
