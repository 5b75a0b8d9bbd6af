import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.helpers import ORK, do
from woundbook import Campaign, InvalidInput, StorageError

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork, signals and file modes")


@pytest.fixture
def targets(tmp_path):
    cast = {name: {**ORK, "max_wounds": 1000} for name in "ABC"}
    scenario = {"ruleset": "wrath-and-glory", "characters": cast}
    Campaign.create_from(tmp_path / "t.woundbook", scenario).close()
    return tmp_path / "t.woundbook"


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


@posix
def test_200_kills_lose_no_acknowledged_action_and_keep_no_part_of_another(targets):
    command = [sys.executable, Path(__file__).with_name("killer.py"), targets, "200"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.stderr == ""
    assert int(done.stdout) > 0, "no kill fell in the middle of a write"


def test_four_processes_writing_at_once_lose_nothing(targets):
    script = (
        "import sys, woundbook\n"
        "with woundbook.Campaign(sys.argv[1]) as campaign:\n"
        "    for _ in range(50): campaign.play({'do': 'hit', 'who': 'A', 'mortal': 1})"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script, targets]) for _ in range(4)]
    assert [writer.wait() for writer in writers] == [0] * 4
    with Campaign(targets) as campaign:
        assert campaign.status().characters["A"].wounds == len(campaign.log()) == 200


@posix
@pytest.mark.parametrize("room", [0, 1])
def test_a_full_disk_gets_a_plain_message_and_leaves_the_file_as_it_was(room, targets):
    import resource  # noqa: PLC0415 - Windows has none

    before = targets.read_bytes()
    limit = room * len(before)
    done = subprocess.run(
        [sys.executable, "-m", "woundbook", "add", "Grot", "--copies", "500", "--kind", "threat",
         "--tier", "1", "--toughness", "1", "--willpower", "1", "--campaign", targets],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        capture_output=True, text=True, check=False,
    )  # fmt: skip
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "disk is full" in done.stderr
    assert targets.read_bytes() == before


@posix
def test_a_read_only_file_can_be_read_and_says_why_it_cannot_be_written(campaign):
    campaign.play(do("glory", change=1))
    me = os.geteuid()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "copy.woundbook")
        path.write_bytes(before := campaign.backup())
        path.chmod(0o444)
        path.parent.chmod(0o755)
        os.seteuid(me or 65534)  # root may write anything
        try:
            with Campaign(path) as copy, pytest.raises(StorageError, match="read-only"):
                assert copy.status().table["glory"] == 1
                copy.play(do("glory", change=1))
        finally:
            os.seteuid(me)
        assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-1]), "cut short"),
        (lambda path: path.write_bytes(path.read_bytes()[:8192]), "cut short"),
        (lambda path: path.write_bytes(path.read_bytes()[:50]), "cut short|not a Woundbook"),
        (lambda path: path.write_bytes(b""), "not a Woundbook campaign"),
        (lambda path: path.write_text("Dear diary\n" * 99), "not a Woundbook campaign"),
        (lambda path: sql(path, "PRAGMA application_id = 0"), "not a Woundbook campaign"),
        (lambda path: sql(path, "PRAGMA user_version = 999"), "newer Woundbook"),
        (lambda path: sql(path, "UPDATE campaign SET state_version = 999"), "newer version of"),
        (lambda path: sql(path, "UPDATE campaign SET ruleset = 'chess'"), "'chess', which is not"),
        (lambda path: sql(path, "UPDATE changes SET value = '{' WHERE who = 2"), "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_as_such_and_left_alone(spoil, message, targets):
    spoil(targets)
    before = targets.read_bytes()
    with pytest.raises(StorageError, match=message), Campaign(targets) as campaign:
        campaign.play(do("glory", change=1))
    assert targets.read_bytes() == before
    assert list(targets.parent.iterdir()) == [targets]


def test_creating_never_overwrites_and_opening_never_creates(targets):
    before = targets.read_bytes()
    with pytest.raises(InvalidInput, match="already exists"):
        Campaign.create(targets, "foresight")
    with pytest.raises(StorageError, match="no such campaign"):
        Campaign(targets.with_name("other.woundbook"))
    assert targets.read_bytes() == before
    assert list(targets.parent.iterdir()) == [targets]


def test_a_plain_copy_of_an_open_campaign_is_whole(campaign, tmp_path):
    campaign.play(do("glory", change=3))
    (tmp_path / "a #1 100%.woundbook").write_bytes(campaign.path.read_bytes())
    with Campaign(tmp_path / "a #1 100%.woundbook") as copy:
        assert copy.export() == campaign.export()


def test_commits_are_set_to_outlast_a_power_cut(campaign):
    extra = 3
    assert campaign._file.value("PRAGMA synchronous") == extra
    assert campaign._file.value("PRAGMA fullfsync") == 1


def test_the_journal_goes_when_a_campaign_is_closed_or_its_program_ends(targets):
    hit, journal = {"do": "hit", "who": "A", "mortal": 1}, Path(f"{targets}-journal")
    with Campaign(targets) as campaign:
        campaign.play(hit)
    assert not journal.exists()
    script = f"import sys, woundbook; (open := woundbook.Campaign(sys.argv[1])).play({hit})"
    subprocess.run([sys.executable, "-c", script, targets], check=True)
    assert not journal.exists()


def test_closing_leaves_the_journal_of_a_write_that_is_under_way(targets):
    with Campaign(targets) as writer:
        other = Campaign(targets)
        with writer.as_one_undo():
            writer.play({"do": "hit", "who": "A", "mortal": 1})
            other.close()
            assert Path(f"{targets}-journal").exists()
        assert writer.status().characters["A"].wounds == 1


def test_a_journal_with_no_write_in_it_does_not_block_its_name(targets, tmp_path):
    with Campaign(targets) as campaign:
        campaign.play({"do": "hit", "who": "A", "mortal": 1})
        (tmp_path / "new.woundbook-journal").write_bytes(Path(f"{targets}-journal").read_bytes())
        with pytest.raises(InvalidInput, match="already exists"):
            Campaign.create(targets, "mannerism")
    with Campaign.create(tmp_path / "new.woundbook", "mannerism") as new:
        assert new.status().characters == {}


def test_another_database_is_left_in_its_own_journal_mode(tmp_path):
    sql(path := tmp_path / "other.db", "PRAGMA journal_mode = WAL")
    before = path.read_bytes()
    with pytest.raises(StorageError, match="not a Woundbook campaign"):
        Campaign(path)
    assert path.read_bytes() == before


def test_another_campaign_copied_over_an_open_one_is_neither_shown_nor_written(campaign, targets):
    campaign.path.write_bytes(before := targets.read_bytes())
    for use in (campaign.status, lambda: campaign.play(do("glory", change=1))):
        with pytest.raises(StorageError, match="has been replaced"):
            use()
    assert campaign.path.read_bytes() == before
