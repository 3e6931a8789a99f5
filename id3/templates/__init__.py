"""All HTML, SVG and JavaScript. Jinja escapes what is put in, so people's text stays text."""

from functools import cache
from pathlib import Path
from typing import Any

from id3.wording import WORD_BREAK

FOLDER = Path(__file__).parent


def render(name: str, **values: Any) -> str:
    return _environment().get_template(f"{name}.html").render(values)


def part(name: str, *arguments: Any) -> str:
    """One of the macros in parts.html."""
    return str(getattr(_environment().get_template("parts.html").module, name)(*arguments))


@cache
def _environment() -> Any:
    import jinja2  # a program that only grows trees does without it
    from markupsafe import Markup

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["breakable"] = lambda text: Markup("<wbr>").join(
        WORD_BREAK.split(str(text))
    )
    return environment
