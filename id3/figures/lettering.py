"""Measuring and wrapping text for the picture, which is laid out without a browser."""

import re
from unicodedata import combining, east_asian_width

from id3.wording import WORD_BREAK

# Arial's widths, in hundredths of the type size.
_WIDTHS = {
    letter: width
    for width, letters in {
        23: "ijl'|",
        28: " !,./:;I[]\\ft",
        35: '()-r"*{}`',
        50: "Jcksvxyz",
        56: "0123456789#$?L_abdeghnopqu",
        60: "+<=>~≤≥±FTZ",
        67: "&ABEKPSVXY",
        73: "CDHNRUw",
        78: "GOQ",
        89: "%Mm",
        101: "@W…→✂✎",
    }.items()
    for letter in letters
}
BOLD = 1.09
MOST_LETTERS = 400
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


def printable(text: str) -> str:
    return UNPRINTABLE.sub(" ", text)


def width(text: str, size: float) -> float:
    return size * sum(_WIDTHS.get(letter) or _other_width(letter) for letter in text) / 100


def _other_width(letter: str) -> int:
    if combining(letter):
        return 0
    return 100 if east_asian_width(letter) in "WF" else 72 if letter.isupper() else 62


def wrapped(text: str, size: float, most_width: float, most_lines: int) -> list[str]:
    """Too long a text loses words from its middle: survey questions tend to differ at the end."""
    if width(text := printable(text), size) <= most_width:
        return [text] if text else []
    if len(text) > MOST_LETTERS:
        text = text[: MOST_LETTERS // 2] + text[-MOST_LETTERS // 2 :]
    words = [part for word in re.split("(?<= )", text) for part in _parts(word, size, most_width)]
    for kept in range(len(words), 0, -1):
        start, end = words[: (kept + 1) // 2], words[len(words) - kept // 2 :]
        lines = _lines(words if kept == len(words) else [*start, "… ", *end], size, most_width)
        if len(lines) <= most_lines:
            return lines
    return [f"{words[0]}…"]


def _parts(word: str, size: float, most_width: float) -> list[str]:
    """A name stays whole if it fits a line. A plain word does unless it is far longer."""
    parts: list[str] = []
    for part in [word] if width(word.rstrip(), size) <= most_width else WORD_BREAK.split(word):
        parts += (
            [part] if width(part, size) < 1.5 * most_width else _lines([*part], size, most_width)
        )
    return parts


def _lines(words: list[str], size: float, most_width: float) -> list[str]:
    lines, used = [""], 0.0
    for word in words:
        if lines[-1] and used + width(word.rstrip(), size) > most_width:
            lines, used = [*lines, ""], 0.0
        lines[-1], used = lines[-1] + word, used + width(word, size)
    return [line.strip() for line in lines]
