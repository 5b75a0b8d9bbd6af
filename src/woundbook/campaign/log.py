"""One seat's log: which entries are in it, their numbers, and reading them.

An entry's number is its place among those that the seat notices. Counts of them are kept as the
journal grows, so finding a number costs the same however long the history is.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import islice, starmap
from typing import NamedTuple
from weakref import WeakKeyDictionary

from woundbook.campaign.entries import read_record
from woundbook.campaign.journal import ENTRIES_PER_READ, GM, Journal
from woundbook.campaign.sight import Sight
from woundbook.campaign.slots import dumps
from woundbook.campaign.turns import FIGHT_ACTIONS
from woundbook.core.errors import InvalidInput
from woundbook.core.record import Record
from woundbook.core.report import Entry
from woundbook.core.table import Who, mentions

_MOST_NEWS = 25


class _Unnoticed(NamedTuple):
    """The rows of `parties` whose entries only the GM notices, and what that was found from."""

    cast: object = None
    newest: int = 0
    ids: str = "[]"


_last_unnoticed: WeakKeyDictionary[Journal, _Unnoticed] = WeakKeyDictionary()


def _unnoticed_by(journal: Journal, sight: Sight) -> str:
    """Their ids, as JSON. Until the cast changes or is read afresh, only new rows are judged."""
    cast, last = journal.table().characters, _last_unnoticed.get(journal)
    if not last or last.cast is not cast:
        last = _Unnoticed(cast)
    if (newest := journal.file.value("SELECT coalesce(max(id), 0) FROM parties")) != last.newest:
        rows = journal.file.run(
            "SELECT id, whom, actors FROM parties"
            " WHERE first_target IN (SELECT who FROM hidden UNION ALL SELECT 0) AND id > ?",
            last.newest,
        )
        ids = [*json.loads(last.ids), *(id for id, *whose in rows if not sight.notices(*whose))]
        last = _last_unnoticed[journal] = _Unnoticed(cast, newest, dumps(ids))
    return last.ids


class Log:
    """Make it, and call its methods, inside the transaction in which `sight` was made."""

    def __init__(self, journal: Journal, sight: Sight) -> None:
        self._journal, self._file, self._sight = journal, journal.file, sight
        self._is_gm, self._unnoticed, self._left_out = sight.seat == GM, "[]", 0
        if not self._is_gm:
            with journal.reporting_damage():
                self._unnoticed = _unnoticed_by(journal, sight)
                total = "SELECT total(logged) FROM json_each(?) JOIN parties ON parties.id = value"
                self._left_out = int(self._file.value(total, self._unnoticed))

    def entry(self, id: int, record: Record) -> Entry:
        """The journal's recent entry with this id, under its number in this log."""
        number = self._file.value(
            "SELECT number + (SELECT count(*) FROM timeline WHERE entry > ?1 AND logged"
            " AND NOT undone AND parties IN (SELECT value FROM json_each(?2)))"
            " FROM timeline WHERE entry = ?1",
            *(id, self._unnoticed),
        )
        return self._sight.entry(number - self._left_out, record)

    def _length(self) -> int:
        newest = "SELECT number FROM timeline WHERE NOT undone ORDER BY entry DESC LIMIT 1"
        with self._journal.reporting_damage():
            return int(self._file.value(newest) or 0) - self._left_out

    def read(
        self,
        after: int = 0,
        limit: int | None = None,
        last: int | None = None,
        who: str | None = None,
        edits: bool = False,
    ) -> Iterator[Entry]:
        """The entries that `Seat.log` describes, as the log stands at this call.

        Go through them after the transaction has ended: they are fetched in short ones of their
        own. That is safe because a stored entry never changes.
        """
        if min(after, limit or 0, last or 0) < 0:
            raise InvalidInput("after, limit and last must be at least 0")
        subject = self._sight.named.find(who) if who else None
        edits, length = edits and self._is_gm, self._length()
        if edits:
            length = self._file.value("SELECT count(*) FROM timeline WHERE NOT undone")
        start, end = after, length
        if not subject:
            start = max(after, length - last) if last else after
            end = length if limit is None else min(length, start + limit)
        ids = self._ids(start, end, length, edits) if start < end else []
        numbers = range(start + 1, start + 1 + len(ids))
        most = None if limit is None else min(limit, len(ids))
        if subject and last:
            records = self._newest(ids, numbers, subject, min(last, len(ids)), most)
        else:
            records = islice(self._records(ids, numbers, subject), most)
        return starmap(self._sight.entry, records)

    def news(self, after: int) -> list[Entry]:
        """The entries that `Seat.news` describes, of the newest few."""
        length = self._length()
        start = max(after, length - _MOST_NEWS, 0)
        if not (own := self._sight.own) or start >= length:
            return []
        ids, news = self._ids(start, length, length, False), []
        for number, record in self._records(ids, range(start + 1, length + 1), own):
            seat = self._file.value(
                "SELECT seat FROM entries WHERE id = ?", ids[number - start - 1]
            )
            entry = self._sight.entry(number, record)
            if own in record.answered_for:
                summary = f"The GM answered for you. {entry.summary}"
                news.append(entry.model_copy(update={"summary": summary}))
            elif seat != self._sight.seat and _affects(record, own):
                news.append(entry)
        return news

    def _ids(self, start: int, end: int, length: int, edits: bool) -> list[int]:
        """The journal's ids for a slice of the log, counted from whichever end is nearer."""
        order, skipped = ("ASC", start) if start < length - end else ("DESC", length - end)
        # As one row, because each row fetched waits its turn behind any other busy thread.
        ids = self._file.value(
            "SELECT json_group_array(entry) FROM (SELECT entry FROM timeline WHERE NOT undone"
            " AND (logged OR ?) AND parties NOT IN (SELECT value FROM json_each(?))"
            f" ORDER BY entry {order} LIMIT ? OFFSET ?)",
            *(edits, self._unnoticed, end - start, skipped),
        )
        return sorted(json.loads(ids))

    def _records(
        self, ids: Sequence[int], numbers: Sequence[int], subject: Who | None
    ) -> Iterator[tuple[int, Record]]:
        """The numbered records of these entries, or only of those that concern `subject`."""
        mention = dumps(subject).strip('"') if subject else "{"
        for at in range(0, len(ids), ENTRIES_PER_READ):
            batch = ids[at : at + ENTRIES_PER_READ]
            with self._file.transaction():
                rows = self._file.run(
                    "SELECT id, body FROM entries WHERE id IN (SELECT value FROM json_each(?))"
                    " AND instr(body, ?)",
                    *(dumps(batch), mention),
                )
            with self._journal.reporting_damage():
                records = {id: read_record(body) for id, body in rows}
                found = [
                    (number, records[id])
                    for number, id in zip(numbers[at:], batch, strict=False)
                    if not subject or (id in records and subject in _concerned(records[id]))
                ]
            yield from found

    def _newest(
        self, ids: Sequence[int], numbers: range, subject: Who, last: int, limit: int | None
    ) -> Iterator[tuple[int, Record]]:
        found = islice(self._records(ids[::-1], numbers[::-1], subject), last)
        kept = sorted(number for number, _ in found)[:limit]
        yield from self._records([ids[numbers.index(number)] for number in kept], kept, None)


def _affects(record: Record, who: Who) -> bool:
    """Whether the character was its target, or was changed by it. A mere turn is neither."""
    if record.do in FIGHT_ACTIONS:
        said = {step.text for step in record.steps}
        return any(who in each.numbers and each.text not in said for each in record.outcome)
    return who in record.who or any(who in each.numbers for each in record.outcome)


def _concerned(record: Record) -> set[Who]:
    named = {who for step in record.steps for who in mentions(step.text)}
    return {*record.who, *record.by, *record.answered_for, *named}
