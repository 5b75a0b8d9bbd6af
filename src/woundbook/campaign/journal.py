"""The append-only journal, and the one line of history through it that undo and redo walk."""

import json
import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple, Self

from woundbook.campaign.file import DAMAGED, File
from woundbook.campaign.slots import Slot, changed_slots, dumps, read_slot, read_table
from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput
from woundbook.core.questions import Answer
from woundbook.core.referee import Record, Said
from woundbook.core.registry import load_ruleset
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Character, Table, Who
from woundbook.core.words import fold_name

GM, SCREEN = "gm", "screen"
"""Two of the seats. A player's seat is the number of their character."""

Kind = Literal["start", "action", "edit", "undo", "redo"]
MISSHAPEN = (ValueError, TypeError, LookupError, AttributeError, InvalidInput)
"""What reading stored JSON of the wrong shape can raise."""


class Head(NamedTuple):
    """An entry without its contents."""

    id: int
    key: str
    """Names it to other seats, who could count hidden entries from its id."""
    at: str
    seat: str
    kind: Kind
    target: int | None
    """The entry that it undoes or redoes."""


def new_key() -> str:
    return os.urandom(6).hex()


class Journal:
    """Call its methods inside a transaction of its `file`."""

    def __init__(self, file: File, ruleset: AnyRuleset) -> None:
        self.file, self.ruleset = file, ruleset
        self._known: tuple[str, Table] | None = None

    @classmethod
    def blank(cls, path: Path, ruleset: AnyRuleset) -> Self:
        file = File.blank(path)
        file.run("INSERT INTO campaign VALUES (?, ?)", ruleset.id, ruleset.state_version)
        return cls(file, ruleset)

    @classmethod
    def open(cls, file: File) -> Self:
        with file.transaction():
            id = file.value("SELECT ruleset FROM campaign")
            version = file.value("SELECT state_version FROM campaign")
        try:
            ruleset = load_ruleset(str(id))
        except InvalidInput:
            raise file.problem(f"needs the ruleset {id!r}, which is not installed") from None
        if version > ruleset.state_version:
            raise file.problem(f"was saved by a newer version of {ruleset.title}; update yours")
        return cls(file, ruleset)

    # Reading

    def table(self) -> Table:
        key = self.file.value("SELECT key FROM entries ORDER BY id DESC LIMIT 1")
        if not self._known or self._known[0] != key:
            rows = self.file.run(
                "SELECT who, part, version, value FROM latest CROSS JOIN changes"
                " USING (who, part, entry) WHERE value NOT NULL ORDER BY who"
            )
            with self.checking_shapes():
                self._known = key, read_table(self.ruleset, map(Slot._make, rows))
        return self._known[1]

    def departed(self, who: Who) -> Character:
        """A character who has left the table, as they last were."""
        rows = self.file.run(
            "SELECT who, part, version, value FROM changes WHERE who = ? AND part = 'sheet'"
            " AND value NOT NULL ORDER BY entry DESC LIMIT 1",
            who.number,
        )
        with self.checking_shapes():
            character: Character = read_slot(self.ruleset, Slot._make(rows[0]))
        return character

    def departed_names(self) -> set[str]:
        """The folded names of those who have left. Someone whose arrival was undone never came."""
        rows = self.file.run(
            "SELECT (SELECT json_extract(value, '$.name') FROM changes WHERE who = gone.who"
            "  AND part = 'sheet' AND value NOT NULL ORDER BY entry DESC LIMIT 1)"
            " FROM latest CROSS JOIN changes AS gone USING (who, part, entry)"
            " WHERE who > 0 AND part = 'sheet' AND value IS NULL"
            " AND (SELECT kind FROM entries WHERE id = gone.entry) != 'undo'"
        )
        return {fold_name(str(name)) for (name,) in rows}

    def next_number(self) -> int:
        """For a newcomer. A number is never used again, as the log and the seats refer to it."""
        return int(self.file.value("SELECT max(who) + 1 FROM changes"))

    def record(self, id: int) -> Record:
        with self.checking_shapes():
            return read_record(self.file.value("SELECT body FROM entries WHERE id = ?", id))

    def in_effect(self, edits: bool) -> dict[str, list[int]]:
        """The entries that are not undone, by the mentions of their `who`."""
        # Few rows, because each one fetched waits its turn behind any forecast in another thread.
        rows = self.file.run(
            "SELECT whom, group_concat(entry) FROM history"
            " WHERE NOT undone AND (? OR kind = 'action') GROUP BY whom",
            edits,
        )
        return {whom: list(map(int, ids.split(","))) for whom, ids in rows}

    def to_undo(self) -> Head | None:
        return self._head("SELECT entry FROM history WHERE NOT undone ORDER BY entry DESC LIMIT 1")

    def to_redo(self) -> Head | None:
        return self._head("SELECT entry FROM history WHERE undone ORDER BY entry LIMIT 1")

    def _head(self, which: str) -> Head | None:
        columns = ", ".join(Head._fields)
        rows = self.file.run(f"SELECT {columns} FROM entries WHERE id = ({which})")
        return Head._make(rows[0]) if rows else None

    def slots(self, id: int) -> list[Slot]:
        rows = self.file.run("SELECT who, part, version, value FROM changes WHERE entry = ?", id)
        return list(map(Slot._make, rows))

    @contextmanager
    def checking_shapes(self) -> Iterator[None]:
        try:
            yield
        except MISSHAPEN:
            raise self.file.problem(DAMAGED) from None

    # Writing

    def start(self, table: Table) -> None:
        self.insert(self._new_head(GM, "start"), None, changed_slots(None, table))

    def append(
        self,
        seat: str,
        after: Table,
        record: Record,
        action: Action | None = None,
        answers: Sequence[Answer] = (),
    ) -> int:
        """Store a change to the table, and return the entry's id.

        With an action or any steps, it is in the ordinary log. Otherwise it is only an edit.
        """
        head = self._new_head(seat, "action" if action or record.steps else "edit")
        given = [(answer.name, answer.value, answer.how) for answer in answers]
        body = dumps({**record._asdict(), "action": action and action.as_json(), "answers": given})
        self.insert(head, body, changed_slots(self.table(), after))
        self._known = head.key, after
        return head.id

    def undo(self, seat: str, id: int) -> None:
        restored = []
        for slot in self.slots(id):
            before = self.file.run(
                "SELECT who, part, version, value FROM changes WHERE who = ? AND part = ?"
                " AND entry < ? ORDER BY entry DESC LIMIT 1",
                *(slot.who, slot.part, id),
            )
            restored.append(Slot._make(before[0]) if before else slot._replace(value=None))
        self.insert(self._new_head(seat, "undo", id), None, restored)

    def redo(self, seat: str, id: int) -> None:
        self.insert(self._new_head(seat, "redo", id), None, self.slots(id))

    def _new_head(self, seat: str, kind: Kind, target: int | None = None) -> Head:
        id = self.file.value("SELECT coalesce(max(id), 0) + 1 FROM entries")
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        return Head(id, new_key(), now, seat, kind, target)

    def insert(self, head: Head, body: str | None, slots: Iterable[Slot]) -> None:
        """Add an entry, and bring `latest` and `history`, which only index the entries, along."""
        file = self.file
        rows = [(slot.who, slot.part, head.id, slot.version, slot.value) for slot in slots]
        file.run("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)", *head, body)
        file.run_many("INSERT INTO changes VALUES (?, ?, ?, ?, ?)", rows)
        file.run(
            "REPLACE INTO latest SELECT who, part, entry FROM changes WHERE entry = ?", head.id
        )
        version = self.ruleset.state_version
        file.run("UPDATE campaign SET state_version = ? WHERE state_version < ?", version, version)
        if head.target:
            undone = head.kind == "undo"
            file.run("UPDATE history SET undone = ? WHERE entry = ?", undone, head.target)
        elif body:
            whom = "".join(read_record(body).who)
            file.run("DELETE FROM history WHERE undone")
            file.run("INSERT INTO history VALUES (?, ?, ?, 0)", head.id, head.kind, whom)


def read_record(body: str) -> Record:
    data = json.loads(body)
    who, by = (tuple(map(Who, data[side])) for side in ("who", "by"))
    steps = tuple(
        Said(rule, text, tuple(map(Who, whose))) for rule, text, whose, *_ in data["steps"]
    )
    return Record(data["do"], who, by, data["details"], steps, data["result"])
