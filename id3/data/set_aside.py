"""Which columns would only mislead a tree: IDs, counters, free text, a form's own records."""

import re
from collections import defaultdict
from collections.abc import Collection
from enum import StrEnum

import numpy as np
import pandas as pd

from .notes import Note, quoted_list
from .reading import Column
from .texts import words

MOST_NOTES = 8
FEWEST_ROWS_FOR_AN_ID = 10  # in fewer rows, any column may happen to look like one
FEWEST_PEOPLE = 5

# These match a name's words, in lower case.
ID_NAME = re.compile(
    r"(.* )?(id|uuid|guid|identifier|identyfikator|identificador|identifiant|идентификатор)"
    r"|id .*|unnamed 0|row ?(names?|number)|.*(编号|序号|編號|序號)"
)
MAYBE_ID_NAME = re.compile(
    r"(.* )?(no|nr|num|number|code|key|ref|index|row|serial|phone|номер|n°|nº)|[#№]|"
    r".*(nummer|号|號|번호)|"
    r"(?!.*(aid|bid|acid|lipid|uid|solid|humid|grid|valid|oid)$).{3,}id"
)
PERSON = "person|patient|participant|respondent|student|pupil|employee|player"
MAYBE_PERSON = "subject|user|customer|client|member"  # or a school subject, or a firm
PERSON_NAME = re.compile(rf"{PERSON}|({PERSON}|{MAYBE_PERSON}) ?(id|no|nr|number|code|name)")
COUNTER_NAME = re.compile(
    r"day|example|instance|sample|case|record|item|obs|person|patient|student"
)
AMOUNT_NAME = re.compile(
    r"(.* )?(age|hours?|years?|score|dose|level|size|price|weight|tenure|experience|alter|edad|âge|"
    r"età|idade|wiek|возраст|年龄|年齢)( .*)?"
)

# What Google Forms calls its first column, in its main languages.
SENT_NAME = re.compile(
    "timestamp|submitted( at| on)?|submission (date|time)|zeitstempel|horodateur|marca temporal|"
    "carimbo de data hora|informazioni cronologiche|tijdstempel|sygnatura czasowa|zaman damgası|"
    "tidsstämpel|tids(stempel|merke)|aikaleima|časová značka|időbélyeg|marcaj de timp|cap waktu|"
    "dấu thời gian|отметка времени|позначка часу|χρονική σήμανση|طابع زمني|חותמת זמן|ประทับเวลา|"
    "时间戳记?|時間戳記|タイムスタンプ|타임스탬프|提交答卷时间|提交时间"
)
EVENT_NAME = re.compile("(?i)admi|order|start|depart|arriv|visit|purchase|pick|date|time|login")
# Only SurveyMonkey and Qualtrics write these.
FORM_SIGNATURE = re.compile("(respondent|response|collector) id|recorded date|response type")
FORM_FIELD = re.compile(
    rf"{SENT_NAME.pattern}|{FORM_SIGNATURE.pattern}|(start|end|completion|last modified) ?(date|"
    r"time)|date (created|modified)|(recipient )?((first|last|user) ?)?name|(recipient )?e ?mail"
    r"( address)?|ip ?address|status|progress|duration in seconds|finished|location l\w+itude|"
    r"external (data )?reference|distribution channel|(user )?language|custom (data )?\d+|"
    r"response set|total points|quiz feedback|q [a-z ]+"
)
PER_QUESTION = re.compile(
    r"(Points|Feedback) - .*|.* - (First Click|Last Click|Page Submit|Click Count|Display Order.*)"
)


class Reason(StrEnum):
    EMPTY = "it is empty"
    CONSTANT = "it is the same in every row"
    UNIQUE_ID = "it is an ID, different in every row"
    ID = "it is an ID"
    INDEX = "it has no name, and only labels the rows"
    LONG_NUMBERS = "it comes first, and its long numbers look like IDs"
    COUNTER = "it only numbers the rows"
    FREE_TEXT = "it is different in most rows, like a name or a code"
    FORM_RECORD = "it is the form's own record, not an answer"


