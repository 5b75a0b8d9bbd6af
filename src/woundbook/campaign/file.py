"""The SQLite file: making it, recognising it, and transactions that fail in plain words."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any, Self

from woundbook.core.errors import InvalidInput, StorageError

SUFFIX = ".woundbook"
FORMAT = 1
UPGRADES: dict[int, Callable[["File"], None]] = {}
"""For each older format, what turns it into the next."""

_APPLICATION = int.from_bytes(b"Woun")
_BUSY_SECONDS = 30

# The journal mode stays at its default: people copy "the one file", and under WAL that loses rows.
_SCHEMA = """
CREATE TABLE campaign (ruleset TEXT NOT NULL, state_version INTEGER NOT NULL);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL, at TEXT NOT NULL, seat TEXT NOT NULL,
    kind TEXT NOT NULL, target INTEGER, body TEXT
);
CREATE TABLE changes (
    who INTEGER, part TEXT, entry INTEGER, version INTEGER NOT NULL, value TEXT,
    PRIMARY KEY (who, part, entry)
) WITHOUT ROWID;
CREATE INDEX changes_by_entry ON changes (entry);
CREATE TABLE latest (who INTEGER, part TEXT, entry INTEGER, PRIMARY KEY (who, part)) WITHOUT ROWID;
CREATE TABLE history (
    entry INTEGER PRIMARY KEY, kind TEXT NOT NULL, whom TEXT NOT NULL, undone INTEGER NOT NULL
);
CREATE INDEX history_undone ON history (entry) WHERE undone;
CREATE TABLE waiting (key TEXT PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE seats (seat TEXT PRIMARY KEY, token TEXT NOT NULL);
CREATE TABLE replies (id INTEGER PRIMARY KEY, seat TEXT, key TEXT, reply TEXT, UNIQUE (seat, key));
"""

_FOREIGN = "is not a Woundbook campaign"
DAMAGED = "is damaged or cut short; open a backup instead"
_PROBLEMS = {
    sqlite3.SQLITE_NOTADB: _FOREIGN,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_FULL: "cannot be written: the disk is full",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk is full or failing",
    sqlite3.SQLITE_READONLY: "cannot be written: it is read-only, or has been moved",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened, or its folder is read-only",
    sqlite3.SQLITE_BUSY: "is locked by another program",
}


class File:
    """One connection, which threads take turns to use."""

    def __init__(self, path: Path, address: str) -> None:
        self.path = path
        self._lock = RLock()
        with self._plain_errors():
            self._connection = sqlite3.connect(
                address,
                timeout=_BUSY_SECONDS,
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )

    @classmethod
    def blank(cls, path: Path) -> Self:
        """A file in memory, to be filled and then written out whole."""
        file = cls(path, ":memory:")
        marks = f"PRAGMA application_id = {_APPLICATION}; PRAGMA user_version = {FORMAT};"
        file._connection.executescript(_SCHEMA + marks)
        return file

    @classmethod
    def open(cls, path: Path) -> Self:
        if not os.path.isfile(path):  # noqa: PTH113 - unlike Path's, it never raises
            raise StorageError(f"{path}: there is no such campaign file")
        file = cls(path, f"{path.resolve().as_uri()}?mode=rw")
        try:
            if file._check() < FORMAT:
                file._upgrade()
        except StorageError:
            file.close()
            raise
        return file

    def _check(self) -> int:
        with self.transaction():
            if self.value("PRAGMA application_id") != _APPLICATION:
                raise self.problem(_FOREIGN)
            # SQLite itself notices only the loss of a whole page.
            size = self.value("PRAGMA page_count") * self.value("PRAGMA page_size")
            version: int = self.value("PRAGMA user_version")
            if self.path.stat().st_size < size or version < 1:
                raise self.problem(DAMAGED)
        if version > FORMAT:
            raise self.problem(f"was saved by a newer Woundbook (format {version}); update yours")
        return version

    def _upgrade(self) -> None:
        with self.transaction(write=True):
            for version in range(self.value("PRAGMA user_version"), FORMAT):
                UPGRADES[version](self)
            self.run(f"PRAGMA user_version = {FORMAT}")

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[None]:
        """All or nothing. One inside another is part of the outer one."""
        with self._lock, self._plain_errors():
            if self._connection.in_transaction:
                yield
                return
            try:
                self.run("BEGIN IMMEDIATE" if write else "BEGIN")
                yield
                self._connection.commit()
            finally:
                self._connection.rollback()

    @contextmanager
    def dry_run(self) -> Iterator[None]:
        """A transaction whose changes are always rolled back, even inside another."""
        with self.transaction(write=True):
            self.run("SAVEPOINT dry_run")
            try:
                yield
            finally:
                if self._connection.in_transaction:
                    self.run("ROLLBACK TO dry_run")
                    self.run("RELEASE dry_run")

    def run(self, sql: str, *values: object) -> list[Any]:
        return self._connection.execute(sql, values).fetchall()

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

    def contents(self) -> bytes:
        with self.transaction():
            self.value("SELECT count(*) FROM campaign")  # takes the lock that keeps writers out
            return self._connection.serialize()

    def problem(self, words: str) -> StorageError:
        return StorageError(f"{self.path}: {words}")

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise self.problem(_PROBLEMS.get(code, f"cannot be used: {error}")) from None


def write_new(path: Path, data: bytes) -> None:
    """Write a file that does not exist yet, whole or not at all."""
    # SQLite would roll a leftover journal back into the new file.
    if os.path.exists(journal := f"{path}-journal"):  # noqa: PTH110 - unlike Path's, it never raises
        raise InvalidInput(f"{journal}: belongs to another campaign of that name")
    try:
        with path.open("xb", buffering=0) as file:
            try:
                view = memoryview(data)
                while view:
                    view = view[file.write(view) :]
                os.fsync(file.fileno())
            except BaseException:
                file.close()
                path.unlink()
                raise
    except FileExistsError:
        raise InvalidInput(f"{path}: already exists, and is never overwritten") from None
    except OSError as error:
        raise StorageError(f"{path}: cannot be written: {error.strerror}") from None
