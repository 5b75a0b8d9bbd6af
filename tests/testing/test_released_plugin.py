"""A plug-in written against release 1 still works, with the first names of its hooks."""

import json

import pytest

import woundbook
from tests.testing import brawl
from woundbook.authoring import Plan
from woundbook.core import registry
from woundbook.testing import check_ruleset

CAST = {"Ash": {"grit": 4}, "Birch": {"grit": 9, "muscle": 2}}


@pytest.fixture(autouse=True)
def _installed(tmp_path_factory, monkeypatch):
    info = tmp_path_factory.mktemp("site") / "brawl-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: brawl\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        f"[woundbook.rulesets]\nbrawl = {brawl.__name__}:RULESET"
    )
    monkeypatch.syspath_prepend(info.parent)
    registry._installed.cache_clear()
    yield
    registry._installed.cache_clear()


def scenario(*repeat):
    forecast = {"rounds": 1, "repeat": list(repeat)}
    return {"ruleset": "brawl", "characters": CAST, "forecast": forecast}


def test_it_passes_the_checks():
    assert check_ruleset(brawl.RULESET, games=2)["played"] > 0


def test_its_own_fight_and_next_win_over_the_commands(cli):
    cli("new night --ruleset brawl")
    cli("add Ash --grit 4")
    assert "Ash has 3 bruises" in cli("fight ash 1 --answer punch=2")
    assert "Ash has 2 bruises" in cli("next ash")
    assert [entry["do"] for entry in json.loads(cli("log --json"))] == ["fight", "next"]
    assert "Throw a punch" in cli("help fight")


def test_its_lump_is_told_who_only_helps(monkeypatch):
    lump, plans = brawl.Brawl.lump, {}

    def watched(ruleset, state, plan):
        plans[state.grit] = plan
        return lump(ruleset, state, plan)

    monkeypatch.setattr(brawl.Brawl, "lump", watched)
    punch, morning = {"do": "fight", "who": "Ash", "force": 4}, {"do": "next", "who": "Ash"}
    reply = woundbook.forecast(scenario(punch, morning | {"by": "Birch"}))
    assert reply.characters["Ash"].rounds[0].dying == pytest.approx(0.5)
    assert (plans[4].lent, plans[9].lent) == (frozenset(), {"next"})


def test_a_plan_can_be_made_as_it_was():
    plan = Plan(frozenset({"next"}), frozenset(), False, frozenset({"next"}))
    assert brawl.RULESET.lump(brawl.Body(4, 7), plan) == (4, 4)
    assert brawl.RULESET.lump(brawl.Body(4, 7), plan._replace(lent=frozenset())) == (4, 7)


def test_a_sweep_uses_its_open_to():
    heavy = {"do": "fight", "who": "Ash", "by": "Birch", "heavy": True}
    rows = woundbook.sweep(scenario(heavy), {"force": [1, 2, 3]}).rows
    assert [row["Ash.down"] for row in rows] == pytest.approx([0, 0.5, 1])


@pytest.mark.parametrize("hook", ["gist", "apart"])
def test_a_forecast_asks_its_hooks(hook):
    asked = []

    class Watched(brawl.Fight):
        def gist(self, table):
            asked.append("gist")
            return super().gist(table)

        def apart(self):
            asked.append("apart")
            return super().apart()

    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(brawl.RULESET.action_types, "watched", Watched)
        reply = woundbook.forecast(scenario({"do": "watched", "who": ["Ash", "Birch"], "force": 2}))
    assert reply.characters["Ash"].rounds[0].dying == pytest.approx(0.5)
    assert hook in asked


def test_its_borrows_decides_what_a_player_may_take_from_an_npc(tmp_path):
    with woundbook.Campaign.create(tmp_path / "night.woundbook", "brawl") as campaign:
        campaign.add("Ash", CAST["Ash"])
        campaign.add("Birch", CAST["Birch"], npc=True)
        seat = campaign.seat(campaign.seats().players["Ash"])
        punch = {"do": "fight", "who": "Ash", "by": "Birch"}
        assert seat.play(punch).do == "fight"
        with pytest.raises(woundbook.Forbidden):
            seat.play(punch | {"heavy": True})


@pytest.mark.filterwarnings("error")
def test_its_fields_may_have_the_everyday_words_that_hooks_avoid():
    class Mend(brawl.Next):
        heals: int
        needs: int = 0
        form: str = ""
        chances: int = 0

    assert Mend.parse({"who": "Ash", "heals": 2}).details() == "heals 2"
    with pytest.raises(woundbook.InvalidInput, match="heals: is required"):
        Mend.parse({"who": "Ash"})
