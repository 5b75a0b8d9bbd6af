"""A seat's side of the waiting actions: what it is shown of them, and the answers that it gives."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Literal

from woundbook.campaign import rolled_dice
from woundbook.campaign.consent import CONSENT
from woundbook.campaign.journal import GM
from woundbook.campaign.replies import Pending, Response
from woundbook.campaign.sight import Sight, seat_of
from woundbook.campaign.waiting import Queue
from woundbook.campaign.waiting_action import EVERY_SEAT, NEVER, Checkpoint, WaitingAction
from woundbook.core.errors import Conflict, Forbidden, InvalidInput, within
from woundbook.core.questions import Answer, Question, read_answers
from woundbook.core.referee import Waiting
from woundbook.core.report import Entry
from woundbook.core.table import TABLE, Table

Ask = Callable[[Pending], str | Response | None]
Rest = bool | Literal["all"]


def _answers(question: Question, typed: str, rng: Random, roll_missing: bool) -> list[Answer]:
    with within(question.asks.name):
        return read_answers(question, typed, rng, roll_missing)


def answer_at_fault(problem: str, answers: Sequence[Answer]) -> int | None:
    """The place of the typed answer that a problem is about, if it is about one.

    That is an answer which seemed good at the time, such as a total where the faces came to matter.
    """
    for place, answer in reversed(list(enumerate(answers))):
        if answer.how == "typed" and problem.startswith(f"answers: {answer.name}: "):
            return place
    return None


def refuse_bad_answer(outcome: Entry | Pending, answers: Sequence[Answer]) -> Entry | Pending:
    """Raises InvalidInput if the action lapsed over an answer, so that it goes on waiting."""
    problem = outcome.lapsed or "" if isinstance(outcome, Pending) else ""
    if (place := answer_at_fault(problem, answers)) is None:
        return outcome
    way_back = "" if place == len(answers) - 1 else "; take answers back as far as that one"
    raise InvalidInput(f"{problem.removeprefix('answers: ')}{way_back}")


class Prompting:
    """The answers that `ask` has given to an action of which nothing is stored yet."""

    def __init__(self, seat: str, ask: Ask | None, rng: Random) -> None:
        self._seat, self.ask, self._first_ask, self._rng = seat, ask, ask, rng
        self.taken_back: list[Answer] = []
        self.answers: Sequence[Answer] = ()
        self._earlier: list[Sequence[Answer]] = []
        self._withdrawn: list[Answer] = []
        self._why = ""
        self._later: Sequence[Answer] = ()

    def withdraw(self, error: InvalidInput) -> None:
        """Have the answer that `error` is about asked for again, and keep those after it.

        Raises `error` if it is about none, or if the same answer has been given before.
        """
        place = answer_at_fault(error.message, self.answers)
        if place is None or self.answers[place] in self._withdrawn:
            raise error
        self._withdrawn.append(self.answers[place])
        self._why, self._later = error.message.split(": ", 2)[2], self.answers[place + 1 :]
        self._earlier = [each for each in self._earlier if len(each) < place]
        self.ask, self.answers = self._first_ask, self.answers[:place]

    def put(self, pending: Pending, waiting: Waiting) -> None:
        """Ask one question. After a response for all the rest, `ask` is None."""
        assert self.ask
        question = pending.question
        assert question
        why, later = self._why, self._later
        self._why = ""
        self._later = ()
        shown = question.model_copy(update={"text": f"{question.text} ({why})"} if why else {})
        way_back = [
            each
            for each in self._earlier
            if waiting.follows_from(len(each))
            and rolled_dice.may_discard(self._seat, waiting.given[len(each) :])
        ]
        given = self.ask(
            pending.model_copy(update={"question": shown, "can_take_back": bool(way_back)})
        )
        if not isinstance(given, Response):
            given = Response(given or "", rest=given is None)
        if given.take_back:
            self.answers = way_back.pop() if way_back else waiting.given
            self.taken_back += waiting.given[len(self.answers) :]
            self._earlier = [each for each in self._earlier if len(each) < len(self.answers)]
            return
        roll_missing = given.roll_missing or given.rest
        added = _answers(waiting.question, given.answer, self._rng, roll_missing)
        self._earlier.append(waiting.given)
        self.answers = (*waiting.given, *added, *later[len(added) - 1 :])
        self.ask = None if given.rest else self.ask


def _last_in_use(queued: WaitingAction, waiting: Waiting) -> Checkpoint | None:
    """Where to go back to. A change to the table may have left newer answers unused."""
    in_use = (each for each in reversed(queued.checkpoints) if waiting.follows_from(each.answered))
    return next(in_use, None)


class SeatQueue:
    """The queue as one seat sees it at one moment. Use it inside a transaction."""

    def __init__(self, queue: Queue, sight: Sight, table: Table) -> None:
        self._queue, self._seat, self._sight, self._table = queue, sight.seat, sight, table

    def answered(
        self,
        queued: WaitingAction,
        waiting: Waiting,
        typed: str,
        rng: Random,
        *,
        rest: Rest,
        roll_missing: bool,
    ) -> WaitingAction:
        """The action with this seat's answer. Raises Forbidden or InvalidInput."""
        question, seat = waiting.question, self._seat
        owner = seat_of(self._table, question.owner)
        if seat not in (GM, owner):
            raise Forbidden("that question is not yours to answer")
        added = _answers(question, typed, rng, roll_missing or bool(rest))
        if question.owner and seat != owner and question.owner not in queued.answered_for:
            queued = queued._replace(answered_for=(*queued.answered_for, question.owner))
        if question.asks is CONSENT:
            if added[0].value == "yes":
                return queued._replace(approved=(*(queued.approved or ()), question.owner or TABLE))
            name = self._sight.own_name or "the GM"
            return queued._replace(lapsed=f"{name} did not allow it", lapsed_after=NEVER)
        covered = {EVERY_SEAT} if rest == "all" and seat == GM else {seat, owner}
        checkpoint = Checkpoint(seat, len(waiting.given), queued.rolling)
        return queued._replace(
            answers=(*waiting.given, *added),
            rolling=tuple(sorted({*queued.rolling, *covered})) if rest else queued.rolling,
            checkpoints=(*queued.checkpoints, checkpoint),
        )

    def taken_back(self, queued: WaitingAction) -> WaitingAction:
        """The action as it was before its last answer in use. Raises Conflict or Forbidden."""
        waiting = self._queue.question(queued)
        if not (last := waiting and _last_in_use(queued, waiting)):
            raise Conflict("there is no answer to take back")
        if self._seat not in (GM, last.seat):
            raise Forbidden("the last answer is not yours to take back")
        if not self._may_take_back(queued, last):
            raise rolled_dice.dice_stand()
        dropped = rolled_dice.discarded(self._table, queued.answers[last.answered :])
        return queued._replace(
            discarded=(*queued.discarded, *dropped),
            answers=queued.answers[: last.answered],
            rolling=last.rolling,
            checkpoints=tuple(each for each in queued.checkpoints if each.answered < last.answered),
        )

    def _may_take_back(self, queued: WaitingAction, last: Checkpoint | None) -> bool:
        if last is None or self._seat not in (GM, last.seat):
            return False
        return rolled_dice.may_discard(self._seat, queued.answers[last.answered :])

    def listed(self) -> list[Pending]:
        """Those of the actions that this seat is shown, oldest first."""
        found = (self._pending(*each) for each in self._queue.with_blockers())
        return [pending for pending, shown in found if shown]

    def pending(self, key: str) -> Pending:
        """One action, for the seat that has just begun or answered it."""
        queued = next(each for each in self._queue.with_blockers() if each[0].key == key)
        return self._pending(*queued)[0]

    def _pending(
        self, queued: WaitingAction, blocker: WaitingAction | None
    ) -> tuple[Pending, bool]:
        """How an action looks to this seat, and whether it belongs in the seat's list."""
        sight, key, record = self._sight, queued.key, queued.record
        is_own, can_cancel = self._seat in (GM, queued.seat), queued.may_cancel(self._seat)
        if queued.lapsed:
            pending = sight.pending(key, record, can_cancel=can_cancel, lapsed=self._reason(queued))
            return pending, is_own or any(map(sight.is_own, (*queued.who, *queued.by)))
        waiting = None if blocker else self._queue.question(queued)
        if not waiting:
            unseen = blocker and not self._pending(blocker, None)[1]
            waits_for = "GM" if unseen else None
            pending = sight.pending(key, record, can_cancel=can_cancel, waits_for=waits_for)
            shown = is_own or sight.notices(*self._queue.likely_record(queued).parties)
            return pending, shown
        pending = sight.asking(
            key,
            queued.action(self._table),
            waiting,
            can_cancel=can_cancel,
            can_take_back=self._may_take_back(queued, _last_in_use(queued, waiting)),
        )
        # That the table waits on a hidden character is shown only to those already in the action.
        owner = waiting.question.owner
        in_it = is_own or any(each.seat == self._seat for each in queued.checkpoints)
        in_view = (not owner or sight.sees(owner)) and sight.notices(*record.parties)
        return pending, bool(in_it or pending.question or in_view)

    def _reason(self, queued: WaitingAction) -> str:
        """Why it lapsed, unless the rules' words could give away a secret."""
        sight, involved = self._sight, (*queued.who, *queued.by)
        if self._seat == queued.seat and all(map(sight.sees, involved)):
            return queued.lapsed
        if queued.lapsed_after == NEVER or sight.knows(*involved):
            return queued.lapsed
        return "the table has changed"
