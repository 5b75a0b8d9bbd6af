"""Copies of a whole campaign: the export as JSON, and the backup. Neither is held in memory."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from woundbook.campaign.entries import Head
from woundbook.campaign.file import DAMAGED, FORMAT, File
from woundbook.campaign.journal import ENTRIES_PER_READ, Journal
from woundbook.campaign.slots import Slot, dumps

FORMAT_KEY = "woundbook_format"
_BACKUP_CHUNK = 1 << 20


class Export:
    """The campaign as it stood when this was made.

    Stored entries never change, so they are fetched later, in short transactions.
    """

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        with journal.file.transaction(), journal.reporting_damage():
            journal.table()
            self._newest = int(journal.file.value("SELECT max(id) FROM entries"))
            rows = journal.file.run("SELECT body FROM waiting ORDER BY rowid")
            self._header = {
                FORMAT_KEY: FORMAT,
                "ruleset": journal.ruleset.id,
                "settings": dict(journal.file.run("SELECT name, value FROM settings")),
                "waiting": [json.loads(body) for (body,) in rows],
            }
            self._opening = f'{dumps(self._header)[:-1]},"entries":[\n'

    def document(self) -> dict[str, Any]:
        return {**self._header, "entries": [entry for batch in self._batches() for entry in batch]}

    def chunks(self) -> Iterator[bytes]:
        """The document as UTF-8 JSON, with an entry on each line."""
        start = self._opening
        for batch in self._batches():
            with self._journal.reporting_damage():
                chunk = (start + ",\n".join(map(dumps, batch))).encode()
            yield chunk
            start = ",\n"
        yield b"\n]}\n"

    def _batches(self) -> Iterator[list[dict[str, Any]]]:
        file = self._journal.file
        for first in range(1, self._newest + 1, ENTRIES_PER_READ):
            span = range(first, min(first + ENTRIES_PER_READ, self._newest + 1))
            with file.transaction():
                entries = file.run(
                    "SELECT * FROM entries WHERE id BETWEEN ? AND ? ORDER BY id", first, span[-1]
                )
                changes = file.run(
                    "SELECT entry, who, part, version, value FROM changes"
                    " WHERE entry BETWEEN ? AND ? ORDER BY entry, who, part",
                    *(first, span[-1]),
                )
            if [row[0] for row in entries] != list(span):
                raise file.problem(DAMAGED)
            with self._journal.reporting_damage():
                batch = _as_json(entries, changes)
                dumps([row[:-1] for row in entries + changes])  # damage can turn text into bytes
            yield batch


def _as_json(entries: list[Any], changes: list[Any]) -> list[dict[str, Any]]:
    changed = defaultdict(list)
    for id, *slot, value in changes:
        changed[id].append(dict(zip(Slot._fields, (*slot, _loads(value)), strict=True)))
    return [
        {**Head._make(head)._asdict(), "body": _loads(body), "changes": changed[head[0]]}
        for *head, body in entries
    ]


def _loads(text: str | None) -> Any:
    return None if text is None else json.loads(text)


def backup_chunks(file: File) -> Iterator[bytes]:
    """A copy of the file as it is at this call. Raises StorageError at once if it is damaged."""
    chunks = _checked_copy(file)
    next(chunks)
    return chunks


def _checked_copy(file: File) -> Iterator[bytes]:
    """Yields nothing but an empty chunk until the copy is made and checked."""
    try:
        with TemporaryDirectory() as folder:
            (scratch := Path(folder, "backup")).touch()
            # The copy is what gets checked, so that the table need not wait for it.
            with closing(file.copy(scratch)) as copy:
                check_copy(copy)
            yield b""
            with scratch.open("rb") as source:
                while chunk := source.read(_BACKUP_CHUNK):
                    yield chunk
    except OSError as error:
        raise file.problem(f"cannot be copied: {error.strerror}") from None


def check_copy(file: File) -> None:
    """Raises StorageError if it is damaged. That reads it all, so give it a copy."""
    with file.transaction():
        if file.value("PRAGMA integrity_check(1)") != "ok" or file.value(
            "SELECT 1 FROM entries WHERE body NOT NULL AND NOT json_valid(body) UNION ALL"
            " SELECT 1 FROM changes WHERE value NOT NULL AND NOT json_valid(value)"
        ):
            raise file.problem(DAMAGED)
        Journal.open(file).table()
