"""What a seat may see. Statuses, cards, the log, questions, names and odds all come from here."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any
from zlib import crc32

from woundbook.campaign.journal import GM, Journal
from woundbook.campaign.public_table import Access, PublicCast, access
from woundbook.campaign.replies import Pending, Question
from woundbook.campaign.turns import FightAction, turn_id
from woundbook.core.actions import Action
from woundbook.core.dice import Pool
from woundbook.core.questions import Choice
from woundbook.core.record import Outcome, Record, StoredStep
from woundbook.core.referee import Waiting
from woundbook.core.report import (
    Card,
    Entry,
    EntryWriter,
    FightStatus,
    Glimpse,
    Standing,
    card_of,
    shared_status,
    status_of,
    table_view,
)
from woundbook.core.table import TABLE, Allowance, Character, Table, Who, mentions
from woundbook.core.view import View
from woundbook.odds.advice import advise


def seat_of(table: Table, who: Who | None) -> str:
    """The seat that acts and answers for a character."""
    return GM if who is None or who == TABLE or table.characters[who].npc else str(who.number)


class _Cast(dict[Who, Character]):
    """Everyone in the log, which outlives those who leave the table."""

    def __init__(self, journal: Journal, table: Table) -> None:
        self._journal, self._present = journal, table.characters

    def __missing__(self, who: Who) -> Character:
        if not (character := self._present.get(who)):
            with self._journal.file.transaction():
                character = self._journal.departed(Who(who))
        self[who] = character
        return character


class Sight:
    """The table at one moment, from one seat."""

    def __init__(self, journal: Journal, seat: str) -> None:
        self.seat, self.ruleset, self._table = seat, journal.ruleset, journal.table()
        self._cast = _Cast(journal, self._table)
        self._writer, self._public_casts = EntryWriter(self._cast), journal.public_casts

    def sees(self, who: Who, what: Access = Access.NAME) -> bool:
        return self.seat == GM or (who != TABLE and access(self._cast[who]) >= what)

    def _seen(self, whom: Iterable[Who], what: Access = Access.NAME) -> tuple[Who, ...]:
        return tuple(who for who in whom if self.sees(who, what))

    @cached_property
    def named(self) -> Table:
        """The table in which to look names up. See `PublicCast` for what other seats get."""
        return self._table if self.seat == GM else self._public(Access.NAME)

    @cached_property
    def known(self) -> Table:
        """The table with only those whose numbers this seat may see."""
        return self._table if self.seat == GM else self._public(Access.NUMBERS)

    def _public(self, what: Access) -> Table:
        cast = self._public_casts.get(what)
        if not cast or cast.whole is not self._table.characters:
            cast = self._public_casts[what] = PublicCast(self._table, what)
        return cast.at(self._table)

    @property
    def own(self) -> Who | None:
        """This seat's character. None for the GM and the screen."""
        return Who.numbered(int(self.seat)) if self.seat.isdigit() else None

    @property
    def own_name(self) -> str | None:
        return self._cast[self.own].name if self.own else None

    def is_own(self, who: Who) -> bool:
        """Whether this is a player's seat, and that is their character."""
        return self.seat == str(who.number)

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
        return Standing(characters=characters, table=shared, fight=self.fight())

    def fight(self) -> FightStatus | None:
        """The fight that is on, if any, without those who are hidden or have left."""
        if not (fight := self._table.fight):
            return None
        present = self.named.characters
        turn = present[fight.turn].name if fight.turn and fight.turn in present else None
        acted = [present[who].name for who in fight.acted if who in present]
        return FightStatus(round=fight.round, turn=turn, acted=acted)

    @property
    def allowance(self) -> Allowance | None:
        """What the present turn gave, if this seat sees its holder's numbers."""
        given = self._table.fight.allowance if self._table.fight else None
        return given if given and given.who in self.known.characters else None

    def actions_left(self) -> str:
        """The `allowance` in words, such as `1 action: Shaken`. Empty if there is none."""
        return str(self.allowance or "")

    @property
    def turn_id(self) -> str:
        """Names the present turn. It is empty unless this seat may end that turn."""
        fight = self.named.fight
        may_end = self.seat == GM or (fight and fight.turn and self.is_own(fight.turn))
        return self.present_turn_id if may_end else ""

    @property
    def present_turn_id(self) -> str:
        return turn_id(self._table.fight)

    def cards(self, whom: Iterable[Who] | None = None) -> list[Card]:
        whom = self.named.characters if whom is None else whom
        return [card_of(self.named, who, self.sees(who, Access.NUMBERS)) for who in whom]

    def table_view(self) -> View:
        return table_view(self.named, for_gm=self.sees(TABLE))

    def notices(self, who: str, by: str = "") -> bool:
        """Whether an action is in this seat's log at all, given its `Record.parties`.

        One on hidden characters alone is, if a player's character does it.
        """
        if self.seat == GM or not who or self._seen(mentions(who)):
            return True
        return bool(self._seen(mentions(by), Access.NUMBERS))

    def entry(self, number: int, record: Record) -> Entry:
        """A record as this seat may read it."""
        return self._writer.entry(number, record if self.seat == GM else self._censored(record))

    def _censored(self, record: Record) -> Record:
        who, by = self._seen(record.who), self._seen(record.by)
        on_gms_numbers = not record.who and any(TABLE in step.numbers for step in record.steps)
        secret = on_gms_numbers or not self.knows(*(who or record.who), *record.by)
        gm_only = self._table.ruleset.gm_only
        result = {name: each for name, each in (record.result or {}).items() if name not in gm_only}
        return record._replace(
            who=who,
            by=by,
            details="" if secret else record.details,
            result={} if secret else result,
            steps=tuple(self._steps_seen(record)),
            outcome=tuple(self._outcome_seen(record)),
        )

    def knows(self, *whom: Who) -> bool:
        """Whether this seat may see the numbers of them all."""
        return self.seat == GM or all(self.sees(who, Access.NUMBERS) for who in whom)

    def _may_read(self, text: str, numbers: Iterable[Who] = ()) -> bool:
        return all(map(self.sees, mentions(text))) and self.knows(*numbers)

    def _steps_seen(self, record: Record) -> Iterator[StoredStep]:
        """Each step belongs to the target last mentioned, so a roll made for it goes with it.

        News of the actor alone, such as a weapon that backfires, starts steps that are their own.
        A change to what the table shares belongs to nobody.
        """
        targets, target = set(record.who), None
        for step in record.steps:
            named = mentions(step.text)
            if step.is_news and named and named == record.by:
                target = None
            target = next((who for who in named if who in targets), target)
            subject, text = None if step.about == TABLE else step.about or target, step.text
            if step.is_news and not step.numbers and self._seen(targets.intersection(named)):
                text = self._without_hidden_actor(text, record)
            if self._may_read(text, step.numbers) and (not subject or self.sees(subject)):
                yield step if text == step.text else step._replace(text=text)

    def _without_hidden_actor(self, text: str, record: Record) -> str:
        """News of a target, such as a miss, is theirs to read whoever brought it about."""
        for who in record.by:
            if not self.sees(who):
                text = text.replace(who, "Someone" if text.startswith(who) else "someone")
        return text

    def _outcome_seen(self, record: Record) -> Iterator[Outcome]:
        for each in record.outcome:
            if self._may_read(each.text, each.numbers):
                yield each
            elif each.public and self._may_read(each.public):
                yield Outcome(each.public)

    def title(self, record: Record) -> str:
        return self.entry(0, record._replace(outcome=())).title

    def pending(self, key: str, record: Record, **fields: Any) -> Pending:
        entry = self.entry(0, record)
        return Pending(id=key, do=entry.do, title=entry.title, steps=entry.steps, **fields)

    def asking(self, key: str, action: Action, waiting: Waiting, **fields: Any) -> Pending:
        """An action at its question, which only a seat that may answer it sees."""
        owner = waiting.question.owner
        seat = seat_of(self._table, owner)
        whose = self._cast[owner].name if owner and seat != GM else "GM"
        question = self._question(key, action, waiting) if self.seat in (GM, seat) else None
        return self.pending(key, waiting.so_far, waits_for=whose, question=question, **fields)

    def _question(self, key: str, action: Action, waiting: Waiting) -> Question:
        asks, text, _, about, dice, options, default, _ = waiting.question
        about = about or next(iter(waiting.so_far.who), None)
        shown, advice = {}, None
        if isinstance(asks, Choice):
            shown = {option: asks.label(option) for option in options}
            if about and self.knows(about, *waiting.so_far.who) and asks in self.ruleset.questions:
                table = self._for_advice(action, waiting.so_far)
                advice = advise(table, action, waiting, sees=self.knows)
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

    def _for_advice(self, action: Action, so_far: Record) -> Table:
        """What this seat knows, unless it is weighing what an NPC or the turn has set going.

        That must be replayed as it happened. Its figures are still only of known characters.
        """
        is_own = so_far.who and self.knows(*so_far.by) and not isinstance(action, FightAction)
        return self.known if is_own else self._table


def question_id(key: str, waiting: Waiting) -> str:
    return f"{key}-{crc32(f'{len(waiting.answers)} {waiting.question.key}'.encode()):08x}"
