"""CSV, TSV and TXT: the encoding comes from chardet and the separator from CleverCSV."""

import codecs
import io
import re
import threading
from itertools import filterfalse, islice
from typing import Any

import chardet

from id3.data.notes import Note
from id3.errors import InputError

from .delimited import Sheet

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western European (Windows-1252)",
    "cp1251": "Cyrillic (Windows-1251)",
    "gb18030": "Simplified Chinese (GBK)",
    "big5": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift-JIS)",
    "cp949": "Korean (Windows-949)",
}
# Guessing among these too would garble more files than it saved. They can be chosen by hand.
RARER_ENCODINGS = {
    "cp1250": "Central European (Windows-1250)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "mac_roman": "Western European (old Mac)",
}
GUESSING: dict[str, Any] = {
    "include_encodings": [*ENCODINGS, "utf-8-sig", "utf-16-le", "utf-16-be"],
    "empty_input_encoding": "utf-8",
}
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}

FIRST_LINES, SAMPLE_LINES = 60, 15
SAMPLE_LINE_LENGTH = 1000
# A quoted cell, or a sign that CleverCSV would try as an escape character.
DISTRACTION = re.compile(r"""(?<![^,;\t| \r\n])"(?:[^"]|"")*+"|[^\w,;\t| \r\n'.:/+-]""")
PADDING = re.compile(r" *([,;\t|]) *| +")
WIDE_GAP = re.compile(rb"(?<=\S)  +(?=\S)")
CLEAR_MARK = re.compile(r"[;\t|]|\D,|,\D")  # a comma between digits may be a decimal one
LINED_UP_NUMBERS = re.compile(r"\d  +\d")
DETECTING = threading.Lock()  # CleverCSV changes a global setting while it works


def decode(content: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The content as UTF-8, and the encoding that it was in."""
    encoding = encoding or chardet.detect(_telling_words(content), **GUESSING)["encoding"]
    try:
        encoding = codecs.lookup(encoding or "utf-8").name.removesuffix("-sig")
        text = content if encoding == "utf-8" else content.decode(encoding, "replace").encode()
    except (LookupError, UnicodeError) as error:
        raise InputError(f"“{encoding}” is not an encoding for this file. Try “utf-8”.") from error
    return text.removeprefix(codecs.BOM_UTF8), encoding


def _telling_words(content: bytes) -> bytes:
    """A table is mostly digits, which would drown out the few words that show its encoding."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in content[:4]:
        return content[:4096]
    file = io.BytesIO(b"" if content.isascii() else content)
    lines = [file.readline(), *islice(filterfalse(bytes.isascii, file), 500)]
    words = re.findall(rb"[A-Za-z\x80-\xff][0-9@-\xff]*", b"".join(lines)[:200_000])
    return b" ".join(dict.fromkeys(words))


def open_text(text: bytes, encoding: str, separator: str | None) -> Sheet:
    start = text[:20_000].decode(errors="ignore")
    if "，" in start and not re.search(r"[,;\t|]", start):  # typed on a Chinese keyboard
        text, start = text.replace("，".encode(), b","), start.replace("，", ",")
    if told := re.match(r'"?sep=([,;\t| ])', start, re.IGNORECASE):  # Excel's way of naming it
        separator = separator or told[1]
    separator, quote = _dialect(start, separator)
    found = {"encoding": encoding, "separator": separator}

    notes = []
    if encoding != "utf-8":
        name = (ENCODINGS | RARER_ENCODINGS).get(encoding, encoding.upper())
        notes.append(
            Note(f"The text is read as {name}. If letters look wrong, change the encoding.")
        )
    if separator != ",":
        notes.append(Note(f"Cells are separated by {SEPARATORS.get(separator, separator)}."))
    if separator == " " and _is_lined_up(start):
        text, separator = WIDE_GAP.sub(b"\t", text), "\t"
    return Sheet(text, separator, quote, found, notes)


def _dialect(start: str, separator: str | None) -> tuple[str, str]:
    """The separator and the quote."""
    if separator and "'" not in start:
        return separator, '"'
    import clevercsv  # slow to load, and the app starts without it

    with DETECTING:
        dialect = clevercsv.Detector().detect(*_sample(start))
    if dialect is None:
        return separator or ",", '"'
    has_single_quotes = dialect.quotechar == "'" and '"' not in start
    return separator or dialect.delimiter or ",", "'" if has_single_quotes else '"'


def _is_lined_up(start: str) -> bool:
    """Whether columns stand two spaces apart or more, so that a cell may hold single ones."""
    lines = [*islice(filter(str.strip, start.splitlines()), FIRST_LINES)]
    gaps = {len(WIDE_GAP.findall(line.encode())) for line in lines}
    return len(gaps) == 1 and gaps != {0} and len({len(line.split()) for line in lines}) > 1


def _sample(start: str) -> tuple[str, list[str]]:
    """Some early lines without quoted text or padding, and the separators worth trying on them."""
    lines = [*islice(filter(str.strip, DISTRACTION.sub("x", start).splitlines()), FIRST_LINES)]
    sample = [
        PADDING.sub(lambda gap: gap[1] or " ", line[:SAMPLE_LINE_LENGTH].strip(" "))
        for line in lines[:: max(1, len(lines) // SAMPLE_LINES)]
    ]
    # CleverCSV likes many cells, so it would split “1 234,50 €” at the spaces if it could.
    has_clear_marks = sum(bool(CLEAR_MARK.search(line)) for line in sample) > 0.6 * len(sample)
    if sum(bool(LINED_UP_NUMBERS.search(line)) for line in lines) > 0.6 * len(lines):
        sample, has_clear_marks = [line.replace("\t", " ") for line in sample], False
    return "\n".join(sample), [mark for mark in SEPARATORS if mark != " " or not has_clear_marks]
