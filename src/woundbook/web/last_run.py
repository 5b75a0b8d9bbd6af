"""What a server remembers in its folder, so that a restart locks nobody out."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from woundbook.campaign.new_files import publish, scratch_beside

_FILE = ".woundbook-server.json"


class LastRun(NamedTuple):
    campaign: str = ""
    """The name of the file that was open."""
    network_address: str = ""
    """This machine's, where the GM let phones in."""

    @classmethod
    def read(cls, folder: Path | None) -> Self:
        """Empty if there is no record, or it cannot be read."""
        with suppress(OSError, ValueError, TypeError):
            if folder:
                return cls(*map(str, cls(**json.loads((folder / _FILE).read_bytes()))))
        return cls()


def remember(folder: Path | None, **changes: str) -> None:
    """Change some fields of the `LastRun`. A folder that cannot be written remembers nothing."""
    before = LastRun.read(folder)
    if folder and (after := before._replace(**changes)) != before:
        with suppress(OSError), scratch_beside(folder / _FILE) as scratch:
            scratch.write_text(json.dumps(after._asdict()))
            publish(scratch, folder / _FILE, replacing=True)
