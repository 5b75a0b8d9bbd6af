"""One seat at the table: what a player or the shared screen can do. The GM's can do more."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from random import Random
from typing import Any, Literal

from woundbook.campaign.journal import GM, Journal
from woundbook.campaign.permits import perform, permitted, require_actor
from woundbook.campaign.replies import Mark, Pending
from woundbook.campaign.sight import Sight, question_id, seat_of
from woundbook.campaign.waiting import EVERY_SEAT, Held, Queue
from woundbook.core.actions import Action
from woundbook.core.errors import Conflict, Forbidden, InvalidInput, within
from woundbook.core.questions import Answer, Question
from woundbook.core.referee import Record, Waiting, answer_for, checked_answer
from woundbook.core.report import Entry, Standing
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Who, is_dead, mentions
from woundbook.odds.reply import Forecast

ActionLike = Action | Mapping[str, Any]
_KEPT_REPLIES = 10_000


class Seat:
    """Every method is all or nothing, and safe beside other threads and processes."""

    def __init__(self, journal: Journal, seat: str, rng: Random) -> None:
        self._journal, self._seat, self._rng = journal, seat, rng
        self._file, self._queue = journal.file, Queue(journal, rng)

    @property
    def ruleset(self) -> AnyRuleset:
        return self._journal.ruleset

    # Looking

    def status(self) -> Standing:
        with self._looking() as sight:
            return sight.standing()

    def log(
        self,
        after: int = 0,
        limit: int | None = None,
        *,
        last: int | None = None,
        who: str | None = None,
        edits: bool = False,
    ) -> list[Entry]:
        """The actions in effect, oldest first, from the one after entry `after`.

        `last` keeps only the newest so many, and `who` those that concern one character. `edits`
        adds, for the GM, changes to the cast, the sheets and the options.
        """
        if min(after, limit or 0, last or 0) < 0:
            raise InvalidInput("after, limit and last must be at least 0")
        with self._looking() as sight:
            subject = sight.named.find(who) if who else None
            numbered = list(enumerate(self._log_ids(sight, edits), 1))[after:]
            records = ((n, self._journal.record(id)) for n, id in numbered[:: -1 if last else 1])
            kept = (each for each in records if not subject or subject in _concerned(each[1]))
            found = sorted(islice(kept, last or limit))[:limit]
            return [sight.entry(number, record) for number, record in found]

    def waiting(self) -> list[Pending]:
        """The actions that wait on a question, oldest first. The GM also sees those that lapsed."""
        with self._looking() as sight:
            found = (self._pending(sight, held, free) for held, free in self._queue.turns())
            return [pending for pending in found if pending]

    def forecast(
        self, request: Mapping[str, Any], *, exact: bool = False, seed: int = 0
    ) -> Forecast:
        """What a scenario's `forecast` asks, for those that it names, as they now stand."""
        from woundbook.campaign.forecasts import forecast  # noqa: PLC0415 - brings in NumPy
        from woundbook.odds.simulate import Fallback  # noqa: PLC0415

        return forecast(self.sight(), request, Fallback(exact, seed))

    def would_kill(self, action: ActionLike) -> list[str]:
        """Whom an action that can kill by itself, such as ending a scene, would leave dead."""
        with self._looking() as sight:
            table, checked = self._journal.table(), permitted(self._seat, sight.named, action)
        if not checked.confirms:
            return []
        after = perform(self._seat, table, checked, Random(0)).table.states
        living = [who for who in sight.known.characters if not is_dead(table.states[who])]
        return [table.characters[who].name for who in living if is_dead(after[who])]

    def sight(self) -> Sight:
        """For Woundbook's own front ends. Unlike the rest, it may change in any release."""
        with self._looking() as sight:
            return sight

    # Acting

    def play(self, action: ActionLike, ask: Callable[[Pending], str | None] | None = None) -> Entry:
        """Play an action, rolling what it leaves unanswered. Raises Refused or InvalidInput.

        `ask` is first shown each such question, with nothing locked or stored. It returns an
        answer, "" to roll that one or take its default, or None to do so for all the rest.
        """
        answers: tuple[Answer, ...] = ()

        def waits(question: Question) -> bool:
            return bool(ask) and self._seat in (GM, seat_of(table, question.owner))

        while True:
            try:
                with self._acting() as sight:
                    table, checked = (
                        self._journal.table(),
                        permitted(self._seat, sight.named, action),
                    )
                    played = perform(self._seat, table, checked, self._rng, answers, waits)
                    id = self._journal.append(self._seat, *played)
                    self._queue.settle()
                    return self._entry(sight, id)
            except Waiting as stop:
                waiting = stop
            typed = ask(sight.asking("", checked, waiting)) if ask else None
            answers = (*waiting.answers, self._given(waiting.question, typed))
            ask = None if typed is None else ask

    def begin(
        self, action: ActionLike, *, roll: Literal["none", "own", "all"] = "none"
    ) -> Entry | Pending:
        """Play an action as far as its answers go. At an unanswered question, it waits.

        It queues behind any waiting action on the same characters, which `play` does not. `roll`
        says whose questions are rolled instead of asked.
        """
        with self._acting() as sight:
            rolling = {"none": [], "own": [self._seat], "all": [EVERY_SEAT]}[roll]
            held = self._queue.hold(self._seat, permitted(self._seat, sight.named, action), rolling)
            return self._settle(held)

    def answer(self, id: str, answer: str | None = None, *, rest: bool = False) -> Entry | Pending:
        """Answer the question with this id. None rolls it, or takes the default.

        `rest` also rolls this seat's later questions in that action, and those of the seat that
        this one was put to. Raises Conflict if the question is no longer being asked.
        """
        with self._acting():
            held, waiting = self._asked(id)
            owner = seat_of(self._journal.table(), waiting.question.owner)
            if self._seat not in (GM, owner):
                raise Forbidden("that question is not yours to answer")
            given = self._given(waiting.question, answer)
            rolling = sorted({*held.rolling, self._seat, owner}) if rest else held.rolling
            self._queue.keep(held._replace(answers=(*waiting.answers, given), rolling=rolling))
            return self._settle(held)

    def cancel(self, id: str) -> None:
        """Drop the waiting or lapsed action with this id."""
        with self._acting():
            held = next((held for held in self._queue.all() if held.key == id), None)
            if held is None:
                raise Conflict("that action is no longer waiting")
            if self._seat not in (GM, held.seat):
                raise Forbidden("that action is not yours to cancel")
            self._queue.drop(held)
            self._queue.settle()

    def undo(self, id: str | None = None) -> Mark:
        """Take back the newest entry or, if a waiting action is newer, cancel that.

        With the `id` from `undoable`, it raises Conflict if something else is now the newest.
        """
        with self._acting():
            mark, head = self.undoable(), self._journal.to_undo()
            if not mark and head and id is None:
                raise Forbidden(
                    "you can undo only your own action, and only while it is the newest"
                )
            mark = expected(mark, id, "undo")
            if mark.waiting:
                self.cancel(mark.id)
            elif head:
                self._journal.undo(self._seat, head.id)
                self._queue.settle()
            return mark

    def undoable(self) -> Mark | None:
        """What `undo` would act on now."""
        with self._looking() as sight:
            head = self._journal.to_undo()
            for held in reversed(self._queue.all()):
                newer = not head or held.after >= head.id
                if newer and not held.lapsed and self._seat in (GM, held.seat):
                    return Mark(id=held.key, title=sight.title(held.record), waiting=True)
            if head and self._seat in (GM, head.seat):
                return Mark(id=head.key, title=sight.title(self._journal.record(head.id)))
        return None

    def once(self, key: str | None, work: Callable[[], str]) -> str:
        """Do `work` as one transaction, unless this seat has used `key`: then repeat its reply."""
        with self._file.transaction(write=True):
            mine = self._seat, key
            reply = self._file.value("SELECT reply FROM replies WHERE seat = ? AND key = ?", *mine)
            if reply is None:
                reply = work()
                if key:
                    self._file.run("INSERT INTO replies VALUES (NULL, ?, ?, ?)", *mine, reply)
                    self._file.run(
                        "DELETE FROM replies WHERE id <= last_insert_rowid() - ?", _KEPT_REPLIES
                    )
            return str(reply)

    @contextmanager
    def _looking(self) -> Iterator[Sight]:
        with self._file.transaction():
            yield Sight(self._journal, self._seat)

    @contextmanager
    def _acting(self) -> Iterator[Sight]:
        require_actor(self._seat)
        with self._file.transaction(write=True):
            yield Sight(self._journal, self._seat)

    def _given(self, question: Question, typed: str | None) -> Answer:
        with within(question.asks.name):
            return answer_for(
                question, checked_answer(question, typed) if typed else None, self._rng
            )

    def _log_ids(self, sight: Sight, edits: bool = False) -> list[int]:
        groups = self._journal.in_effect(edits and self._seat == GM)
        return sorted(id for whom, ids in groups.items() if sight.notices(whom) for id in ids)

    def _entry(self, sight: Sight, id: int) -> Entry:
        return sight.entry(bisect_right(self._log_ids(sight), id), self._journal.record(id))

    def _asked(self, id: str) -> tuple[Held, Waiting]:
        for held, free in self._queue.turns():
            waiting = self._queue.question(held) if free and id.startswith(held.key) else None
            if waiting and question_id(held.key, waiting) == id:
                return held, waiting
        raise Conflict("that question has been answered, or is no longer being asked")

    def _settle(self, held: Held) -> Entry | Pending:
        """What has become of this action, once all have gone as far as they can."""
        finished, sight = self._queue.settle(), self.sight()
        if held.key in finished:
            return self._entry(sight, finished[held.key])
        now = next(each for each in self._queue.turns() if each[0].key == held.key)
        return self._pending(sight, *now) or sight.pending(held.key, held.record)

    def _pending(self, sight: Sight, held: Held, free: bool) -> Pending | None:
        if held.lapsed and self._seat != GM:
            return None
        fields = {"can_cancel": self._seat in (GM, held.seat), "lapsed": held.lapsed or None}
        if free and (waiting := self._queue.question(held)):
            owner = waiting.question.owner
            if owner and not sight.sees(owner):
                return None
            action = held.action(self._journal.table())
            pending = sight.asking(held.key, action, waiting, **fields)
        else:
            pending = sight.pending(held.key, held.record, **fields)
        return pending if pending.question or sight.notices("".join(held.who)) else None


def _concerned(record: Record) -> set[Who]:
    named = {who for step in record.steps for who in mentions(step.text)}
    return {*record.who, *record.by, *named}


def expected(mark: Mark | None, id: str | None, verb: str) -> Mark:
    if id is not None and (mark is None or mark.id != id):
        raise Conflict(f"the table has moved on, so that is not the one to {verb}")
    if mark is None:
        raise Conflict(f"there is nothing to {verb}")
    return mark
