"""A damaged file or a spoilt export gives a plain error or a sound campaign."""

import copy
import json
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path, PureWindowsPath
from random import Random

import pytest

from tests.helpers import GAMES, do, recap
from tools.make_fixtures import WAITS
from woundbook import Campaign, InvalidInput, Newcomer, StorageError, WoundbookError
from woundbook.campaign.file import sqlite_address
from woundbook.campaign.new_files import write_new
from woundbook.core import limits
from woundbook.core.registry import load_ruleset
from woundbook.scenario import documents

TRIES = int(os.environ.get("WOUNDBOOK_DAMAGE_TRIES", "25"))
JUNK = [
    None,
    True,
    -1,
    0,
    1,
    99,
    10**30,
    1.5,
    "",
    "x",
    "\x1b[2J",
    "\ud800",
    "\x0299\x03",
    [],
    [1],
    {},
]


@pytest.fixture(params=GAMES)
def played(request, tmp_path):
    ruleset = load_ruleset(request.param)
    with Campaign.create_from(tmp_path / "played.woundbook", ruleset.example) as campaign:
        sheet = campaign.sheet(next(iter(campaign.status().characters)))
        campaign.add_to_bestiary([Newcomer("Shade", sheet)])
        campaign.spawn("Shade", copies=2, hidden=True)
        campaign.save_encounter("Night")
        campaign.play(do("note", "Shade 1", add="lurks"))
        campaign.remove("Shade 1")
        campaign.play(do("set", "Shade 2"))
        campaign.undo()
        campaign.seats()
        campaign.begin(WAITS[ruleset.id], roll="own")
        yield campaign


def uses(campaign):
    """Each gives text that a front end would show."""

    def answer():
        return [campaign.answer(p.question.id, rest=True) for p in campaign.waiting() if p.question]

    def look(seat):
        return seat.status().model_dump_json(), seat.sight().cards(), seat.waiting()

    def rewind():
        for _ in range(40):
            if campaign.undoable():
                campaign.undo()
                look(campaign)

    return [
        lambda: look(campaign),
        lambda: [look(campaign.seat(token)) for token in campaign.seats().players.values()],
        lambda: [entry.model_dump_json() for entry in campaign.screen().log()],
        lambda: recap("", campaign.log(edits=True)),
        lambda: (campaign.bestiary(), campaign.encounters(), campaign.redoable()),
        lambda: (b"".join(campaign.iter_export()), campaign.backup()),
        answer,
        lambda: campaign.add("New", campaign.sheet("Shade 2"), copies=2),
        lambda: campaign.play(WAITS[campaign.ruleset.id]),
        rewind,
    ]


def test_a_flipped_bit_never_gives_a_traceback(played, tmp_path):
    whole, rng, refused = played.backup(), Random(1), 0
    used = [at for at, byte in enumerate(whole) if byte]
    for number in range(TRIES):
        data = bytearray(whole)
        data[rng.choice(used)] ^= 1 << rng.randrange(8)
        (path := tmp_path / f"{number}.woundbook").write_bytes(data)
        with suppress(StorageError), Campaign(path, seed=1) as campaign:
            for use in uses(campaign):
                try:
                    use()
                except WoundbookError as error:
                    assert str(error).isprintable()
                    refused += 1
        path.unlink()
    assert refused


@pytest.mark.parametrize("step", ["undo", "redo"])
def test_a_step_of_history_that_damage_keeps_from_taking_effect_is_refused(campaign, step):
    campaign.add("New", campaign.sheet("Vex"), copies=2)
    campaign.add("Newer", campaign.sheet("Vex"))
    campaign.undo()
    campaign._file.run(
        "CREATE TRIGGER stuck BEFORE UPDATE ON timeline BEGIN SELECT RAISE(IGNORE); END"
    )
    with pytest.raises(StorageError, match="is damaged"):
        getattr(campaign, step)()


def places(holder):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key
        if isinstance(value, dict | list):
            yield from places(value)


def test_a_spoilt_field_is_refused_or_leaves_a_sound_campaign(played, tmp_path):
    whole, rng, refused = played.export(), Random(2), 0
    for number in range(TRIES):
        export, path = copy.deepcopy(whole), tmp_path / f"{number}.woundbook"
        holder, key = rng.choice(list(places(export["waiting"] if number % 5 == 0 else export)))
        holder[key] = copy.deepcopy(rng.choice(JUNK))
        if rng.random() < 0.1:
            del holder[key]
        try:
            campaign = Campaign.create_from(path, export)
        except InvalidInput:
            assert not path.exists()
            refused += 1
            continue
        with campaign:
            assert "\x1b" not in "".join(s.text for e in campaign.log() for s in e.steps)
            for use in uses(campaign):
                try:
                    use()
                except WoundbookError as error:
                    assert not isinstance(error, StorageError), (key, holder)
        path.unlink()
    assert 0 < refused < TRIES


