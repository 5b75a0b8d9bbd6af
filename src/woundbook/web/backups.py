"""Automatic backups: one for each day of play, made beside the play and not in its way."""

import re
import sqlite3
import time
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import Self

from woundbook.campaign.campaign import Campaign
from woundbook.campaign.file import SUFFIX, sqlite_address
from woundbook.campaign.new_files import write_new
from woundbook.core.errors import WoundbookError
from woundbook.lines.campaigns import campaigns_in

AUTOMATIC = Path("backups", "automatic")
DAYS_KEPT = 7
_LOOK_SECONDS = 2
_REFRESH_SECONDS = 600
_PAGES_A_STEP = 256
_GIVE_UP_SECONDS = 20


class DailyBackups:
    """While entered, it keeps today's backup up to date, if the campaign changes today."""

    def __init__(self, campaign: Campaign) -> None:
        self.problem = ""
        """Why the last attempt failed, if it did."""
        self._campaign, self._saved = campaign, campaign.revision()
        self._folder = campaign.path.parent / AUTOMATIC
        self._stop = Event()
        self._thread = Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._stop.set()
        self._thread.join()

    def _run(self) -> None:
        pause = _LOOK_SECONDS
        while not self._stop.wait(pause):
            pause = _REFRESH_SECONDS if self._save_changes() else _LOOK_SECONDS
        self._save_changes()

    def _save_changes(self) -> bool:
        """Whether there were any to try to save."""
        try:
            if (revision := self._campaign.revision()) == self._saved:
                return False
            self._save()
            self._saved, self.problem = revision, ""
        except (WoundbookError, OSError, sqlite3.Error) as error:
            self.problem = getattr(error, "strerror", None) or str(error).split(": ", 1)[-1]
        return True

    def _save(self) -> None:
        name = self._campaign.path.stem
        self._folder.mkdir(parents=True, exist_ok=True)
        whole = self._folder / f".{name}.partial"
        whole.unlink(missing_ok=True)
        with TemporaryDirectory() as folder:
            _copy_in_steps(self._campaign.path, scratch := Path(folder, "copy"))
            with Campaign(scratch) as copy:
                write_new(whole, copy.iter_backup())  # which refuses a damaged one
        whole.replace(self._folder / f"{name}-{date.today()}{SUFFIX}")
        dated = re.compile(rf"{re.escape(name)}-\d{{4}}-\d\d-\d\d")
        own = [path for path in campaigns_in(self._folder) if dated.fullmatch(path.stem)]
        for path in own[:-DAYS_KEPT]:
            with suppress(OSError):
                path.unlink()


def _copy_in_steps(source: Path, target: Path) -> None:
    """An action waits for one step at most. SQLite starts the copy again after each action."""
    deadline = time.monotonic() + _GIVE_UP_SECONDS

    def between_steps(_status: int, _left: int, _total: int) -> None:
        if time.monotonic() > deadline:
            raise TimeoutError("the table was too busy to be copied")
        time.sleep(0.002)  # lets a waiting writer in

    with (
        closing(sqlite3.connect(sqlite_address(source.resolve()), uri=True)) as original,
        closing(sqlite3.connect(target)) as copy,
    ):
        copy.execute("PRAGMA synchronous = OFF")
        original.backup(copy, pages=_PAGES_A_STEP, progress=between_steps)
