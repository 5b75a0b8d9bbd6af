"""Templates. Everything put into one is escaped."""

import re
from collections.abc import Iterable
from typing import Any
from zlib import crc32

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from woundbook.core.report import Entry
from woundbook.core.rulebook import SOURCES
from woundbook.core.words import first_few, label
from woundbook.odds import fight_wording, wording

_LETTERS = r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+"
_RIGHT_TO_LEFT = re.compile(rf"{_LETTERS}(?:[ \u200c\u200d-]{_LETTERS})*")
_templates = Environment(
    loader=PackageLoader("woundbook.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def _slug(text: str) -> str:
    return f"{crc32(text.encode()):08x}"


def _isolated(text: str) -> str:
    """A browser would otherwise draw the dice after a Hebrew or Arabic name in reverse."""
    return _RIGHT_TO_LEFT.sub("\N{RIGHT-TO-LEFT ISOLATE}\\g<0>\N{POP DIRECTIONAL ISOLATE}", text)


def _heading_parts(entry: Entry, names: Iterable[str]) -> tuple[str, str]:
    """The action in its title, and the details after it. A colon in a name parts nothing."""
    title = entry.title
    for name in {*names, *(name for step in entry.steps for name in step.names)}:
        title = title.replace(name, name.replace(":", " "))
    action = title.partition(": ")[0]
    return entry.title[: len(action)], entry.title[len(action) + 2 :]


_templates.filters |= {
    "first_few": first_few,
    "heading_parts": _heading_parts,
    "isolated": _isolated,
    "label": label,
    "percent": wording.percent,
    "slug": _slug,
}
# `root` leads from a seat's page to the server's root. Any other page passes its own.
_templates.globals |= {
    "wording": wording,
    "fights": fight_wording,
    "SOURCES": SOURCES,
    "root": "../../",
}


def way_to_root(request: Request) -> str:
    """The server's root as a relative address, which stays right under a proxy's prefix."""
    return "../" * (str(request.scope["path"]).count("/") - 1) or "./"


def html(template: str, /, **values: Any) -> str:
    return _templates.get_template(template).render(values)


def page(template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    return HTMLResponse(html(template, **values).encode(errors="replace"), status)
