"""What `run`, `status` and `log` reply."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic import SerializeAsAny

from woundbook.core.actions import heading
from woundbook.core.model import Reply
from woundbook.core.outcome import summary_of
from woundbook.core.record import Record, StoredStep
from woundbook.core.table import MENTION, TABLE, Character, Outlook, Table, Who, view_of
from woundbook.core.view import View

_MOST_STEPS_KEPT = 16_384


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
    attacks: tuple[str, ...] = ()
    """Their names, the usual one first."""


def card_of(table: Table, who: Who, numbers: bool = True) -> Card:
    character, state = table.characters[who], table.states[who]
    card = Card(character.name, state.outlook, character.npc, character.hidden)
    if not numbers:
        return card
    effects = tuple(table.ruleset.status(character.sheet, state).effects)
    view = view_of(table, who)
    view = view._replace(due=tuple([each for each in view.due if each not in effects]))
    return card._replace(
        view=view, effects=effects, notes=character.notes, attacks=tuple(table.attacks(who))
    )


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


class EntryWriter(dict[StoredStep, Step]):
    """Makes entries of records, with the names of one cast in place of their mentions.

    It keeps the steps that it has written, as a long log says the same things again and again.
    """

    def __init__(self, cast: Mapping[Any, Character]) -> None:
        self._cast = cast

    def entry(self, number: int, record: Record) -> Entry:
        do, cast = record.do, self._cast
        targets, actors = [cast[w].name for w in record.who], [cast[w].name for w in record.by]
        title = heading(do, targets, actors, record.details)
        return Entry(
            id=number,
            do=do,
            title=title,
            result=record.result or {},
            steps=list(map(self.__getitem__, record.steps)),
            summary=self._spelt(summary_of(record))[0] or title,
        )

    def __missing__(self, stored: StoredStep) -> Step:
        if len(self) >= _MOST_STEPS_KEPT:
            self.clear()
        text, names = self._spelt(stored.text)
        whose = tuple([self._cast[who].name for who in stored.numbers if who != TABLE])
        step = self[stored] = Step(stored.rule, text, names, names if whose == names else whose)
        return step

    def _spelt(self, text: str) -> tuple[str, tuple[str, ...]]:
        """The text with names in place of its mentions, and those names."""
        names: tuple[str, ...] = ()
        for who in MENTION.findall(text):
            if who in text:  # and not already replaced
                name = self._cast[who].name
                text, names = text.replace(who, name), (*names, name)
        return text, names
