"""Actions that wait on a question. They are outside the journal, and keep the rolls made so far."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple, Self

from woundbook.campaign.journal import Journal, new_key
from woundbook.campaign.permits import Played, perform
from woundbook.campaign.sight import seat_of
from woundbook.campaign.slots import dumps
from woundbook.core.actions import SIDES, Action
from woundbook.core.errors import Conflict, Forbidden, InvalidInput, Refused
from woundbook.core.questions import Answer, Question
from woundbook.core.referee import Record, Waiting
from woundbook.core.table import TABLE, Table, Who

MOST_PER_SEAT = 50
EVERY_SEAT = "*"


class Held(NamedTuple):
    key: str
    seat: str
    fields: dict[str, Any]
    """The action, without `who` and `by`, whose names may change while it waits."""
    who: tuple[Who, ...]
    by: tuple[Who, ...]
    details: str
    on_everyone: bool
    """It names nobody and reaches them all, as the end of a scene does."""
    after: int
    """The newest entry in effect when it began."""
    rolling: Sequence[str] = ()
    """The seats that have asked for their dice to be rolled."""
    answers: tuple[Answer, ...] = ()
    lapsed: str = ""

    @classmethod
    def read(cls, body: str) -> Self:
        held = cls(**json.loads(body))
        who, by = tuple(map(Who, held.who)), tuple(map(Who, held.by))
        return held._replace(who=who, by=by, answers=tuple(map(Answer._make, held.answers)))

    @property
    def record(self) -> Record:
        return Record(self.fields["do"], self.who, self.by, self.details)

    def action(self, table: Table) -> Action:
        fields = dict(self.fields)
        for field, whom in (("who", self.who), ("by", self.by)):
            if not all(who in table.characters for who in whom):
                raise InvalidInput("someone in it has left the table")
            if names := [table.characters[who].name for who in whom]:
                fields[field] = names if len(names) > 1 else names[0]
        return table.ruleset.read_action(fields)

    def clashes_with(self, other: "Held") -> bool:
        """Whether one changes a character on whom the other depends."""
        if self.on_everyone or other.on_everyone:
            return all(each.who or each.on_everyone for each in (self, other))
        return bool({*self.who} & {*other.who, *other.by} or {*self.by} & {*other.who})


class _Watched(dict[Who, Any]):
    anyones_was_read = False

    def __getitem__(self, who: Who) -> Any:
        self.anyones_was_read |= who != TABLE
        return super().__getitem__(who)


class Queue:
    """Call its methods inside a transaction."""

    def __init__(self, journal: Journal, rng: Random) -> None:
        self._journal, self._file, self._rng = journal, journal.file, rng

    def all(self) -> list[Held]:
        with self._journal.checking_shapes():
            rows = self._file.run("SELECT body FROM waiting ORDER BY rowid")
            return [Held.read(body) for (body,) in rows]

    def keep(self, held: Held) -> None:
        self._file.run(
            "INSERT INTO waiting VALUES (?, ?) ON CONFLICT (key)"
            " DO UPDATE SET body = excluded.body",
            held.key,
            dumps(held._asdict()),
        )

    def drop(self, held: Held) -> None:
        self._file.run("DELETE FROM waiting WHERE key = ?", held.key)

    def hold(self, seat: str, action: Action, rolling: Sequence[str]) -> Held:
        """Put an action in the queue. Raises if it could not even begin as things stand."""
        table, earlier = self._journal.table(), [held for held in self.all() if not held.lapsed]
        if sum(held.seat == seat for held in earlier) >= MOST_PER_SEAT:
            raise Conflict(f"{MOST_PER_SEAT} actions are waiting; answer or cancel some first")
        states = _Watched(table.states)
        with suppress(Waiting):
            perform(seat, replace(table, states=states), action, self._rng, waits=_always)
        fields = {name: value for name, value in action.as_json().items() if name not in SIDES}
        who, by = (tuple(action.named(table, side)) for side in SIDES)
        on_everyone, newest = not who and states.anyones_was_read, self._journal.to_undo()
        after = newest.id if newest else 0
        held = Held(new_key(), seat, fields, who, by, action.details(), on_everyone, after, rolling)
        # Nobody could be asked beforehand whom it will kill.
        if on_everyone and action.confirms and any(map(held.clashes_with, earlier)):
            raise Conflict("some actions are still waiting; answer or cancel them first")
        self.keep(held)
        return held

    def turns(self) -> Iterator[tuple[Held, bool]]:
        """Each action, and whether it is free to go on."""
        ahead: list[Held] = []
        for held in self.all():
            yield held, not held.lapsed and not any(map(held.clashes_with, ahead))
            ahead += [] if held.lapsed else [held]

    def question(self, held: Held) -> Waiting | None:
        """Where it stands. None only if the rules have changed since it was last resumed."""
        try:
            self._resume(held, _always)
        except Waiting as waiting:
            return waiting
        except _LAPSES:
            pass
        return None

    def settle(self) -> dict[str, int]:
        """Take every action as far as its answers go, against the table as it now is.

        Returns the entries of those that finish, by key.
        """
        finished: dict[str, int] = {}
        again = True
        while again:
            again = False
            for held, free in self.turns():
                if free and (outcome := self._advance(held)):
                    finished |= {held.key: outcome} if isinstance(outcome, int) else {}
                    again = True
                    break
        return finished

    def _advance(self, held: Held) -> int | str | None:
        """Its entry if it finishes, the reason if it lapses, and None if it still waits."""
        table = self._journal.table()

        def waits(question: Question) -> bool:
            return {seat_of(table, question.owner), EVERY_SEAT}.isdisjoint(held.rolling)

        try:
            played = self._resume(held, waits)
        except Waiting as waiting:
            if waiting.answers != held.answers:
                self.keep(held._replace(answers=waiting.answers))
            return None
        except _LAPSES as error:
            self.keep(held._replace(lapsed=error.message))
            return error.message
        self.drop(held)
        return self._journal.append(held.seat, *played)

    def _resume(self, held: Held, waits: Callable[[Question], bool]) -> Played:
        table = self._journal.table()
        return perform(held.seat, table, held.action(table), self._rng, held.answers, waits)


_LAPSES = (Refused, InvalidInput, Forbidden)


def _always(_question: Question) -> bool:
    return True
