"""A decision made on someone's behalf, and the wording that such decisions share."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

MOST_LISTED = 4
LONGEST_QUOTE = 40


@dataclass(frozen=True)
class Note:
    text: str
    offer: str = ""  # the label of a button that decides otherwise
    changes: dict[str, Any] = field(default_factory=dict)  # what it gives to Table.revise
    doubtful: bool = False  # worth checking before the tree is trusted


def doubtful_first(notes: list[Note]) -> list[Note]:
    return sorted(notes, key=lambda note: not note.doubtful)


def quoted(text: str) -> str:
    return f"“{text[: LONGEST_QUOTE - 1]}…”" if len(text) > LONGEST_QUOTE else f"“{text}”"


def listed(items: Sequence[str], total: int | None = None) -> str:
    """Such as “a, b and c”, or “a, b, c, d and 12 more”."""
    shown = list(items[:MOST_LISTED])
    if more := (total or len(items)) - len(shown):
        shown.append(f"{more:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def quoted_list(texts: Sequence[str]) -> str:
    return listed([quoted(text) for text in texts[:MOST_LISTED]], len(texts))


def row_list(numbers: Any) -> str:
    word = "row" if len(numbers) == 1 else "rows"
    return f"{word} {listed([str(number) for number in numbers[:MOST_LISTED]], len(numbers))}"
