"""Whatever is played, copied, replaced, renamed or restored, no entry or revoking is lost."""

import os
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from tests.helpers import HERO, do
from woundbook import Campaign
from woundbook.campaign import backups

SEEDS = int(os.environ.get("WOUNDBOOK_HISTORY_SEEDS", "3"))
SCENARIO = {"ruleset": "wrath-and-glory", "characters": {"Vex": HERO}}


def entries(path):
    with closing(sqlite3.connect(path)) as file:
        return set(file.execute("SELECT * FROM entries"))


class Gm:
    """Each public method is one thing that a GM does to a folder, or to its server."""

    def __init__(self, folder, serve, rng):
        self._folder, self._serve, self._rng, self._numbers = folder, serve, rng, count()
        self.calendar = SimpleNamespace(day=date(2030, 1, 1), today=lambda: self.calendar.day)
        self.revoked, self._copies = [], []
        Campaign.create_from(self._new_path(), SCENARIO).close()
        self._start()

    def play_at_the_table(self):
        action = do("note", "Vex", add=f"n{next(self._numbers)}")
        assert self.client.post("/api/actions", json=action, headers=self._as_gm()).is_success
        self.server.host.campaign.backups.save_now()

    def play_elsewhere(self):
        with Campaign(self._any()) as campaign:
            campaign.play(do("note", "Vex", add=f"n{next(self._numbers)}"))
            if self._rng.random() < 0.3:
                campaign.undo()

    def revoke(self):
        with Campaign(self._any()) as campaign:
            seats = campaign.seats()
            self._copies.append(campaign.backup())
            self.revoked.append(self._rng.choice([seats.gm, seats.players["Vex"]]))
            campaign.revoke(self.revoked[-1])

    def wait_a_day(self):
        self.calendar.day += timedelta(days=1)

    def copy(self):
        with Campaign(self._any()) as campaign:
            self._new_path().write_bytes(campaign.backup())

    def switch(self):
        self._post("open", data={"file": self._any().name.encode().hex()})

    def restore(self):
        self._post("restore", files={"upload": (self._any().name, self._older_copy())})

    def change_files_while_stopped(self):
        older, path = self._older_copy(), self._any()
        self.server.stop()
        match self._rng.choice(["replace", "replace", "rename", "start again"]):
            case "replace":
                path.write_bytes(older)
            case "rename":
                path = path.rename(self._new_path())
            case "start again":
                path.unlink()
                Campaign.create_from(path, SCENARIO).close()
        self._start(path)

    def _start(self, path=None):
        self.server = self._serve(self._folder)
        self.client = self.server.client()
        self._post("open", data={"file": (path or self._any()).name.encode().hex()})

    def _post(self, what, **form):
        assert self.client.post(
            f"/at/any/campaigns/{what}", headers=self._as_gm(), **form
        ).is_success

    def _as_gm(self):
        return {"Authorization": f"Bearer {self.server.token('gm')}"}

    def _older_copy(self):
        automatic = sorted((self._folder / backups.AUTOMATIC).glob("*.woundbook"))
        self._copies += [each.read_bytes() for each in automatic[:1]]
        return self._rng.choice(self._copies or [self.server.host.campaign.backup()])

    def _any(self):
        return self._rng.choice(sorted(self._folder.glob("*.woundbook")))

    def _new_path(self):
        return self._folder / f"c{next(self._numbers)}.woundbook"


@pytest.mark.parametrize("seed", range(SEEDS))
def test_no_backup_loses_entries_and_no_revoked_token_returns(seed, tmp_path, serve, monkeypatch):
    monkeypatch.setattr(backups, "DAYS_KEPT", 2)
    monkeypatch.setattr(backups, "_FIRST_SECONDS", 600)  # so that none is made during a check
    rng = Random(seed)
    gm = Gm(tmp_path, serve, rng)
    monkeypatch.setattr(backups, "date", gm.calendar)
    steps = [gm.play_at_the_table, gm.play_elsewhere] * 3 + [gm.change_files_while_stopped] * 2
    steps += [gm.revoke, gm.revoke, gm.wait_a_day, gm.copy, gm.switch, gm.restore]
    before, replaced = {}, 0
    for step in rng.sample(steps * 4, len(steps) * 4):
        step()
        now = {path: entries(path) for path in (tmp_path / backups.AUTOMATIC).glob("*.woundbook")}
        for path, held in before.items():
            heirs = [now[path]] if path in now else now.values()
            assert any(held <= heir for heir in heirs), (step.__name__, path.name)
            replaced += now.get(path) != held
        before = now
        for token in gm.revoked:
            bearer = {"Authorization": f"Bearer {token}"}
            assert gm.client.get(f"/?token={token}").status_code == 401, step.__name__
            assert gm.client.get("/api/table", headers=bearer).status_code == 401, step.__name__
    assert replaced
