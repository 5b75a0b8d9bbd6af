"""The contents of a new campaign file, from a scenario or from an export. And the export itself."""

import json
from collections.abc import Mapping
from contextlib import closing
from os import PathLike, fspath
from pathlib import Path
from random import Random
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from woundbook.campaign.file import FORMAT
from woundbook.campaign.journal import GM, MISSHAPEN, Head, Journal, Kind
from woundbook.campaign.permits import perform
from woundbook.campaign.sight import Sight
from woundbook.campaign.slots import Slot, dumps, read_slot
from woundbook.campaign.waiting import Held, Queue
from woundbook.core.errors import InvalidInput, StorageError, within
from woundbook.core.model import explain
from woundbook.core.registry import load_ruleset
from woundbook.core.table import checked_name
from woundbook.scenario.documents import read_bytes
from woundbook.scenario.script import Source, at_action, opened, read_script

MOST_EXPORT_BYTES = 200_000_000
_MARK = "woundbook_format"


def contents_from(path: Path, source: Source) -> bytes:
    if not isinstance(source, str | PathLike):
        return _rebuilt(path, source) if _MARK in source else _played(path, source)
    with within(fspath(source)):
        data, document = read_bytes(source, MOST_EXPORT_BYTES), None
        if data.startswith(b"SQLite"):
            raise InvalidInput("is a campaign file or other database; `backup` copies a campaign")
        try:
            document = json.loads(data)
        except (ValueError, RecursionError) as error:
            if _MARK.encode() in data:
                raise InvalidInput(f"is not valid JSON: {error}") from None
        if isinstance(document, dict) and _MARK in document:
            return _rebuilt(path, document)
    return _played(path, source)


def _played(path: Path, scenario: Source) -> bytes:
    with opened(scenario) as parts:
        script = read_script(parts)
        journal, rng = Journal.blank(path, script.table.ruleset), Random()
        with closing(journal.file), journal.file.transaction(write=True):
            journal.start(script.table)
            for number, action in enumerate(script.actions, 1):
                with at_action(number, action):
                    journal.append(GM, *perform(GM, journal.table(), action, rng))
            return journal.file.contents()


def export(journal: Journal, waiting: list[Held]) -> dict[str, Any]:
    entries = []
    for *head, body in journal.file.run("SELECT * FROM entries ORDER BY id"):
        slots = sorted(journal.slots(head[0]))
        changes = [{**slot._asdict(), "value": json.loads(slot.value or "null")} for slot in slots]
        fields = Head._make(head)._asdict()
        entries.append({**fields, "body": json.loads(body or "null"), "changes": changes})
    held = [json.loads(dumps(each._asdict())) for each in waiting]
    return {_MARK: FORMAT, "ruleset": journal.ruleset.id, "entries": entries, "waiting": held}


class _Shape(BaseModel):
    model_config = ConfigDict(defer_build=True, strict=True)


class _Change(_Shape):
    who: int
    part: Literal["sheet", "state", "fight"]
    version: int
    value: dict[str, Any] | None


class _Entry(_Shape):
    id: int
    key: str
    at: str
    seat: str
    kind: Kind
    target: int | None
    body: dict[str, Any] | None
    changes: list[_Change]


class _Export(_Shape):
    woundbook_format: int
    ruleset: str
    entries: list[_Entry]
    waiting: list[dict[str, Any]]


def _rebuilt(path: Path, document: Mapping[str, Any]) -> bytes:
    if isinstance(document[_MARK], int) and document[_MARK] > FORMAT:
        raise InvalidInput("was exported by a newer Woundbook; update yours")
    try:
        exported = _Export.model_validate(dict(document))
    except ValidationError as error:
        raise InvalidInput(explain(error)) from None
    journal = Journal.blank(path, load_ruleset(exported.ruleset))
    with closing(journal.file):
        try:
            with journal.file.transaction(write=True):
                _fill(journal, exported)
        except (*MISSHAPEN, StorageError, OverflowError):
            raise InvalidInput("is not an export as Woundbook wrote it") from None
        return journal.file.contents()


def _fill(journal: Journal, exported: _Export) -> None:
    """Reads back all that it stores, so that no later undo or log can stumble."""
    for number, entry in enumerate(exported.entries, 1):
        slots = [Slot(c.who, c.part, c.version, _text(c.value)) for c in entry.changes]
        for slot in slots:
            if slot.version > journal.ruleset.state_version or entry.id != number:
                raise ValueError
            if slot.value:
                read_slot(journal.ruleset, slot)
        head = Head._make(getattr(entry, field) for field in Head._fields)
        journal.insert(head, _text(entry.body), slots)
    sight, queue = Sight(journal, GM), Queue(journal, Random())
    for entry in exported.entries:
        if entry.body:
            sight.entry(0, journal.record(entry.id))
    for held in map(Held.read, map(dumps, exported.waiting)):
        queue.keep(held)
        sight.pending(held.key, held.record)
    for name in sight.standing().characters:
        checked_name(name)


def _text(value: object) -> str | None:
    return None if value is None else dumps(value)
