"""One seat at the table: what a player can do. The GM's seat, the campaign, can do more."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from hashlib import sha256
from typing import Any, Literal, get_args

from woundbook.campaign import rolled_dice
from woundbook.campaign.allowed import allowed_action, require_actor
from woundbook.campaign.answering import Ask, Prompting, Rest, refuse_bad_answer
from woundbook.campaign.confirmations import Unconfirmed, names_killed, vetted
from woundbook.campaign.consent import approvers, require_no_consent
from woundbook.campaign.journal import GM
from woundbook.campaign.log import Log
from woundbook.campaign.onlooker import DiceSetting, Onlooker
from woundbook.campaign.performing import Played, always, perform
from woundbook.campaign.replies import Mark, Pending
from woundbook.campaign.sight import Sight, seat_of
from woundbook.campaign.turns import EndFight, NextTurn, StartFight
from woundbook.campaign.waiting_action import EVERY_SEAT, GM_DICE, is_asked
from woundbook.core.actions import Action
from woundbook.core.errors import Conflict, Forbidden, InvalidInput, WoundbookError
from woundbook.core.questions import Answer, Question
from woundbook.core.referee import Waiting
from woundbook.core.report import Entry
from woundbook.core.words import unknown

ActionLike = Action | Mapping[str, Any]
Rolling = Literal["none", "own", "all", "table"]
"""Whose questions `Seat.begin` rolls instead of asking."""
Confirm = Callable[[str], None]
"""Puts a question such as `That kills Ila. Go on?` to a person, and raises unless they agree."""
_KEPT_REPLIES = 10_000


class Seat(Onlooker):
    """Every method is all or nothing, and safe beside other threads and processes."""

    def play(
        self, action: ActionLike, ask: Ask | None = None, *, confirm: Confirm | None = None
    ) -> Entry:
        """Play an action, rolling what it leaves unanswered. Raises Refused or InvalidInput.

        `ask` is first shown each such question, with nothing locked or stored. It returns an
        answer, "" to roll that one or take its default, None to do so for all the rest, or a
        `Response`. This cannot wait, so an action that needs another seat's consent raises
        Forbidden. With `confirm`, the action is a person's, and is checked as by `vet`.
        """
        prompting = Prompting(self._seat, ask, self._rng)
        while True:
            try:
                with self._acting() as sight:
                    checked = allowed_action(sight, action)
                    return self._play(sight, checked, prompting, vets=bool(confirm))
            except Unconfirmed as question:
                assert confirm
                confirm(str(question))
            except Waiting as waiting:
                prompting.put(sight.asking("", checked, waiting), waiting)
            except InvalidInput as error:
                prompting.withdraw(error)
            confirm = None

    def _play(self, sight: Sight, action: Action, prompting: Prompting, vets: bool) -> Entry:
        seat, table = self._seat, self._journal.table()

        def waits(question: Question) -> bool:
            return seat in (GM, seat_of(table, question.owner))

        require_no_consent(seat, table, action)
        live = self._queue.make_way_for(action)
        # Changing the table under rolled dice could have them set aside, and rolled afresh.
        standing = [each for each in live if not rolled_dice.may_discard(seat, each.answers)]
        if self._queue.must_queue(seat, table, action, standing):
            raise Conflict("an action with rolled dice is still waiting; finish it first")
        asks = waits if prompting.ask else None
        run = partial(perform, seat, table, action, self._rng, prompting.answers, asks)
        played = vetted(sight, table, action, run) if vets else run()
        discarded = rolled_dice.discarded(table, prompting.taken_back)
        return self._finish(sight, played.after_steps(discarded), others_wait=bool(live))

    def begin(
        self, action: ActionLike, *, roll: Rolling = "none", confirm: Confirm | None = None
    ) -> Entry | Pending:
        """Play an action as far as its answers go. At an unanswered question, it waits.

        It queues behind any waiting action on the same characters, which `play` does not. `roll`
        says whose questions are rolled instead of asked; `table` follows the GM's `dice_setting`.
        `confirm` is as for `play`.
        """
        try:
            with self._acting() as sight:
                return self._begin(sight, allowed_action(sight, action), roll, vets=bool(confirm))
        except Unconfirmed as question:
            assert confirm
            confirm(str(question))
        return self.begin(action, roll=roll)

    def _begin(self, sight: Sight, action: Action, roll: Rolling, vets: bool) -> Entry | Pending:
        seat, table, queue = self._seat, self._journal.table(), self._queue
        setting, own = (self.dice_setting(), GM) if roll == "table" else (roll, seat)
        rolling = {"none": [], "own": [own], "own_dice": [GM_DICE], "all": [EVERY_SEAT]}[setting]
        live = queue.make_way_for(action)
        behind = queue.must_queue(seat, table, action, live)
        # One that cannot start yet is only tried, so that the rules can refuse it at once.
        only_tried = behind or bool(approvers(seat, table, action))
        waits = always if only_tried else partial(is_asked, table, rolling)
        run = partial(perform, seat, table, action, self._rng, (), waits)
        answers: tuple[Answer, ...] = ()
        try:
            played = vetted(sight, table, action, run, behind) if vets else run()
            if not only_tried:
                return self._finish(sight, played, others_wait=bool(live))
        except Waiting as waiting:
            answers = () if only_tried else waiting.given
        queued = queue.new(seat, table, action, rolling)._replace(answers=answers)
        queue.keep(queued)
        return self._queue_seen(sight).pending(queued.key)

    def vet(self, action: ActionLike) -> str:
        """What to ask a person before playing this for them, such as `That kills Ila. Go on?`.

        It is empty if there is nothing to ask. Raises InvalidInput if the action is pointless.
        """
        with self._reading() as sight:
            table, checked = self._journal.table(), allowed_action(sight, action)
            behind = self._queue.must_queue(self._seat, table, checked, self._queue.live())
            run = partial(perform, self._seat, table, checked, self._rng, (), always)
            try:
                with suppress(Waiting):
                    vetted(sight, table, checked, run, behind)
            except Unconfirmed as question:
                return str(question)
        return ""

    def would_kill(self, action: ActionLike) -> list[str]:
        """Whom an action that can kill by itself, such as ending a scene, would leave dead."""
        with self._reading() as sight:
            checked = allowed_action(sight, action)
            return names_killed(sight, self._journal.table(), checked)

    def answer(
        self, id: str, answer: str | None = None, *, rest: Rest = False, roll_missing: bool = False
    ) -> Entry | Pending:
        """Answer the question with this id. None rolls it, or takes the default.

        `roll_missing` keeps the faces given, and rolls the handful's other dice. `rest` does that,
        and also rolls this seat's later questions in the action and those of the seat that this
        one was put to; the GM's `rest="all"` rolls everyone's. Raises Conflict if the question is
        no longer being asked.
        """
        with self._acting() as sight:
            queued, waiting = self._queue.asked(id)
            queued = self._queue_seen(sight).answered(
                queued, waiting, answer or "", self._rng, rest=rest, roll_missing=roll_missing
            )
            self._queue.keep(queued)
            return refuse_bad_answer(self._settle(queued.key), queued.answers)

    def take_back(self, id: str) -> Entry | Pending:
        """Go back to the question answered last, from the one with this id.

        A seat that is not shown the question gives the `Pending`'s own id. The GM may, and so may
        the seat that gave the answer, until dice are rolled. Raises Conflict if it has moved on.
        """
        with self._acting() as sight:
            queued = next((each for each in self._queue.live() if each.key == id), None)
            queued = queued or self._queue.asked(id)[0]
            self._queue.keep(self._queue_seen(sight).taken_back(queued))
            return self._settle(queued.key)

    def cancel(self, id: str) -> None:
        """Drop the waiting or lapsed action with this id. Once dice are rolled, only the GM may."""
        with self._writing():
            self._queue.cancel(self._seat, id)

    def undo(self, id: str | None = None) -> Mark:
        """Take back the newest entry, or a waiting action if that is newer.

        With the `id` from `undoable`, it raises Conflict if something else is now the newest.
        """
        with self._writing() as sight:
            return self._history(sight).undo(id)

    def start_fight(
        self,
        name: str | None = None,
        *,
        first: str | None = None,
        ambushed: str | None = None,
        distance: int | None = None,
        ask: Ask | None = None,
    ) -> Entry:
        """Start a fight, in which `name` may go first. Raises Refused in a game without turns.

        The side that is `ambushed` has no turns in the first round. `distance` is for the odds.
        """
        fields = {"who": name, "first": first, "ambushed": ambushed, "distance": distance}
        return self.play(StartFight.parse(fields), ask)

    def next_turn(
        self,
        name: str | None = None,
        *,
        expected: str | None = None,
        instead: bool = False,
        seize: bool = False,
        ask: Ask | None = None,
    ) -> Entry:
        """End the present turn, and start that of `name` or else the next in order.

        With `expected`, from `turn_id`, it raises Conflict if that turn is already over. `instead`
        gives `name` the present turn, whose holder has then not acted. `seize` pays to give the
        next turn to the side that has just acted.
        """
        fields = {"who": name, "expected": expected or None, "instead": instead, "seize": seize}
        return self.play(NextTurn.parse(fields), ask)

    def end_fight(self, *, clear: bool = False) -> Entry:
        """End the fight, and log who fell. `clear` takes the enemies off the table with it."""
        return self.play(EndFight.parse({"clear": clear}))

    def set_dice_setting(self, setting: str) -> None:
        """Only the GM may. It is not an entry, so undo leaves it alone."""
        if self._seat != GM:
            raise Forbidden("only the GM may say whose dice are rolled")
        if setting not in get_args(DiceSetting):
            raise InvalidInput(f"dice: {unknown('value', setting, get_args(DiceSetting))}")
        with self._writing():
            self._journal.set_setting("dice", setting)

    def once(self, key: str | None, work: Callable[[], str], request: str | None = None) -> str:
        """Do `work` as one transaction, unless this seat has used `key`: then repeat its reply.

        `request` says what was asked. Raises InvalidInput if the key was used for another.
        """
        digest = sha256(request.encode(errors="replace")).hexdigest()[:32] if request else ""
        with self._file.transaction(write=True):
            mine = self._seat, key
            kept = self._file.value("SELECT reply FROM replies WHERE seat = ? AND key = ?", *mine)
            if kept is not None:
                first, mark, reply = str(kept).partition("\x1f")
                if mark and digest and first != digest:
                    raise InvalidInput("that key was already used, for a different request")
                return reply if mark else first
            reply = work()
            if key:
                stored = f"{digest}\x1f{reply}"
                self._file.run("INSERT INTO replies VALUES (NULL, ?, ?, ?)", *mine, stored)
                self._file.run(
                    "DELETE FROM replies WHERE id <= last_insert_rowid() - ?", _KEPT_REPLIES
                )
            return reply

    @contextmanager
    def _writing(self) -> Iterator[Sight]:
        require_actor(self._seat)
        with self._file.transaction(write=True):
            yield Sight(self._journal, self._seat)

    @contextmanager
    def _acting(self) -> Iterator[Sight]:
        """`_writing`, where a request that fails puts its dice back, and so is no free roll."""
        with self._writing() as sight:
            dice = self._rng.getstate()
            try:
                yield sight
            except (WoundbookError, Unconfirmed):
                self._rng.setstate(dice)
                raise

    def _finish(self, sight: Sight, played: Played, others_wait: bool) -> Entry:
        finished = self._queue.finish(self._seat, played)
        if others_wait:
            self._queue.settle()
        return Log(self._journal, sight).entry(*finished)

    def _settle(self, key: str) -> Entry | Pending:
        """What has become of this action, once all have gone as far as they can."""
        finished, sight = self._queue.settle(), self.sight()
        if key in finished:
            return Log(self._journal, sight).entry(*finished[key])
        return self._queue_seen(sight).pending(key)
