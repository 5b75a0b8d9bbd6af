"""The SQLite file: making it, recognising it, and transactions that fail in plain words."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path, PurePath
from threading import RLock
from typing import Any, Self
from weakref import finalize

from woundbook.campaign import schema
from woundbook.core.errors import InvalidInput, StorageError

SUFFIX = ".woundbook"
BACKUPS = "backups"
"""The folder for them, beside the campaign."""
FORMAT = 3

_APPLICATION = int.from_bytes(b"Woun")
_BUSY_SECONDS = 30
_PAGES_A_STEP = 256
_MOST_PASSES = 5
# A commit blanks the journal's header, which is a quarter quicker than making and removing a file.
# EXTRA and, on macOS, fullfsync put each commit on disk.
_DURABLE = "PRAGMA journal_mode = PERSIST", "PRAGMA synchronous = EXTRA", "PRAGMA fullfsync = ON"
# A scratch file is discarded after a crash, and put on disk when it gets its name.
_SCRATCH = "PRAGMA journal_mode = MEMORY", "PRAGMA synchronous = OFF"

_NOT_A_CAMPAIGN = "is not a Woundbook campaign"
DAMAGED = "is damaged or cut short; open a backup instead"
REPLACED = "has been replaced since it was opened; open it again"
_PROBLEMS = {
    sqlite3.SQLITE_NOTADB: _NOT_A_CAMPAIGN,
    sqlite3.SQLITE_FULL: "cannot be written: the disk is full",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk is full or failing",
    sqlite3.SQLITE_READONLY: "cannot be written: it is read-only, or has been moved",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened, or its folder is read-only",
    sqlite3.SQLITE_BUSY: "is locked by another program",
}


class Unwritable(StorageError):
    """The file can be read, but not changed."""


class File:
    """One connection, which threads take turns to use. Errors name `path`."""

    def __init__(self, path: Path, address: str | None = None) -> None:
        """Connects to `path` or else to an SQLite `address`, and neither checks nor upgrades it."""
        self.path, self.location = path, path.resolve()
        self.after_write: Callable[[], None] = lambda: None
        """Called after each commit that changed something."""
        self._lock = RLock()
        self._is_in_transaction = False
        self._changes_rolled_back = 0
        with self._plain_errors():
            self._connection = sqlite3.connect(
                sqlite_address(self.location) if address is None else address,
                timeout=_BUSY_SECONDS,
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )
        self.close = finalize(self, _close, self._connection, self._lock)
        """Also called when it is dropped, and as the program ends."""

    @classmethod
    def blank(cls, path: Path, scratch: Path | None = None) -> Self:
        """A new, empty campaign, in memory or in a `scratch` file that will become `path`."""
        file = cls(path, sqlite_address(scratch.resolve()) if scratch else ":memory:")
        marks = f"PRAGMA application_id = {_APPLICATION}", f"PRAGMA user_version = {FORMAT}"
        with file._closed_on_error(), file._plain_errors():
            file.run_each(_SCRATCH)
            with file.transaction():
                file.run_each((*schema.TABLES, *marks))
        return file

    @classmethod
    def open(cls, path: Path) -> Self:
        """Raises StorageError unless it is a whole campaign, of this format or an older one."""
        if not os.path.isfile(path):  # noqa: PTH113 - unlike Path's, it never raises
            raise StorageError(f"{path}: there is no such campaign file")
        file = cls(path)
        with file._closed_on_error(), file._plain_errors():
            with file.transaction():
                if file.value("PRAGMA application_id") != _APPLICATION:
                    raise file.problem(_NOT_A_CAMPAIGN)
                # SQLite itself notices only the loss of a whole page.
                size = file.value("PRAGMA page_count") * file.value("PRAGMA page_size")
                if path.stat().st_size < size or file.format() < 1:
                    raise file.problem(DAMAGED)
            file.run_each(_DURABLE)
        return file

    def format(self) -> int:
        """Raises StorageError if it is newer than `FORMAT`."""
        with self._plain_errors():
            version: int = self.value("PRAGMA user_version")
        if version > FORMAT:
            raise self.problem(f"was saved by a newer Woundbook (format {version}); update yours")
        return version

    def copy(self, scratch: Path | None = None) -> Self:
        """The campaign as it is now, in `scratch` or in a temporary file that SQLite deletes."""
        with self.transaction():
            self.value("SELECT count(*) FROM campaign")  # takes the lock that keeps writers out
            return self._copy(scratch)

    def copy_in_steps(self, scratch: Path) -> Self:
        """A `copy` for which a writer waits one step at most.

        SQLite passes on to it what this connection writes meanwhile, but starts it again after a
        write by any other.
        """
        steps = count()

        def between_steps(_status: int, _left: int, pages: int) -> None:
            if next(steps) * _PAGES_A_STEP > _MOST_PASSES * pages:
                raise TimeoutError
            self._lock.release()
            try:
                os.fsync(written)  # all at once, it would keep a commit waiting for the disk
                time.sleep(0.002)  # lets a waiting writer in
            finally:
                self._lock.acquire()

        try:
            with scratch.open("r+b") as written, self._lock:
                return self._copy(scratch, pages=_PAGES_A_STEP, progress=between_steps)
        except TimeoutError:  # a program that never pauses has to wait once
            return self.copy(scratch)

    def _copy(self, scratch: Path | None, **steps: Any) -> Self:
        copy = type(self)(self.path, sqlite_address(scratch.resolve()) if scratch else "")
        with copy._closed_on_error(), self._plain_errors():
            copy.run_each(_SCRATCH)
            self._connection.backup(copy._connection, **steps)
        return copy

    def give_way(self) -> None:
        """Wait for any transaction of another thread, which busy work would otherwise slow."""
        with self._lock:
            pass

    @contextmanager
    def transaction(self, write: bool = False, upgrading: bool = False) -> Iterator[None]:
        """All or nothing. One inside another is part of the outer one.

        Only one that is `upgrading` may write to an older format.
        """
        with self._lock, self._plain_errors():
            if self._is_in_transaction:
                yield
                return
            before = self._changes()
            try:
                self._is_in_transaction = True
                self.run("BEGIN IMMEDIATE" if write else "BEGIN")
                # Since it was opened, it may have been upgraded, or an old backup copied over it.
                if write and not upgrading and self.format() < FORMAT:
                    raise self.problem(REPLACED)
                yield
                self._connection.commit()
            finally:
                self._is_in_transaction = False
                self._connection.rollback()
            if self._changes() != before:
                self.after_write()

    @contextmanager
    def dry_run(self) -> Iterator[None]:
        """A transaction whose changes are always rolled back, even inside another."""
        with self.transaction(write=True):
            self.run("SAVEPOINT dry_run")
            before = self._changes()
            try:
                yield
            finally:
                self._changes_rolled_back += self._changes() - before
                if self._connection.in_transaction:
                    self.run_each(("ROLLBACK TO dry_run", "RELEASE dry_run"))

    def _changes(self) -> int:
        return self._connection.total_changes - self._changes_rolled_back

    def run(self, sql: str, *values: object) -> list[Any]:
        return self._connection.execute(sql, values).fetchall()

    def run_each(self, statements: Iterable[str]) -> None:
        for sql in statements:
            self.run(sql)

    def run_many(self, sql: str, rows: list[Any]) -> None:
        self._connection.executemany(sql, rows)

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.run(sql, *values)
        return rows[0][0] if rows else None

    def revision(self) -> tuple[int, int]:
        """Differs after any write, by this process or another."""
        with self._lock, self._plain_errors():
            return self.value("PRAGMA data_version"), self._connection.total_changes

    def problem(self, words: str) -> StorageError:
        return StorageError(f"{self.path}: {words}")

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        """Turns SQLite's errors into ours."""
        try:
            yield
        except UnicodeEncodeError as error:
            text = ascii(error.object[error.start : error.end][:10])
            raise InvalidInput(f"{text} is not valid Unicode text") from None
        except sqlite3.ProgrammingError as error:
            raise self.problem(f"cannot be used: {error}") from None
        # SQLite's own message about a damaged table definition may not be Unicode.
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            unwritable = code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
            kind = Unwritable if unwritable else StorageError
            raise kind(f"{self.path}: {_PROBLEMS.get(code, DAMAGED)}") from None

    @contextmanager
    def _closed_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close()
            raise


def _close(connection: sqlite3.Connection, lock: RLock) -> None:
    """Leaving PERSIST removes the journal, unless another connection is writing to it."""
    with lock, closing(connection), suppress(sqlite3.Error, UnicodeDecodeError):
        connection.execute("PRAGMA busy_timeout = 0")
        if connection.execute("PRAGMA journal_mode").fetchall() == [("persist",)]:
            connection.execute("PRAGMA journal_mode = DELETE")


def sqlite_address(absolute: PurePath) -> str:
    """The URI that opens an existing file. SQLite wants a network drive's host in the path."""
    rest = absolute.as_uri().removeprefix("file:")
    return f"file:{rest if rest.startswith('///') else f'//{rest}'}?mode=rw"
