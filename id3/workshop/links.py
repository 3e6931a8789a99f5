"""A sample and its setup as the query of a URL. Only what differs from the start is written."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from id3.data.samples import SAMPLES
from id3.data.table import Table
from id3.errors import InputError

from .setup import Setup, from_json, refusing

WORDS = ("criterion", "categories", "target", "tuned", "focus")  # written without quotes
MANGLED = "This link could not be read, so it is ignored."


def to_query(name: str, table: Table, setup: Setup) -> dict[str, str]:
    sample = SAMPLES[name]
    usual = _flat(Setup(sample.settings(table))) | asdict(sample.choices)
    values = _flat(setup) | asdict(table.choices)
    changed = {key: value for key, value in values.items() if value != usual[key]}
    return {"table": name} | {key: _written(key, value) for key, value in changed.items()}


def from_query(query: Mapping[str, str]) -> tuple[str, Table, Setup]:
    def given(usual: dict[str, Any]) -> dict[str, Any]:  # mail and chat programs add other keys
        known = (key for key in usual if key in query)
        return usual | {key: query[key] if key in WORDS else from_json(query[key]) for key in known}

    name = query.get("table", next(iter(SAMPLES)))
    with refusing(MANGLED):
        if name not in SAMPLES:
            raise InputError(f"There is no sample called “{name}”.")
        table = SAMPLES[name].read(**given(asdict(SAMPLES[name].choices)))
        start = SAMPLES[name].settings(table)
        values = given(_flat(Setup(start)))
        settings = {key: values.pop(key) for key in asdict(start)}
        return name, table, Setup.from_values(values | {"settings": settings}, table)


def _flat(setup: Setup) -> dict[str, Any]:
    values = setup.as_values()
    return values.pop("settings") | values


def _written(key: str, value: Any) -> str:
    return value if key in WORDS else json.dumps(value, ensure_ascii=False, separators=(",", ":"))
