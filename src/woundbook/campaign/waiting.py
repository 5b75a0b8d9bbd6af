"""Actions that wait on a question. They are outside the journal, and keep the rolls made so far."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple, Self

from woundbook.campaign.journal import GM, Journal
from woundbook.campaign.permits import (
    Played,
    approvers,
    consent_question,
    killed_by,
    perform,
    with_consent,
)
from woundbook.campaign.sight import question_id, seat_of
from woundbook.campaign.slots import dumps
from woundbook.campaign.turns import (
    FIGHT_ACTIONS,
    FightAction,
    NextTurn,
    read_fight_action,
    turn_id,
)
from woundbook.core import stored
from woundbook.core.actions import NAME_FIELDS, Action
from woundbook.core.errors import Conflict, Forbidden, InvalidInput, Refused
from woundbook.core.questions import Answer, Question
from woundbook.core.record import Record
from woundbook.core.referee import Waiting
from woundbook.core.table import TABLE, Table, Who

MOST_PER_SEAT = 50
EVERY_SEAT = "*"
GM_DICE = "gm dice"
"""In `rolling`: the GM's dice are rolled, but the GM's choices are still asked."""
NEVER = -1
"""The `lapsed_after` of an action that no undo brings back."""


class Checkpoint(NamedTuple):
    """How an action stood before a seat answered, so that the answer can be taken back."""

    seat: str
    answered: int
    rolling: tuple[str, ...]


class WaitingAction(NamedTuple):
    """An action that has begun, with its answers so far."""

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
    rolling: tuple[str, ...] = ()
    """The seats that have asked for their dice to be rolled."""
    answers: tuple[Answer, ...] = ()
    lapsed: str = ""
    """Why it can no longer happen."""
    lapsed_after: int | None = None
    """The newest entry in effect when it lapsed. Undoing that gives it another chance."""
    checkpoints: tuple[Checkpoint, ...] = ()
    approved: tuple[Who, ...] | None = None
    """Those who have consented. None for an action stored in format 1, which needs no consent."""
    moves_fight: bool = False
    """It is a `FightAction`, and not the game's action of that name."""

    @classmethod
    def read(cls, body: str) -> Self:
        """Raises ValueError if the stored JSON has another shape."""
        action = stored.from_json(cls, json.loads(body))
        if not isinstance(action.fields.get("do"), str):
            raise ValueError("a waiting action has no `do`")
        if action.moves_fight and action.fields["do"] not in FIGHT_ACTIONS:
            raise ValueError("a waiting action is not one of a fight's")
        return action

    @property
    def record(self) -> Record:
        return Record(self.fields["do"], self.who, self.by, self.details)

    def action(self, table: Table) -> Action:
        """The action, under its characters' present names. Raises InvalidInput if one has left."""
        fields = dict(self.fields)
        for field, whom in (("who", self.who), ("by", self.by)):
            if not all(who in table.characters for who in whom):
                raise InvalidInput("someone in it has left the table")
            if names := [table.characters[who].name for who in whom]:
                fields[field] = names if len(names) > 1 else names[0]
        return read_fight_action(fields) if self.moves_fight else table.ruleset.read_action(fields)

    def clashes_with(self, other: "WaitingAction") -> bool:
        """Whether one changes a character on whom the other depends."""
        if self.on_everyone or other.on_everyone:
            return all(each.who or each.on_everyone for each in (self, other))
        return bool({*self.who} & {*other.who, *other.by} or {*self.by} & {*other.who})


class _WatchedStates(dict[Who, Any]):
    """Notices whether a rule reads the state of any character."""

    anyones_was_read = False

    def __getitem__(self, who: Who) -> Any:
        self.anyones_was_read |= who != TABLE
        return super().__getitem__(who)


