"""Upgrading from an older format: its files, in any state of use, and its exports."""

import json
import os
import shutil
import sqlite3
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.helpers import assert_holds, do
from tools.make_fixtures import FIXTURES, contents
from woundbook import Campaign, StorageError
from woundbook.campaign.file import FORMAT

FILES = sorted(p for p in FIXTURES.glob("*/*.woundbook") if p.parent.name != f"format-{FORMAT}")
each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)


def exported_by_its_release(path):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as file:
        file.row_factory = lambda cursor, row: {
            name: json.loads(value) if name in ("body", "value") and value else value
            for (name, *_), value in zip(cursor.description, row, strict=True)
        }
        changes = "SELECT who, part, version, value FROM changes WHERE entry = ?"
        entries = [
            {**entry, "changes": file.execute(changes, [entry["id"]]).fetchall()}
            for entry in file.execute("SELECT * FROM entries").fetchall()
        ]
        waiting = [row["body"] for row in file.execute("SELECT body FROM waiting")]
        ruleset = file.execute("SELECT ruleset FROM campaign").fetchone()
        version = file.execute("PRAGMA user_version").fetchone()["user_version"]
    return {"woundbook_format": version, **ruleset, "entries": entries, "waiting": waiting}


@each_file
def test_its_export_and_its_file_become_the_same_campaign(path, tmp_path):
    frozen = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))["contents"]
    del frozen["seats"]
    with (
        Campaign(shutil.copy(path, tmp_path)) as upgraded,
        Campaign.create_from(tmp_path / "new.woundbook", exported_by_its_release(path)) as rebuilt,
    ):
        assert_holds(contents(rebuilt), frozen)
        assert upgraded.screen().log() == rebuilt.screen().log()
        seen = upgraded.screen().log()
        assert [entry.id for entry in seen] == list(range(1, len(seen) + 1))
        assert all(entry.steps or entry.summary for entry in seen)
        assert upgraded.screen().log(last=1) == seen[-1:]
        for campaign in (upgraded, rebuilt):
            campaign.redo()
            while waiting := campaign.waiting():
                entry = campaign.answer(waiting[0].question.id, rest=True)
            assert entry.id == len(campaign.log())
            assert campaign.screen().log(last=1)[0].id == len(seen) + 1


@each_file
def test_the_older_file_is_kept_first_and_only_once(path, tmp_path, cli):
    original = Path(shutil.copy(path, tmp_path))
    for _ in range(2):
        cli("status")
    (kept,) = (tmp_path / "backups").iterdir()
    assert kept.name == f"{path.stem}-{path.parent.name}.woundbook"
    assert dumped(kept) == dumped(path) != dumped(original)
    shutil.copy(path, original)
    cli("status")
    assert len(list(kept.parent.iterdir())) == 2


def dumped(path):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as file:
        return file.execute("PRAGMA user_version").fetchall(), list(file.iterdump())


def test_nothing_is_upgraded_if_no_copy_can_be_kept(tmp_path):
    path = Path(shutil.copy(FILES[0], tmp_path))
    (tmp_path / "backups").touch()
    with pytest.raises(StorageError, match="is not upgraded, as no copy can be kept"):
        Campaign(path)
    assert path.read_bytes() == FILES[0].read_bytes()


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
@pytest.mark.parametrize("mode", [0o444, 0o666])
def test_in_a_read_only_file_or_folder_it_is_read_and_left_as_it_is(mode, tmp_path):
    with Campaign(shutil.copy(FILES[0], tmp_path)) as writable:
        expected = writable.log(), writable.export()
    me = os.geteuid()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(FILES[0], folder))
        path.chmod(mode)
        path.parent.chmod(0o555)
        os.seteuid(me or 65534)  # root may write anything
        try:
            with Campaign(path) as campaign:
                assert (campaign.log(), campaign.export()) == expected
                assert campaign.backup().startswith(b"SQLite")
                with pytest.raises(StorageError, match="read-only"):
                    campaign.redo()
        finally:
            os.seteuid(me)
        assert path.read_bytes() == FILES[0].read_bytes()


def test_several_may_open_it_at_once_and_release_1_can_then_no_longer_write(tmp_path):
    path = shutil.copy(FILES[0], tmp_path)

    def log(_):
        with Campaign(path) as campaign:
            return campaign.log()

    with closing(sqlite3.connect(path)) as old, ThreadPoolExecutor(4) as pool:
        old.execute("SELECT * FROM history").fetchall()
        first, *others = pool.map(log, range(4))
        assert others == [first] * 3
        assert len(list((tmp_path / "backups").iterdir())) == 1
        with pytest.raises(sqlite3.OperationalError, match="no such table"):
            old.execute("DELETE FROM history WHERE undone")


def test_a_file_that_a_newer_woundbook_upgrades_meanwhile_is_not_written(campaign):
    with closing(sqlite3.connect(campaign.path)) as newer:
        newer.execute(f"PRAGMA user_version = {FORMAT + 1}")
    with pytest.raises(StorageError, match="newer Woundbook"):
        campaign.play(do("glory", change=1))


def test_a_link_that_an_older_release_revoked_stays_dead_in_its_backups(tmp_path):
    path = Path(shutil.copy(FILES[-1], tmp_path))
    (tmp_path / "backups").mkdir()
    backup = shutil.copy(path, tmp_path / "backups")
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("DELETE FROM seats WHERE seat = 'gm'")
        old.execute("UPDATE seats SET token = 'new' WHERE seat = 'screen'")
    with Campaign(path) as upgraded:
        seats = upgraded.seats()
    with Campaign(shutil.copy(backup, path)) as restored:
        now = restored.seats()
    # The backup is older than the seat for new players, so it has no such link to bring back.
    assert (now.gm, now.screen, now.players) == (seats.gm, "new", seats.players)


def test_a_reroll_that_was_taken_in_format_2_is_not_asked_again(tmp_path):
    with Campaign.create(tmp_path / "old.woundbook", "wrath-and-glory") as campaign:
        campaign.add("Vex", {"tier": 2, "toughness": 4, "willpower": 3})
        campaign.begin(do("test", "Vex", pool=3, dn=2))
    vex = "\x021\x03"
    answers = [
        [f"pool {vex} 2d6", "pool", "1 2", "typed", 0],
        [f"wrath {vex} 1d6", "wrath", "3", "typed", 0],
        [
            f"reroll {vex} {vex}: Reroll 3 dice for 1 Wrath? ('yes', 'no')",
            "reroll",
            "yes",
            "typed",
            0,
        ],
    ]
    with closing(sqlite3.connect(campaign.path)) as file, file:
        update = "UPDATE waiting SET body = json_set(body, '$.answers', json(?))"
        file.execute(update, [json.dumps(answers)])
    with Campaign(campaign.path) as reopened:
        assert reopened.waiting()[0].question.name == "reroll_pool"


def test_a_moved_campaign_takes_its_revoked_links_along(campaign, tmp_path):
    old, backup = campaign.seats().gm, campaign.backup()
    campaign.revoke(old)
    (elsewhere := tmp_path / "elsewhere").mkdir()
    with Campaign(shutil.copy(campaign.path, elsewhere)) as moved:
        new = moved.seats().gm
    moved.path.write_bytes(backup)
    with Campaign(moved.path) as restored:
        assert restored.seats().gm == new != old
