"""Writing a file that does not exist yet, whole or not at all."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from woundbook.core.errors import InvalidInput, StorageError


def write_new(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Raises InvalidInput if `path` exists, and StorageError if it cannot be written."""
    with new_file(path) as scratch, scratch.open("wb") as file:
        file.writelines([data] if isinstance(data, bytes) else data)


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """An empty scratch file to fill. Only once it is whole and on disk does it become `path`."""
    # SQLite would roll a leftover journal back into the new file.
    if os.path.exists(journal := f"{path}-journal"):  # noqa: PTH110 - unlike Path's, it never raises
        raise InvalidInput(f"{journal}: belongs to another campaign of that name")
    scratch = path.parent / f".woundbook-{os.urandom(6).hex()}.partial"
    try:
        if os.path.lexists(path):
            raise FileExistsError
        scratch.touch(exist_ok=False)
        yield scratch
        with scratch.open("r+b") as file:
            os.fsync(file.fileno())
        _publish(scratch, path)
    except FileExistsError:
        raise InvalidInput(f"{path}: already exists, and is never overwritten") from None
    except OSError as error:
        raise StorageError(f"{path}: cannot be written: {error.strerror}") from None
    finally:
        with suppress(OSError):
            scratch.unlink()


def _publish(scratch: Path, path: Path) -> None:
    """Raises FileExistsError where a plain rename would overwrite."""
    try:
        path.hardlink_to(scratch)
    except OSError:  # memory sticks and some network drives have no hard links
        path.touch(exist_ok=False)
        scratch.replace(path)
