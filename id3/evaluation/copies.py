"""Rows that cannot test each other: copies of one row, and rows about one person."""

from math import sqrt

import numpy as np
import pandas as pd

from id3.data.set_aside import repeating_id
from id3.engine.dataset import Dataset
from id3.frames import Ints

UNLIKELY = 1e-4
STANDARD_ERRORS, NOTICEABLE = 4, 0.02
SHORTEST_RUN = 12  # changes of row; fewer could follow each other in the same order by chance


def id_column(data: Dataset) -> str | None:
    return repeating_id(data.frame, data.target, data.by_name)


def first_of_group(data: Dataset) -> Ints:
    """For each row, the first of those that must stay on its side of every split.

    Those have its ID or, without IDs, are copies of it that chance does not explain.
    """
    if (name := id_column(data)) is not None:
        return first_alike(data.frame[name])
    if _chance_of_a_twin(data) > UNLIKELY:
        return np.arange(len(data))
    digest = pd.factorize(data.frame[data.target])[0].astype(np.uint64)
    for codes in data.codes:
        digest = (digest + codes.astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
    return first_alike(pd.Series(digest))


def first_alike(values: pd.Series) -> Ints:
    """The position of each value's first occurrence. A blank is like no other."""
    rows, (groups, distinct) = np.arange(len(values)), pd.factorize(values)
    first = np.empty(len(distinct) + 1, int)
    first[groups[::-1]] = rows[::-1]
    return np.where(groups < 0, rows, first[groups])


def copied_test_rows(data: Dataset, test: pd.DataFrame) -> int:
    """How many test rows are training rows too; 0 if chance explains them."""
    names = [name for name in [data.target, *data.by_name] if name in test]
    digests = pd.util.hash_pandas_object(pd.concat([data.frame[names], test[names]]), index=False)
    own, others = digests.iloc[: len(data)], digests.iloc[len(data) :]
    copied = int(others.isin(own).sum())

    # A new row has a twin among the training rows about as often as those have among themselves.
    twins = own.duplicated(keep=False).sum() if _chance_of_a_twin(data) > UNLIKELY else 0
    chance = (twins + 1) / (len(own) + 2)
    error = sqrt(chance * (1 - chance) * (1 / len(others) + 1 / len(own)))
    is_too_many = copied / len(others) > chance + max(STANDARD_ERRORS * error, NOTICEABLE)
    # Where nearly every row has a twin, only their numbers or their order give a copy away.
    is_whole_table = np.array_equal(np.sort(own), np.sort(others))
    is_varied = np.count_nonzero(np.diff(others)) >= SHORTEST_RUN
    is_stretch = is_varied and others.to_numpy().tobytes() in own.to_numpy().tobytes()
    return copied if is_too_many or is_whole_table or is_stretch else 0


def _chance_of_a_twin(data: Dataset) -> float:
    """If the columns were unrelated."""
    same_value = [np.square(np.bincount(codes) / len(data)).sum() for codes in data.codes]
    return float(len(data) * np.prod(same_value))
