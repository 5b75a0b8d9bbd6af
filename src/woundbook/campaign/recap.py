"""The log as Markdown, for people who want to know what happened and not how it was rolled."""

import re
from collections.abc import Iterable

from woundbook.core.report import Entry

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def recap(title: str, log: Iterable[Entry]) -> str:
    """A heading and the summary for each entry, or one plain line if its title says it all."""
    parts = [f"# {_text(title)}"]
    for entry in log:
        if entry.summary != entry.title:
            parts += [f"## {entry.id}. {_text(entry.title)}", _text(entry.summary)]
        elif entry.title != entry.do.replace("_", " "):
            parts.append(f"{entry.id}\\. {_text(entry.title)}")
    return "\n\n".join(parts) + "\n"


def _text(text: str) -> str:
    """Users' words, unable to act as Markdown or to drive a terminal."""
    return _MARKUP.sub(r"\\\g<0>", _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text))
