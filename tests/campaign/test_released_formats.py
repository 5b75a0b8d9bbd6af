"""A campaign stored by any release opens, whole, in every later one."""

import json
import shutil
from pathlib import Path

import pytest

from tests.helpers import GAMES, assert_holds, do
from tools.make_fixtures import FIXTURES, contents, fixture_path, shape
from woundbook import Campaign
from woundbook.campaign import file, upgrades
from woundbook.core.registry import load_ruleset


def frozen(path):
    return json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*/*.woundbook")), ids=lambda path: path.stem)
def test_a_released_campaign_opens_whole_and_its_history_still_works(path, tmp_path):
    with Campaign(shutil.copy(path, tmp_path)) as campaign:
        assert_holds(contents(campaign), frozen(path)["contents"])
        assert campaign.waiting()[0].question
        before = campaign.status()
        while campaign.undoable():
            campaign.undo()
        assert campaign.log(edits=True) == []
        while campaign.redoable():
            campaign.redo()
        assert campaign.status() == before


@pytest.mark.parametrize("game", GAMES)
def test_the_stored_shape_changes_only_with_a_new_version(game):
    ruleset = load_ruleset(game)
    how = "raise FORMAT or state_version, and write the upgrade"
    assert list(upgrades.UPGRADES) == list(range(1, file.FORMAT))
    released = max(FIXTURES.glob(f"*/{game}-*.woundbook"), key=versions)
    then, now = frozen(released)["shape"], shape(ruleset)
    format_then, state_version_then = versions(released)
    assert now["sql"] == then["sql"] or format_then < file.FORMAT, how
    assert now == then or (format_then, state_version_then) < versions(fixture_path(ruleset)), how


def versions(fixture):
    """Its format, and its game's state version."""
    return tuple(int(name.rpartition("-")[2]) for name in (fixture.parent.name, fixture.stem))


def test_a_later_format_upgrades_the_file_once(campaign, monkeypatch):
    before = campaign.status()
    campaign.close()
    for module in (file, upgrades):
        monkeypatch.setattr(module, "FORMAT", module.FORMAT + 1)
    upgrade = {file.FORMAT - 1: lambda opened: opened.run("CREATE TABLE later (id)")}
    monkeypatch.setattr(upgrades, "UPGRADES", upgrade)
    for _ in range(2):
        with Campaign(campaign.path) as again:
            assert again.status() == before
    assert b"CREATE TABLE later" in Path(campaign.path).read_bytes()


def test_a_later_ruleset_upgrades_old_states_as_it_reads_them_also_after_undo(
    campaign, monkeypatch
):
    def upgrade(_self, _version, kind, stored):
        return {"glory": stored["glory"] * 3} if kind == "table" else stored

    campaign.play(do("glory", change=1))
    ruleset = type(campaign.ruleset)
    monkeypatch.setattr(ruleset, "state_version", ruleset.state_version + 1)
    monkeypatch.setattr(ruleset, "upgrade", upgrade)
    with Campaign(campaign.path) as again:
        again.play(do("glory", change=1))
    with Campaign(campaign.path) as again:
        assert again.status().table["glory"] == 4
        again.undo()
        assert again.status().table["glory"] == 3