class Queue:
    """The waiting actions, oldest first. Call its methods inside a transaction."""

    def __init__(self, journal: Journal, rng: Random) -> None:
        self._journal, self._file, self._rng = journal, journal.file, rng

    def all(self) -> list[WaitingAction]:
        with self._journal.reporting_damage():
            rows = self._file.run("SELECT body FROM waiting ORDER BY rowid")
            return [WaitingAction.read(body) for (body,) in rows]

    def keep(self, queued: WaitingAction) -> None:
        """Store a new action at the end of the queue, or a changed one in its place."""
        self._file.run(
            "INSERT INTO waiting VALUES (?, ?) ON CONFLICT (key)"
            " DO UPDATE SET body = excluded.body",
            queued.key,
            dumps(queued._asdict()),
        )

    def drop(self, key: str) -> None:
        self._file.run("DELETE FROM waiting WHERE key = ?", key)

    def add(self, seat: str, action: Action, rolling: Sequence[str]) -> WaitingAction:
        """Put an action in the queue. Raises if it could not even begin as things stand."""
        table, earlier = self._journal.table(), [each for each in self.all() if not each.lapsed]
        if sum(each.seat == seat for each in earlier) >= MOST_PER_SEAT:
            raise Conflict(f"{MOST_PER_SEAT} actions are waiting; answer or cancel some first")
        self.check_turn_is_free(action)
        if isinstance(action, NextTurn) and table.fight and not action.expected:
            # However long it waits, it ends this turn and no other.
            action = action.parse({**action.given(), "expected": turn_id(table.fight)})
        moves_fight, states = isinstance(action, FightAction), _WatchedStates(table.states)
        with suppress(Waiting):
            perform(seat, replace(table, states=states), action, self._rng, waits=_always)
        who, by = (tuple(action.named(table, side)) for side in NAME_FIELDS)
        queued = WaitingAction(
            key=self._journal.new_key(),
            seat=seat,
            fields={
                name: value for name, value in action.as_json().items() if name not in NAME_FIELDS
            },
            who=who,
            by=by,
            details=action.details(),
            on_everyone=moves_fight or (not who and states.anyones_was_read),
            after=self._newest_entry(),
            rolling=tuple(rolling),
            approved=(),
            moves_fight=moves_fight,
        )
        # Once queued, its kill confirmation would be stale.
        if queued.on_everyone and action.confirms and any(map(queued.clashes_with, earlier)):
            raise Conflict("some actions are still waiting; answer or cancel them first")
        self.keep(queued)
        return queued

    def check_turn_is_free(self, action: Action) -> None:
        """Raises Conflict if this action moves the fight on, while another such is waiting."""
        if isinstance(action, FightAction) and any(
            q.moves_fight and not q.lapsed for q in self.all()
        ):
            raise Conflict("the change of turn is still waiting; answer or cancel it first")

    def would_queue(self, table: Table, action: Action) -> bool:
        """Whether an action that is waiting concerns someone whom this one names."""
        named = {who for side in NAME_FIELDS for who in action.named(table, side)}
        waiting = [each for each in self.all() if not each.lapsed]
        return any(each.on_everyone or not named or named & {*each.who} for each in waiting)

    def asked(self, id: str) -> tuple[WaitingAction, Waiting]:
        """The action that waits on the question with this id. Raises Conflict if none does."""
        for queued, blocker in self.with_blockers():
            waiting = self.question(queued) if not blocker and id.startswith(queued.key) else None
            if waiting and question_id(queued.key, waiting) == id:
                return queued, waiting
        raise Conflict("that question has been answered, or is no longer being asked")

    def with_blockers(self) -> Iterator[tuple[WaitingAction, WaitingAction | None]]:
        """Each action, with the first earlier one that it is queued behind, if any."""
        ahead: list[WaitingAction] = []
        for queued in self.all():
            yield queued, next(filter(queued.clashes_with, ahead), None)
            ahead += [] if queued.lapsed else [queued]

    def question(self, queued: WaitingAction) -> Waiting | None:
        """Where it stands. None if it has lapsed, or the rules have changed since it last ran."""
        try:
            if not queued.lapsed:
                self._resume(queued, _always)
        except Waiting as waiting:
            return waiting
        except _LAPSES:
            pass
        return None

    def is_gm_only(self, queued: WaitingAction) -> bool:
        """Whether, played now, it would make an entry that is in no other seat's log."""
        with suppress(Waiting, *_LAPSES):
            return self._resume(queued, _always).record.is_gm_only
        return False

    def retry_lapsed(self) -> None:
        """Before an undo or redo: give those that lapsed on the present table another chance."""
        newest = self._newest_entry()
        for queued in self.all():
            if queued.lapsed and (queued.lapsed_after is None or queued.lapsed_after >= newest):
                self.keep(queued._replace(lapsed=""))

    def settle(self) -> dict[str, int]:
        """Take every action as far as its answers go, against the table as it now is.

        Returns the entries of those that finish, by key.
        """
        finished: dict[str, int] = {}
        again = True
        while again:
            again = False
            for queued, blocker in self.with_blockers():
                if not (queued.lapsed or blocker) and (outcome := self._advance(queued)):
                    finished |= {queued.key: outcome} if isinstance(outcome, int) else {}
                    again = True
                    break
        return finished

    def _newest_entry(self) -> int:
        newest = self._journal.to_undo()
        return newest.id if newest else 0

    def _advance(self, queued: WaitingAction) -> int | str | None:
        """Its entry if it finishes, the reason if it lapses, and None if it still waits."""
        table = self._journal.table()

        def waits(question: Question) -> bool:
            seat = seat_of(table, question.owner)
            if question.dice and seat == GM and GM_DICE in queued.rolling:
                return False
            return {seat, EVERY_SEAT}.isdisjoint(queued.rolling)

        try:
            played = self._resume(queued, waits)
        except Waiting as waiting:
            if waiting.given != queued.answers:
                self.keep(queued._replace(answers=waiting.given))
            return None
        except _LAPSES as error:
            self.keep(queued._replace(lapsed=error.message, lapsed_after=self._newest_entry()))
            return error.message
        self.drop(queued.key)
        newest = self._journal.to_undo()
        is_joined = newest and newest.key == queued.key
        with self._journal.sharing_key(queued.key if is_joined else ""):
            return self._journal.append(queued.seat, *played)

    def _resume(self, queued: WaitingAction, waits: Callable[[Question], bool]) -> Played:
        table = self._journal.table()
        action = queued.action(table)
        for who in approvers(queued.seat, table, action):
            if queued.approved is not None and who not in queued.approved:
                question = consent_question(who, who in killed_by(queued.seat, table, action))
                raise Waiting(question, queued.answers, queued.record, queued.answers)
        played = perform(queued.seat, table, action, self._rng, queued.answers, waits)
        return with_consent(played, queued.approved or ())


_LAPSES = (Refused, InvalidInput, Forbidden, Conflict)


def _always(_question: Question) -> bool:
    return True
