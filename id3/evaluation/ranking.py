"""How well chances put one class's rows ahead of the others."""

from math import nan, sqrt

import numpy as np

from id3.frames import Floats, Ints


class Ranking:
    """Given groups of rows, each with its chance, its rows, and its cases of the class."""

    def __init__(self, chances: Floats, rows: Ints, cases: Ints) -> None:
        _, place = np.unique(-chances, return_inverse=True)  # equal chances share a place
        self._rows, self._cases = np.bincount(place, rows), np.bincount(place, cases)
        self.cases = int(cases.sum())
        self.others = int(rows.sum()) - self.cases

    @property
    def auc(self) -> float:
        """How often a case has a higher chance than another row. A tie counts half."""
        if not (self.cases and self.others):
            return nan
        cases_ahead = self._cases.cumsum() - self._cases / 2
        return float(cases_ahead @ (self._rows - self._cases) / self.cases / self.others)

    @property
    def luck(self) -> float:
        """The standard deviation of the AUC of a random order, as in the Mann–Whitney test."""
        return sqrt((self.cases + self.others + 1) / (12 * max(self.cases * self.others, 1)))

    @property
    def gains(self) -> tuple[Floats, Floats]:
        """From the highest chance down: the share of the rows so far, and that of the cases."""
        rows, cases = (np.append(0, each.cumsum()) for each in (self._rows, self._cases))
        return rows / rows[-1], cases / max(cases[-1], 1)

    def found_in(self, share: float) -> float:
        """The share of the cases that this share of the rows holds."""
        return float(np.interp(share, *self.gains))
