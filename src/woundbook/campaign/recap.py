"""The log as Markdown."""

import re
from collections.abc import Iterable

from woundbook.core.report import Entry


def recap(title: str, log: Iterable[Entry]) -> str:
    lines = [f"# {_text(title)}"]
    for entry in log:
        lines += ["", f"## {entry.id}. {_text(entry.title)}", *([""] if entry.steps else [])]
        lines += [f"- {step.rule}: {_text(step.text)}" for step in entry.steps]
    return "\n".join(lines) + "\n"


def _text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>#|~&$]", r"\\\g<0>", text)
