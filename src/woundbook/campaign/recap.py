"""The log as Markdown, for people who want to know what happened and not how it was rolled."""

import re
from collections.abc import Iterable, Iterator

from woundbook.campaign.turn_steps import TURN_RULE
from woundbook.campaign.turns import NextTurn
from woundbook.core.outcome import sentences
from woundbook.core.report import Entry

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def recap_parts(title: str, log: Iterable[Entry]) -> Iterator[str]:
    """A heading and the summary for each entry, or one plain line if its title says it all."""
    yield f"# {_text(title)}\n"
    for entry in log:
        summary = _events_of_turn(entry) if entry.do == NextTurn.do else entry.summary
        if summary and summary != entry.title:
            yield f"\n## {entry.id}. {_text(entry.title)}\n\n{_text(summary)}\n"
        elif summary and entry.title != entry.do.replace("_", " "):
            yield f"\n{entry.id}\\. {_text(entry.title)}\n"


def _events_of_turn(entry: Entry) -> str:
    """Its summary without whose turn it is and what is due, which mattered only at the table."""
    summary = entry.summary
    for step in entry.steps:
        if step.rule == TURN_RULE or step.numbers:
            summary = summary.replace(sentences([step.text]), "", 1)
    return " ".join(summary.split())


def _text(text: str) -> str:
    """Users' words, unable to act as Markdown or to drive a terminal."""
    return _MARKUP.sub(r"\\\g<0>", _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text))
