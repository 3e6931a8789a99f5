"""The tables that ship with the app. docs/samples.md says where each came from."""

from dataclasses import dataclass
from pathlib import Path

from id3.data.reader import read_table
from id3.data.table import Table


@dataclass(frozen=True)
class Sample:
    file: str
    lesson: str
    credit: str

    def read(self) -> Table:
        return read_table(Path(__file__).with_name(self.file), separator=",")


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
}
