"""Making a new campaign file, from a scenario or from an export."""

import json
import re
from collections.abc import Mapping
from contextlib import closing
from itertools import chain
from os import PathLike, fspath
from pathlib import Path
from random import Random

from woundbook.campaign.export import FORMAT_KEY
from woundbook.campaign.export_reader import ExportReader
from woundbook.campaign.file import File
from woundbook.campaign.journal import GM, Journal
from woundbook.campaign.new_files import new_file
from woundbook.campaign.performing import perform
from woundbook.campaign.rebuild import rebuild
from woundbook.core import limits
from woundbook.core.errors import InvalidInput, within
from woundbook.scenario.documents import read_chunks
from woundbook.scenario.script import Source, at_action, opened, read_script


def create_file(path: Path, source: Source) -> None:
    """Whole or not at all. Raises InvalidInput if `path` exists or the source is bad."""
    with (
        new_file(path) as scratch,
        closing(File.blank(path, scratch)) as file,
        file.transaction(write=True),
    ):
        if isinstance(source, str | PathLike):
            with within(fspath(source)):
                if _rebuilt_from_file(file, source):
                    return
        elif isinstance(source, Mapping) and FORMAT_KEY in source:
            rebuild(file, source.items())
            return
        _play(file, source)


def _rebuilt_from_file(file: File, source: str | PathLike[str]) -> bool:
    """Rebuilds the campaign if `source` is an export, and says whether it was."""
    with closing(read_chunks(source, limits.EXPORT_BYTES)) as chunks:
        start = next(chunks, b"")
        if start.startswith(b"SQLite"):
            raise InvalidInput("is a campaign file or other database; `backup` copies a campaign")
        if not looks_like_export(start):
            return False
        rebuild(file, ExportReader(chain([start], chunks), json.detect_encoding(start)).members())
    return True


def looks_like_export(start: bytes) -> bool:
    """Whether a file that starts with these bytes is meant as an export."""
    # With its keys sorted, a long export shows only its entries at the start.
    looks = rf'\s*\{{(\s*"entries"|.*"{FORMAT_KEY}")\s*:'
    return bool(re.match(looks, start.decode(json.detect_encoding(start), "replace"), re.DOTALL))


def _play(file: File, scenario: Source) -> None:
    with opened(scenario) as parts:
        script = read_script(parts)
        journal, rng = Journal.create(file, script.table.ruleset), Random()
        journal.start(script.table)
        for number, action in enumerate(script.actions, 1):
            with at_action(number, action):
                journal.append(GM, *perform(GM, journal.table(), action, rng))
