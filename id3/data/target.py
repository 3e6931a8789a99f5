"""Which column to predict."""

import re

from id3.errors import InputError

from .notes import Note, quoted
from .reading import Column
from .set_aside import Reason
from .texts import words

MOST_CLASSES = 100
MANY_CLASSES = 12  # a number column with more values is an amount, not a set of numbered classes

# These match a name's words, in lower case.
# The likeliest first. The last few are also common names for other things.
TARGET_NAMES = [
    re.compile(rf"((is|has) )?({names})( (class|label|result|variable|value|name|flag))?")
    for names in (
        "target|目标|目的変数|ziel|cible|objetivo",
        "labels?|标签|標籤|ラベル|метка",
        "survived|diagnosis|outcome|churn(ed)?|attrition|exited|诊断|диагноз",
        "class|classes|classification|klasse|classe|clase|класс|类别|類別|クラス",
        "species|admit(ted)?|approved|bought|purchased|fraud",
    )
]
SURE_TARGET_NAMES = 3
ANSWER_NAME = re.compile(
    r"(.* )?(y|result|decision|status|response|satisfaction|approved|accepted|admit(ted)?|"
    r"pass(ed)?|promoted|bought|purchased|adopted|default|fraud|risk|play|结果|結果)"
)
AMOUNT_NAME = re.compile(
    r"(.* )?(price|cost|charges|salary|wages?|income|revenue|sales|profit|rent|value|amount|score|"
    r"mpg|yield|preis|prix|precio|цена)|.*(价格|房价|工资|価格)"
)
REMARK_NAME = re.compile(
    r"(.* )?(notes?|remarks?|comments?|feedback|suggestions?|description)|"
    r"备注|備註|備考|bemerkung(en)?|примечание"
)


def suggest_target(
    columns: dict[str, Column], set_aside: dict[str, Reason]
) -> tuple[str, list[Note]]:
    """Usually the last column that could be predicted; another, if names or values say so."""
    last = [*columns][-1]
    if _names_each_row(columns, set_aside):
        return last, [Note(f"Every row has its own {quoted(last)}, so the tree tells them apart.")]
    crowded = [name for name in columns if name not in set_aside and _is_crowded(columns[name])]
    usable = [name for name in columns if name not in set_aside and name not in crowded]
    if not usable and crowded:
        raise InputError(_too_many_classes(crowded[-1], columns[crowded[-1]]))
    if not usable:
        raise InputError(
            "No column can be predicted: each is empty, constant or different in every row. "
            "Add a column of a few classes, such as yes and no."
        )
    suitable = [name for name in usable if _suits(name, columns[name])] or usable
    named = _named_like_targets([*columns], ends_in_answer=_is_answer(suitable[-1]))
    named = [name for name in named if columns[name].kind in ("number", "category")]
    if columns[suitable[-1]].kind == "category":  # then “Target” is a sales target, or the like
        named = [name for name in named if not is_amount(name, columns[name])]
    if columns[last].distinct == 1:
        usable.append(last)  # a “class” with one value is refused: another target would mislead

    if target := next((name for name in named if name in usable), None):
        why = "its name suggests it"
    elif target := _classes_before_amounts(columns, suitable):
        why = "it holds classes, and the last column holds amounts"
    else:
        target, why = suitable[-1], "it is the last column that can be"

    notes = [] if target == last else [Note(f"{quoted(target)} is the column to predict: {why}.")]
    passed_over = [name for name in named or [last] if name in crowded]
    advice = [Note(_too_many_classes(name, columns[name]), doubtful=True) for name in passed_over]
    if columns[last].distinct == 1 and not columns[last].is_tick_box and target not in named:
        text = (
            f"{quoted(last)} has only one value, {quoted(str(columns[last].values.iloc[0]))}, so "
            f"there is nothing to tell apart in it. This tree predicts {quoted(target)} instead."
        )
        notes = [Note(text, doubtful=True)]
    return target, notes + advice


def likely_targets(columns: dict[str, Column], set_aside: dict[str, Reason]) -> list[str]:
    """The columns that could be predicted: those with a telling name, the last, then the rest."""
    usable = [name for name in columns if name not in set_aside and not _is_crowded(columns[name])]
    usable = [name for name in usable if _suits(name, columns[name])]
    amounts = [name for name in usable if AMOUNT_NAME.fullmatch(words(name))]
    named = [*_named_like_targets(usable, ends_in_answer=False), *filter(_is_answer, usable)]
    named = [name for name in named if not (name == "y" and "x" in columns)]  # a coordinate
    return list(dict.fromkeys([*named, *amounts, *usable[-1:], *usable]))


