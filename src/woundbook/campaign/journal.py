"""The append-only journal, and the one line of history through it that undo and redo walk."""

import json
import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Literal, NamedTuple, Self

from woundbook.campaign.file import DAMAGED, REPLACED, File
from woundbook.campaign.slots import (
    Slot,
    changed_slots,
    check_new_states,
    dumps,
    read_slot,
    read_table,
)
from woundbook.core import stored
from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput
from woundbook.core.questions import Answer
from woundbook.core.record import Record
from woundbook.core.registry import load_ruleset
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import TABLE, Character, Table, Who, mentions
from woundbook.core.words import fold_name, quote

GM, SCREEN = "gm", "screen"
"""Two of the seats. A player's seat is the number of their character."""

Kind = Literal["start", "action", "edit", "undo", "redo"]
MALFORMED_DATA_ERRORS = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    ArithmeticError,
    InvalidInput,
)
"""What reading stored JSON of the wrong shape can raise."""

ENTRIES_PER_READ = 50
"""How many the log or an export reads in one transaction, during which an action must wait."""

_SLOTS = "SELECT who, part, version, value FROM"
_IDENTITY = "SELECT key FROM entries WHERE id = 1"
"""All copies of a campaign share it, and no other campaign has it."""
_PARSED_SLOTS_KEPT = 8192


class Head(NamedTuple):
    """An entry without its contents."""

    id: int
    key: str
    """A random id for other seats, who could count the hidden entries from gaps in `id`.

    Entries in a row that share a key are undone and redone together.
    """
    at: str
    seat: str
    kind: Kind
    target: int | None
    """The entry that it undoes or redoes."""