def reasons_to_set_aside(columns: dict[str, Column], unnamed: set[str]) -> dict[str, Reason]:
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
    reasons |= dict.fromkeys(_form_records(columns, reasons), Reason.FORM_RECORD)
    return {name: reasons[name] for name in columns if name in reasons}


def repeating_id(frame: pd.DataFrame, target: str, features: Collection[str] | None) -> str | None:
    """The column that says which rows are about the same person or thing, if there is one."""
    distinct = {}
    for name, cells in frame.items():
        spaced, is_unused = words(str(name)), features is not None and name not in features
        is_sure = ID_NAME.fullmatch(spaced) or _is_person(spaced, cells)
        if name == target or not (is_sure or (is_unused and MAYBE_ID_NAME.fullmatch(spaced))):
            continue
        count = cells.nunique()
        is_id = (is_unused and is_sure) or _is_many_ids(spaced, cells, count)
        if is_id and FEWEST_PEOPLE <= count < cells.count() and spaced != "collector id":
            distinct[name] = count
    return min(distinct, key=distinct.__getitem__, default=None)  # a household holds its people


def set_aside_notes(reasons: dict[str, Reason], used: bool) -> list[Note]:
    """A note for each column or, if they are many, for each reason."""
    groups = defaultdict[str, list[str]](list)
    for name, reason in reasons.items():
        groups[
            reason if len(reasons) > MOST_NOTES or reason is Reason.FORM_RECORD else name
        ].append(name)
    notes = []
    for names in groups.values():
        subject = (
            f"{quoted_list(names)} is" if len(names) == 1 else f"Each of {quoted_list(names)} is"
        )
        verdict, offer = ("used, though", "Set aside") if used else ("set aside:", "Use")
        text = f"{subject} {verdict} {reasons[names[0]]}."
        notes.append(Note(text, offer, {"use": dict.fromkeys(names, not used)}))
    return notes


def _holds_nothing(column: Column) -> Reason | None:
    if column.values.iloc[:50].nunique() > 1:
        return None
    if column.known == 0:
        return Reason.EMPTY
    is_constant = column.distinct == 1 and column.known == len(column.values)
    return Reason.CONSTANT if is_constant else None


def _is_named_id(name: str, column: Column) -> Reason | None:
    is_sure = bool(ID_NAME.fullmatch(name))
    is_likely = MAYBE_ID_NAME.fullmatch(name) or _is_person(name, column.values)
    if not (is_sure or (is_likely and _could_be_id(column))):
        return None
    if column.distinct == column.known > (1 if is_sure else 3):
        return Reason.UNIQUE_ID
    return Reason.ID if _is_many_ids(name, column.values, column.distinct) else None


def _is_person(name: str, values: pd.Series) -> bool:
    if re.fullmatch(MAYBE_PERSON, name):
        return bool(values.iloc[:20].astype("str").str.contains(r"\d").all())
    return bool(PERSON_NAME.fullmatch(name))


def _is_many_ids(name: str, values: pd.Series, distinct: int) -> bool:
    """A few IDs, such as those of a dozen shops, make a useful category. People's never do."""
    if _is_person(name, values):
        return distinct >= FEWEST_ROWS_FOR_AN_ID
    is_sure, known = ID_NAME.fullmatch(name), values.count()
    is_many = distinct >= FEWEST_ROWS_FOR_AN_ID and distinct > (0.5 if is_sure else 0.9) * known
    return is_many or bool(is_sure and distinct > 50)


def _labels_rows(column: Column, has_header: bool) -> Reason | None:
    """pandas and R save their row labels as a first column without a name."""
    if not _could_be_id(column):
        return None
    if has_header:
        is_index = column.distinct > 0.4 * column.known > 1
        return Reason.INDEX if is_index else None
    if column.kind == "number" and column.values.min() >= 5000 and column.values.median() > 1e5:
        is_id = column.distinct > max(0.9 * column.known, FEWEST_ROWS_FOR_AN_ID)
        return Reason.LONG_NUMBERS if is_id else None
    return None


