"""The few parts of a page that need JavaScript of their own. Their files are in templates/."""

from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st

from id3.templates import FOLDER


def component(name: str) -> Callable[..., Any]:
    return st.components.v2.component(name, isolate_styles=False, **_assets(name))


@cache
def _assets(name: str) -> dict[str, Any]:
    files = {kind: FOLDER / f"{name}.{kind}" for kind in ("html", "css", "js")}
    return {kind: file.read_text("utf-8") for kind, file in files.items() if file.exists()}


def copy_box(text: str, label: str, wrap_lines: bool = False) -> None:
    """st.code loses its own Copy button along with Streamlit's unsafe CSV button."""
    st.code(text, language=None, wrap_lines=wrap_lines)
    component("copying")(data={"text": text, "label": label})


def choosing(html: str, key: str, choose: Callable[[str], object]) -> None:
    """A table whose rows or cells can be clicked. Unlike Streamlit's own, its text wraps."""

    def report() -> None:
        if choice := st.session_state[key]["choice"]:
            choose(choice)

    component("choosing")(key=key, data=html, on_choice_change=report)
