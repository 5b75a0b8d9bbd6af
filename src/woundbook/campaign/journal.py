"""The append-only journal, and the one line of history through it that undo and redo walk."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Self

from woundbook.campaign.entries import (
    SELECT_SLOTS,
    Body,
    Head,
    Kind,
    heads_for,
    insert,
    read_record,
    slots_before,
    slots_of,
    write_record,
)
from woundbook.campaign.file import DAMAGED, REPLACED, File
from woundbook.campaign.public_table import Access, PublicCast
from woundbook.campaign.slots import (
    Slot,
    changed_slots,
    check_new_states,
    read_slot,
    read_table,
)
from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput
from woundbook.core.questions import Answer
from woundbook.core.record import Record
from woundbook.core.registry import load_ruleset
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Character, Table, Who
from woundbook.core.words import fold_name, quote

GM, SCREEN, NEW_PLAYER = "gm", "screen", "new player"
"""The seats that are no character's. A player's seat is the number of their character."""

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

_IDENTITY = "SELECT key FROM entries WHERE id = 1"
"""All copies of a campaign share it, and no other campaign has it."""
_PARSED_SLOTS_KEPT = 8192


class Journal:
    """Call its methods inside a transaction of its `file`."""

    def __init__(self, file: File, ruleset: AnyRuleset, identity: str | None = None) -> None:
        self.file, self.ruleset, self._identity = file, ruleset, identity
        self._known: tuple[tuple[int, str], Table] | None = None
        self._shared_key = ""
        self.public_casts: dict[Access, PublicCast] = {}
        """The last that were made, as an action rarely changes the cast."""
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
        rows = self.file.run("SELECT id, key FROM entries ORDER BY id DESC LIMIT 1")
        if self._known and [self._known[0]] == rows:
            return self._known[1]
        with self.reporting_damage():
            (newest,) = rows
            if self._identity not in (None, self.file.value(_IDENTITY)):
                raise self.file.problem(REPLACED)
            values = ((slot, self.read_slot(slot)) for slot in self.current("who >= 0"))
            table = read_table(self.ruleset, values)
            check_new_states(table, self._known[1] if self._known else None)
        self._known = newest, table
        return table

    def current(self, condition: str, *values: object) -> list[Slot]:
        """The slots that now hold something and meet an SQL condition, in order."""
        rows = self.file.run(
            f"{SELECT_SLOTS} latest CROSS JOIN changes USING (who, part, entry)"
            f" WHERE {condition} AND value NOT NULL ORDER BY who, part",
            *values,
        )
        return list(map(Slot._make, rows))

    def departed(self, who: Who) -> Character:
        """A character who has left the table, as they last were."""
        with self.reporting_damage():
            (row,) = self.file.run(
                f"{SELECT_SLOTS} changes WHERE who = ? AND who > 0 AND part = 'sheet'"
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

    def in_effect(self, most: int) -> list[Head]:
        """The newest so many entries that are not undone, newest first."""
        with self.reporting_damage():
            return heads_for(self.file, "undo", most)

    def to_undo(self) -> Head | None:
        return next(iter(self.in_effect(1)), None)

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
            return next(iter(heads_for(self.file, "redo")), None)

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
        body = write_record(record, action, answers)
        slots = [*changed_slots(self.table(), after), *prepared]
        head = self._add(seat, "action" if action or record.steps else "edit", None, body, slots)
        self._known = (head.id, head.key), after
        return head.id

    def undo(self, seat: str, key: str, later: Sequence[Head] = ()) -> None:
        """Undo the entries with this key, but keep the `later` ones, given newest first.

        Those are undone too and then stored again, so they must have changed other slots.
        """
        for head in later:
            self._add(seat, "undo", head.id, None, slots_before(self.file, head.id))
        for head in self._with_key(key, self.to_undo):
            self._add(seat, "undo", head.id, None, slots_before(self.file, head.id))
        for head in reversed(later):
            text = self.file.value("SELECT body FROM entries WHERE id = ?", head.id)
            body, slots = Body(text, self.record(head.id)), slots_of(self.file, head.id)
            with self.sharing_key(head.key):
                self._add(head.seat, head.kind, None, body, slots)

    def redo(self, seat: str, key: str) -> None:
        for head in self._with_key(key, self.to_redo):
            self._add(seat, "redo", head.id, None, slots_of(self.file, head.id))

    def _with_key(self, key: str, due: Callable[[], Head | None]) -> Iterator[Head]:
        """Each entry that is `due` in turn. In a damaged file, one may be due for ever."""
        done = set()
        while (head := due()) and head.key == key:
            if head.id in done:
                raise self.file.problem(DAMAGED)
            done.add(head.id)
            yield head

    def _add(
        self, seat: str, kind: Kind, target: int | None, body: Body | None, slots: Iterable[Slot]
    ) -> Head:
        id = self.file.value("SELECT coalesce(max(id), 0) + 1 FROM entries")
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        head = Head(id, self.new_key(), now, seat, kind, target)
        insert(self.file, head, body, slots)
        version = self.ruleset.state_version
        self.file.run("UPDATE campaign SET state_version = ?1 WHERE state_version < ?1", version)
        return head
