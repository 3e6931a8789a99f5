"""A decision made on someone's behalf, and the wording that such decisions share."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from id3.wording import list_text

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


def listed(items: Iterable[str], total: int) -> str:
    """The first few of so many. Only those are worked out."""
    return list_text([*islice(items, MOST_LISTED + 1)], most=MOST_LISTED, total=total)


def quoted_list(texts: Collection[str]) -> str:
    return listed(map(quoted, texts), len(texts))


def row_list(numbers: Any) -> str:
    return f"{'row' if len(numbers) == 1 else 'rows'} {listed(map(str, numbers), len(numbers))}"
