"""Zips, and Foundry's packs as they are installed."""

import io
import json
import sys
import zipfile

import plyvel
import pytest

from tests.importers.lookalikes import WRATH, actor, effect, item, one
from woundbook import InvalidInput
from woundbook.importers import leveldb, sources
from woundbook.importers.files import read_files
from woundbook.importers.sources import files_at

HIDE = item(
    "talent", "Hide", effects=[effect("Hide", "system.combat.resilience.bonus", "2", _id="e")]
)
HOUND = actor(items=[item("weapon", "Fang", category="melee", damage={"base": 7}), HIDE])


@pytest.fixture
def module(tmp_path):
    """With one pack in a table and a log, and one of journals."""
    (tmp_path / "fen/packs").mkdir(parents=True)
    (tmp_path / "fen/module.json").write_text('{"id": "fen"}')
    (tmp_path / "fen/README.md").write_text("Threats of the fen")
    values = {
        "!actors!a": HOUND | {"items": ["idFang", "idHide"]},
        "!actors.items!a.idFang": HOUND["items"][0],
        "!actors.items!a.idHide": HIDE | {"effects": ["e"]},
        "!actors.items.effects!a.idHide.e": HIDE["effects"][0],
        "!actors!b": actor(name="Gone"),
        "!folders!f": {"name": "Beasts", "type": "Actor"},
    }
    with plyvel.DB(str(tmp_path / "fen/packs/threats"), create_if_missing=True) as pack:
        for key, value in values.items():
            pack.put(key.encode(), json.dumps(value).encode())
        pack.compact_range(start=b"!", stop=b"~")
        pack.delete(b"!actors!b")
        pack.put(b"!items!i", json.dumps(item("armour", "Vest", rating=2)).encode())
    with plyvel.DB(str(tmp_path / "fen/packs/lore"), create_if_missing=True) as pack:
        pack.put(b"!journal!j", b"{}")
    return tmp_path / "fen"


def contents_of(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def read_at(place):
    return read_files(WRATH, files_at(str(place)))


@pytest.mark.parametrize("place", ["fen", "fen/packs/threats", "fen.zip", "flat.zip"])
def test_a_pack_gives_whole_actors_and_is_not_written_to(module, place):
    before = contents_of(module)
    (module.parent / "fen.zip").write_bytes(zipped(before | {"__MACOSX/._CURRENT": "x"}))
    (module.parent / "flat.zip").write_bytes(zipped(contents_of(module / "packs/threats")))
    [hound], [vest] = read_at(module.parent / place)
    assert (hound.sheet, hound.sheet["resilience"], vest.name) == (one(HOUND).sheet, 7, "Vest")
    assert contents_of(module) == before


def test_a_pack_that_git_gave_windows_line_ends_is_read(module):
    current = module / "packs/threats/CURRENT"
    current.write_bytes(current.read_bytes().replace(b"\n", b"\r\n"))
    assert len(read_at(module).characters) == 1


@pytest.mark.parametrize("pattern", ["*.ldb", "MANIFEST-*", "CURRENT"])
def test_a_damaged_pack_is_refused(module, pattern):
    [file] = (module / "packs/threats").glob(pattern)
    file.write_bytes(b"../" + file.read_bytes()[3:-1] + b"?")
    with pytest.raises(InvalidInput, match="damaged or lacks a file"):
        read_at(module / "packs/threats")


def test_an_actor_whose_item_is_missing_is_not_brought_in_without_it(module):
    with plyvel.DB(str(module / "packs/threats")) as pack:
        pack.delete(b"!actors.items!a.idFang")
    assert "lists an item or an effect that is not" in read_at(module).characters[0].problem


def test_without_the_library_a_pack_says_what_it_needs(module, monkeypatch):
    monkeypatch.setitem(sys.modules, "plyvel", None)
    with pytest.raises(InvalidInput, match="needs plyvel"):
        read_at(module)


def test_a_zip_of_rosters_is_read_like_their_folder():
    members = {"b/two.csv": "Name,Tier,T,Wil\nBo,1,3,3", "a.json": json.dumps(HOUND), "c.png": "x"}
    drafts, _ = read_files(WRATH, [("all.zip", zipped(members))])
    assert [each.place for each in drafts] == ["all.zip/a.json", "all.zip/b/two.csv, row 2"]


def test_an_archive_past_a_limit_is_refused(module, monkeypatch):
    for limited in (sources, leveldb):
        monkeypatch.setattr(limited, "MOST_BYTES_IN_ALL", 500)
    with pytest.raises(InvalidInput, match=r"a\.zip: is over the limit .* when unpacked"):
        read_files(WRATH, [("a.zip", zipped({"a.csv": "x" * 501}))])
    with pytest.raises(InvalidInput, match="when unpacked"):
        read_at(module)
    monkeypatch.setattr(sources.limits, "CHARACTERS", 2)
    with pytest.raises(InvalidInput, match="over the limit of 2 files"):
        read_files(WRATH, [("a.zip", zipped(dict.fromkeys("abc", "")))])


@pytest.mark.parametrize(
    ("data", "message"),
    [(zipped({"a.csv": "x"})[:-9], "damaged"), (zipped({}), "no file that ends in")],
    ids=["cut short", "empty"],
)
def test_a_zip_with_nothing_to_read_says_why(data, message):
    with pytest.raises(InvalidInput, match=message):
        read_files(WRATH, [("a.zip", data)])
