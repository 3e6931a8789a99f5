"""What the word or sign after a number does to its size."""

from collections import Counter
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from id3.frames import Floats, Ints, Mask

# A unit → what its numbers are multiplied by, or None if they cannot be put on the column's scale.
# Bare numbers have the unit "".
Units = dict[str, float | None]

SHORT, LONG = "h:mm", "h:mm:ss"  # the two units of a time

MULTIPLIERS = {
    word: 10.0**power
    for power, words in {
        3: "k K thousand Tsd. 千 тыс.",
        4: "万 萬 만",
        6: "m M mn mln million Mio Mio. млн",
        8: "亿 億 억",
        9: "b B bn billion Mrd Mrd.",
    }.items()
    for word in words.split()
}


class Numbers(NamedTuple):
    """The distinct numbers of a column."""

    sizes: Floats
    units: NDArray[np.str_]
    rows: Ints

    def where(self, chosen: Mask) -> Numbers:
        return Numbers(self.sizes[chosen], self.units[chosen], self.rows[chosen])


def unit_factors(numbers: Numbers, known: Units, settled: Floats, is_money: bool) -> Units:
    """`known` and `settled` are the units and sizes in the table that new numbers belong to."""
    rows = Counter[str]()
    for unit, count in zip(numbers.units.tolist(), numbers.rows.tolist(), strict=True):
        rows[unit] += count
    multiplying = _multiplying({*known, *rows}, is_money)
    words = Counter[str]()
    for unit in {*rows} - {"", "%", *multiplying}:
        words[_stem(unit)] += rows[unit]

    factors = dict(known)
    for unit in sorted(rows, key=lambda unit: (unit != "%", -rows[unit])):
        if unit in factors or 0 < words[_stem(unit)] <= 0.8 * words.total():
            factors.setdefault(unit, None)
            continue
        sizes = numbers.sizes[numbers.units == unit]
        factor = factors[unit] = _factor(unit, sizes, factors, settled, multiplying)
        settled = np.append(settled, sizes * factor) if factor else settled
    by_stem = {_stem(unit): factor for unit, factor in factors.items() if factor}
    return {unit: factor or by_stem.get(_stem(unit)) for unit, factor in factors.items()}


def _multiplying(units: set[str], is_money: bool) -> set[str]:
    """With nothing else to go by, m, K, M and B are metres, kelvins, moles and bytes."""
    if is_money or units & ({*MULTIPLIERS} - {*"mMKbB"}) or len(units & {*"KMB"}) > 1:
        return {*MULTIPLIERS}
    return {*MULTIPLIERS} - {*("mbB" if "" in units else "mMKbB")}


def _factor(
    unit: str, sizes: Floats, factors: Units, settled: Floats, multiplying: set[str]
) -> float | None:
    def nearest(*scales: float) -> float:  # a percentage is saved now as 55 and now as 0.55
        return min(scales, key=lambda scale: _distance(sizes * scale, settled))

    others = {other for other, factor in factors.items() if factor} - {""}
    if unit == "":
        return nearest(100, 1) if factors.get("%") == 1 else 1
    if unit in multiplying:
        return MULTIPLIERS[unit] if others <= multiplying else None
    if others:  # pounds among kilograms
        return None
    if unit == "%":
        return nearest(1, 0.01)
    return 1 if _distance(sizes, settled) < log(4) else None  # “175 cm” among metres is no 175


def clock_factors(sizes: Floats, has_seconds: Mask, known: Units, settled: Floats) -> Units:
    """45:12 is hours and minutes, unless it stands beside times like 1:02:10."""
    factors = dict(known)
    for unit, own, other in ((LONG, sizes[has_seconds], 60), (SHORT, sizes[~has_seconds], 1 / 60)):
        if unit not in factors and len(own):
            is_other = _distance(own, settled) > log(2) + _distance(own * other, settled)
            factors[unit] = factor = other if is_other and {*factors.values()} == {1} else 1
            settled = np.append(settled, own * factor)
    return factors


def _distance(sizes: Floats, others: Floats) -> float:
    """How far a typical size lies outside the others, as a logarithm. Too large counts more."""
    sizes, others = sizes[sizes > 0], others[others > 0]
    if not (len(sizes) and len(others)):
        return 0
    typical = np.median(sizes)
    return max(log(others.min() / typical), 1.5 * log(typical / others.max()), 0)


def _stem(unit: str) -> str:
    """“Years” and “year” are one unit, but “ms” is no “m”."""
    unit = unit.rstrip(".")
    return unit if len(unit) < 2 else unit.lower().removesuffix("s" * (len(unit) > 2))
