"""Rows that were entered twice. A tree that has seen one has, in effect, seen the other."""

import numpy as np
import pandas as pd

from id3.engine.arrays import Ints
from id3.engine.dataset import Dataset

UNLIKELY = 1e-4
TOO_MANY = 0.2


def originals(data: Dataset) -> Ints:
    """Each row's first copy. Rows that could well match by chance are each their own."""
    rows = np.arange(len(data))
    if _chance_of_a_twin(data) > UNLIKELY:
        return rows
    digest = data.labels.astype(np.uint64)
    for codes in data.codes:
        digest = (digest + codes.astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
    groups, distinct = pd.factorize(digest)
    first = np.empty(len(distinct), int)
    first[groups[::-1]] = rows[::-1]
    return first[groups]


def copied_test_rows(data: Dataset, test: pd.DataFrame) -> int:
    """How many test rows are training rows too; 0 if chance explains them."""
    names = [name for name in [data.target, *(each.name for each in data.columns)] if name in test]
    both = pd.concat([data.frame[names], test[names]])
    digests = pd.util.hash_pandas_object(both, index=False)
    own, others = digests.iloc[: len(data)], digests.iloc[len(data) :]
    by_chance = own.duplicated(keep=False).mean() if _chance_of_a_twin(data) > UNLIKELY else 0
    copied = int(others.isin(own).sum())
    return copied if copied / len(test) > by_chance + TOO_MANY else 0


def _chance_of_a_twin(data: Dataset) -> float:
    """If the columns were unrelated."""
    same_value = [np.square(np.bincount(codes) / len(data)).sum() for codes in data.codes]
    return float(len(data) * np.prod(same_value))
