"""What a seat may see. Statuses, cards, the log, questions, names and odds all come from here."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property
from typing import Any
from zlib import crc32

from woundbook.campaign.journal import GM, Journal
from woundbook.campaign.replies import Pending, Question
from woundbook.core.actions import Action
from woundbook.core.dice import Pool
from woundbook.core.questions import Choice
from woundbook.core.referee import Record, Waiting
from woundbook.core.report import (
    Card,
    Entry,
    Glimpse,
    Standing,
    card_of,
    entry_of,
    shared_status,
    status_of,
    table_view,
)
from woundbook.core.table import TABLE, Character, Table, Who, mentions
from woundbook.core.view import View
from woundbook.odds.advice import advise


class Access(IntEnum):
    NOTHING, NAME, NUMBERS = range(3)


def access(seat: str, character: Character) -> Access:
    """The one rule of secrecy."""
    if seat == GM or not character.npc:
        return Access.NUMBERS
    return Access.NOTHING if character.hidden else Access.NAME


def seat_of(table: Table, who: Who | None) -> str:
    """Whose place it is to act and answer for a character."""
    return GM if who is None or table.characters[who].npc else str(who.number)


class _Cast(dict[Who, Character]):
    """Everyone in the log, which outlives those who leave the table."""

    def __init__(self, journal: Journal, table: Table) -> None:
        super().__init__(table.characters)
        self._journal = journal

    def __missing__(self, who: Who) -> Character:
        with self._journal.file.transaction():
            character = self[who] = self._journal.departed(who)
        return character


class Sight:
    """The table at one moment, from one seat."""

    def __init__(self, journal: Journal, seat: str) -> None:
        self._seat, self._table = seat, journal.table()
        self._cast = _Cast(journal, self._table)

    def sees(self, who: Who, what: Access = Access.NAME) -> bool:
        return self._seat == GM if who == TABLE else access(self._seat, self._cast[who]) >= what

    def _seen(self, whom: Iterable[Who], what: Access = Access.NAME) -> tuple[Who, ...]:
        return tuple(who for who in whom if self.sees(who, what))

    def _only(self, what: Access) -> Table:
        seen = self._seen(self._table.characters, what)
        return self._table if len(seen) == len(self._table.characters) else self._table.only(seen)

    @cached_property
    def named(self) -> Table:
        """The table in which to look names up. Its numbers are not all this seat's to see."""
        return self._only(Access.NAME)

    @cached_property
    def known(self) -> Table:
        """The table with only those whose numbers this seat may see."""
        return self._only(Access.NUMBERS)

    @property
    def own_name(self) -> str | None:
        """That of a player's character."""
        return self._cast[Who.numbered(int(self._seat))].name if self._seat.isdigit() else None

    def standing(self) -> Standing:
        table = self.named
        characters = {
            character.name: status_of(table, who)
            if self.sees(who, Access.NUMBERS)
            else Glimpse(outlook=table.states[who].outlook)
            for who, character in table.characters.items()
        }
        unseen = () if self.sees(TABLE) else table.ruleset.gm_only
        shared = {name: each for name, each in shared_status(table).items() if name not in unseen}
        return Standing(characters=characters, table=shared)

    def cards(self, whom: Iterable[Who] | None = None) -> list[Card]:
        whom = self.named.characters if whom is None else whom
        return [card_of(self._table, who, self.sees(who, Access.NUMBERS)) for who in whom]

    def table_view(self) -> View:
        return table_view(self._table, for_gm=self.sees(TABLE))

    def notices(self, whom: str) -> bool:
        """Whether an action on those mentioned is in this seat's log at all."""
        return self._seat == GM or not whom or bool(self._seen(mentions(whom)))

    def entry(self, number: int, record: Record) -> Entry:
        steps = tuple(
            step
            for step in record.steps
            if all(self.sees(who) for who in mentions(step.text))
            and all(self.sees(who, Access.NUMBERS) for who in step.numbers)
        )
        shown = record._replace(who=self._seen(record.who), by=self._seen(record.by), steps=steps)
        involved = (*(shown.who or record.who), *record.by)
        if not all(self.sees(who, Access.NUMBERS) for who in involved):
            shown = shown._replace(details="", result={})
        return entry_of(number, shown, self._cast)

    def title(self, record: Record) -> str:
        return self.entry(0, record._replace(steps=())).title

    def pending(self, key: str, record: Record, **fields: Any) -> Pending:
        entry = self.entry(0, record)
        return Pending(id=key, title=entry.title, steps=entry.steps, **fields)

    def asking(self, key: str, action: Action, waiting: Waiting, **fields: Any) -> Pending:
        """An action at its question, which only a seat that may answer it sees."""
        owner = waiting.question.owner
        seat = seat_of(self._table, owner)
        whose = self._cast[owner].name if owner and seat != GM else "GM"
        question = self._question(key, action, waiting) if self._seat in (GM, seat) else None
        return self.pending(key, waiting.so_far, waits_for=whose, question=question, **fields)

    def _question(self, key: str, action: Action, waiting: Waiting) -> Question:
        asks, text, _, about, dice, options, default = waiting.question
        about = about or next(iter(waiting.so_far.who), None)
        shown, advice = {}, None
        if isinstance(asks, Choice):
            shown = {option: asks.option.format(option) for option in options}
            if about and self.sees(about, Access.NUMBERS):
                advice = advise(self._table, action, waiting)
        for who in mentions(text):
            text = text.replace(who, self._cast[who].name if self.sees(who) else "someone")
        return Question.of(
            waiting.question,
            id=question_id(key, waiting),
            text=text,
            about=self._cast[about].name if about and self.sees(about) else None,
            dice=str(dice) if dice else None,
            unit=dice.unit or None if isinstance(dice, Pool) else None,
            options=shown,
            default=default or None,
            advice=advice.model_copy(update={"text": text}) if advice else None,
        )


def question_id(key: str, waiting: Waiting) -> str:
    return f"{key}-{crc32(f'{len(waiting.answers)} {waiting.question.key}'.encode()):08x}"
