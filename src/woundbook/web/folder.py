"""The folder that the server was started in: its campaigns and backups, and restoring one."""

import os
import re
import shutil
from contextlib import suppress
from datetime import datetime
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, NamedTuple

from woundbook.campaign.backups import AUTOMATIC
from woundbook.campaign.campaign import Campaign
from woundbook.campaign.create import looks_like_export
from woundbook.campaign.new_files import write_new
from woundbook.core.errors import InvalidInput, WoundbookError
from woundbook.lines.campaigns import campaigns_in, file_name_for

_ENOUGH_TO_TELL = 1 << 20


class Listed(NamedTuple):
    path: Path
    key: str
    """Stands for the file in a form, so that no request ever gives a path."""
    changed: datetime


def campaigns(folder: Path) -> list[Listed]:
    """The one played last comes first."""
    return _listed(campaigns_in(folder))


def backups(folder: Path) -> list[Listed]:
    """The automatic ones and those of the `backup` command, newest first."""
    return _listed([*campaigns_in(folder / AUTOMATIC), *campaigns_in(folder / AUTOMATIC.parent)])


def _listed(paths: list[Path]) -> list[Listed]:
    found = []
    for path in paths:
        with suppress(OSError):  # a broken link, or a file that has just gone
            key = os.fsencode(path.name).hex()
            found.append(Listed(path, key, datetime.fromtimestamp(path.stat().st_mtime)))
    return sorted(found, key=lambda each: each.changed, reverse=True)


def chosen(listed: list[Listed], key: str) -> Path:
    for each in listed:
        if each.key == key:
            return each.path
    raise InvalidInput("That file is no longer there. Reload this page.")


def restore(folder: Path, file_name: str, source: BinaryIO) -> Campaign:
    """A new campaign from a backup or an export, under a name that is free.

    Raises InvalidInput, naming the file, if it is neither or is damaged.
    """
    path = _free_path(folder, re.sub(r" backup(?= [\d-]+|$)", "", Path(file_name).stem))
    start = source.read(_ENOUGH_TO_TELL)
    is_backup = start.startswith(b"SQLite")
    if not (is_backup or looks_like_export(start)):
        raise InvalidInput(f"{file_name}: is neither a backup nor an export of a campaign")
    with TemporaryDirectory() as scratch:
        with (copy := Path(scratch, "copy")).open("wb") as file:
            file.write(start)
            shutil.copyfileobj(source, file)
        try:
            if not is_backup:
                return Campaign.create_from(path, copy)
            with Campaign(copy) as backup:
                write_new(path, backup.iter_backup())
        except WoundbookError as error:
            why = str(error).removeprefix(f"{copy}: ").removesuffix("; open a backup instead")
            raise InvalidInput(f"{file_name}: {why}") from None
    return Campaign(path)


def _free_path(folder: Path, name: str) -> Path:
    names = chain([name, f"{name} restored"], (f"{name} restored {n}" for n in count(2)))
    return next(path for each in names if not os.path.lexists(path := folder / file_name_for(each)))
