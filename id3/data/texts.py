"""A column's distinct texts, and which differences between two texts matter."""

import re
import unicodedata
from collections import defaultdict
from functools import cached_property
from math import sqrt

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from id3.frames import Ints

TEXT = pa.large_string()  # pandas' own type for text, so that nothing is copied
MANY_ROWS = 20_000

_INVISIBLE = r"[\x00-\x08\x0e-\x1f\x7f\x{200b}\x{feff}]"
_HARD_SPACE = r"[\x{a0}\x{202f}]"
_LOOSE_ACCENT = r"[\p{Mn}\x{1100}-\x{11ff}]"  # or a piece of a Korean syllable
_GENOTYPE = re.compile(r"(?:([a-z])\1)+")


class Texts:
    """A column's cells. Most repeat, so each distinct text is examined once."""

    def __init__(self, name: str, cells: pa.ChunkedArray, row_numbers: Ints) -> None:
        self.name, self.cells, self._row_numbers = name, cells, row_numbers

    @cached_property
    def hardly_repeat(self) -> bool:
        """Told from a sample, which would hold 50 repeats if each text stood in just two rows."""
        rows = len(self.cells)
        if rows < MANY_ROWS or len(pc.unique(self.cells[:100])) < 90:
            return False
        random, share = np.random.default_rng(0), 10 / sqrt(rows)
        parts = [
            part.take(random.choice(len(part), int(share * len(part)), replace=False))
            for part in self.cells.chunks
        ]
        sample = pa.concat_arrays(parts)
        return len(pc.unique(sample)) > len(sample) - 5

    @cached_property
    def _counted(self) -> tuple[pa.Array, Ints]:
        if self.hardly_repeat:
            return self.cells, np.broadcast_to(1, len(self.cells))
        texts, counts = pc.value_counts(self.cells).flatten()
        return texts, counts.to_numpy()

    @property
    def written(self) -> pa.Array:
        return self._counted[0]

    @property
    def counts(self) -> Ints:
        return self._counted[1]

    @cached_property
    def tidied(self) -> pa.Array:
        return tidy(self.written)

    @cached_property
    def codes(self) -> Ints:
        """Which distinct text each cell holds."""
        if self.hardly_repeat:
            return np.arange(len(self.cells))
        return pc.index_in(self.cells, self.written).to_numpy()

    def rows_with(self, codes: Ints | list[int]) -> Ints:
        """The numbers of the rows that hold some of the distinct texts."""
        return self._row_numbers[np.isin(self.codes, codes)]


def as_series(texts: pa.Array | pa.ChunkedArray) -> pd.Series:
    return pd.Series(pd.array(texts, "str"), copy=False)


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


def case_matters(categories: list[str]) -> bool:
    """Whether a new text in other letter case could mean something else, as Aa beside AA."""
    keys = [category.lower() for category in categories]
    return len({*keys}) < len(keys) or any(map(_GENOTYPE.fullmatch, keys))
