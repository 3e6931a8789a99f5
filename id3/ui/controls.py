"""How controls are tied to a visitor's session."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from .text import plain
from .visitor import session


def attempt(place: str, change: Callable[..., object], *arguments: Any, **named: Any) -> None:
    """For a callback. If the change is refused, `refusal(place)` says why."""
    session().attempt(place, change, *arguments, **named)


def refusal(place: str) -> None:
    visitor = session()
    if visitor.refusal and visitor.refused_at == place:
        st.error(plain(visitor.refusal))
        visitor.refusal = None


def control(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    change: Callable[[Any], object],
    in_popover: bool = False,
    **options: Any,
) -> None:
    """Draw a widget that shows a value kept in the session, and reports changes to it."""
    name = key
    if in_popover:
        key = _renewed(key, value)
    if st.session_state.get(key) != value:  # always setting it would tug at a moving slider
        st.session_state[key] = value
    # The default matters too: on another page this is a new widget, and starts from it.
    if widget in (st.selectbox, st.radio):
        options["index"] = None if value is None else options["options"].index(value)
    else:
        options["value"] = value
    widget(
        label,
        key=key,
        on_change=lambda: attempt(name, change, st.session_state[key]),
        **options,
    )
    refusal(name)


def _renewed(key: str, value: Any) -> str:
    """A closed popover misses a new value, and would send its old one back as a change."""
    version = st.session_state.get(f"{key}-version", 0)
    if st.session_state.get(f"{key}-{version}", value) != value:
        version = st.session_state[f"{key}-version"] = version + 1
    return f"{key}-{version}"
