"""Everything besides the table that decides what is on screen, to and from plain JSON values."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from typing import Any, get_args

import pandas as pd

from id3.data.table import Table
from id3.engine.node import Choice, Path
from id3.errors import InputError
from id3.evaluation.result import Tuned
from id3.evaluation.splitting import Testing
from id3.settings import Settings

from .game import Move

HOLD_OUT_FIELDS = ("percent", "seed", "stratified")


@dataclass(frozen=True)
class Setup:
    settings: Settings
    tuned: Tuned = "no"
    testing: Testing = field(default_factory=Testing)
    moves: dict[Path, Move] = field(default_factory=dict)
    node: Path = ()
    focus: str | None = None  # the class that the visitor chose to care about
    impurity: bool | None = None  # whether they chose to see it in the boxes

    def as_values(self) -> dict[str, Any]:
        hold_out = {name: getattr(self.testing, name) for name in HOLD_OUT_FIELDS}
        return {
            "settings": asdict(self.settings),
            "tuned": self.tuned,
            "hold_out": hold_out if self.testing.method == "hold_out" else None,
            "forced": [_move_values(path, move) for path, move in self.moves.items()],
            "node": list(self.node),
            "focus": self.focus,
            "impurity": self.impurity,
        }

    @classmethod
    def from_values(cls, values: dict[str, Any], table: Table) -> Setup:
        testing = Testing()
        if (hold_out := values["hold_out"]) is not None:
            percent, seed, stratified = (hold_out[name] for name in HOLD_OUT_FIELDS)
            testing = Testing("hold_out", percent, seed, bool(stratified))
        moves = {
            _path(move["path"]): Move(_choice(move, table), bool(move["open"]))
            for move in values["forced"]
        }
        settings = Settings(**values["settings"])
        if settings.is_for_amount != table.has_amount:
            raise InputError("Variance is the criterion for an amount, and only for an amount.")
        focus, impurity = values.get("focus"), values.get("impurity")  # new in version 3
        if not (isinstance(focus, str | None) and isinstance(impurity, bool | None)):
            raise TypeError(focus, impurity)
        if values["tuned"] not in get_args(Tuned):
            raise ValueError(values["tuned"])
        return cls(
            settings, values["tuned"], testing, moves, _path(values["node"]), focus, impurity
        )


def from_json(text: str | bytes) -> Any:
    """JSON can spell half a character, such as \\ud800, which no page can show."""
    value = json.loads(text)
    json.dumps(value, ensure_ascii=False).encode()
    return value


@contextmanager
def refusing(cause: str) -> Iterator[None]:
    """Values of the wrong shape fail in many ways, which all mean the same to their owner."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{cause} {error}") from error
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        RecursionError,
        TypeError,
        ValueError,
    ) as error:
        raise InputError(cause) from error


def _move_values(path: Path, move: Move) -> dict[str, Any]:
    cut = move.choice[1] if isinstance(move.choice, tuple) else None
    cut = cut.isoformat() if isinstance(cut, datetime) else cut
    cut = str(cut) if isinstance(cut, timedelta) else cut
    return {"path": list(path), "ask": move.column, "cut": cut, "open": move.is_open}


def _choice(move: dict[str, Any], table: Table) -> Choice:
    column, cut = move["ask"], move["cut"]
    if column is not None and column not in table.features:
        raise InputError(f"It forces a question about “{column}”, which is not in use.")
    if column is None or cut is None:
        return column
    kinds = {"number": float, "date": pd.Timestamp, "time": pd.Timedelta}
    cut = kinds[table.columns[column].kind](cut)
    if pd.isna(cut):
        raise ValueError(cut)
    return column, cut


def _path(steps: list[Any]) -> Path:
    if not (isinstance(steps, list) and all(isinstance(step, str | None) for step in steps)):
        raise TypeError(steps)
    return tuple(steps)
