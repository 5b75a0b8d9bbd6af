"""The journal's rows: adding an entry, and keeping the tables that index the entries in step."""

import json
from collections.abc import Iterable
from typing import Literal, NamedTuple

from pydantic_core import to_jsonable_python

from woundbook.campaign.file import File
from woundbook.campaign.slots import Slot
from woundbook.core import stored
from woundbook.core.actions import Action
from woundbook.core.questions import Answer
from woundbook.core.record import Record
from woundbook.core.table import TABLE, mentions

Kind = Literal["start", "action", "edit", "undo", "redo"]
SELECT_SLOTS = "SELECT who, part, version, value FROM"
# Three times as quick as pydantic's, at NamedTuples and ids.
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=to_jsonable_python)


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


class Body(NamedTuple):
    """An entry's contents: the JSON that is stored, and the record that it reads as."""

    text: str
    record: Record


def heads_for(file: File, step: str, most: int = 1) -> list[Head]:
    """The entries that an `undo` or a `redo` would act on, the next one first."""
    undone, order = ("NOT undone", "DESC") if step == "undo" else ("undone", "ASC")
    rows = file.run(
        f"SELECT {', '.join(Head._fields)} FROM entries WHERE id IN (SELECT entry FROM timeline"
        f" WHERE {undone} ORDER BY entry {order} LIMIT ?) ORDER BY id {order}",
        most,
    )
    return [stored.from_json(Head, row) for row in rows]


def slots_of(file: File, id: int) -> list[Slot]:
    """What an entry changed."""
    rows = file.run(f"{SELECT_SLOTS} changes WHERE entry = ? ORDER BY who, part", id)
    return list(map(Slot._make, rows))


def slots_before(file: File, id: int) -> list[Slot]:
    """The slots that an entry changed, as they were before it."""
    restored = []
    for slot in slots_of(file, id):
        before = file.run(
            f"{SELECT_SLOTS} changes WHERE who = ? AND part = ? AND entry < ?"
            " ORDER BY entry DESC LIMIT 1",
            *(slot.who, slot.part, id),
        )
        restored.append(Slot._make(before[0]) if before else slot._replace(value=None))
    return restored


def insert(file: File, head: Head, body: Body | None, slots: Iterable[Slot]) -> None:
    """Add an entry, and update the tables that only index the entries."""
    rows = [(slot.who, slot.part, head.id, slot.version, slot.value) for slot in slots]
    file.run("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)", *head, body and body.text)
    file.run_many("INSERT INTO changes VALUES (?, ?, ?, ?, ?)", rows)
    file.run_many("REPLACE INTO latest VALUES (?, ?, ?)", [row[:3] for row in rows])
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
        _extend_timeline(file, head, body.record)


def _extend_timeline(file: File, head: Head, record: Record) -> None:
    logged = head.kind == "action"
    file.run("DELETE FROM timeline WHERE undone")
    file.run(
        "INSERT INTO timeline VALUES (?1, ?2,"
        " ?2 + coalesce((SELECT number FROM timeline ORDER BY entry DESC LIMIT 1), 0), ?3, 0)",
        *(head.id, logged, count_parties(file, record, logged)),
    )


def count_parties(file: File, record: Record, logged: bool) -> int:
    """The id in `parties` of an entry's targets and actors, whose count rises if it is `logged`."""
    whom, actors = record.parties
    first_target = (mentions(whom) or (TABLE,))[0].number
    file.run(
        "INSERT INTO parties VALUES (NULL, ?, ?, ?, ?)"
        " ON CONFLICT (whom, actors) DO UPDATE SET logged = logged + excluded.logged",
        *(whom, actors, first_target, logged),
    )
    return int(file.value("SELECT id FROM parties WHERE whom = ? AND actors = ?", whom, actors))


def write_record(record: Record, action: Action | None, answers: Iterable[Answer]) -> Body:
    given = [(answer.name, answer.value, answer.how) for answer in answers]
    body = {**record._asdict(), "action": action and action.as_json(), "answers": given}
    return Body(_ENCODER.encode(body), record)


def read_record(body: str) -> Record:
    """Raises one of `MALFORMED_DATA_ERRORS` if it is not a record."""
    return Record.from_json(json.loads(body))
