"""Several files as one import."""

import json

import pytest
import yaml

from tests.importers.lookalikes import WRATH, actor
from tests.importers.test_stat_blocks import entry
from woundbook import InvalidInput
from woundbook.importers import files
from woundbook.importers.files import read_files
from woundbook.importers.sources import files_at


@pytest.fixture
def pack(tmp_path):
    (tmp_path / "pack [1]/more").mkdir(parents=True)
    for name, kind in (("a", "threat"), ("b", "vehicle"), ("more/c", "threat"), (".d", "threat")):
        (tmp_path / f"pack [1]/{name}.yml").write_text(yaml.dump(actor(kind, name=name[-1])))
    (tmp_path / "pack [1]/art.png").write_bytes(b"\x89PNG")
    return tmp_path / "pack [1]"


def read_at(place):
    return read_files(WRATH, files_at(str(place))).characters


def test_a_folder_is_read_to_its_depths_and_a_vehicle_is_named(pack):
    first, vehicle, last = read_at(pack)
    assert (first.name, first.problem, last.name, last.problem) == ("a", "", "c", "")
    assert vehicle.problem.startswith(f"{pack / 'b.yml'}: b is a Foundry vehicle")


def test_a_pattern_that_the_shell_left_is_expanded(pack, monkeypatch):
    monkeypatch.chdir(pack)
    assert [each.name for each in read_at("*.yml")] == ["a", "b.yml"]
    assert [each.name for each in read_at("**/[ac].yml")] == ["a", "c"]


@pytest.mark.parametrize(
    ("place", "message"),
    [
        ("*.csv", "matches no file"),
        ("absent.csv", "absent.csv: cannot be read"),
        ("b.yml", "b is a Foundry vehicle"),
        ("empty", "and no file that ends in json"),
        ("level", "damaged or lacks a file"),
    ],
)
def test_a_place_with_nothing_to_import_says_why(pack, monkeypatch, place, message):
    monkeypatch.chdir(pack)
    (pack / "empty").mkdir()
    (pack / "level").mkdir()
    (pack / "level/CURRENT").touch()
    with pytest.raises(InvalidInput, match=message):
        read_at(place)


def test_the_files_have_a_limit_together(pack, monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES_IN_ALL", (pack / "a.yml").stat().st_size)
    with pytest.raises(InvalidInput, match=r"over the limit of .* in all"):
        read_at(pack)


def test_namesakes_are_told_apart_by_their_source():
    threats = [
        entry(name="EEL", source="Fen Tales"),
        entry(name="EEL", source="A Very Long Book of Fens: The Eels (Fan Work)"),
        entry(name="RAT", source="Fen Tales"),
    ]
    drafts, _ = read_files(WRATH, [(str(n), json.dumps(t).encode()) for n, t in enumerate(threats)])
    assert [each.name for each in drafts] == ["EEL (Fen Tales)", "EEL (Fan Work)", "RAT"]
