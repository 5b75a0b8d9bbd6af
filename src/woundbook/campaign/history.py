"""Undo and redo, which walk the journal's entries and the waiting actions as one history."""

from woundbook.campaign import rolled_dice
from woundbook.campaign.answering import SeatQueue
from woundbook.campaign.entries import Head, slots_of
from woundbook.campaign.journal import GM, Journal
from woundbook.campaign.replies import Mark
from woundbook.campaign.sight import Sight
from woundbook.campaign.waiting import Queue
from woundbook.campaign.waiting_action import WaitingAction
from woundbook.core.errors import Conflict, Forbidden
from woundbook.core.table import Who

_MOST_UNSEEN = 100


class History:
    """One seat's undo and redo. Use it inside the transaction in which `sight` was made."""

    def __init__(self, journal: Journal, queue: Queue, sight: Sight) -> None:
        self._journal, self._queue, self._sight, self._seat = journal, queue, sight, sight.seat
        self._undone_dice = rolled_dice.UndoneDice(journal)

    def undoable(self) -> Mark | None:
        try:
            return self._mark(self._to_undo())
        except Forbidden:
            return None

    def undo(self, id: str | None) -> Mark:
        """Raises Forbidden, or Conflict if there is nothing to undo or it has another `id`."""
        mark = _checked(self.undoable() if id else self._mark(self._to_undo()), id, "undo")
        head, unseen = self._newest_entry()
        if head and not mark.waiting and self._seat != GM:
            self._check_nothing_rests_on(head, unseen)
        # A waiting action with an entry's key is part of the same step.
        for queued in (each for each in self._queue.all() if each.key == mark.id):
            self._queue.keep(queued._replace(undone_after=self._queue.newest_entry()))
            self._undone_dice.add(mark.id, queued.discards(self._journal.table()))
        if head and not mark.waiting:
            if head.seat != GM and rolled_dice.has_rolled_dice(self._journal, head.id):
                step = rolled_dice.undone_entry_step(Who.numbered(int(head.seat)))
                self._undone_dice.add(mark.id, [step])
            self._queue.retry_lapsed()
            self._journal.undo(self._seat, mark.id, unseen)
        self._queue.settle()
        return mark

    def redoable(self) -> Mark | None:
        newest = self._queue.newest_entry()
        waiting = (each for each in self._queue.undone() if each.undone_after == newest)
        if queued := next(waiting, None):
            return self._mark(queued)
        head = self._journal.to_redo()
        return head and Mark(id=head.key, title=self._sight.title(self._journal.record(head.id)))

    def redo(self, id: str | None) -> Mark:
        """Raises Conflict if there is nothing to redo, or it has another `id`."""
        mark = _checked(self.redoable(), id, "redo")
        if not mark.waiting:
            self._queue.retry_lapsed()
            self._journal.redo(GM, mark.id)
        for queued in (each for each in self._queue.undone() if each.key == mark.id):
            self._queue.keep(queued._replace(undone_after=None))
        self._undone_dice.redone(mark.id)
        self._queue.settle()
        return mark

    def _to_undo(self) -> Head | WaitingAction | None:
        """The newest entry, or a newer waiting action. Raises Forbidden if this seat may not."""
        newest: Head | WaitingAction | None = (head := self._newest_entry()[0])
        for queued in self._seen(self._waiting_since(head)):
            newest = queued
        if self._seat == GM:
            return newest
        if newest is None or newest.seat != self._seat:
            raise Forbidden("you can undo only your own action, and only while it is the newest")
        if isinstance(newest, Head):
            stands = rolled_dice.has_rolled_dice(self._journal, newest.id)
        else:
            stands = not rolled_dice.may_discard(self._seat, newest.answers)
        if stands:
            raise rolled_dice.dice_stand()
        return newest

    def _newest_entry(self) -> tuple[Head | None, list[Head]]:
        """The newest that this seat could know of, and the GM's later ones, newest first."""
        if self._seat == GM:
            return self._journal.to_undo(), []
        unseen: list[Head] = []
        for head in self._journal.in_effect(_MOST_UNSEEN):
            if head.seat != GM or self._is_in_log(head):
                return head, unseen
            unseen.append(head)
        return None, unseen

    def _is_in_log(self, head: Head) -> bool:
        return head.kind == "action" and self._sight.notices(*self._journal.record(head.id).parties)

    def _waiting_since(self, head: Head | None) -> list[WaitingAction]:
        live = self._queue.live()
        return [
            each for each in live if not head or (each.after >= head.id and each.key != head.key)
        ]

    def _seen(self, waiting: list[WaitingAction]) -> list[WaitingAction]:
        if self._seat == GM or not waiting:
            return waiting
        listed = SeatQueue(self._queue, self._sight, self._journal.table()).listed()
        keys = {pending.id for pending in listed}
        return [each for each in waiting if each.key in keys]

    def _check_nothing_rests_on(self, head: Head, unseen: list[Head]) -> None:
        """Raises Forbidden if what the GM has since done out of sight depends on this entry.

        It is offered all the same: an Undo that vanished would tell the player as much.
        """
        file, waiting = self._journal.file, self._waiting_since(head)
        changed = slots_of(file, head.id)
        later = [slot for each in unseen for slot in slots_of(file, each.id)]
        involved = {slot.who for slot in later}
        involved |= {who.number for each in waiting for who in (*each.who, *each.by)}
        acts_since = waiting or any(each.kind == "action" for each in unseen)
        if (
            any(slot.who in involved or (acts_since and slot.part == "fight") for slot in changed)
            or any(slot[:2] == (0, "sheet") for slot in later)  # the house rules
        ):
            raise Forbidden("only the GM can undo that now")

    def _mark(self, step: Head | WaitingAction | None) -> Mark | None:
        if isinstance(step, Head):
            first = self._journal.record(self._journal.first_undone_with(step))
            return Mark(id=step.key, title=self._sight.title(first))
        return step and Mark(id=step.key, title=self._sight.title(step.record), waiting=True)


def _checked(mark: Mark | None, id: str | None, verb: str) -> Mark:
    if id is not None and (mark is None or mark.id != id):
        raise Conflict(f"the table has moved on, so that is not the one to {verb}")
    if mark is None:
        raise Conflict(f"there is nothing to {verb}")
    return mark
