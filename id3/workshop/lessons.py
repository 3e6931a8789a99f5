"""The guided lessons of lessons.toml."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from id3.evaluation.splitting import Testing
from id3.settings import Settings

from .setup import Setup


@dataclass(frozen=True)
class Prompt:
    text: str
    page: str
    sample: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    tab: str | None = None  # of the Workshop page
    hold_out: bool = False

    @property
    def setup(self) -> Setup:
        return Setup(
            Settings(**self.settings), testing=Testing("hold_out" if self.hold_out else "folds")
        )


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str
    prompts: list[Prompt]

    def scene(self, number: int) -> Prompt:
        """The last prompt up to this one that opens a sample."""
        return next(prompt for prompt in self.prompts[number::-1] if prompt.sample)


LESSONS = [
    Lesson(each["title"], each["summary"], [Prompt(**prompt) for prompt in each["prompt"]])
    for each in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["lesson"]
]
