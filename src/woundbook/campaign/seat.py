"""One seat at the table: what a player or the shared screen can do. The GM's can do more."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from random import Random
from typing import Any, Literal, cast, get_args

from woundbook.campaign import vetting
from woundbook.campaign.allowed import allowed_action, require_actor
from woundbook.campaign.answering import Ask, Prompting, Rest, SeatQueue, refuse_bad_answer
from woundbook.campaign.journal import GM, Journal
from woundbook.campaign.log import Log
from woundbook.campaign.permits import approvers, perform, without_consent
from woundbook.campaign.replies import Mark, Pending
from woundbook.campaign.sight import Sight, seat_of
from woundbook.campaign.turns import EndFight, NextTurn, StartFight
from woundbook.campaign.waiting import EVERY_SEAT, GM_DICE, Queue
from woundbook.core.actions import Action
from woundbook.core.errors import Conflict, Forbidden, InvalidInput
from woundbook.core.fight import Side
from woundbook.core.questions import Question
from woundbook.core.referee import Waiting
from woundbook.core.report import Entry, Standing
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.words import unknown
from woundbook.odds.reply import Forecast

ActionLike = Action | Mapping[str, Any]
Rolling = Literal["none", "own", "all", "table"]
"""Whose questions `Seat.begin` rolls instead of asking."""
DiceSetting = Literal["own", "own_dice", "none", "all"]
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
        with self._reading() as sight:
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
        return list(self.iter_log(after, limit, last=last, who=who, edits=edits))

    def iter_log(
        self,
        after: int = 0,
        limit: int | None = None,
        *,
        last: int | None = None,
        who: str | None = None,
        edits: bool = False,
    ) -> Iterator[Entry]:
        """`log` as it stands at the call, an entry at a time. Play goes on meanwhile."""
        with self._reading() as sight:
            return Log(self._journal, sight, self._seat).read(after, limit, last, who, edits)

    def waiting(self) -> list[Pending]:
        """The actions that wait on a question, oldest first, and this seat's that have lapsed."""
        with self._reading() as sight:
            return self._queue_seen(sight).listed()

    def forecast(
        self,
        request: Mapping[str, Any],
        *,
        exact: bool = False,
        seed: int = 0,
        progress: Callable[[float], None] | None = None,
        cancelled: Callable[[], bool] | None = None,
    ) -> Forecast:
        """What a scenario's `forecast` asks, for those that it names, as they now stand.

        It raises a WoundbookError soon after `cancelled()` turns true.
        """
        from woundbook.campaign.forecasts import forecast  # noqa: PLC0415 - brings in NumPy
        from woundbook.odds.simulate import Fallback  # noqa: PLC0415

        return forecast(self.sight(), request, Fallback(exact, seed, progress), cancelled)

    def would_kill(self, action: ActionLike) -> list[str]:
        """Whom an action that can kill by itself, such as ending a scene, would leave dead."""
        with self._reading() as sight:
            checked = allowed_action(sight, action)
            return vetting.names_killed(self._seat, sight, self._journal.table(), checked)

    def vet(self, action: ActionLike) -> str:
        """What to ask a person before playing this for them, such as `That kills Ila. Go on?`.

        It is empty if there is nothing to ask. Raises InvalidInput if the action is pointless.
        """
        with self._reading() as sight:
            table, checked = self._journal.table(), allowed_action(sight, action)
            queued = self._queue.would_queue(table, checked)
            return vetting.vet(self._seat, sight, table, checked, queued)

    def dice_setting(self) -> DiceSetting:
        """Whose dice `begin(roll="table")` rolls: the GM's own, none, or all.

        `own` also takes the default for the GM's choices, which `own_dice` asks.
        """
        with self._file.transaction():
            setting = self._journal.setting("dice")
        return cast("DiceSetting", setting) if setting in get_args(DiceSetting) else "own"

    def set_dice_setting(self, setting: str) -> None:
        """Only the GM may. It is not an entry, so undo leaves it alone."""
        if self._seat != GM:
            raise Forbidden("only the GM may say whose dice are rolled")
        if setting not in get_args(DiceSetting):
            raise InvalidInput(f"dice: {unknown('value', setting, get_args(DiceSetting))}")
        with self._writing():
            self._journal.set_setting("dice", setting)

    def sight(self) -> Sight:
        """For Woundbook's own front ends. Unlike the rest, it may change in any release."""
        with self._reading() as sight:
            return sight

    # Acting

    def play(self, action: ActionLike, ask: Ask | None = None) -> Entry:
        """Play an action, rolling what it leaves unanswered. Raises Refused or InvalidInput.

        `ask` is first shown each such question, with nothing locked or stored. It returns an
        answer, "" to roll that one or take its default, None to do so for all the rest, or a
        `Response`. This cannot wait for another seat's consent: the entry says that none was
        asked, and an action that would kill that seat's character raises Forbidden.
        """
        seat, prompting = self._seat, Prompting(ask, self._rng)

        def waits(question: Question) -> bool:
            return bool(prompting.ask) and seat in (GM, seat_of(table, question.owner))

        while True:
            try:
                with self._writing() as sight:
                    table, checked = self._journal.table(), allowed_action(sight, action)
                    self._queue.check_turn_is_free(checked)
                    played = perform(seat, table, checked, self._rng, prompting.answers, waits)
                    played = without_consent(table, played, approvers(seat, table, checked))
                    id = self._journal.append(seat, *played)
                    self._queue.settle()
                    return self._entry(sight, id)
            except Waiting as stop:
                waiting = stop
            except InvalidInput as error:
                prompting.withdraw(error)
                continue
            prompting.put(sight.asking("", checked, waiting), waiting)

    def begin(self, action: ActionLike, *, roll: Rolling = "none") -> Entry | Pending:
        """Play an action as far as its answers go. At an unanswered question, it waits.

        It queues behind any waiting action on the same characters, which `play` does not. `roll`
        says whose questions are rolled instead of asked; `table` follows the GM's `dice_setting`.
        """
        with self._writing() as sight:
            setting, own = (self.dice_setting(), GM) if roll == "table" else (roll, self._seat)
            rolling = {"none": [], "own": [own], "own_dice": [GM_DICE], "all": [EVERY_SEAT]}[
                setting
            ]
            checked = allowed_action(sight, action)
            return self._settle(self._queue.add(self._seat, checked, rolling).key)

    def answer(
        self, id: str, answer: str | None = None, *, rest: Rest = False, roll_missing: bool = False
    ) -> Entry | Pending:
        """Answer the question with this id. None rolls it, or takes the default.

        `roll_missing` keeps the faces given, and rolls the handful's other dice. `rest` does that,
        and also rolls this seat's later questions in the action and those of the seat that this
        one was put to; the GM's `rest="all"` rolls everyone's. Raises Conflict if the question is
        no longer being asked.
        """
        with self._writing() as sight:
            queued, waiting = self._queue.asked(id)
            queued = self._queue_seen(sight).answered(
                queued, waiting, answer or "", self._rng, rest=rest, roll_missing=roll_missing
            )
            self._queue.keep(queued)
            return refuse_bad_answer(self._settle(queued.key), queued.answers)

    def take_back(self, id: str) -> Entry | Pending:
        """Go back to the question answered last, from the one with this id.

        A seat that is not shown the question gives the `Pending`'s own id. Only the GM, or the
        seat that gave the answer, may. Raises Conflict if the action has moved on.
        """
        with self._writing() as sight:
            queued = next((q for q in self._queue.all() if q.key == id and not q.lapsed), None)
            queued = queued or self._queue.asked(id)[0]
            self._queue.keep(self._queue_seen(sight).taken_back(queued))
            return self._settle(queued.key)

    def start_fight(self, *, first: Side = "party", ask: Ask | None = None) -> Entry:
        """Start a fight, with its first turn. Raises Refused in a game without turns."""
        return self.play(StartFight.parse({"first": first}), ask)

    def next_turn(
        self, name: str | None = None, *, expected: str | None = None, ask: Ask | None = None
    ) -> Entry:
        """End the present turn, and start that of `name` or else the next in order.

        With `expected`, from `turn_id`, it raises Conflict if that turn is already over.
        """
        return self.play(NextTurn.parse({"who": name, "expected": expected or None}), ask)

    def end_fight(self, *, clear: bool = False) -> Entry:
        """End the fight, and log who fell. `clear` takes the enemies off the table with it."""
        return self.play(EndFight.parse({"clear": clear}))

    def turn_id(self) -> str:
        """Names the present turn. It is empty unless this seat may end that turn."""
        return self.sight().turn_id

    def cancel(self, id: str) -> None:
        """Drop the waiting or lapsed action with this id."""
        with self._writing():
            queued = next((each for each in self._queue.all() if each.key == id), None)
            if queued is None:
                raise Conflict("that action is no longer waiting")
            if self._seat not in (GM, queued.seat):
                raise Forbidden("that action is not yours to cancel")
            self._queue.drop(id)
            self._queue.settle()

    def undo(self, id: str | None = None) -> Mark:
        """Take back the newest entry or, if a waiting action is newer, cancel that.

        With the `id` from `undoable`, it raises Conflict if something else is now the newest.
        """
        with self._writing():
            mark, head = self.undoable(), self._journal.to_undo()
            if not mark and head and id is None:
                raise Forbidden(
                    "you can undo only your own action, and only while it is the newest"
                )
            mark = checked_mark(mark, id, "undo")
            if mark.waiting:
                self.cancel(mark.id)
            else:
                self._queue.drop(mark.id)  # an action that waits as part of the same step
                self._queue.retry_lapsed()
                self._journal.undo(self._seat, mark.id)
                self._queue.settle()
            return mark

    def undoable(self) -> Mark | None:
        """What `undo` would act on now."""
        with self._reading() as sight:
            head = self._journal.to_undo()
            for queued in reversed(self._queue.all()):
                newer = not head or (queued.after >= head.id and queued.key != head.key)
                if newer and not queued.lapsed and self._seat in (GM, queued.seat):
                    return Mark(id=queued.key, title=sight.title(queued.record), waiting=True)
            if head and self._seat in (GM, head.seat):
                first = self._journal.record(self._journal.first_undone_with(head))
                return Mark(id=head.key, title=sight.title(first))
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
    def _reading(self) -> Iterator[Sight]:
        with self._file.transaction():
            yield Sight(self._journal, self._seat)

    @contextmanager
    def _writing(self) -> Iterator[Sight]:
        require_actor(self._seat)
        with self._file.transaction(write=True):
            yield Sight(self._journal, self._seat)

    def _entry(self, sight: Sight, id: int) -> Entry:
        return Log(self._journal, sight, self._seat).entry(id)

    def _queue_seen(self, sight: Sight) -> SeatQueue:
        return SeatQueue(self._queue, self._seat, sight, self._journal.table())

    def _settle(self, key: str) -> Entry | Pending:
        """What has become of this action, once all have gone as far as they can."""
        finished, sight = self._queue.settle(), self.sight()
        if key in finished:
            return self._entry(sight, finished[key])
        return self._queue_seen(sight).pending(key)


def checked_mark(mark: Mark | None, id: str | None, verb: str) -> Mark:
    """What to undo or redo. Raises Conflict if there is nothing, or it has another `id`."""
    if id is not None and (mark is None or mark.id != id):
        raise Conflict(f"the table has moved on, so that is not the one to {verb}")
    if mark is None:
        raise Conflict(f"there is nothing to {verb}")
    return mark
