"""Any file that holds a table → delimited text, so that one reader serves them all."""

import re
from codecs import BOM_UTF8
from collections.abc import Collection

from id3.data.choices import Choices
from id3.errors import InputError

from .arff import is_arff, open_arff
from .delimited import Sheet
from .text import decode, likely_encodings, open_text
from .workbook import is_workbook, open_workbook

SAVE_AS = "Save the table as CSV or as an Excel workbook (.xlsx), and open that."
# How other kinds of file begin.
OTHER_KINDS = {
    "a PDF document": rb"%PDF-",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP",
    "a compressed archive": rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a",
    "a Parquet file": rb"PAR1\x15",
    "a database": rb"SQLite format 3",
    "an SPSS file": rb"\$FL[23]",
    "a text document (RTF)": rb"\{\\rtf",
    "a web page or XML": rb"(?i)\s*<(!doctype|\?xml|!--|html|head>|body|table|meta )",
    "JSON": rb'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*\[',
}
# The apostrophe that export.to_csv puts in front of what a spreadsheet would take for a formula.
GUARD = re.compile(
    r"""'(?<![^,;\t\r\n"]')(?='* *(?:[=+@\t\r-]|＝|＋|＠|－))(?![-+][\d.,]*')""".encode()
)


def open_sheet(content: bytes, choices: Choices, names: Collection[str] = ()) -> Sheet:
    """The format is told from the content. Expected column names help to find the separator."""
    if is_workbook(content):
        return open_workbook(content, choices.sheet)
    _refuse_other_kinds(content)
    encodings = likely_encodings(content)
    likeliest = next(iter(encodings))
    text, encoding = decode(content, choices.encoding or likeliest)
    _refuse_other_kinds(text)
    start = text[:4096]
    if len(re.findall(rb"[\0-\x08\x0e-\x1a]", start)) > len(start) / 20:
        raise InputError(f"This file is not a table: it is not text, or it is damaged. {SAVE_AS}")
    if content.startswith(BOM_UTF8):  # as our own downloads do
        text = GUARD.sub(b"", text)
    sheet = open_arff(text) if is_arff(text) else open_text(text, choices.separator, names)
    sheet.found["encoding"] = encoding
    if not likeliest.startswith("utf"):
        sheet.encodings.update(encodings)
    return sheet


def _refuse_other_kinds(content: bytes) -> None:
    for kind, beginning in OTHER_KINDS.items():
        if re.match(beginning, content[:1000]):
            raise InputError(f"This file is {kind}, not a table. {SAVE_AS}")
