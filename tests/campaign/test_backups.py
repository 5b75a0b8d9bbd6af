"""Automatic backups: who makes them, and which may replace or remove which."""

import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import date, timedelta
from threading import Event
from types import SimpleNamespace

import pytest

from tests.helpers import HERO, do
from woundbook import Campaign
from woundbook.campaign import backups, file

FIRST_DAY = date(2030, 1, 1)


@pytest.fixture
def calendar(monkeypatch):
    calendar = SimpleNamespace(day=FIRST_DAY, today=lambda: calendar.day)
    monkeypatch.setattr(backups, "date", calendar)
    return calendar


@pytest.fixture
def path(tmp_path):
    return started(tmp_path / "tue.woundbook")


def started(path):
    Campaign.create_from(path, {"ruleset": "wrath-and-glory", "characters": {"Vex": HERO}}).close()
    return path


def note(path, text):
    with Campaign(path) as campaign:
        campaign.play(do("note", "Vex", add=text))


def kept(path):
    """Vex's notes in each automatic backup."""
    notes = {}
    for backup in (path.parent / backups.AUTOMATIC).glob("*.woundbook"):
        with Campaign(backup) as campaign:
            notes[backup.stem] = "".join(campaign.status().characters["Vex"].notes)
    return notes


def eventually(condition):
    return any(condition() or time.sleep(0.02) for _ in range(3000))


def test_a_command_that_writes_makes_one_and_one_that_looks_does_not(path, cli, calendar):
    cli("status")
    cli("log")
    with Campaign(path) as campaign:
        campaign.deaths_from(lambda: campaign.edit("Vex", {"max_wounds": 1}))
    assert list(path.parent.iterdir()) == [path]
    for text in "ab":
        cli(f"note vex --add {text}")
    assert kept(path) == {"tue-2030-01-01": "ab"}


def test_a_program_that_never_closes_its_campaign_makes_one(path):
    script = "import sys, woundbook; woundbook.Campaign(sys.argv[1]).play(eval(sys.argv[2]))"
    action = repr(do("note", "Vex", add="a"))
    subprocess.run([sys.executable, "-c", script, path, action], check=True)
    assert list(kept(path).values()) == ["a"]


def test_each_day_of_play_has_one_and_the_last_seven_are_kept(path, calendar):
    (folder := path.parent / backups.AUTOMATIC).mkdir(parents=True)
    (stranger := folder / "tue-2020-01-01.woundbook").write_text("not a campaign")
    days = [FIRST_DAY + timedelta(weeks=week) for week in range(9)]
    for calendar.day in days:
        note(path, f"a{calendar.day}")
        note(path, f"b{calendar.day}")
    expected = {folder / f"tue-{day}.woundbook" for day in days[2:]}
    assert set(folder.iterdir()) == {stranger, *expected}


@pytest.mark.parametrize("how", ["an older copy", "a new campaign"])
def test_one_is_neither_replaced_nor_removed_by_what_does_not_follow_from_it(how, path, calendar):
    older = path.read_bytes()
    note(path, "a")
    if how == "an older copy":
        path.write_bytes(older)
    else:
        path.unlink()
        started(path)
    note(path, "b")
    note(path, "c")
    assert kept(path) == {"tue-2030-01-01": "a", "tue-2030-01-01-2": "bc"}
    for text in "defghij":
        calendar.day += timedelta(days=1)
        note(path, text)
    assert (len(kept(path)), kept(path)["tue-2030-01-01"]) == (8, "a")


def test_they_follow_a_renamed_campaign_and_a_copy_leaves_the_originals_alone(path, calendar):
    note(path, "a")
    note(shutil.copy(path, path.with_stem("copy")), "b")
    assert kept(path) == {"tue-2030-01-01": "a", "copy-2030-01-01": "ab"}
    note(path.rename(path.with_stem("wed")), "c")
    assert kept(path) == {"wed-2030-01-01": "ac", "copy-2030-01-01": "ab"}


def test_a_damaged_campaign_replaces_none_and_the_command_says_so(path, cli):
    note(path, "a")
    note(path, "b")
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("UPDATE entries SET body = '{' WHERE id = 2")
    status, _, said = cli.attempt("note vex --add c")
    assert (status, list(kept(path).values())) == (0, ["ab"])
    assert "The automatic backup failed: the file is damaged" in said


def test_an_action_is_played_in_the_middle_of_one(path, monkeypatch):
    copying, played = Event(), Event()

    def between_steps(_seconds):
        copying.set()
        played.wait(60)

    monkeypatch.setattr(file, "time", SimpleNamespace(sleep=between_steps))
    monkeypatch.setattr(file, "_PAGES_A_STEP", 2)
    monkeypatch.setattr(backups, "_FIRST_SECONDS", 0.01)
    with Campaign(path) as campaign:
        campaign.play(do("note", "Vex", add="a"))
        assert copying.wait(60)
        campaign.play(do("note", "Vex", add="b"))
        assert not kept(path)
        played.set()
        assert eventually(lambda: list(kept(path).values()) == ["ab"])


@pytest.mark.parametrize("by_another", [False, True])
def test_one_ends_whole_though_play_never_pauses(path, monkeypatch, by_another):
    monkeypatch.setattr(backups, "_FIRST_SECONDS", 600)
    monkeypatch.setattr(file, "_PAGES_A_STEP", 8)
    with Campaign(path) as campaign, Campaign(path) as other:
        writer, steps = other if by_another else campaign, []

        def between_steps(_seconds):
            steps.append(writer.play(do("note", "Vex", add="a")))
            writer.deaths_from(lambda: writer.remove("Vex"))

        campaign.play(do("note", "Vex", add="a"))
        with monkeypatch.context() as patch:
            patch.setattr(file, "time", SimpleNamespace(sleep=between_steps))
            campaign.backups.save_now()
        assert campaign.backups.problem == ""
        assert (len(steps) > campaign._file.value("PRAGMA page_count") / 4) == by_another
        [made] = (path.parent / backups.AUTOMATIC).glob("*.woundbook")
        with Campaign(made) as copy:
            assert copy.log() == campaign.log()[: len(copy.log())]
            assert len(copy.log()) >= len(steps)


def test_a_command_does_not_wait_for_that_of_a_large_campaign(path, cli, monkeypatch):
    monkeypatch.setattr(backups, "_QUICK_BYTES", 0)
    monkeypatch.delattr(backups, "back_up")
    cli("note vex --add a")
    assert eventually(lambda: list(kept(path).values()) == ["a"])
    monkeypatch.delattr(subprocess, "Popen")  # as the last one was started a moment ago
    cli("note vex --add b")
