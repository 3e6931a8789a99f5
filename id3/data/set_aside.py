"""Which columns would only mislead a tree: IDs, row counters, free text and constants."""

import re
from collections import defaultdict

from .column import Column
from .notes import Note, quoted_list
from .spellings import words

MOST_NOTES = 8
FEWEST_ROWS_FOR_AN_ID = 10  # in fewer rows, any column may happen to look like one

# These match a name's words, in lower case.
ID_NAME = re.compile(
    r"(.* )?(id|uuid|guid|identifier)|id .*|unnamed 0|row ?(names?|number)|.*(编号|序号|編號|序號)"
)
MAYBE_ID_NAME = re.compile(
    r"(.* )?(no|nr|num|number|code|key|ref|index|row|serial|phone|номер|n°|nº)|[#№]|"
    r".*(nummer|号|號|번호)|"
    r"(?!.*(aid|bid|acid|lipid|uid|solid|humid|grid|valid|oid)$).{3,}id"
)
COUNTER_NAME = re.compile(
    r"day|example|instance|sample|case|record|item|obs|person|patient|student"
)
AMOUNT_NAME = re.compile(r"(.* )?(age|hours?|years?|score|dose|level|size|price|weight)( .*)?")


def reasons_to_set_aside(columns: dict[str, Column], unnamed: set[str]) -> dict[str, str]:
    first = next(iter(columns))
    reasons = {}
    for name, column in columns.items():
        is_unnamed_index = name == first and name in unnamed
        reason = (
            _holds_nothing(column)
            or _is_named_id(words(name), column)
            or (is_unnamed_index and _labels_rows(column, has_header=len(unnamed) < len(columns)))
            or _is_free_text(column, is_only_feature=len(columns) == 2)
            or (len(columns) > 2 and _counts_rows(words(name), column, is_first=name == first))
        )
        if reason:
            reasons[name] = reason
    return reasons


def set_aside_notes(reasons: dict[str, str], used: bool) -> list[Note]:
    """A note for each column or, if they are many, for each reason."""
    groups = defaultdict(list)
    for name, reason in reasons.items():
        groups[reason if len(reasons) > MOST_NOTES else name].append(name)
    notes = []
    for names in groups.values():
        subject = f"{quoted_list(names)} {'is' if len(names) == 1 else 'are each'}"
        verdict, offer = ("used, though", "Set aside") if used else ("set aside:", "Use")
        text = f"{subject} {verdict} {reasons[names[0]]}."
        notes.append(Note(text, offer, {"use": dict.fromkeys(names, not used)}))
    return notes


def _holds_nothing(column: Column) -> str | None:
    if column.values.iloc[:50].nunique() > 1:
        return None
    if column.known == 0:
        return "it is empty"
    is_constant = column.distinct == 1 and column.known == len(column.values)
    return "it is the same in every row" if is_constant else None


def _is_named_id(name: str, column: Column) -> str | None:
    is_sure = bool(ID_NAME.fullmatch(name))
    if not (is_sure or (MAYBE_ID_NAME.fullmatch(name) and _could_be_id(column))):
        return None
    if column.distinct == column.known > (1 if is_sure else 3):
        return "it is an ID, different in every row"
    share = column.distinct / column.known
    is_many = column.distinct >= FEWEST_ROWS_FOR_AN_ID and share > (0.5 if is_sure else 0.9)
    return "it is an ID" if is_many or (is_sure and column.distinct > 50) else None


def _labels_rows(column: Column, has_header: bool) -> str | None:
    """pandas and R save their row labels as a first column without a name."""
    if not _could_be_id(column):
        return None
    if has_header:
        is_index = column.distinct > 0.4 * column.known > 1
        return "it has no name, and only labels the rows" if is_index else None
    if column.kind == "number" and column.values.min() >= 5000 and column.values.median() > 1e5:
        is_id = column.distinct > max(0.9 * column.known, FEWEST_ROWS_FOR_AN_ID)
        return "it comes first, and its long numbers look like IDs" if is_id else None
    return None


def _is_free_text(column: Column, is_only_feature: bool) -> str | None:
    if column.kind != "category":
        return None
    if (
        column.hardly_repeats
        or column.distinct > max(column.known / 2, FEWEST_ROWS_FOR_AN_ID - 1)
        or (column.distinct == column.known >= 5 and not is_only_feature)
    ):
        return "it is different in most rows, like a name or a code"
    return None


def _counts_rows(name: str, column: Column, is_first: bool) -> str | None:
    if column.values.dtype.kind != "i" or AMOUNT_NAME.fullmatch(name):
        return None
    low, high, rows = int(column.values.min()), int(column.values.max()), len(column.values)
    is_years = low > 1500 and high < 2200
    starts_like_a_count = low in (0, 1) or (is_first and low >= 100 and not is_years)
    is_no_accident = rows >= FEWEST_ROWS_FOR_AN_ID or (is_first and COUNTER_NAME.fullmatch(name))
    is_counter = starts_like_a_count and is_no_accident and high - low + 1 == rows
    return "it only numbers the rows" if is_counter and column.distinct == rows else None


def _could_be_id(column: Column) -> bool:
    return column.kind == "category" or column.is_whole
