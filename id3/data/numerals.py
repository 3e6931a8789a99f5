"""Numbers as people write them. Each is read both with a decimal point and with a decimal comma."""

import re
from collections import Counter
from math import inf, nan

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from id3.engine.arrays import Floats

_CURRENCY = "[A-Z]{0,2}[$¢-¥฿\u20a0-\u20c0]|USD|EUR|GBP|CHF|JPY|CNY|RMB|INR|kr|zł|Kč|руб|元|円|원"
# Shift-JIS keeps the yen sign where other encodings have the backslash.
_SIGN = re.compile(rf"%|^\\(?=\d)|(?:{_CURRENCY})(?:\.(?!\d))?")
_NEGATIVE = re.compile(r"-(.+)|(.+)-|\((.+)\)")
_WITH_POINT = re.compile(
    r"(?:\d*|[1-9]\d{0,2}(?:,\d\d)*(?:[, ']\d{3})+)(?:\.\d*)?(?:[eE][+-]?\d+)?"
)
_WITH_COMMA = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,\d+)?(?:[eE][+-]?\d+)?")
_WITH_UNIT = re.compile(r"-?[\d.,]+ ?(?!th$)((?:[^\W\d]|°)[^\d]{0,7})")
_PLAIN = re.compile(r"[+-]?[0-9]*\.?[0-9]*(?:[eE][+-]?[0-9]+)?")
_TO_ASCII = str.maketrans(
    {chr(0xFEE0 + code): chr(code) for code in range(33, 127)}  # full-width forms
    | {"−": "-", "–": "-", "’": "'", "\u2009": " ", "￥": "¥"}
)
_UNGROUPED = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


def parse(text: str) -> tuple[float, float]:
    """The number if "." is the decimal mark, and if "," is. NaN where that makes no number."""
    digits = _SIGN.sub("", text.translate(_TO_ASCII), count=1).strip()
    if digits == "-" != text:  # an accountant's zero: $ -
        return 0.0, 0.0
    digits, sign = digits.removesuffix(",-"), 1
    if negative := _NEGATIVE.fullmatch(digits):
        sign, digits = -1, negative[negative.lastindex or 0]
    digits = digits.removeprefix("+").strip()
    return sign * _value(digits, _WITH_POINT, "."), sign * _value(digits, _WITH_COMMA, ",")


def _value(digits: str, form: re.Pattern[str], mark: str) -> float:
    try:
        value = float(digits.translate(_UNGROUPED[mark])) if form.fullmatch(digits) else nan
    except ValueError:  # the forms also match a mark or an exponent alone
        return nan
    return nan if value == inf else value


def sign_of(text: str) -> str:
    """The currency or percent sign that parse leaves out."""
    sign = _SIGN.search(text.translate(_TO_ASCII))
    return sign[0] if sign else ""


def shared_unit(texts: list[str]) -> str:
    """The “kg” of a column that reads 61 kg, 74 kg and so on. A few such texts are categories."""
    units = Counter(found[1] for text in texts if (found := _WITH_UNIT.fullmatch(text)))
    unit, count = units.most_common(1)[0] if units else ("", 0)
    return unit if count > max(8, 0.8 * sum(not is_plain(text) for text in texts)) else ""


def is_plain(text: str) -> bool:
    return bool(_PLAIN.fullmatch(text))


def cast(cells: pa.ChunkedArray, notation: int | None) -> pa.ChunkedArray:
    """A whole column of plain numbers at once. Raises ArrowInvalid if any is not plain."""
    if notation is None:  # nothing shows the decimal mark, so there must be no mark
        return cells.cast(pa.int64())
    if notation == 1:
        cells = pc.replace_substring(pc.replace_substring(cells, ".", "not plain"), ",", ".")
    numbers = cells.cast(pa.float64())
    if not pc.all(pc.is_finite(numbers)).as_py():
        raise pa.ArrowInvalid("Arrow takes “inf” and “nan” for numbers")
    return numbers


def series(values: Floats) -> pd.Series:
    """Whole numbers stay whole, unless a blank needs NaN."""
    is_whole = values.dtype.kind == "f" and all(
        (part == part.round()).all() and abs(part).max() < 2**53 for part in (values[:100], values)
    )
    return pd.Series(values.astype(np.int64) if is_whole else values, copy=False)


def text(value: float) -> str:
    return np.format_float_positional(value, trim="-")