def is_named_as_target(name: str) -> bool:
    return bool(_named_like_targets([name], ends_in_answer=False)) or _is_answer(name)


def _names_each_row(columns: dict[str, Column], set_aside: dict[str, Reason]) -> bool:
    """A key, as for twenty questions: each row is another animal, and has other traits."""
    *others, (name, last) = columns.items()
    rows, traits = len(last.values), {key: each for key, each in others if key not in set_aside}
    if last.kind != "category" or rows > MOST_CLASSES or last.distinct < rows:
        return False
    if name not in set_aside or _named_like_targets([name], ends_in_answer=False):
        return name in set_aside and bool(traits)
    if (
        set_aside[name] is not Reason.FREE_TEXT
        or REMARK_NAME.fullmatch(words(name))
        or len(traits) < 2
    ):
        return False
    if _named_like_targets([*traits], ends_in_answer=False) or any(map(_is_answer, traits)):
        return False
    differing = len({*zip(*(each.values.astype(str) for each in traits.values()), strict=True)})
    is_word = last.values.str.fullmatch(r"[^\d@?!]{1,25}").all() and words(name) != "name"
    return (
        is_word and differing > 0.8 * rows and max(each.distinct for each in traits.values()) <= 6
    )


def _named_like_targets(names: list[str], ends_in_answer: bool) -> list[str]:
    patterns = TARGET_NAMES[:SURE_TARGET_NAMES] if ends_in_answer else TARGET_NAMES
    spaced = {name: words(name) for name in reversed(names)}
    return [name for pattern in patterns for name in spaced if pattern.fullmatch(spaced[name])]


def _is_answer(name: str) -> bool:
    return bool(ANSWER_NAME.fullmatch(words(name)))


def _is_crowded(column: Column) -> bool:
    return column.kind == "category" and column.distinct > MOST_CLASSES


def _suits(name: str, column: Column) -> bool:
    is_sparse = column.known < len(column.values) / 2
    is_tick_box = column.is_tick_box and column.known > len(column.values) / 5
    is_remark = REMARK_NAME.fullmatch(words(name)) or (is_sparse and not is_tick_box)
    return column.kind in ("number", "category") and not is_remark


def _classes_before_amounts(columns: dict[str, Column], names: list[str]) -> str | None:
    """A column named like an answer, or one of classes that leads a long row of measurements."""
    if not is_amount(names[-1], columns[names[-1]]):
        return None
    for name in reversed(names):
        if _is_answer(name) and not is_amount(name, columns[name]):
            return name
    amounts = [is_amount(name, columns[name]) for name in names[:11]]
    return names[0] if amounts == [False] + [True] * 10 else None


def is_amount(name: str, column: Column) -> bool:
    """Whether a column has too many numbers for each to be a class."""
    if column.kind != "number":
        return False
    if column.values.iloc[:2000].nunique() > MOST_CLASSES:
        return True
    if re.fullmatch("(.* )?(class|label)", words(name)) and column.is_whole:
        return column.distinct > MOST_CLASSES
    return column.distinct > min(MANY_CLASSES, max(5, column.known / 2))


def _too_many_classes(name: str, column: Column) -> str:
    return (
        f"{quoted(name)} has {column.distinct:,} different values, too many to predict. Group them "
        f"into at most {MOST_CLASSES} classes in your spreadsheet, or predict another column."
    )


def check_roles(target: str, classes: Column, features: list[str], has_amount: bool) -> None:
    """Refuse a choice of columns that leaves nothing to learn."""
    if classes.distinct < 2:
        holds = "has only one value" if classes.distinct else "is empty"
        raise InputError(
            f"{quoted(target)} {holds}, so there is nothing to tell apart. Predict a column with "
            "at least two different values."
        )
    if classes.distinct > MOST_CLASSES and not has_amount:
        raise InputError(_too_many_classes(target, classes))
    if not features:
        raise InputError(
            f"There is no usable column to predict {quoted(target)} from. Include at least one "
            "whose values vary from row to row and are not just names or row numbers."
        )
