import pytest

from tests.helpers import HERO, ORK
from woundbook import Campaign
from woundbook.cli import main
from woundbook.lines.flags import split


@pytest.fixture(autouse=True)
def _one_core(monkeypatch):
    """Tests run side by side, so only those of the workers start any."""
    monkeypatch.setenv("WOUNDBOOK_CORES", "1")


@pytest.fixture(autouse=True)
def _no_campaign_from_outside(monkeypatch):
    monkeypatch.delenv("WOUNDBOOK_CAMPAIGN", raising=False)


@pytest.fixture
def campaign(tmp_path):
    """Two heroes, an NPC and a hidden NPC, in the only campaign of `tmp_path`."""
    with Campaign.create(tmp_path / "tuesday.woundbook", "wrath-and-glory") as campaign:
        campaign.add("Vex", HERO)
        campaign.add("Doc", {**HERO, "medicae": 6})
        campaign.add("Ork", ORK, npc=True)
        campaign.add("Lurker", ORK, hidden=True)
        yield campaign


class Commands:
    """Runs `woundbook` in this process, in the test's own folder."""

    def __init__(self, capsys):
        self._capsys = capsys

    def attempt(self, line):
        return main(split(line)), *self._capsys.readouterr()

    def __call__(self, line):
        status, out, err = self.attempt(line)
        assert (status, err) == (0, "")
        return out

    def fails(self, expected, line):
        status, out, err = self.attempt(line)
        assert (status, out) == (expected, "")
        return err


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Commands(capsys)
