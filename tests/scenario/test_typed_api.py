"""Playing from Python with sheet and action classes, and no dictionaries."""

import pytest

import woundbook
from woundbook.rulesets import foresight, mannerism
from woundbook.rulesets import wrath_and_glory as wg


@pytest.fixture
def game():
    game = woundbook.Game(wg.RULESET, wg.Options(critical_table=False), seed=1)
    game.add("Vex", wg.Sheet(tier=2, toughness=4, willpower=3, armour=3))
    return game


def test_an_action_gives_its_entry_and_changes_the_status(game):
    entry = game.play(wg.Hit(who=["Vex"], damage=11, ap=2).answering(determination="6 4 2 1"))
    assert (entry.id, entry.do, entry.title) == (1, "hit", "hit Vex: damage 11, ap 2")
    assert (game.status("vex").wounds, game.status("vex").shock) == (2, 3)
    assert game.report().log == [entry]


def test_it_reports_what_the_same_scenario_would(game):
    game.play(wg.Hit(who="Vex", damage=3, critical=True))
    scenario = {
        "ruleset": "wrath-and-glory",
        "options": {"critical_table": False},
        "characters": {"Vex": {"tier": 2, "toughness": 4, "willpower": 3, "armour": 3}},
        "actions": [{"do": "hit", "who": "Vex", "damage": 3, "critical": True}],
    }
    assert game.report() == woundbook.run(scenario, seed=1)


def test_an_action_that_fails_halfway_changes_nothing(game):
    game.add("Doc", wg.Sheet(tier=1, toughness=3, willpower=3))
    game.play(wg.Set(who="Doc", wounds=6))
    game.play(wg.Set(who="Vex", wounds=2))
    before = game.report()
    with pytest.raises(woundbook.Refused, match="W19"):
        game.play(wg.Respite(who=["Vex", "Doc"]))
    with pytest.raises(woundbook.InvalidInput, match="determination"):
        game.play(wg.Hit(who=["Vex", "Doc"], damage=9).answering(determination=["1 1 1 1", "9"]))
    assert game.report() == before


def test_a_name_is_taken_once(game):
    with pytest.raises(woundbook.InvalidInput, match="already a character named 'VEX'"):
        game.add("VEX", wg.Sheet(tier=1, toughness=3, willpower=3))


def test_another_games_sheet_or_action_is_turned_away(game):
    with pytest.raises(woundbook.InvalidInput, match="not an action of Wrath & Glory"):
        game.play(foresight.Hit(who="Vex", dc=8, qr=1))
    with pytest.raises(woundbook.InvalidInput, match="character 'Amy'"):
        game.add("Amy", foresight.Sheet(endurance=9, willpower=9))


def test_the_other_games_are_played_the_same_way():
    ward = woundbook.Game(foresight.RULESET)
    ward.add("Amy", foresight.Sheet(endurance=10, willpower=12))
    ward.play(foresight.Wound(who="Amy", levels=2, pain=False))
    ward.play(foresight.Wait(time="6 days").answering(convalescence=[36, 37]))
    assert ward.status("Amy").level == 1

    duel = woundbook.Game(mannerism.RULESET, mannerism.Options(tracks=2))
    duel.add("Ila", mannerism.Sheet())
    assert duel.play(mannerism.Wound(who="Ila", level=2).answering(track=2)).result == {"level": 2}
    assert duel.status("Ila").tracks == [[], [1, 2]]
