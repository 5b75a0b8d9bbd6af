"""What the words for rerolled 1s, classes and several weapons do at a table."""

import pytest

import woundbook
from tests.helpers import do
from tests.rules.wrath_and_glory.table import NO, ORK, VEX, table
from woundbook.rulesets.wrath_and_glory import RULESET, Sheet
from woundbook.rulesets.wrath_and_glory.features import features, ignored

GUNS = {"gun": "7 +2ED, pool 3", "bow": "7 +2ED, pool 3", "sling": "7 +2ED, pool 3"}


def vex_with(effect):
    return table(Vex={"weapons": GUNS, "abilities": {"Knack": effect}})


def shot(weapon="gun", **answers):
    return do("attack", "Ork", NO | answers, by="Vex", weapon=weapon)


def test_an_attacks_ones_are_rolled_again():
    attack = shot(pool="1 2", wrath="4", reroll_ones="5", ed="4 4")
    scene = vex_with("reroll 1s")
    assert scene(attack).characters["Ork"].wounds == 2
    assert "Knack: the 1s are rolled again" in scene.told(attack)


def test_ones_on_extra_dice_are_rolled_again():
    attack = shot(pool="4 4", wrath="2", ed="1 2", reroll_ed="6")
    assert vex_with("reroll 1s on ED")(attack).characters["Ork"].wounds == 2


def test_rerolled_ones_have_exact_odds():
    scenario = {
        "ruleset": "wrath-and-glory",
        "characters": {
            "Vex": VEX | {"abilities": {"Knack": "reroll 1s"}},
            "Ork": ORK | {"defence": 1},
        },
        "forecast": {"action": {"do": "attack", "who": "Ork", "by": "Vex", "mortal": 1, "pool": 3}},
    }
    misses = (2 / 6 + 1 / 6 * 1 / 2) ** 2 * 1 / 2
    assert woundbook.forecast(scenario).action.chances["hit"] == pytest.approx(1 - misses)


@pytest.mark.parametrize(("weapon", "wounds"), [("gun", 3), ("bow", 3), ("sling", 0)])
def test_with_may_name_several_weapons(weapon, wounds):
    attack = shot(weapon, pool="4 4", wrath="2", ed="2 2")
    assert vex_with("+3 damage, with gun or bow")(attack).characters["Ork"].wounds == wounds


@pytest.mark.parametrize(("keyword", "wounds"), [("ELITE", 3), ("TROOP", 0)])
def test_a_threats_class_counts_as_a_keyword(keyword, wounds):
    attack = shot(pool="4 4", wrath="2", ed="2 2")
    assert vex_with(f"+3 damage, against {keyword}")(attack).characters["Ork"].wounds == wounds


def test_a_battlecry_may_be_for_some_foes_only():
    scene = table(
        Ork={"abilities": {"Null": "battlecry: fear 9 for PSYKER"}}, Doc={"keywords": ["PSYKER"]}
    )
    after = scene(do("battlecry", None, {"pool": "2 2", "wrath": "2"}, by="Ork")).characters
    assert ("fear" in after["Doc"].conditions, "fear" in after["Vex"].conditions) == (True, False)


def test_what_the_sheet_already_counts_is_shown_as_applied():
    abilities = {
        "Leader": {"text": "It has 2 Ruin.", "counted": True},
        "Digs": {"text": "It digs."},
    }
    sheet = Sheet.parse(ORK | {"abilities": abilities})
    shown = features(sheet, RULESET.start(sheet, RULESET.options()))
    assert [each.standing for each in shown] == ["applied", "left to the GM"]
    assert ignored(sheet, full_rules=True) == ["Digs"]


def test_a_heavy_weapon_may_be_no_burden():
    attack = shot(pool="4 4", wrath="2", ed="4 4")
    heavy = {"gun": "7 +2ED / Heavy (6), pool 3"}
    scene = table(Vex={"weapons": heavy, "abilities": {"Harness": "ignores heavy"}})
    assert scene(attack).characters["Ork"].wounds == 2
    assert "Heavy" in table(Vex={"weapons": heavy}).told(shot(pool="4 4", wrath="2"))
