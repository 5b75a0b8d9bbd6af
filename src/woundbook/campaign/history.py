"""Undo and redo, which walk the journal's entries and the waiting actions as one history."""

from woundbook.campaign import rolled_dice
from woundbook.campaign.entries import Head
from woundbook.campaign.journal import GM, Journal
from woundbook.campaign.replies import Mark
from woundbook.campaign.sight import Sight
from woundbook.campaign.waiting import Queue
from woundbook.campaign.waiting_action import WaitingAction
from woundbook.core.errors import Conflict, Forbidden
from woundbook.core.table import Who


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
        head = self._journal.to_undo()
        # A waiting action with an entry's key is part of the same step.
        for queued in (each for each in self._queue.all() if each.key == mark.id):
            self._queue.keep(queued._replace(undone_after=head.id if head else 0))
            self._undone_dice.add(mark.id, queued.discards(self._journal.table()))
        if head and not mark.waiting:
            if head.seat != GM and rolled_dice.has_rolled_dice(self._journal, head.id):
                step = rolled_dice.undone_entry_step(Who.numbered(int(head.seat)))
                self._undone_dice.add(mark.id, [step])
            self._queue.retry_lapsed()
            self._journal.undo(self._seat, mark.id)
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
        newest: Head | WaitingAction | None = (head := self._journal.to_undo())
        for queued in self._queue.live():
            if not head or (queued.after >= head.id and queued.key != head.key):
                newest = queued
        if not newest or self._seat == GM:
            return newest
        if newest.seat != self._seat:
            raise Forbidden("you can undo only your own action, and only while it is the newest")
        if isinstance(newest, Head):
            stands = rolled_dice.has_rolled_dice(self._journal, newest.id)
        else:
            stands = not rolled_dice.may_discard(self._seat, newest.answers)
        if stands:
            raise rolled_dice.dice_stand()
        return newest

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
