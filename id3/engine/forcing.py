"""Questions that a person chooses in ID3's place."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from id3.errors import InputError

from .arrays import Ints, Records
from .conditions import Path
from .dataset import Dataset
from .entropy import TIE, entropy
from .level import Level
from .passes import Passes
from .questions import branch_counts, no_questions
from .search import Contest
from .settings import Settings

Choice = str | tuple[str, Any] | None  # a column, a column and its cut, or stop
Forced = Mapping[Path, Choice]

# How a node stands to the forced splits.
FREE, ON_THE_WAY, ASKED, STOPPED = range(4)


def column_and_cut(data: Dataset, choice: str | tuple[str, Any]) -> tuple[int, float | None]:
    """The column's position, and the cut as a reading."""
    name, cut = choice if isinstance(choice, tuple) else (choice, None)
    names = [column.name for column in data.columns]
    if name not in names:
        raise InputError(f"“{name}” is not one of the columns to ask about. Force one of those.")
    index = names.index(name)
    if cut is None:
        return index, None
    kind = data.columns[index].kind
    reading = np.nan if kind == "category" else data.columns[index].read(pd.Series([cut]))[0][0]
    if np.isnan(reading):
        raise InputError(f"“{name}” cannot be cut at “{cut}”: it is a {kind} column.")
    return index, float(reading)


def chosen_question(
    data: Dataset, settings: Settings, rows: Ints, choice: str | tuple[str, Any]
) -> Records | None:
    """A column's best split of some rows, or the given cut. None if that does not divide them."""
    column, cut = column_and_cut(data, choice)
    if cut is None:
        any_size = Settings(categories=settings.categories)
        contest = Contest(Level.of_one_node(data, rows), Passes(data, any_size, [column]))
        question = contest.questions(np.array([column]), np.array([0]))
        return None if np.isnan(question["gain"][0]) else question

    last_code = data.columns[column].distinct.searchsorted(cut, "right")
    question = no_questions(1)
    question.put(0, {"column": column, "threshold": cut, "last_code": last_code})
    branches = branch_counts(data, question, rows)
    if not branches[:2].any(axis=1).all():
        return None
    branches = branches[branches.any(axis=1)]
    gain = entropy(branches.sum(axis=0)) - np.average(
        entropy(branches), weights=branches.sum(axis=1)
    )
    question["gain"][0] = gain if gain > TIE else 0
    return question
