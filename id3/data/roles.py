"""Which column to predict, and which columns would only mislead a tree."""

import re

import pandas as pd

from id3.engine.dataset import kind_of
from id3.errors import InputError

from .kinds import stray_word

MOST_CLASSES = 100
FEWEST_ROWS_FOR_AN_ID = 10  # in fewer rows, any column may happen to look like one


def reason_to_set_aside(cells: pd.Series) -> str | None:
    known, distinct = cells.count(), cells.nunique()
    if known == 0:
        return "it is empty"
    if distinct == 1 and known == len(cells):
        return "it is the same in every row"
    if distinct == len(cells) and re.search(r"(?i:(^|[\W_])id)$|[a-z]I[Dd]$", cells.name):
        return "it is an ID, different in every row"
    if known < FEWEST_ROWS_FOR_AN_ID:
        return None
    if kind_of(cells) == "category" and (word := stray_word(cells)):
        return f"it holds numbers but also “{word}”; correct that and open the file again"
    if kind_of(cells) == "category" and distinct > max(known / 2, FEWEST_ROWS_FOR_AN_ID - 1):
        return "it is different in most rows, like a name or a code"
    if kind_of(cells) == "number" and cells.iloc[0] in (0, 1) and (cells.diff()[1:] == 1).all():
        return "it only counts the rows"
    return None


def suggest_target(frame: pd.DataFrame, set_aside: dict[str, str]) -> str:
    """The last column that holds classes, rather than a few remarks, IDs or measurements."""
    for least_filled in (len(frame) / 2, 1):
        for name in reversed(frame.columns):
            classes = frame[name].nunique()
            # A single class is refused later; quietly predicting some other column would mislead.
            suits = classes == 1 or (name not in set_aside and classes <= MOST_CLASSES)
            if suits and frame[name].count() >= least_filled:
                return name
    raise InputError(
        "No column can be predicted: each is empty or has too many different values. "
        "Add a column of a few classes, such as yes and no."
    )


def check_roles(frame: pd.DataFrame, target: str, features: list[str]) -> None:
    """Refuse a choice of columns that leaves nothing to learn."""
    classes = frame[target].nunique()
    if classes < 2:
        holds = "has only one value" if classes else "is empty"
        raise InputError(
            f"“{target}” {holds}, so there is nothing to tell apart. Predict a column with at "
            "least two different values; in a file, put that column last."
        )
    if classes > MOST_CLASSES:
        raise InputError(
            f"“{target}” has {classes:,} different values. Predict a column with at most "
            f"{MOST_CLASSES}, or group its values first, such as low, middle and high."
        )
    if not features:
        raise InputError(
            f"There is no usable column to predict “{target}” from. Include at least one whose "
            "values vary from row to row and are not just names or row numbers."
        )
