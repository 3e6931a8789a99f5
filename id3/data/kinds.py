"""Text cells → numbers, dates or categories."""

import pandas as pd

NUMBER = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ][0-9]{2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?)?"
# Among numbers and dates these mean blank. Among words they are words: NA may be North America.
BLANK_MARKS = ["?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null"]


def typed(raw: pd.Series) -> pd.Series:
    text = raw.str.strip()
    values = text.mask(text.isin(["", *BLANK_MARKS]))
    known = values.dropna()
    if _all_match(known, NUMBER):
        numbers = values.astype("float64[pyarrow]").astype(float)  # Arrow parses far faster
        is_whole = ((numbers == numbers.round()) & (numbers.abs() < 2**53)).all()
        return numbers.astype(int) if is_whole else numbers
    if _all_match(known, DATE):
        dates = pd.to_datetime(values, format="ISO8601", errors="coerce")
        if dates.count() == len(known):
            return dates
    return text.mask(text == "")


def stray_word(categories: pd.Series) -> str | None:
    """The first word in a column that is otherwise measurements, which that word has spoilt."""
    values = categories.dropna().drop_duplicates()
    is_number = values.str.fullmatch(NUMBER)
    words = values[~is_number & ~values.isin(BLANK_MARKS)]
    # A handful of numbers beside a word (2, 3, 4, more) really are categories.
    return words.iloc[0] if len(words) and is_number.sum() > max(8, len(words)) else None


def _all_match(cells: pd.Series, pattern: str) -> bool:
    return len(cells) > 0 and all(part.str.fullmatch(pattern).all() for part in (cells[:1], cells))