class Journal:
    """Call its methods inside a transaction of its `file`."""

    def __init__(self, file: File, ruleset: AnyRuleset, identity: str | None = None) -> None:
        self.file, self.ruleset, self._identity = file, ruleset, identity
        self._known: tuple[tuple[int, str], Table] | None = None
        self._shared_key = ""
        # After an undo or another process's write, only the slots that changed are parsed again.
        self.read_slot = lru_cache(_PARSED_SLOTS_KEPT)(partial(read_slot, ruleset))

    @classmethod
    def create(cls, blank: File, ruleset: AnyRuleset) -> Self:
        blank.run("INSERT INTO campaign VALUES (?, ?)", ruleset.id, ruleset.state_version)
        return cls(blank, ruleset)

    @classmethod
    def open(cls, file: File) -> Self:
        with file.transaction():
            id = file.value("SELECT ruleset FROM campaign")
            version = file.value("SELECT state_version FROM campaign")
            identity = file.value(_IDENTITY)
        if not isinstance(id, str) or not isinstance(version, int):
            raise file.problem(DAMAGED)
        try:
            ruleset = load_ruleset(id)
        except InvalidInput:
            raise file.problem(f"needs the ruleset {quote(id)}, which is not installed") from None
        if version > ruleset.state_version:
            raise file.problem(f"was saved by a newer version of {ruleset.title}; update yours")
        return cls(file, ruleset, identity)

    # Reading

    def table(self) -> Table:
        with self.reporting_damage():
            (newest,) = self.file.run("SELECT id, key FROM entries ORDER BY id DESC LIMIT 1")
            if not self._known or self._known[0] != newest:
                if self._identity not in (None, self.file.value(_IDENTITY)):
                    raise self.file.problem(REPLACED)
                values = ((slot, self.read_slot(slot)) for slot in self.current("who >= 0"))
                table = read_table(self.ruleset, values)
                check_new_states(table, self._known[1] if self._known else None)
                self._known = newest, table
        return self._known[1]

    def current(self, condition: str, *values: object) -> list[Slot]:
        """The slots that now hold something and meet an SQL condition, in order."""
        rows = self.file.run(
            f"{_SLOTS} latest CROSS JOIN changes USING (who, part, entry)"
            f" WHERE {condition} AND value NOT NULL ORDER BY who, part",
            *values,
        )
        return list(map(Slot._make, rows))

    def departed(self, who: Who) -> Character:
        """A character who has left the table, as they last were."""
        with self.reporting_damage():
            (row,) = self.file.run(
                f"{_SLOTS} changes WHERE who = ? AND who > 0 AND part = 'sheet'"
                " AND value NOT NULL ORDER BY entry DESC LIMIT 1",
                who.number,
            )
            character: Character = self.read_slot(Slot._make(row))
        return character

    def departed_names(self) -> set[str]:
        """The folded names of those who have left in sight. An undone arrival never came."""
        rows = self.file.run(
            "SELECT (SELECT iif(json_extract(value, '$.hidden'), '', json_extract(value, '$.name'))"
            "  FROM changes WHERE who = gone.who"
            "  AND part = 'sheet' AND value NOT NULL ORDER BY entry DESC LIMIT 1)"
            " FROM latest CROSS JOIN changes AS gone USING (who, part, entry)"
            " WHERE who > 0 AND part = 'sheet' AND value IS NULL"
            " AND (SELECT kind FROM entries WHERE id = gone.entry) != 'undo'"
        )
        return {fold_name(str(name)) for (name,) in rows if name}

    def next_number(self) -> int:
        """A new character's number. None is used twice, as the log and the seats refer to it."""
        with self.reporting_damage():
            return int(self.file.value("SELECT max(who) + 1 FROM changes"))

    def record(self, id: int) -> Record:
        with self.reporting_damage():
            return read_record(self.file.value("SELECT body FROM entries WHERE id = ?", id))

    def setting(self, name: str) -> str | None:
        value = self.file.value("SELECT value FROM settings WHERE name = ?", name)
        return value if isinstance(value, str) else None

    def to_undo(self) -> Head | None:
        with self.reporting_damage():
            return next_head(self.file, "undo")

    def first_undone_with(self, head: Head) -> int:
        """The id of the oldest entry that is undone together with this one."""
        first = head.id
        while before := self.file.value(
            "SELECT id FROM entries WHERE key = ? AND id = (SELECT entry FROM timeline"
            " WHERE entry < ? ORDER BY entry DESC LIMIT 1)",
            *(head.key, first),
        ):
            first = before
        return first

    def to_redo(self) -> Head | None:
        with self.reporting_damage():
            return next_head(self.file, "redo")

    @contextmanager
    def reporting_damage(self) -> Iterator[None]:
        """Turns an error from reading malformed stored data into a StorageError."""
        try:
            yield
        except MALFORMED_DATA_ERRORS:
            raise self.file.problem(DAMAGED) from None

    # Writing

    def new_key(self) -> str:
        return self._shared_key or os.urandom(6).hex()

    @contextmanager
    def sharing_key(self, key: str) -> Iterator[None]:
        """All that is stored meanwhile gets this key, and so is one undo."""
        outer, self._shared_key = self._shared_key, key
        try:
            yield
        finally:
            self._shared_key = outer

    def set_setting(self, name: str, value: str) -> None:
        """Settings are in exports, but outside the journal, so undo leaves them alone."""
        self.file.run("REPLACE INTO settings VALUES (?, ?)", name, value)

    def start(self, table: Table) -> None:
        self._add(GM, "start", None, None, changed_slots(None, table))

    def append(
        self,
        seat: str,
        after: Table,
        record: Record,
        action: Action | None = None,
        answers: Sequence[Answer] = (),
        *,
        prepared: Iterable[Slot] = (),
    ) -> int:
        """Store a change to the table, and return the entry's id.

        With an action or any steps, it is in the ordinary log. Otherwise it is only an edit.
        `prepared` holds any changes to the bestiary and the encounters.
        """
        given = [(answer.name, answer.value, answer.how) for answer in answers]
        body = dumps({**record._asdict(), "action": action and action.as_json(), "answers": given})
        slots = [*changed_slots(self.table(), after), *prepared]
        head = self._add(seat, "action" if action or record.steps else "edit", None, body, slots)
        self._known = (head.id, head.key), after
        return head.id

    def undo(self, seat: str, key: str) -> None:
        while (head := self.to_undo()) and head.key == key:
            self._add(seat, "undo", head.id, None, slots_before(self.file, head.id))

    def redo(self, seat: str, key: str) -> None:
        while (head := self.to_redo()) and head.key == key:
            self._add(seat, "redo", head.id, None, slots_of(self.file, head.id))

    def _add(
        self, seat: str, kind: Kind, target: int | None, body: str | None, slots: Iterable[Slot]
    ) -> Head:
        id = self.file.value("SELECT coalesce(max(id), 0) + 1 FROM entries")
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        head, version = (
            Head(id, self.new_key(), now, seat, kind, target),
            self.ruleset.state_version,
        )
        insert(self.file, head, body, slots)
        self.file.run("UPDATE campaign SET state_version = ?1 WHERE state_version < ?1", version)
        return head


