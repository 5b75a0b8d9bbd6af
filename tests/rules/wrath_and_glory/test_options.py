"""Size, cover, an attack's options, Multi-Attack and spending Glory (W41 to W44, W47)."""

import pytest

from tests.helpers import do
from tests.rules.wrath_and_glory.table import asks, attack, condition, dice_of, dn_of, skirmish

play = skirmish()
SHOT_AT_ADA = do("attack", "Ada", pool=2, damage=1)
GLORY = do("glory", change=3)


@pytest.mark.parametrize(
    ("size", "dice", "defence"),
    [("tiny", 0, 3), ("small", 0, 2), ("large", 1, 1), ("huge", 2, 1), ("gargantuan", 3, 1)],
)
def test_w41_size(size, dice, defence):
    scene = skirmish(Brute={"size": size}, Ada={"size": size, "initiative": 1})
    assert dice_of(scene, attack("gun")) == 3 + dice
    assert (scene.status("Ada").defence, scene.status("Brute").defence) == (defence, 2)


def test_w41_the_first_living_target_gives_the_dice():
    scene = skirmish(Brute={"size": "huge"})
    assert dice_of(scene, attack("gun", ["Grots", "Brute"])) == 3
    assert dice_of(scene, do("set", "Grots", mob=0), attack("gun", ["Grots", "Brute"])) == 5


@pytest.mark.parametrize(
    ("weapon", "fields", "dn"),
    [
        ("gun", {}, 4),
        ("gun", {"cover": 0}, 2),
        ("gun", {"cover": 1}, 3),
        ("gun", {"traits": "Psychic"}, 4),
        ("gun", {"traits": "Flamer", "cover": 2}, 2),
        ("blade", {"cover": 2}, 2),
        ("bomb", {}, 3),
    ],
)
def test_w42_cover(weapon, fields, dn):
    assert dn_of(play, condition("Brute", "cover", 2), attack(weapon, **fields)) == dn


def test_w42_cover_counts_before_the_floor_and_not_in_the_status():
    hiding = condition("Brute", "cover"), condition("Brute", "vulnerable", 3)
    assert dn_of(play, *hiding, attack("gun")) == 1
    assert play.status("Brute", hiding[0]).defence == 2
    play.rejects("cover is 1 or 2", condition("Brute", "cover", 3))


@pytest.mark.parametrize(
    ("weapon", "fields", "dice", "dn"),
    [
        ("blade", {"charge": True}, 5, 2),
        ("blade", {"all_out": True, "charge": True}, 7, 2),
        ("gun", {"called_shot": 3}, 3, 5),
        ("gun", {"called_shot": 1, "modifier": -9}, 3, 2),
        ("gun", {"surprise": True}, 5, 2),
        ("gun", {"full_auto": True}, 5, 2),
        ("pistol", {"engaged": True}, 3, 4),
    ],
)
def test_w43_what_an_option_adds_to_the_test(weapon, fields, dice, dn):
    action = attack(weapon, **fields)
    assert (dice_of(play, action), dn_of(play, action)) == (dice, dn)


@pytest.mark.parametrize(
    ("weapon", "fields", "pool", "extra"),
    [
        ("gun", {"called_shot": 2}, "6 4", 3),
        ("gun", {"surprise": True}, "4 1 1 1", 3),
        ("pistol", {"engaged": True}, "6 4", 2),
    ],
)
def test_w43_what_an_option_adds_to_the_extra_dice(weapon, fields, pool, extra):
    action = attack(weapon, answers={"pool": pool, "wrath": 4}, **fields)
    assert asks(play, action) == f"ed {extra}d6"


def test_w43_a_charge_is_melee_but_adds_no_strength():
    charge = attack("gun", answers={"pool": "4 1 1", "wrath": 4, "ed": 1}, charge=True, cover=2)
    assert play.status("Brute", charge).wounds == 2


def test_w43_all_out_lasts_until_the_next_turn_and_does_not_add_up():
    scene, all_out = skirmish(Ada={"initiative": 7}), attack("blade", all_out=True)
    assert scene.status("Ada", all_out, all_out, do("end_turn", "Ada")).defence == 4
    assert dn_of(scene, all_out, SHOT_AT_ADA) == 4
    assert dn_of(scene, all_out, do("turn", "Ada"), SHOT_AT_ADA) == 6


def test_w43_refusals():
    skirmish(Ada={"initiative": 3}).refuses("W43", attack("blade", all_out=True))
    play.refuses("W43", attack("gun", engaged=True))


