import pytest

from tests.helpers import do
from tests.rules.wrath_and_glory.table import DYING, NO, play, table

MAIMED = do("set", "Vex", wounds=9, traumatic_injuries=["arm", "leg"])


def roll(plain, wrath, dn, **answers):
    pool = len(plain.split()) + len(wrath.split())
    return do("test", "Vex", {"pool": plain, "wrath": wrath, **answers}, pool=pool, dn=dn)


def attack(who, plain, wrath, answers=None, **fields):
    pool = len(plain.split()) + len(wrath.split())
    return do("attack", who, {"pool": plain, "wrath": wrath} | (answers or {}), pool=pool, **fields)


@pytest.mark.parametrize(
    ("plain", "wrath", "dn", "success", "shifts", "complication"),
    [
        ("4 5 1", "2", 3, False, 0, False),
        ("4 5 1", "4", 3, True, 0, False),
        ("6 4 4", "1", 3, True, 0, True),
        ("6 4 4", "4", 3, True, 1, False),
        ("4 4 4 4", "4", 1, True, 0, False),
        ("6 6 6", "6", 3, True, 2, False),
        ("4 4", "6", 2, True, 1, False),
        ("6 6", "1", 5, False, 0, True),
        ("", "6", 2, True, 0, False),
    ],
)
def test_w12_icons_meet_the_dn_and_spare_sixes_shift(
    plain, wrath, dn, success, shifts, complication
):
    expected = {"success": success, "shifts": shifts, "complication": complication}
    assert play.result(roll(plain, wrath, dn)) == expected


def test_w12_wounds_add_1_to_the_dn_and_shock_does_not():
    assert not play.result(do("set", "Vex", wounds=5), roll("4 4", "4", 3))["success"]
    assert play.result(do("set", "Vex", wounds=5), roll("4 6", "4", 3))["success"]
    assert play.result(do("set", "Vex", shock=9), roll("4 4", "4", 3))["success"]


def test_w12_the_dying_swap_a_die_for_each_traumatic_injury_within_the_pool():
    assert play.status("Vex", MAIMED).wrath_dice == 3
    assert play.result(MAIMED, roll("4 4", "4 4 4", 4))["success"]
    assert play.result(MAIMED, roll("", "6 6", 3))["success"]
    play.rejects("pool: 2d6 needs 2 faces", MAIMED, roll("4 4 4 4", "4", 4))


def test_w12_complications_cost_only_the_dying_and_only_one_injury():
    vex = play.status("Vex", MAIMED, roll("4", "1 1 1", 1, traumatic_injury=6))
    assert (vex.traumatic_injuries, vex.outlook) == (["arm", "leg", "eye"], "dying")
    assert (
        play.status("Vex", do("set", "Vex", wounds=8), roll("4", "1", 1)).traumatic_injuries == []
    )


def test_w12_a_fatal_complication_comes_after_the_attack_has_landed():
    last = do("set", "Vex", wounds=9, traumatic_injuries=["arm", "leg", "eye"])
    after = play(last, attack("Ork", "5", "4 4 2 1", by="Vex", damage=10)).characters
    assert (after["Ork"].wounds, after["Vex"].dead) == (3, True)


def test_w12_a_miss_still_pays_for_its_complication():
    miss = attack("Ork", "2", "1", {"traumatic_injury": 1}, by="Vex", damage=10)
    assert play.status("Vex", DYING, miss).traumatic_injuries == ["hand"]


def test_w13_the_dn_is_defence_plus_the_modifier():
    assert play.result(attack("Vex", "4 4", "4", damage=1))["success"]
    assert not play.result(attack("Vex", "4 4", "4", damage=1, modifier=1))["success"]
    assert play.result(attack("Vex", "4 1", "4", damage=1, modifier=-1))["success"]


def test_w13_the_dn_is_at_least_1_before_wounded_is_added():
    assert not play.result(attack("Ork", "1", "2", damage=9, modifier=-5))["success"]
    hurt, easy = do("set", "Vex", wounds=1), {"by": "Vex", "damage": 9, "modifier": -5}
    assert not play.result(hurt, attack("Ork", "4", "2", **easy))["success"]
    assert play.result(hurt, attack("Ork", "4", "4", **easy))["success"]


def test_w13_the_targets_wounds_do_not_hinder_an_unnamed_attacker():
    assert play.result(DYING, attack("Vex", "4 4", "4", damage=1))["success"]


def test_w13_a_miss_deals_nothing_and_is_never_critical():
    report = play(attack("Vex", "1", "6", damage=20, mortal=2, shock=2))
    assert report.log[-1].result == {"success": False, "critical": False, "shifts": 0}
    assert report.characters["Vex"].outlook == "well"


def test_w13_each_shift_is_one_more_extra_die():
    hit = attack("Ork", "6 6 4", "4", {"ed": "6 4 4"}, damage=7, ed=1)
    assert (play.result(hit)["shifts"], play.status("Ork", hit).wounds) == (2, 4)
    rolled = attack("Ork", "6 4", "4", {"ed_count": 2, "ed": "3 3 3"}, weapon="7 +1d3ED Brutal")
    assert play.status("Ork", rolled).wounds == 3


def test_w13_a_6_on_the_wrath_die_is_a_critical():
    hit = attack("Ork", "1", "6", {"critical": "6 1", "critical_amount": 1}, damage=2)
    assert (play.result(hit)["critical"], play.status("Ork", hit).wounds) == (True, 5)


@pytest.mark.parametrize(("wrath", "critical"), [("6 6 6", True), ("6 6 5", False)])
def test_w13_several_wrath_dice_must_all_show_6(wrath, critical):
    assert (
        play.result(MAIMED, attack("Ork", "2", wrath, by="Vex", damage=1))["critical"] is critical
    )


def test_w13_against_a_mob_spare_icons_strike_members_and_nothing_shifts():
    hit = attack("Grots", "6 6", "4", {"ed": "4"}, damage=3, ed=1)
    assert (play.result(hit)["shifts"], play.status("Grots", hit).mob) == (0, 2)
    hurt = do("set", "Vex", wounds=1)
    assert play.status("Grots", hurt, hit | {"by": "Vex"}).mob == 3


def test_w13_an_attack_needs_a_pool_and_a_defence():
    play.rejects("pool is required", do("attack", "Vex", damage=9))
    play.rejects("Doc has neither defence nor initiative", do("attack", "Doc", pool=4, damage=9))


def test_w13_a_weapon_on_the_sheet_gives_its_pool_and_its_line():
    armed = table(Ork={"weapons": {"Big Choppa": "S+4 +1ED AP-1, pool 3"}})
    answers = NO | {"pool": "4 4", "wrath": 4, "ed": 6}
    swing = do("attack", "Vex", answers, by="Ork", weapon="big choppa")
    assert armed.status("Vex", swing).wounds == 4 + 5 + 2 - 7


def test_w14_the_dying_cannot_stand_or_walk_and_the_exhausted_can_walk():
    dying = " ".join(play.status("Vex", DYING, do("set", "Vex", shock=6)).effects)
    exhausted = " ".join(play.status("Vex", do("set", "Vex", shock=6)).effects)
    for limit in ("crawl", "Fall Back", "plain Combat Action"):
        assert limit in dying
        assert limit in exhausted
    assert ("cannot stand" in dying, "walk" in dying) == (True, False)
    assert ("cannot stand" in exhausted, "walk" in exhausted) == (False, True)
    assert play.status("Vex").effects == ["Acts freely"]
