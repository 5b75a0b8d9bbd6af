"""Who plays a new character, the side that they are on, and the name that they get."""

import pytest

from tests.helpers import HERO, ORK
from woundbook import Campaign, InvalidInput, Member, Newcomer

RAT = {"kind": "threat", "resilience": 3, "max_wounds": 1, "max_shock": 1, "defence": 2}
RATS = {"mob": 10, "resilience": 3, "max_wounds": 1, "max_shock": 1, "defence": 2}


def character(campaign, name):
    table = campaign.sight().known
    return table.characters[table.find(name)]


def marks(campaign, name):
    return character(campaign, name).npc, character(campaign, name).side


def on_screen(campaign):
    return list(campaign.screen().status().characters)


@pytest.mark.parametrize("sheet", [RAT, RATS])
def test_a_threat_is_an_npc_however_it_is_added(sheet, campaign, cli, tmp_path):
    campaign.add("Added", sheet)
    campaign.admit([Newcomer("Admitted", sheet)])
    cli("add Typed " + " ".join(f"--{name} {value}" for name, value in sheet.items()))
    for name in ("Added", "Admitted", "Typed"):
        assert marks(campaign, name) == (True, "enemies")
        assert campaign.screen().status().characters[name].model_dump() == {"outlook": "well"}
    assert set(campaign.seats().players) == {"Vex", "Doc"}
    scenario = {"ruleset": "wrath-and-glory", "characters": {"Listed": sheet}}
    with Campaign.create_from(tmp_path / "other.woundbook", scenario) as other:
        assert marks(other, "Listed") == (True, "enemies")


def test_a_player_can_be_given_a_threat_to_play(campaign, cli):
    cli("add Hound --kind threat --resilience 5 --max-wounds 3 --max-shock 2 --no-npc --side party")
    assert marks(campaign, "Hound") == (False, "party")
    assert "Hound" in campaign.seats().players


def test_a_side_is_settled_on_arrival_and_moves_only_when_it_is_set(campaign, cli):
    cli("edit vex --npc")
    cli("edit ork --no-npc")
    assert (marks(campaign, "Vex"), marks(campaign, "Ork")) == ((True, "party"), (False, "enemies"))
    cli("edit doc --side NONE")
    campaign.admit([Newcomer("Doc", HERO)], update=True)
    assert marks(campaign, "Doc") == (False, "none")
    cli("remove --enemies")
    with Campaign(campaign.path) as reopened:
        assert list(reopened.status().characters) == ["Vex", "Doc"]
        assert marks(reopened, "Vex") == (True, "party")


def test_an_ally_can_be_spawned_and_kept_in_an_encounter(campaign, cli):
    campaign.add_to_bestiary([Newcomer("Guide", RAT)])
    cli("spawn guide --side party")
    cli("encounter save Escort")
    cli("remove --npcs")
    cli("encounter start escort")
    assert marks(campaign, "Guide") == (True, "party")
    assert marks(campaign, "Ork") == (True, "enemies")


def test_a_scenario_gives_sides(tmp_path):
    scenario = {
        "ruleset": "wrath-and-glory",
        "characters": {"Vex": HERO, "Guide": RAT, "Clerk": HERO},
        "npcs": ["clerk"],
        "sides": {"guide": "Party", "Clerk": "none"},
    }
    with Campaign.create_from(tmp_path / "a.woundbook", scenario) as campaign:
        found = [marks(campaign, name) for name in ("Vex", "Guide", "Clerk")]
    assert found == [(False, "party"), (True, "party"), (True, "none")]
    for sides, words in [({"Gide": "party"}, "sides: .*Guide"), ({"Vex": "us"}, "Vex.*side: ")]:
        with pytest.raises(InvalidInput, match=words):
            Campaign.create_from(tmp_path / "b.woundbook", scenario | {"sides": sides})


def test_an_encounter_keeps_who_goes_first(campaign):
    campaign.save_encounter("Trap", [Member("Rat", RAT)], first="enemies")
    campaign.save_encounter("trap", [Member("Rat", RAT, 2)])
    assert campaign.rename_encounter("trap", "Pit").first == "enemies"
    with Campaign(campaign.path) as reopened:
        assert reopened.encounter("Pit").first == "enemies"


def test_an_arrival_takes_the_name_of_someone_hidden(campaign, cli):
    campaign.add_to_bestiary([Newcomer("Lurker", RAT)])
    assert "Added Lurker; the hidden Lurker is now Lurker 2." in cli("spawn lurker")
    assert on_screen(campaign) == ["Vex", "Doc", "Ork", "Lurker"]
    assert character(campaign, "Lurker 2").hidden
    assert character(campaign, "Lurker 2").sheet.kind == campaign.sheet("Ork").kind
    campaign.undo()
    assert character(campaign, "Lurker").hidden


def test_no_number_in_sight_counts_anyone_hidden(campaign):
    campaign.add("Spy", ORK, copies=3, hidden=True)
    campaign.remove("Spy 1")
    assert campaign.add("Spy", ORK, copies=2) == ["Spy 1", "Spy 2"]
    campaign.save_encounter("More", [Member("Spy", ORK, 2, hidden=True), Member("Spy", ORK, 2)])
    campaign.start_encounter("More")
    assert on_screen(campaign)[3:] == ["Spy 1", "Spy 2", "Spy 3", "Spy 4"]
    assert sum(name.startswith("Spy") for name in campaign.status().characters) == 8
