"""Automatic backups: one for each day of play, made beside the play and not in its way.

A backup is replaced or removed only by a later one that holds all its entries.
"""

import atexit
import os
import re
import sys
import time
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from threading import Event, Lock, Thread

from woundbook.campaign.export import check_copy
from woundbook.campaign.file import BACKUPS, SUFFIX, File
from woundbook.campaign.journal import ENTRIES_PER_READ
from woundbook.campaign.new_files import names_from, publish, scratch_beside
from woundbook.core.errors import StorageError, WoundbookError

AUTOMATIC = Path(BACKUPS, "automatic")
DAYS_KEPT = 7
_FIRST_SECONDS = 2
_REFRESH_SECONDS = 600
_QUICK_BYTES = 2_000_000
"""A campaign up to this size is backed up in less time than anyone would notice."""
_DATED = re.compile(rf"(?P<name>.*)-(?P<day>\d{{4}}-\d\d-\d\d)(-\d+)?{re.escape(SUFFIX)}")


class AutomaticBackups:
    """Keeps today's backup of an open campaign up to date, from its first write until `close`."""

    def __init__(self, file: File) -> None:
        self.problem = ""
        """Why the last attempt failed, if it did."""
        self._file = file
        self._is_due, self._closing, self._saving = False, Event(), Lock()
        self._thread: Thread | None = None
        file.after_write = self._notice_write

    def save_now(self) -> None:
        """Back up what has been written since the last time, if anything, and wait for it."""
        with self._saving:
            if self._is_due:
                self._is_due = False
                self.problem = _attempt(self._file)
                self._is_due |= bool(self.problem)

    def close(self) -> None:
        """Make the last backup. That of a large campaign is left to a process of its own."""
        self._closing.set()
        if thread := self._thread:
            thread.join()
            atexit.unregister(self.close)
            try:
                if self._file.location.stat().st_size <= _QUICK_BYTES:
                    self.save_now()
                elif self._is_due:
                    self.problem = _start_in_background(self._file.location)
            except OSError as error:
                self.problem = _cause(error)
            self._thread = None

    def _notice_write(self) -> None:
        self._is_due = True
        if not self._thread:
            self._thread = Thread(target=self._keep_saving, daemon=True)
            self._thread.start()
            atexit.register(self.close)

    def _keep_saving(self) -> None:
        pause: float = _FIRST_SECONDS
        while not self._closing.wait(pause):
            pause = _REFRESH_SECONDS if self._is_due else _FIRST_SECONDS
            self.save_now()


def back_up(file: File) -> None:
    """Write today's backup, and remove those that it has outlived. Raises OSError or ours."""
    campaign = file.location
    folder, today = campaign.parent / AUTOMATIC, str(date.today())
    folder.mkdir(parents=True, exist_ok=True)
    with scratch_beside(folder / campaign.name) as scratch:
        with closing(file.copy_in_steps(scratch)) as copy:
            check_copy(copy)
            days = _days_of_earlier_backups(campaign, copy)
        names = names_from(folder / f"{campaign.stem}-{today}{SUFFIX}")
        path = next(each for each in names if each in days or not os.path.lexists(each))
        publish(scratch, path, replacing=path in days)
    kept = sorted({*days.values()} - {today}, reverse=True)[: DAYS_KEPT - 1]
    for older, day in days.items():
        if older != path and day not in kept:
            with suppress(OSError):
                older.unlink()


def _days_of_earlier_backups(campaign: Path, now: File) -> dict[Path, str]:
    """The backups from which `now` follows, but for those of another campaign in the folder."""
    days = {}
    for path in (campaign.parent / AUTOMATIC).iterdir():
        if dated := _DATED.fullmatch(path.name):
            # Under a name that nothing has any more, it may be this campaign's, since renamed.
            named = campaign.with_name(dated["name"] + SUFFIX)
            if (dated["name"] == campaign.stem or not named.exists()) and follows(now, path):
                days[path] = dated["day"]
    return days


def follows(now: File, backup: Path) -> bool:
    """Whether `now` has all the backup's entries. Each has a random key, so the last few tell."""
    latest = "SELECT * FROM entries WHERE id <= ? ORDER BY id DESC LIMIT ?"
    with suppress(StorageError), closing(File(backup)) as then, then.transaction():
        rows = then.run(latest, sys.maxsize, ENTRIES_PER_READ)
        return bool(rows) and rows == now.run(latest, rows[0][0], ENTRIES_PER_READ)
    return False


def _attempt(file: File) -> str:
    """Back it up. Returns why that failed, or nothing."""
    try:
        try:
            back_up(file)
        except FileExistsError:  # another program has just made today's, which may be older
            back_up(file)
    except (WoundbookError, OSError) as error:
        return _cause(error)
    return ""


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or f"the file {str(error).rpartition(': ')[2]}"


def _last_attempt(campaign: Path) -> Path:
    """Its time is when a background backup last started, and its text is why that failed."""
    return campaign.parent / AUTOMATIC / f".{campaign.stem}.attempt"


def _start_in_background(campaign: Path) -> str:
    """Unless one was started lately. Returns why the one before failed, or nothing."""
    import subprocess  # noqa: PLC0415 - slow to import

    attempt = _last_attempt(campaign)
    if not attempt.exists() or abs(time.time() - attempt.stat().st_mtime) > _REFRESH_SECONDS:
        attempt.parent.mkdir(parents=True, exist_ok=True)
        attempt.touch()
        # With -P, no module is imported from the folder that the command was run in.
        command, nothing = [sys.executable, "-P", "-m", __name__, str(campaign)], subprocess.DEVNULL
        process = subprocess.Popen(
            command, stdin=nothing, stdout=nothing, stderr=nothing, start_new_session=True
        )
        Thread(target=process.wait, daemon=True).start()
    return attempt.read_text("utf-8", "replace")


if __name__ == "__main__":
    _last_attempt(Path(sys.argv[1])).write_text(_attempt(File(Path(sys.argv[1]))), "utf-8")
