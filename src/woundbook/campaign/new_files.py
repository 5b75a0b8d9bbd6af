"""Writing a file whole or not at all, so that it outlasts a power cut."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

from woundbook.core.errors import InvalidInput, StorageError


def write_new(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Raises InvalidInput if `path` exists, and StorageError if it cannot be written."""
    with new_file(path) as scratch, scratch.open("wb") as file:
        file.writelines([data] if isinstance(data, bytes) else data)


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """An empty scratch file to fill. Only once it is whole and on disk does it become `path`."""
    try:
        if os.path.lexists(path):
            raise FileExistsError
        # SQLite would roll a write in it back into the new file. With none, it starts with zeros.
        if (journal := Path(f"{path}-journal")).is_file() and any(journal.read_bytes()[:1]):
            raise InvalidInput(f"{journal}: belongs to another campaign of that name")
        with scratch_beside(path) as scratch:
            yield scratch
            publish(scratch, path)
    except FileExistsError:
        raise InvalidInput(f"{path}: already exists, and is never overwritten") from None
    except OSError as error:
        raise StorageError(f"{path}: cannot be written: {error.strerror}") from None


def names_from(path: Path) -> Iterator[Path]:
    """`path`, and then the same with `-2`, `-3` and so on before its ending."""
    return chain([path], (path.with_stem(f"{path.stem}-{number}") for number in count(2)))


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """An empty file in the same folder, which is removed afterwards."""
    scratch = path.parent / f".woundbook-{os.urandom(6).hex()}.partial"
    scratch.touch(exist_ok=False)
    try:
        yield scratch
    finally:
        with suppress(OSError):
            scratch.unlink()


def publish(scratch: Path, path: Path, *, replacing: bool = False) -> None:
    """Put a scratch file on disk as `path`. Unless `replacing`, raises FileExistsError if taken."""
    with scratch.open("r+b") as file:
        flush_to_disk(file)
    if replacing:
        scratch.replace(path)
    else:
        try:
            path.hardlink_to(scratch)
        except OSError:  # memory sticks and some network drives have no hard links
            path.touch(exist_ok=False)
            scratch.replace(path)
    flush_folder(path.parent)


def flush_to_disk(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":  # where fsync leaves it in the drive's own cache
        import fcntl  # noqa: PLC0415 - Windows has none

        with suppress(OSError):  # not every file system can
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def flush_folder(folder: Path) -> None:
    """Put the names of its new files on disk. Windows and some file systems have no way to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