def _is_free_text(column: Column, is_only_feature: bool) -> Reason | None:
    if column.kind != "category":
        return None
    if (
        column.hardly_repeats
        or column.distinct > max(column.known / 2, FEWEST_ROWS_FOR_AN_ID - 1)
        or (column.distinct == column.known >= 5 and not is_only_feature)
    ):
        return Reason.FREE_TEXT
    return None


def _counts_rows(name: str, column: Column, is_first: bool) -> Reason | None:
    if not column.is_whole or AMOUNT_NAME.fullmatch(name):
        return None
    values, rows = column.values, len(column.values)
    if values.iloc[:FEWEST_ROWS_FOR_AN_ID].nunique() < min(rows, FEWEST_ROWS_FOR_AN_ID) / 2:
        return None
    low, high = values.min(), values.max()
    is_years = low > 1500 and high < 2200
    starts_like_a_count = low in (0, 1) or (is_first and low >= 100 and not is_years)
    is_named = COUNTER_NAME.fullmatch(name) or MAYBE_ID_NAME.fullmatch(name)
    if not (starts_like_a_count or is_named) or is_years:
        return None
    if rows < FEWEST_ROWS_FOR_AN_ID and not (is_first and is_named):
        return None
    is_counter = high - low + 1 == rows == column.distinct
    if not is_counter and (is_first or is_named):  # some rows were deleted, or entered twice
        is_counter = (abs(np.diff(values)) == 1).mean() >= (
            0.7 if is_named else 0.85
        ) and column.distinct > 0.7 * rows
    return Reason.COUNTER if is_counter else None


def is_form_field(name: str) -> bool:
    return bool(FORM_FIELD.fullmatch(words(name)))


def _form_records(columns: dict[str, Column], others: Collection[str]) -> list[str]:
    """What a form wrote down itself. That comes before the first question."""
    records: list[str] = []
    times: list[pd.Series] = []
    for name, column in columns.items():
        values = column.values[:1000].rename(name)
        is_time = column.kind == "date" and (values != values.dt.normalize()).mean() > 0.5
        if is_time and not _is_question(name):
            is_time = not times or (values - times[0]).abs().median() < pd.Timedelta(hours=2)
            times += [values] * is_time
        is_id = not times and bool(ID_NAME.fullmatch(words(name)))
        is_record = is_id or is_form_field(name) or bool(times and times[-1] is values)
        if not (is_record or name in others):
            break
        records += [name] if is_record else []

    names = [*map(words, records)]
    is_form = any(map(FORM_SIGNATURE.fullmatch, names)) or {"completion time", "email"} <= {*names}
    if times and not is_form:
        answers = {name: columns[name] for name in columns if name not in [*records, *others]}
        is_form = _are_submissions(times[0], answers)
    return [*records, *(name for name in columns if PER_QUESTION.fullmatch(name))] * is_form


def _are_submissions(times: pd.Series, answers: dict[str, Column]) -> bool:
    """No one clue tells a form's times from a logger's or a timetable's."""
    is_named = bool(SENT_NAME.fullmatch(words(times.name)))
    gaps = times.dropna().diff().dt.total_seconds()[1:]
    in_order = max((gaps >= 0).mean(), (gaps <= 0).mean()) >= 0.9
    is_uneven = gaps.nunique() > len(gaps) / 4 and (is_named or times.dt.second.any())
    has_questions = any(map(_is_question, answers))
    has_no_measures = all(each.kind != "number" or each.is_whole for each in answers.values())
    clues = sum(map(int, [is_named, in_order, is_uneven, has_no_measures])) + 2 * has_questions
    clues -= not is_named and not has_questions and bool(EVENT_NAME.search(times.name))
    return bool((is_named or in_order) and clues >= 3)


def _is_question(name: str) -> bool:
    return any(mark in name for mark in "?？؟") or len(name.split()) > 5


def _could_be_id(column: Column) -> bool:
    return column.kind == "category" or column.is_whole