def next_head(file: File, step: str) -> Head | None:
    """The entry that an `undo` or a `redo` would now act on."""
    which = "NOT undone ORDER BY entry DESC" if step == "undo" else "undone ORDER BY entry"
    rows = file.run(
        f"SELECT {', '.join(Head._fields)} FROM entries"
        f" WHERE id = (SELECT entry FROM timeline WHERE {which} LIMIT 1)"
    )
    return stored.from_json(Head, rows[0]) if rows else None


def slots_of(file: File, id: int) -> list[Slot]:
    """What an entry changed."""
    rows = file.run(f"{_SLOTS} changes WHERE entry = ? ORDER BY who, part", id)
    return list(map(Slot._make, rows))


def slots_before(file: File, id: int) -> list[Slot]:
    """The slots that an entry changed, as they were before it."""
    restored = []
    for slot in slots_of(file, id):
        before = file.run(
            f"{_SLOTS} changes WHERE who = ? AND part = ? AND entry < ?"
            " ORDER BY entry DESC LIMIT 1",
            *(slot.who, slot.part, id),
        )
        restored.append(Slot._make(before[0]) if before else slot._replace(value=None))
    return restored


def insert(file: File, head: Head, body: str | None, slots: Iterable[Slot]) -> None:
    """Add an entry, and update the tables that only index the entries."""
    rows = [(slot.who, slot.part, head.id, slot.version, slot.value) for slot in slots]
    file.run("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)", *head, body)
    file.run_many("INSERT INTO changes VALUES (?, ?, ?, ?, ?)", rows)
    file.run("REPLACE INTO latest SELECT who, part, entry FROM changes WHERE entry = ?", head.id)
    if sheets := [
        (who, value) for who, part, *_, value in rows if part == "sheet" and who > 0 and value
    ]:
        file.run_many("DELETE FROM hidden WHERE who = ?", [(who,) for who, _ in sheets])
        file.run_many("INSERT INTO hidden SELECT ? WHERE json_extract(?, '$.hidden')", sheets)
    if head.target:
        undone = head.kind == "undo"
        file.run("UPDATE timeline SET undone = ? WHERE entry = ?", undone, head.target)
        file.run(
            "UPDATE parties SET logged = logged + ?"
            " WHERE id = (SELECT parties FROM timeline WHERE entry = ? AND timeline.logged)",
            *(-1 if undone else 1, head.target),
        )
    elif body:
        _extend_timeline(file, head, read_record(body))


def _extend_timeline(file: File, head: Head, record: Record) -> None:
    logged = head.kind == "action"
    file.run("DELETE FROM timeline WHERE undone")
    file.run(
        "INSERT INTO timeline SELECT ?1, ?2,"
        " ?2 + coalesce((SELECT number FROM timeline ORDER BY entry DESC LIMIT 1), 0), ?3, 0",
        *(head.id, logged, count_parties(file, record, logged)),
    )


def count_parties(file: File, record: Record, logged: bool) -> int:
    """The id in `parties` of an entry's targets and actors, whose count rises if it is `logged`."""
    whom, actors = record.parties
    first_target = next((who.number for who in mentions(whom)), TABLE.number)
    file.run(
        "INSERT INTO parties VALUES (NULL, ?, ?, ?, ?)"
        " ON CONFLICT (whom, actors) DO UPDATE SET logged = logged + excluded.logged",
        *(whom, actors, first_target, logged),
    )
    return int(file.value("SELECT id FROM parties WHERE whom = ? AND actors = ?", whom, actors))


def read_record(body: str) -> Record:
    """Raises one of `MALFORMED_DATA_ERRORS` if it is not a record."""
    return Record.from_json(json.loads(body))
