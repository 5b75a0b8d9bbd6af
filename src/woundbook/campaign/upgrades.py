"""Opening a campaign file, and bringing an older format up to date."""

import os
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from woundbook.campaign import schema
from woundbook.campaign.backups import follows
from woundbook.campaign.entries import count_parties, read_record
from woundbook.campaign.file import BACKUPS, FORMAT, SUFFIX, File, Unwritable
from woundbook.campaign.journal import MALFORMED_DATA_ERRORS
from woundbook.campaign.new_files import names_from, publish, scratch_beside
from woundbook.campaign.tokens import Tokens
from woundbook.core.errors import StorageError

_FIRST_TO_RECORD_REVOKING = 3


def _from_format_2(file: File) -> None:
    """Besides its new table, format 3 leaves out of players' logs what shows them nothing."""
    file.run_each(schema.FROM_FORMAT_2)
    for entry, old, logged in file.run(
        "SELECT entry, parties, logged AND NOT undone FROM timeline"
    ):
        with suppress(*MALFORMED_DATA_ERRORS):  # the log reports a damaged entry
            record = read_record(file.value("SELECT body FROM entries WHERE id = ?", entry))
            new = count_parties(file, record, logged)
            file.run("UPDATE parties SET logged = logged - ? WHERE id = ?", logged, old)
            file.run("UPDATE timeline SET parties = ? WHERE entry = ?", new, entry)


UPGRADES: dict[int, Callable[[File], None]] = {
    1: lambda file: file.run_each(schema.FROM_FORMAT_1),
    2: _from_format_2,
}
"""For each older format, what turns it into the next."""


def open_upgraded(path: Path) -> File:
    """An older format is upgraded, after a copy of it is kept among the backups.

    If it is read-only, a private copy is upgraded instead. Raises StorageError.
    """
    with ExitStack() as on_error:
        file = on_error.enter_context(closing(File.open(path)))
        if file.format() < FORMAT:
            try:
                _upgrade(file, keep_older=True)
            except Unwritable:
                with closing(file):
                    file = on_error.enter_context(closing(file.copy()))
                _upgrade(file, keep_older=False)
                file.run("PRAGMA query_only = ON")
        on_error.pop_all()
    return file


def _upgrade(file: File, keep_older: bool) -> None:
    with file.transaction(write=True, upgrading=True):
        # Read again under the lock, as another process may just have upgraded it.
        if (older := file.format()) < FORMAT:
            file.run(f"PRAGMA user_version = {FORMAT}")  # first, to learn if it is read-only
            if keep_older:
                _keep_committed(file, older)
            for version in range(older, FORMAT):
                UPGRADES[version](file)
            if keep_older and older < _FIRST_TO_RECORD_REVOKING:
                _record_revoked(file)


def _record_revoked(file: File) -> None:
    """A token that one of its backups has, and that it has no longer, was revoked."""
    tokens = Tokens(file)
    for path in (file.location.parent / BACKUPS).rglob(f"*{SUFFIX}"):
        if follows(file, path):
            with suppress(StorageError), closing(File(path)) as backup, backup.transaction():
                tokens.supersede(dict(backup.run("SELECT seat, token FROM seats")))


def _keep_committed(file: File, version: int) -> None:
    """Copy the file, as it was before this transaction, to the backups."""
    first = file.location.parent / BACKUPS / f"{file.location.stem}-format-{version}{SUFFIX}"
    path = next(each for each in names_from(first) if not os.path.lexists(each))
    try:
        path.parent.mkdir(exist_ok=True)
        with closing(File(file.path)) as committed, scratch_beside(path) as scratch:
            committed.copy(scratch).close()
            publish(scratch, path)
    except OSError as error:
        why = f"is not upgraded, as no copy can be kept in `{BACKUPS}`"
        raise file.problem(f"{why} ({error.strerror})") from None
