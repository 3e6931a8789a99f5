"""Telling which differences between two texts matter."""

import re
import unicodedata
from collections import defaultdict

import pyarrow as pa
import pyarrow.compute as pc

from id3.engine.arrays import Ints

_INVISIBLE = r"[\x00-\x08\x0e-\x1f\x7f\x{200b}\x{feff}]"
_HARD_SPACE = r"[\x{a0}\x{202f}]"
_LOOSE_ACCENT = r"[\p{Mn}\x{1100}-\x{11ff}]"  # or a piece of a Korean syllable
_GENOTYPE = re.compile(r"(?:([a-z])\1)+")


def tidy(texts: pa.Array) -> pa.Array:
    """Remove the differences that nobody can see: padding, hidden marks, loose accents."""
    if not pc.all(pc.ascii_is_printable(texts)).as_py():
        if pc.any(pc.match_substring_regex(texts, _LOOSE_ACCENT)).as_py():
            # Before version 26, Arrow's own NFC takes letters apart instead of joining them.
            joined = [unicodedata.normalize("NFC", text) for text in texts.to_pylist()]
            texts = pa.array(joined, texts.type)
        texts = pc.replace_substring_regex(texts, _INVISIBLE, "")
        texts = pc.replace_substring_regex(texts, _HARD_SPACE, " ")
        texts = pc.replace_substring_regex(texts, r"\r\n?", "\n")
    return pc.utf8_trim_whitespace(texts)


def other_spellings(texts: pa.Array, counts: Ints) -> dict[str, str]:
    """Each spelling that differs only in case, width, spacing or a final stop → the commonest."""
    keys = _keys(texts)
    if len(pc.unique(keys)) == len(texts):
        return {}
    groups: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for key, text, count in zip(keys.to_pylist(), texts.to_pylist(), counts, strict=True):
        if key:
            groups[key][text] += count
    if len(groups) == 1:  # case is all that this column records
        return {}
    merged: dict[str, str] = {}
    for key, rows in groups.items():
        if len(rows) > 1 and not _is_genotype(key, [*rows]):
            commonest = min(rows, key=lambda text: (-rows[text], text))
            merged |= {text: commonest for text in sorted(rows) if text != commonest}
    return merged


def closest_spellings(texts: list[str], known: list[str]) -> dict[str, str | None]:
    """Each text → the known word that it spells, if there is just one."""
    by_key = defaultdict(list)
    for key, word in zip(_keys(pa.array(known, pa.string())).to_pylist(), known, strict=True):
        by_key[key].append(word)
    return {
        text: by_key[key][0]
        for key, text in zip(_keys(pa.array(texts, pa.string())).to_pylist(), texts, strict=True)
        if len(by_key[key]) == 1 and not _is_genotype(key, [text, *by_key[key]])
    }


def _keys(texts: pa.Array) -> pa.Array:
    keys = pc.utf8_lower(pc.utf8_normalize(texts, "NFKC"))
    return pc.replace_substring_regex(pc.ascii_rtrim(keys, "."), r"\s\s+|[\t\n]", " ")


def name_key(name: str) -> str:
    """“Petal_Length” names the same column as “petal length”."""
    return re.sub(r"[\s_.]+", "", unicodedata.normalize("NFKC", name)).casefold()


def words(name: str) -> str:
    """“CustomerID” and “customer_id” → “customer id”."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\s_.:/()?-]+", " ", name)
    return " ".join(spaced.lower().split())


def _is_genotype(key: str, spellings: list[str]) -> bool:
    """AA, Aa and aa are three things, whatever else is in the column."""
    return bool(_GENOTYPE.fullmatch(key)) and any(
        text not in (key, key.upper()) for text in spellings
    )
