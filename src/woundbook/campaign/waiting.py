"""The queue of actions that wait on a question. They are outside the journal until they finish."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, NamedTuple

from woundbook.campaign import rolled_dice
from woundbook.campaign.allowed import check_table_allows
from woundbook.campaign.consent import approvers, consent_question, consent_steps
from woundbook.campaign.journal import GM, Journal
from woundbook.campaign.performing import Played, always, killed_by, perform
from woundbook.campaign.sight import Sight, question_id
from woundbook.campaign.slots import dumps
from woundbook.campaign.turns import FightAction, NextTurn, turn_id
from woundbook.campaign.waiting_action import WaitingAction, is_asked
from woundbook.core.actions import NAME_FIELDS, Action
from woundbook.core.errors import Conflict, Forbidden, InvalidInput, Refused
from woundbook.core.questions import Question
from woundbook.core.record import Record
from woundbook.core.referee import Waiting
from woundbook.core.table import TABLE, Table, Who

MOST_PER_SEAT = 50
_LAPSES = (Refused, InvalidInput, Forbidden, Conflict)


class Finished(NamedTuple):
    id: int
    record: Record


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
        """Those that wait, and those that have lapsed."""
        return [each for each in self._stored() if each.undone_after is None]

    def live(self) -> list[WaitingAction]:
        return [each for each in self.all() if not each.lapsed]

    def undone(self) -> list[WaitingAction]:
        """Those that a redo may bring back, until another action is begun."""
        return [each for each in self._stored() if each.undone_after is not None]

    def _stored(self) -> list[WaitingAction]:
        if not (rows := self._file.run("SELECT body FROM waiting ORDER BY rowid")):
            return []
        with self._journal.reporting_damage():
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

    def make_way_for(self, action: Action) -> list[WaitingAction]:
        """Before a new action: forget those that were undone, and return the live ones.

        Raises Conflict if this action moves the fight on, while another such is waiting.
        """
        live = []
        for queued in self._stored():
            if queued.undone_after is not None:
                self.drop(queued.key)
            elif not queued.lapsed:
                live.append(queued)
        if isinstance(action, FightAction) and any(each.moves_fight for each in live):
            raise Conflict("the change of turn is still waiting; answer or cancel it first")
        return live

    def must_queue(
        self, seat: str, table: Table, action: Action, live: Sequence[WaitingAction]
    ) -> bool:
        """Whether a new action cannot start yet, as one of the `live` ones is in its way."""
        if not live:
            return False
        if sum(each.seat == seat for each in live) >= MOST_PER_SEAT:
            raise Conflict(f"{MOST_PER_SEAT} actions are waiting; answer or cancel some first")
        queued = self.new(seat, table, action)
        behind = any(map(queued.clashes_with, live))
        # Once queued, its kill confirmation would be stale.
        if behind and queued.on_everyone and action.confirms:
            raise Conflict("some actions are still waiting; answer or cancel them first")
        return behind

    def new(
        self, seat: str, table: Table, action: Action, rolling: Sequence[str] = ()
    ) -> WaitingAction:
        """An action in the form in which it waits. It is not stored yet."""
        if isinstance(action, NextTurn) and table.fight and not action.expected:
            # However long it waits, it ends this turn and no other.
            action = action.parse({**action.given(), "expected": turn_id(table.fight)})
        who, by = (tuple(action.named(table, field)) for field in NAME_FIELDS)
        moves_fight, states = isinstance(action, FightAction), _WatchedStates(table.states)
        if not (who or moves_fight):
            with suppress(Waiting):
                perform(seat, replace(table, states=states), action, self._rng, waits=always)
        return WaitingAction(
            key=self._journal.new_key(),
            seat=seat,
            fields={
                name: each for name, each in action.as_json().items() if name not in NAME_FIELDS
            },
            who=who,
            by=by,
            details=action.details(),
            on_everyone=moves_fight or states.anyones_was_read,
            after=self.newest_entry(),
            rolling=tuple(rolling),
            approved=(),
            moves_fight=moves_fight,
        )

    def finish(self, seat: str, played: Played) -> Finished:
        """Put a finished action in the journal."""
        played = played.after_steps(rolled_dice.UndoneDice(self._journal).take(played.record))
        return Finished(self._journal.append(seat, *played), played.record)

    def cancel(self, seat: str, key: str) -> None:
        """Raises Conflict if no such action is waiting, or Forbidden."""
        queued = next((each for each in self.all() if each.key == key), None)
        if queued is None:
            raise Conflict("that action is no longer waiting")
        if seat not in (GM, queued.seat):
            raise Forbidden("that action is not yours to cancel")
        if not queued.may_cancel(seat):
            raise rolled_dice.dice_stand()
        table = self._journal.table()
        self.drop(key)
        if steps := queued.discards(table):
            whom = tuple(dict.fromkeys(who for step in steps for who in step.numbers))
            self._journal.append(seat, table, Record("discard_dice", whom, (), "", steps))
        self.settle()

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
                self._resume(queued, always)
        except Waiting as waiting:
            return waiting
        except _LAPSES:
            pass
        return None

    def likely_record(self, queued: WaitingAction) -> Record:
        """The record that it would make if played now or, if that is not known, its heading."""
        with suppress(Waiting, *_LAPSES):
            return self._resume(queued, always).record
        return queued.record

    def retry_lapsed(self) -> None:
        """Before an undo or redo: give those that lapsed on the present table another chance."""
        newest = self.newest_entry()
        for queued in self.all():
            if queued.lapsed and (queued.lapsed_after is None or queued.lapsed_after >= newest):
                self.keep(queued._replace(lapsed=""))

    def settle(self) -> dict[str, Finished]:
        """Take every action as far as its answers go, against the table as it now is.

        Returns the entries of those that finish, by key.
        """
        finished: dict[str, Finished] = {}
        again = True
        while again:
            again = False
            for queued, blocker in self.with_blockers():
                if not (queued.lapsed or blocker) and (outcome := self._advance(queued)):
                    finished |= {queued.key: outcome} if isinstance(outcome, Finished) else {}
                    again = True
                    break
        return finished

    def newest_entry(self) -> int:
        """The id of the newest entry in effect, or 0."""
        newest = self._journal.to_undo()
        return newest.id if newest else 0

    def _advance(self, queued: WaitingAction) -> Finished | str | None:
        """Its entry if it finishes, the reason if it lapses, and None if it still waits."""
        table = self._journal.table()
        try:
            if not queued.answers:  # it may have been queued while the table changed
                sight, action = Sight(self._journal, queued.seat), queued.action(table)
                check_table_allows(sight, action, queued.who, queued.by)
            played = self._resume(queued, partial(is_asked, table, queued.rolling))
        except Waiting as waiting:
            if waiting.given != queued.answers:
                self.keep(queued._replace(answers=waiting.given))
            return None
        except _LAPSES as error:
            self.keep(queued._replace(lapsed=error.message, lapsed_after=self.newest_entry()))
            return error.message
        self.drop(queued.key)
        newest = self._journal.to_undo()
        is_joined = newest and newest.key == queued.key
        with self._journal.sharing_key(queued.key if is_joined else ""):
            return self.finish(queued.seat, played)

    def _resume(self, queued: WaitingAction, waits: Callable[[Question], bool]) -> Played:
        table = self._journal.table()
        action = queued.action(table)
        for who in approvers(queued.seat, table, action):
            if queued.approved is not None and who not in queued.approved:
                question = consent_question(who, who in killed_by(queued.seat, table, action))
                raise Waiting(question, queued.answers, queued.record, queued.answers)
        played = perform(queued.seat, table, action, self._rng, queued.answers, waits)
        record = played.record._replace(answered_for=queued.answered_for)
        steps = *consent_steps(queued.approved or ()), *queued.discarded
        return played._replace(record=record).after_steps(steps)
