"""What `run`, `status` and `log` reply."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import SerializeAsAny

from woundbook.core.actions import heading
from woundbook.core.model import Reply
from woundbook.core.outcome import summary_of
from woundbook.core.record import Record
from woundbook.core.table import TABLE, Character, Outlook, Table, Who, mentions, view_of
from woundbook.core.view import View


class Glimpse(Reply):
    """All that other seats see of an NPC."""

    outlook: Outlook


class Status(Glimpse):
    """How a character stands. Each ruleset adds its own fields."""

    effects: list[str]
    notes: list[str] = []


@dataclass(frozen=True, slots=True)  # a long log holds so many that a model would be too heavy
class Step:
    rule: str
    text: str
    names: tuple[str, ...]
    """The characters that it names."""
    numbers: tuple[str, ...]
    """The characters whose numbers it holds."""


class Entry(Reply):
    id: int
    """Its place in the log, from 1."""
    do: str
    title: str
    result: dict[str, Any]
    steps: list[Step]
    summary: str = ""
    """How it came out, in a few sentences. Its title, if there is no more to tell."""


class FightStatus(Reply):
    round: int
    turn: str | None
    """None if that character is hidden from this seat, or has left the table."""
    acted: list[str]
    """Those whose turns in this round are over."""


class Standing(Reply):
    characters: dict[str, SerializeAsAny[Glimpse]]
    table: dict[str, Any]
    fight: FightStatus | None = None


class Report(Reply):
    characters: dict[str, SerializeAsAny[Status]]
    table: dict[str, Any]
    log: list[Entry]


class Card(NamedTuple):
    """A character, as a front end draws one."""

    name: str
    outlook: Outlook
    npc: bool
    hidden: bool
    view: View = View()
    effects: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def card_of(table: Table, who: Who, numbers: bool = True) -> Card:
    character, state = table.characters[who], table.states[who]
    card = Card(character.name, state.outlook, character.npc, character.hidden)
    if not numbers:
        return card
    effects = tuple(table.ruleset.status(character.sheet, state).effects)
    view = view_of(table, who)
    view = view._replace(due=tuple([each for each in view.due if each not in effects]))
    return card._replace(view=view, effects=effects, notes=character.notes)


def status_of(table: Table, who: Who) -> Any:
    character = table.characters[who]
    status = table.ruleset.status(character.sheet, table.states[who])
    return status.model_copy(update={"notes": list(character.notes)}) if character.notes else status


def shared_status(table: Table) -> dict[str, Any]:
    return table.ruleset.table_status(table.states[TABLE])


def table_view(table: Table, for_gm: bool = True) -> View:
    """The facts and offers that belong to nobody in particular."""
    ruleset, shared = table.ruleset, table.states[TABLE]
    view, more = ruleset.table_view(shared), ruleset.gm_view(shared, table.options)
    if not for_gm:
        return view
    return view._replace(
        facts=view.facts + more.facts, due=view.due + more.due, offers=more.offers + view.offers
    )


def entry_of(number: int, record: Record, cast: Mapping[Any, Character]) -> Entry:
    """A record with its mentions as names."""
    steps = []
    for rule, kept, numbers, _, _ in record.steps:
        named = mentions(kept)
        text, names = _with_names(kept, named, cast)
        whose = names if numbers == named else tuple([cast[w].name for w in numbers if w != TABLE])
        steps.append(_step(rule, text, names, whose))
    targets, actors = [cast[who].name for who in record.who], [cast[who].name for who in record.by]
    title, summary = heading(record.do, targets, actors, record.details), summary_of(record)
    summary = _with_names(summary, mentions(summary), cast)[0] or title
    result = record.result or {}
    return Entry(id=number, do=record.do, title=title, result=result, steps=steps, summary=summary)


# A long log says the same things again and again, and a frozen class is slow to make.
_step = lru_cache(maxsize=4096)(Step)


def _with_names(
    text: str, named: tuple[Who, ...], cast: Mapping[Any, Character]
) -> tuple[str, tuple[str, ...]]:
    """The text with names for these mentions, and the names."""
    names: tuple[str, ...] = ()
    for who in named:
        name = cast[who].name
        text, names = text.replace(who, name), (*names, name)
    return text, names
