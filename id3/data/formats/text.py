"""CSV, TSV and TXT: the encoding comes from chardet and the separator from CleverCSV."""

import codecs
import io
import re
import threading
from collections.abc import Collection
from itertools import filterfalse, islice

import chardet

from id3.data.notes import Note
from id3.data.texts import name_key
from id3.errors import InputError

from .delimited import Sheet

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "gb18030": "Simplified Chinese (GBK)",
    "big5": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift-JIS)",
    "cp949": "Korean (Windows-949)",
    "mac-roman": "Western European (old Mac)",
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


def likely_encodings(content: bytes) -> dict[str, float]:
    """Each with its confidence, the likeliest first."""
    guesses = chardet.detect_all(
        _telling_words(content),
        ignore_threshold=True,
        include_encodings=[*ENCODINGS, "utf-8-sig", "utf-16-le", "utf-16-be"],
        empty_input_encoding="utf-8",
    )
    found = {_standard_name(each["encoding"] or "utf-8"): each["confidence"] for each in guesses}
    if "cp1252" in found:  # by far the commonest, so it wins a near tie
        found["cp1252"] *= 1.25
    return dict(sorted(found.items(), key=lambda each: -each[1]))


def _standard_name(encoding: str) -> str:
    return codecs.lookup(encoding).name.removesuffix("-sig")


def decode(content: bytes, encoding: str) -> tuple[bytes, str]:
    """The content as UTF-8, and the standard name of its encoding."""
    try:
        encoding = _standard_name(encoding)
        text = content if encoding == "utf-8" else content.decode(encoding, "replace").encode()
    except (LookupError, ValueError) as error:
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


def open_text(text: bytes, separator: str | None, names: Collection[str]) -> Sheet:
    start = text[:20_000].decode(errors="ignore")
    if "，" in start and not re.search(r"[,;\t|]", start):  # typed on a Chinese keyboard
        text, start = text.replace("，".encode(), b","), start.replace("，", ",")
    if told := re.match(r'"?sep=([,;\t| ])', start, re.IGNORECASE):  # Excel's way of naming it
        separator = separator or told[1]
    separator, quote = _dialect(start, separator or _separator_between(names, start))
    found, notes = {"separator": separator}, []
    if separator != "," and separator in start:
        notes.append(Note(f"Cells are separated by {SEPARATORS.get(separator, separator)}."))
    if separator == " " and _is_lined_up(start):
        text, separator = WIDE_GAP.sub(b"\t", text), "\t"
    return Sheet(text, separator, quote, found, notes)


def _separator_between(names: Collection[str], start: str) -> str | None:
    """A row or two give a guess little to go on, but names that we know show what parts them."""
    wanted, lines = {*map(name_key, names)}, start.splitlines()[:FIRST_LINES] if names else []

    def found(mark: str) -> int:
        cells = ({name_key(cell.strip('" ')) for cell in line.split(mark)} for line in lines)
        return max((len(wanted & each) for each in cells), default=0)

    best = max("\t,;| ", key=found)  # a tab first, since it leaves a lone column whole
    return best if found(best) else None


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