@pytest.mark.parametrize(
    ("words", "action"),
    [
        ("not aimed", attack("blade", aim=True)),
        ("only for melee", attack("gun", charge=True, range="short")),
        ("only for melee", attack("blade", all_out=True, range="long")),
        ("say who attacks", do("attack", "Brute", pool=2, damage=9, all_out=True)),
        ("Salvo", attack("pistol", full_auto=True)),
        ("Salvo", attack("9 / Salvo -, pool 3", spray=True)),
        ("cannot go with", attack("gun", full_auto=True, spray=True)),
        ("only for a ranged", attack("pistol", engaged=True, aim=True)),
        ("only for a ranged", attack("pistol", engaged=True, range="short")),
        ("only for a ranged", attack("blade", engaged=True)),
        ("only for a ranged", attack("pistol", engaged=True, traits="Psychic")),
        ("at most 3", attack("gun", called_shot=4)),
        ("only a hero", attack("gun", "Ada", by="Brute", glory_dice=1)),
    ],
)
def test_w43_an_option_on_the_wrong_attack_is_bad_input(words, action):
    play.rejects(words, action)


@pytest.mark.parametrize("limit", [do("set", "Ada", wounds=9), condition("Ada", "exhausted")])
@pytest.mark.parametrize(
    "action",
    [
        *(attack("gun", **{each: 1}) for each in ("aim", "called_shot", "full_auto", "spray")),
        *(attack("blade", **{each: 1}) for each in ("charge", "all_out", "braced")),
        attack("gun", ["Brute", "Grots"]),
        do("pin", "Brute", by="Ada", weapon="gun"),
        do("full_defence", "Ada"),
    ],
)
def test_w14_only_the_simplest_actions(limit, action):
    play.refuses("W14", limit, action)
    assert play.result(limit, attack("bomb", ["Brute", "Grots"], surprise=True))


def test_w27_without_the_full_rules_an_option_that_needs_a_trait_adds_nothing():
    for option in ("full_auto", "spray", "engaged"):
        action = attack("gun", **{option: True})
        assert dice_of(play, action, full_rules=False) == 3
        assert dn_of(play, action, full_rules=False) == 2
        assert play.status("Ada", action, full_rules=False).empty == []
    assert dice_of(play, attack("blade", charge=True), full_rules=False) == 5


CROWD = skirmish(Imp={**skirmish().characters["Brute"], "defence": 3})
ALL = ["Imp", "Brute", "Grots"]


@pytest.mark.parametrize(
    ("fields", "dn"),
    [
        ({}, 6),
        ({"traits": "Reaping"}, 4),
        ({"spray": 1}, 4),
        ({"spray": 1, "traits": "Reaping"}, 2),
    ],
)
def test_w44_the_penalty(fields, dn):
    assert dn_of(CROWD, attack("gun", ALL, **fields)) == dn


def test_w44_each_is_hit_by_their_own_dn_and_the_first_who_is_takes_the_critical():
    dice = {"pool": "6 6", "wrath": 6, "ed": 1, "critical": "3 1"}
    report = CROWD(attack("gun", ALL, dice))
    imp, brute, grots = (report.characters[name] for name in ALL)
    assert (imp.wounds, brute.wounds, grots.mob) == (0, 3, 5)
    assert report.log[-1].result == {"success": True, "critical": True, "shifts": 0, "missed": [1]}
    assert "The attack misses Imp" in CROWD.told(attack("gun", ALL, dice))


def test_w44_every_target_needs_a_defence():
    skirmish(Grots={"defence": None}).rejects("neither defence", attack("gun", ["Brute", "Grots"]))


def test_w43_spray_strikes_more_of_a_lone_mob_only():
    dice = {"pool": "6 4", "wrath": 4, "ed": 1}
    assert play.status("Grots", attack("gun", "Grots", dice, spray=True)).mob == 1
    assert play.status("Grots", attack("gun", ["Grots", "Brute"], dice, spray=True)).mob == 5
    assert play.status("Grots", attack("gun", "Grots", dice, spray=True, traits="Blast 2")).mob == 5


def test_w47_glory_buys_dice_and_damage_hit_or_miss():
    def spending(**dice):
        return play(GLORY, attack("gun", answers=dice, glory_dice=1, glory_damage=2))

    hit, miss = spending(pool="4 1 1", wrath=4, ed=1), spending(pool="1 1 1", wrath=2)
    assert (hit.characters["Brute"].wounds, hit.table["glory"], miss.table["glory"]) == (4, 0, 0)
    play.refuses("W47", GLORY, attack("gun", glory_dice=2, glory_damage=2))
