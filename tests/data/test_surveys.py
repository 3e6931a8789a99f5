"""The files that survey tools save."""

import csv
import io

import pytest

import id3
from tests.tables import overrule, read

from .workbooks import workbook

PEOPLE = range(12)
ANSWERS = [["Bus" if n % 3 else "Bike", "No" if n % 4 else "Yes"] for n in PEOPLE]
QUESTIONS = ["How do you travel?", "Are you late?"]


def sent(n, later=0):
    return f"2025-03-{n // 3 + 10} {9 + n % 3}:{n * n % 40 + 10 + later}:{n * 5:02}"


def saved(rows, kind="csv"):
    if kind != "csv":
        return workbook(kind, Sheet=rows)
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


@pytest.mark.parametrize("name", ["Timestamp", "Zeitstempel", "时间戳记", "Muhuri wa wakati"])
@pytest.mark.parametrize("questions", [QUESTIONS, ["Travel", "Late"]])
@pytest.mark.parametrize("zone", ["", " AM GMT+2", " 上午 GMT+8"])
def test_google_forms(name, questions, zone):
    table = read(saved([[name, *questions], *([sent(n) + zone, *ANSWERS[n]] for n in PEOPLE)]))
    assert [*table.features, table.target] == questions
    assert overrule(table, "the form's own record").features[0] == name


@pytest.mark.parametrize(
    "names",
    [
        ["ID", "Start time", "Completion time", "Email", "Name"],
        ["ID", "Startzeit", "Fertigstellungszeit", "E-Mail", "Name"],
    ],
)
def test_microsoft_forms(names):
    rows = [[n + 1, sent(n), sent(n, 3), "anonymous", "", *ANSWERS[n]] for n in PEOPLE]
    table = read(saved([[*names, *QUESTIONS], *rows], "xlsx"))
    assert [*table.features, table.target] == QUESTIONS


def test_other_dates_stay():
    born = [[sent(n), f"19{60 + n}-05-01", sent(11 - n), *ANSWERS[n]] for n in PEOPLE]
    asked = ["Born", "When did you last travel?", *QUESTIONS]
    table = read(saved([["Timestamp", *asked], *born]))
    assert [*table.features, table.target] == asked
    logged = [[f"2025-03-01 {n + 8}:00", n * 1.5, n % 2] for n in PEOPLE]
    assert read(saved([["timestamp", "heat", "alarm"], *logged])).features == ["timestamp", "heat"]


MONKEY = [
    ["Respondent ID", "Collector ID", "Start Date", "IP Address", "Which drinks?", "", "Tired?"],
    ["", "", "", "", "Tea", "Coffee", "Response"],
    *(
        [
            500 - n,
            7 + n % 2,
            sent(n),
            f"10.0.0.{n % 3}",
            "Tea" * (n % 2),
            "Coffee" * (n % 3 > 0),
            last,
        ]
        for n, (_, last) in enumerate(ANSWERS)
    ),
]
CODES = ["StartDate", "Status", "Progress", "Duration (in seconds)", "ResponseId", "Q1", "Q2"]
WORDING = ["Start Date", "Response Type", "Progress", "Duration (in seconds)", "Response ID"]
QUALTRICS = [
    CODES,
    [*WORDING, *QUESTIONS],
    [f'{{"ImportId":"{code}"}}' for code in CODES],
    *([sent(n), "IP Address", 100 - n % 2, 60 + n * 7, f"R_{n}x", *ANSWERS[n]] for n in PEOPLE),
]
DRINKS = ["Which drinks? Tea", "Which drinks? Coffee", "Tired?"]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize(
    ("rows", "names"),
    [(MONKEY, DRINKS), (QUALTRICS, QUESTIONS), (QUALTRICS[:2] + QUALTRICS[3:], QUESTIONS)],
    ids=["SurveyMonkey", "Qualtrics", "Qualtrics without keys"],
)
def test_two_rows_of_headings(rows, names, kind):
    table = read(saved(rows, kind))
    assert [*table.features, table.target] == names
    assert list(table.frame[table.target]) == [last for _, last in ANSWERS]
    new = id3.read_rows(io.BytesIO(saved(rows[:-11], kind)), table)
    assert (
        new.frame[names].astype(str).values.tolist()
        == table.frame[names][:1].astype(str).values.tolist()
    )


def test_columns_called_q1_and_q2_keep_their_first_row():
    assert len(read(saved([["Q1", "Q2"], ["Train", "Perhaps"], *ANSWERS])).frame) == 13


def test_a_first_row_with_a_blank_is_no_heading():
    rows = [["Who", "Way", "", "Late"], ["", "Tram", "far", "No"]]
    rows += [[f"P{n}", way, "near", late] for n, (way, late) in enumerate(ANSWERS)]
    assert len(read(saved(rows)).frame) == 13


def test_surveys_in_other_languages():
    wording = ["Startdatum", "Antworttyp", "Fortschritt", "Dauer", "Antwort-ID", *QUESTIONS]
    assert read(saved([CODES, wording, *QUALTRICS[3:]])).features == QUESTIONS[:1]
    names = ["ID de encuestado", "ID de recopilador", "Fecha de inicio", "IP", *MONKEY[0][4:]]
    rows = [[*row[:3], "", *row[4:]] for row in MONKEY[2:]]
    table = read(saved([names, [*MONKEY[1][:-1], "Respuesta"], *rows]))
    assert [*table.features, table.target] == DRINKS


def test_the_times_of_events_stay():
    rows = [[sent(n), *ANSWERS[n]] for n in PEOPLE]
    assert read(saved([["Admitted", "Travel", "Late"], *rows])).features == ["Admitted", "Travel"]
