"""The tables that ship with the app. docs/samples.md says where each came from."""

import io
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from id3.data.choices import Choices
from id3.data.table import Table, read_table
from id3.settings import Settings


@dataclass(frozen=True)
class Sample:
    file: str
    lesson: str
    credit: str
    with_id: str = ""  # the name of a column of IDs to put in front, and use
    is_textbook: bool = True  # otherwise it starts as an upload would

    @property
    def about(self) -> str:
        return f"{self.lesson} Data: {self.credit}."

    @property
    def choices(self) -> Choices:
        use = {self.with_id: True} if self.with_id else {}
        return Choices(encoding="utf-8", separator=",", use=use, ranges=self.is_textbook)

    def settings(self, table: Table) -> Settings:
        return table.textbook_settings if self.is_textbook else table.settings

    def read(self, **changes: Any) -> Table:
        header, *rows = Path(__file__).with_name(self.file).read_text("utf-8").splitlines()
        if self.with_id:
            header = f"{self.with_id},{header}"
            rows = [f"{self.with_id[0].upper()}{at:02},{row}" for at, row in enumerate(rows, 1)]
        file = io.BytesIO("\n".join([header, *rows]).encode())
        return read_table(file, **asdict(self.choices) | changes)


_FISHER = "R. A. Fisher (1936), CC BY 4.0"

SAMPLES = {
    "Iris": Sample(
        "iris.csv",
        "Three species of flower, measured in cm. See how numbers are cut in two.",
        _FISHER,
    ),
    "Iris in Chinese (鸢尾花)": Sample(
        "iris-chinese.csv",
        "The same flowers and the same tree: names can be in any language.",
        _FISHER,
    ),
    "Iris with scrambled labels": Sample(
        "iris-scrambled.csv",
        "One label in five is wrong. Lift the limits and watch the tree memorise them.",
        _FISHER,
    ),
    "Play tennis": Sample(
        "play-tennis.csv",
        "The textbook example: 14 days, few enough to check every sum by hand.",
        "J. R. Quinlan (1986), as worded by T. Mitchell (1997)",
    ),
    "Contact lenses": Sample(
        "contact-lenses.csv",
        "Every possible patient appears once, so the tree is a complete rule book.",
        "J. Cendrowska (1987), CC BY 4.0",
    ),
    "Penguins": Sample(
        "penguins.csv",
        "Numbers (mm, g), categories and blanks together. Blanks get their own branch.",
        "K. Gorman and Palmer Station LTER, CC0",
    ),
    "Titanic": Sample(
        "titanic.csv",
        "Real life is not tidy: passengers who look alike met different fates.",
        "T. Cason's titanic3, from the carData package, GPL 2 or later",
    ),
    "Wine": Sample(
        "wine.csv",
        "Thirteen chemical measurements, of which the tree needs only a few.",
        "M. Forina and others, CC BY 4.0",
    ),
    "Breast cancer": Sample(
        "breast-cancer.csv",
        "Thirty measurements that overlap, so the winning question wins narrowly.",
        "W. Wolberg, O. Mangasarian and N. Street (1995), CC BY 4.0",
    ),
    "Phone customers": Sample(
        "phone-customers.csv",
        "One in seven left (the data is made up). Findings shows which groups leave most.",
        "MLC++, from the modeldata package, MIT",
        is_textbook=False,
    ),
    "House prices": Sample(
        "sacramento.csv",
        "Homes sold around Sacramento, in dollars. The tree estimates an amount.",
        "SpatialKey, from the modeldata package, MIT",
        is_textbook=False,
    ),
}
for _name, _id in (("Contact lenses", "patient"), ("Play tennis", "Day")):
    _lesson = "An ID column is left in, to see what it does to the tree."
    SAMPLES[f"{_name} with an ID"] = replace(SAMPLES[_name], lesson=_lesson, with_id=_id)
