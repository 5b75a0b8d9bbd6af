"""Psychic powers, the later traits, and pools from skills (W1, W49, W50)."""

import pytest

from tests.helpers import do
from tests.rules.wrath_and_glory.table import NO, asks, attack, dice_of, dn_of, pools, skirmish
from woundbook.rulesets.wrath_and_glory import Sheet

play = skirmish()
JAM = {"pool": "1 1", "wrath": 1}


def test_w1_a_weapon_with_no_pool_takes_an_attribute_and_a_skill():
    weapons = {"gun": "9", "blade": "S+1", "bolt": "1 Mortal / Psychic", "own": "9, pool 2"}
    skills = {"agility": 2, "ballistic_skill": 1, "weapon_skill": 3, "psychic_mastery": 2}
    scene = skirmish(Ada=skills | {"weapons": weapons})
    assert [dice_of(scene, attack(name)) for name in weapons] == [3, 7, 5, 2]
    unskilled = Sheet.parse(skirmish(Ada={"weapons": weapons}).characters["Ada"])
    assert "give agility and ballistic_skill" in unskilled.warnings()[0]


@pytest.mark.parametrize(
    ("line", "harm"),
    [
        ("2 Mortal / Psychic", (2, 0)),
        ("1d3 Mortal Wounds / Psychic, Potency (2)", (3, 0)),
        ("1d3+1 Shock / Psychic, Potency (1)", (0, 6)),
        ("8 / Psychic", (1, 0)),
        ("8 / Psychic, Potency (3)", (3, 0)),
    ],
)
def test_w49_what_three_shifts_buy(line, harm):
    dice = {"mortal_amount": 2, "shock_amount": 2, "ed": 6}
    assert pools(play.status("Brute", do("hit", "Brute", dice, weapon=line, shifts=3))) == harm


def test_w49_a_power_earns_glory_but_no_critical_and_a_shift_for_glory_buys_nothing():
    dice = {"pool": "6 6", "wrath": 6, "shift_glory": "yes"}
    report = play(attack("1 Mortal / Psychic, Potency (1), pool 3", answers=dice))
    assert report.log[-1].result == {"success": True, "critical": False, "shifts": 2}
    assert (report.characters["Brute"].wounds, report.table["glory"]) == (2, 2)


def test_w49_perils_and_a_lines_own_dn():
    assert "Perils of the Warp" in play(attack("9 / Psychic, pool 3", answers=JAM)).log[-1].summary
    no_defence = skirmish(Brute={"defence": None})
    assert dn_of(no_defence, attack("1 Mortal / DN 5, pool 3", cover=2, modifier=1)) == 6
    play.rejects("leave that out", attack("1 Mortal, pool 3", mortal=2))


@pytest.mark.parametrize(
    ("sheet", "fields", "dn", "conditions"),
    [
        ({}, {}, 4, ["prone"]),
        ({"powered": True}, {}, 4, []),
        ({}, {"braced": True}, 2, []),
        ({"strength": 4}, {}, 2, []),
        ({"strength": None}, {}, 2, []),
    ],
)
def test_w50_heavy(sheet, fields, dn, conditions):
    scene, shot = skirmish(Ada=sheet), attack("gun", answers=JAM, traits="Heavy (4)", **fields)
    assert (dn_of(scene, shot), scene.status("Ada", shot).conditions) == (dn, conditions)


def test_w50_tearing_rolls_the_blanks_again_and_their_sixes_count():
    dice = NO | {"ed": "6 3 1", "reroll_ed": "6 2"}
    hit = do("hit", "Brute", dice, weapon="7 +3ED / Tearing, Mortal (1)")
    assert play.status("Brute", hit).wounds == 4 + 2
    brutal = do("hit", "Brute", {"ed": "6 3 1"}, weapon="7 +3ED / Tearing, Brutal")
    assert asks(play, brutal) == "reroll_ed 1d6"


def test_w50_sustained_adds_dice_that_can_be_rerolled():
    def shot(**dice):
        return attack(
            "gun", answers={"pool": "6 1", "wrath": 6} | dice, traits="Sustained", modifier=7
        )

    assert asks(play, shot()) == "sustained 2d6"
    assert asks(play, shot(sustained="6 2", reroll="yes")) == "reroll_pool 2d6"
    play.rejects("face", shot(pool="2 icons"))


@pytest.mark.parametrize(
    ("keywords", "dice"), [("ork", 3), ("daemon", 4), ("psyker, daemon, ork", 6), ("grot", 1)]
)
def test_w50_bane_and_blessed(keywords, dice):
    hit = do("hit", "Brute", weapon="9 +1ED / Bane (ORK), Blessed (3)")
    assert asks(skirmish(Brute={"keywords": keywords}), hit) == f"ed {dice}d6"
