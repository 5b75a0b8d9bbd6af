"""The seats' tokens, and the record that keeps a revoked one from ever working again."""

import re
import secrets
from collections.abc import Iterable, Mapping
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from woundbook.campaign.file import BACKUPS, File
from woundbook.campaign.new_files import flush_folder, flush_to_disk
from woundbook.core.errors import StorageError

_RECORD_LINE = re.compile(r"^([0-9a-f]+) ([\w-]+)\.$", re.MULTILINE | re.ASCII)


def new_token() -> str:
    return secrets.token_urlsafe(18)


def fingerprint(token: str) -> str:
    """Names a token without giving it away. Only someone with the token can work it out."""
    return sha256(token.encode(errors="replace")).hexdigest()[:20]


class RevokedTokens:
    """Those of all the campaigns in one folder. It is kept outside them, where no restore reaches.

    Its methods raise StorageError.
    """

    def __init__(self, folder: Path) -> None:
        # A backup that is opened where it lies answers to the folder that it was made from.
        backups = (each for each in (folder, folder.parent) if each.name == BACKUPS)
        self._path = next(backups, folder / BACKUPS).with_name(".woundbook-revoked")

    def successors(self) -> Mapping[str, str]:
        """By the fingerprint of each revoked token, the token that took its place."""
        try:
            stat = self._path.stat()
            return _read_record(self._path, (stat.st_ino, stat.st_size, stat.st_mtime_ns))
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise StorageError(f"{self._path}: cannot be read: {error.strerror}") from None

    def add(self, successors: Mapping[str, str]) -> None:
        known = self.successors()
        # The first line break and the full stop keep a line that was cut short from being read.
        if lines := [f"\n{old} {new}." for old, new in successors.items() if old not in known]:
            try:
                with self._path.open("ab") as file:
                    file.write("".join(lines).encode())
                    flush_to_disk(file)
                flush_folder(self._path.parent)
            except OSError as error:
                raise StorageError(f"{self._path}: cannot be written: {error.strerror}") from None


@lru_cache(maxsize=8)
def _read_record(path: Path, _version: object) -> Mapping[str, str]:
    return dict(_RECORD_LINE.findall(path.read_text("ascii", "replace")))


class Tokens:
    """One campaign's. Call its methods inside a transaction of its file."""

    def __init__(self, file: File) -> None:
        self._file, self._revoked = file, RevokedTokens(file.location.parent)

    def current(self) -> dict[str, str]:
        """Each seat's token. In an older copy, one revoked since has given way to its successor."""
        successors, tokens = self._revoked.successors(), self._stored()
        for seat in tokens if successors else ():
            for _ in successors:
                if not (successor := successors.get(fingerprint(tokens[seat]))):
                    break
                tokens[seat] = successor
        return tokens

    def issue(self, seats: Iterable[str]) -> dict[str, str]:
        """`current`, stored, with a new token for each of these seats that has none."""
        # What the file knows reaches each folder that it is moved to, and so its older copies.
        self._revoked.add(dict(self._file.run("SELECT fingerprint, successor FROM revoked")))
        stored, tokens = self._stored(), self.current()
        tokens |= {seat: new_token() for seat in seats if seat not in tokens}
        for seat, token in tokens.items() - stored.items():
            self._file.run("REPLACE INTO seats VALUES (?, ?)", seat, token)
        self._record(stored, tokens)
        return tokens

    def supersede(self, older: Mapping[str, str]) -> None:
        """Revoke those of an older copy's tokens, given by seat, that the seats have no longer."""
        self._record(older, self.issue(older))

    def revoke(self, token: str) -> None:
        """Give its seat a new one, here and in every copy in the folder."""
        if token in self.issue(()).values():
            self._revoked.add({fingerprint(token): new_token()})
            self.issue(())

    def _record(self, before: Mapping[str, str], now: Mapping[str, str]) -> None:
        successors = {fingerprint(old): now[seat] for seat, old in before.items() - now.items()}
        self._file.run_many("REPLACE INTO revoked VALUES (?, ?)", [*successors.items()])
        self._revoked.add(successors)

    def _stored(self) -> dict[str, str]:
        return {str(seat): str(token) for seat, token in self._file.run("SELECT * FROM seats")}
