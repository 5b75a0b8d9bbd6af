"""Templates. Everything put into one is escaped."""

from typing import Any
from zlib import crc32

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from woundbook.core.rulebook import SOURCES
from woundbook.core.words import label
from woundbook.odds import wording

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


_templates.filters |= {"label": label, "slug": _slug, "percent": wording.percent}
_templates.globals |= {"wording": wording, "SOURCES": SOURCES}


def html(template: str, /, **values: Any) -> str:
    return _templates.get_template(template).render(values)


def page(template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    return HTMLResponse(html(template, **values), status)