def test_a_state_with_an_impossible_number_is_damage(tmp_path):
    with Campaign.create_from(tmp_path / "a.woundbook", load_ruleset("foresight").example) as new:
        path = new.path
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            "UPDATE changes SET value = json_set(value, '$.level', 9) WHERE who = 1"
            " AND part = 'state'"
        )
    with Campaign(path) as campaign, pytest.raises(StorageError, match="damaged"):
        campaign.status()


def test_a_waiting_action_with_an_impossible_roll_lapses(campaign):
    campaign.begin(do("hit", "Doc", damage=12, ed=2), roll="own")
    with closing(sqlite3.connect(campaign.path)) as connection:
        connection.executescript(
            "UPDATE waiting SET body = json_set(body, '$.answers[0][2]', '6 7')"
        )
    assert campaign.waiting()[0].question is None
    campaign.play(do("note", "Vex", add="goes on"))
    assert "no face '7'" in campaign.waiting()[0].lapsed


def test_a_terminal_escape_in_an_export_is_refused(campaign, tmp_path):
    campaign.play(do("note", "Vex", add=r"C:\users\bob \u001b"))
    export = campaign.export()
    Campaign.create_from(tmp_path / "fine.woundbook", export).close()
    export["entries"][-1]["body"]["steps"][0][1] += "\x1b[2J"
    with pytest.raises(InvalidInput, match="entry 6: holds a control character"):
        Campaign.create_from(tmp_path / "bad.woundbook", export)


def test_an_answer_that_is_not_unicode_is_bad_input(campaign):
    with pytest.raises(InvalidInput):
        campaign.play(do("turn", "Vex", {"determination": "\ud800"}))
    assert campaign.log() == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("layout", [{}, {"indent": 2, "sort_keys": True}])
def test_an_export_is_read_in_pieces_however_it_was_saved(
    encoding, layout, campaign, tmp_path, monkeypatch
):
    monkeypatch.setattr(documents, "_CHUNK_BYTES", 61)
    campaign.play(do("note", "Vex", add='é "🩸" ]},'))
    campaign.undo()
    text = json.dumps(campaign.export(), ensure_ascii=False, **layout)
    (source := tmp_path / "all.json").write_text(text, encoding)
    with Campaign.create_from(tmp_path / "again.woundbook", source) as again:
        assert again.export() == campaign.export()
    for spoilt in (text[:-1], text[: len(text) // 2], text + "{}"):
        source.write_text(spoilt, encoding)
        with pytest.raises(InvalidInput, match=r"all\.json: line \d+: is not valid JSON"):
            Campaign.create_from(tmp_path / "bad.woundbook", source)


@pytest.mark.parametrize("limit", ["EXPORT_BYTES", "EXPORT_ENTRY_BYTES", "EXPORT_ENTRY_VALUES"])
def test_an_export_past_a_limit_is_refused(limit, campaign, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, limit, 20)
    write_new(tmp_path / "all.json", campaign.iter_export())
    with pytest.raises(InvalidInput, match=r"over the limit|more than 20 values"):
        Campaign.create_from(tmp_path / "again.woundbook", tmp_path / "all.json")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET body = '{' WHERE id = 2",
        "PRAGMA writable_schema = ON; UPDATE sqlite_master"
        " SET sql = replace(sql, '(entry)', '(version)') WHERE name = 'changes_by_entry'",
    ],
)
def test_a_damaged_file_is_not_backed_up(damage, campaign):
    with closing(sqlite3.connect(campaign.path)) as connection:
        connection.executescript(damage)
    with Campaign(campaign.path) as again, pytest.raises(StorageError, match="damaged"):
        again.iter_backup()


@pytest.mark.parametrize("links", [True, False])
def test_a_new_file_has_its_name_only_once_it_is_whole(links, tmp_path, monkeypatch):
    def no_links(*_):
        raise PermissionError

    def chunks(meanwhile):
        yield b"a" * 100_000
        assert not path.exists()
        meanwhile()
        yield b"b"

    if not links:
        monkeypatch.setattr(Path, "hardlink_to", no_links)
    path = tmp_path / "out"
    with pytest.raises(ZeroDivisionError):
        write_new(path, chunks(lambda: 1 / 0))
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(InvalidInput, match="never overwritten"):
        write_new(path, chunks(lambda: path.write_text("theirs")))
    assert path.read_text() == "theirs"
    path.unlink()
    write_new(path, chunks(lambda: None))
    assert (list(tmp_path.iterdir()), path.stat().st_size) == ([path], 100_001)


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (r"\\nas\games\a b.woundbook", "file:////nas/games/a%20b.woundbook?mode=rw"),
        (r"C:\games\a.woundbook", "file:///C:/games/a.woundbook?mode=rw"),
    ],
)
def test_a_windows_path_has_no_host_in_its_address(path, address):
    assert sqlite_address(PureWindowsPath(path)) == address
