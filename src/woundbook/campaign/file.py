"""The SQLite file: making it, recognising it, and transactions that fail in plain words."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from threading import RLock
from typing import Any, Self

from woundbook.campaign import schema
from woundbook.core.errors import InvalidInput, StorageError

SUFFIX = ".woundbook"
FORMAT = 3
UPGRADES: dict[int, Callable[["File"], None]] = {
    1: lambda file: file.run_each(schema.FROM_FORMAT_1),
    2: lambda file: file.run_each(schema.FROM_FORMAT_2),
}
"""For each older format, what turns it into the next."""

_APPLICATION = int.from_bytes(b"Woun")
_BUSY_SECONDS = 30

_NOT_A_CAMPAIGN = "is not a Woundbook campaign"
DAMAGED = "is damaged or cut short; open a backup instead"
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
    def blank(cls, path: Path, scratch: Path | None = None) -> Self:
        """A new, empty campaign, in memory or in a `scratch` file that will become `path`."""
        file = cls(path, sqlite_address(scratch.resolve()) if scratch else ":memory:")
        marks = f"PRAGMA application_id = {_APPLICATION}", f"PRAGMA user_version = {FORMAT}"
        with file._closed_on_error(), file._plain_errors():
            file.run("PRAGMA journal_mode = MEMORY")  # a scratch file is discarded after a crash
            with file.transaction():
                file.run_each((*schema.TABLES, *marks))
        return file

    @classmethod
    def open(cls, path: Path) -> Self:
        """Upgrades an older format. If it is read-only, a private copy is upgraded instead."""
        if not os.path.isfile(path):  # noqa: PTH113 - unlike Path's, it never raises
            raise StorageError(f"{path}: there is no such campaign file")
        file = cls(path, sqlite_address(path.resolve()))
        with file._closed_on_error():
            if file._check() < FORMAT:
                try:
                    file._upgrade()
                except Unwritable:
                    return file._upgraded_copy()
        return file

    def _check(self) -> int:
        with self.transaction():
            if self.value("PRAGMA application_id") != _APPLICATION:
                raise self.problem(_NOT_A_CAMPAIGN)
            # SQLite itself notices only the loss of a whole page.
            size = self.value("PRAGMA page_count") * self.value("PRAGMA page_size")
            if self.path.stat().st_size < size or (version := self._format()) < 1:
                raise self.problem(DAMAGED)
        return version

    def _format(self) -> int:
        version: int = self.value("PRAGMA user_version")
        if version > FORMAT:
            raise self.problem(f"was saved by a newer Woundbook (format {version}); update yours")
        return version

    def _upgrade(self) -> None:
        with self.transaction(write=True):
            # Read again under the lock, as another process may just have upgraded it.
            for version in range(self._format(), FORMAT):
                UPGRADES[version](self)
            self.run(f"PRAGMA user_version = {FORMAT}")

    def _upgraded_copy(self) -> Self:
        copy = self.copy()
        self.close()
        with copy._closed_on_error():
            copy._upgrade()
            copy.run("PRAGMA query_only = ON")
        return copy

    def copy(self, scratch: Path | None = None) -> Self:
        """The campaign as it is now, in `scratch` or in a temporary file that SQLite deletes."""
        copy = type(self)(self.path, sqlite_address(scratch.resolve()) if scratch else "")
        with copy._closed_on_error(), self.transaction():
            self.value("SELECT count(*) FROM campaign")  # takes the lock that keeps writers out
            copy.run("PRAGMA synchronous = OFF")
            self._connection.backup(copy._connection)
        return copy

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
                if write:
                    self._format()  # a newer Woundbook may have upgraded it since it was opened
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
                    self.run_each(("ROLLBACK TO dry_run", "RELEASE dry_run"))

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
    def _closed_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close()
            raise

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except UnicodeEncodeError as error:
            text = ascii(error.object[error.start : error.end][:10])
            raise InvalidInput(f"{text} is not valid Unicode text") from None
        except UnicodeDecodeError:  # in SQLite's own message about a damaged table definition
            raise self.problem(DAMAGED) from None
        except sqlite3.ProgrammingError as error:
            raise self.problem(f"cannot be used: {error}") from None
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            unwritable = code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
            kind = Unwritable if unwritable else StorageError
            raise kind(f"{self.path}: {_PROBLEMS.get(code, DAMAGED)}") from None


def sqlite_address(absolute: PurePath) -> str:
    """The URI that opens an existing file. SQLite wants a network drive's host in the path."""
    rest = absolute.as_uri().removeprefix("file:")
    return f"file:{rest if rest.startswith('///') else f'//{rest}'}?mode=rw"
