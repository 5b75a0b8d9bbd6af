"""Rules that meet in one action. Each result was worked out from the rules before it was run."""

import pytest

from tests.helpers import do
from tests.rules.wrath_and_glory.table import (
    ADA,
    DOC,
    asks,
    attack,
    condition,
    dice_of,
    dn_of,
    skirmish,
)

MISS = {"pool": "0 icons", "wrath": 2}
PIN = do("pin", "Ada", {"pool": "4 4", "wrath": 2}, by="Brute", weapon="gun")
KILL_THE_BRUTE = do("set", "Brute", dead=True)


def armed(line, *effects, **others):
    """Ada has `it` too, and these abilities."""
    abilities = {f"Gift {number}": each for number, each in enumerate(effects, 1)}
    ada = {"weapons": ADA["weapons"] | {"it": line}, "abilities": abilities}
    return skirmish(Ada=ada, **others)


@pytest.mark.parametrize(
    ("line", "effects", "before", "fields", "dn"),
    [
        # Defence 2 - 3 stops at 1, and - 5 at 1 again. Only then come long range and the call.
        ("9, pool 3", ["-5 DN"], [condition("Brute", "vulnerable", 3)],
         {"range": "long", "called_shot": 2}, 5),
        # Cover and Prone are counted before the floor: 2 + 2 + 1 - 4.
        ("9, pool 3", [], [condition("Brute", "vulnerable", 4), condition("Brute", "prone")],
         {"cover": 2, "range": "medium"}, 1),
        ("9, pool 3", ["trait Flamer"], [condition("Brute", "cover", 2)], {}, 2),
        ("9, pool 3", [], [condition("Brute", "cover", 2)], {"cover": 0}, 2),
        ("9, pool 3", [], [condition("Brute", "cover", 2)], {"charge": True}, 2),
        ("9 / Pistol, pool 3", [], [condition("Brute", "prone")], {"engaged": True}, 5),
        ("1 Mortal / Psychic, pool 3", [], [condition("Brute", "cover"), PIN], {}, 3),
        ("1 Mortal / Psychic, DN 4, pool 3", ["+1 DN"], [condition("Brute", "cover")], {}, 5),
        ("9 / Blast (2), Heavy (4), pool 3", [], [PIN], {}, 7),
        ("9 / Heavy (4), pool 3", [], [condition("Ada", "frenzied")], {}, 2),
        # Two targets, and the giver is not the first: 2 + 2, with nothing for being pinned.
        ("9, pool 3", [], [PIN], {"who": ["Grots", "Brute"]}, 4),
        ("9, pool 3", [], [PIN], {"who": ["Brute", "Grots"]}, 6),
        ("9, pool 3", [], [PIN, KILL_THE_BRUTE], {"who": ["Brute", "Grots"]}, 2),
        ("9 / Salvo 1, Reaping, pool 3", ["-2 multi-attack"], [],
         {"who": ["Brute", "Grots"], "spray": True}, 2),
        ("9 / Spread, Pistol, pool 3", [], [], {"who": ["Brute", "Grots"], "engaged": True}, 4),
        ("9 / Spread, pool 3", [], [], {"who": ["Brute", "Grots"], "range": "medium"}, 4),
    ],
)  # fmt: skip
def test_the_dn(line, effects, before, fields, dn):
    assert dn_of(armed(line, *effects), *before, attack("it", **fields)) == dn


def test_the_first_living_target_decides_the_pool_and_the_abilities_though_it_is_missed():
    giant = {"size": "huge", "defence": 9, "keywords": ["ORK"]}
    scene = armed("2 / Bane (ORK), pool 3", "+1 damage, against ORK", Brute=giant)
    both = attack("it", ["Brute", "Grots"], {"pool": "6 6 1 1", "wrath": 2, "ed": "4 1"})
    report = scene(both)  # 2 + 1 + 1 Icon beats Resilience 3
    assert (report.characters["Brute"].wounds, report.characters["Grots"].mob) == (0, 5)
    assert dice_of(scene, KILL_THE_BRUTE, attack("it", ["Brute", "Grots"])) == 3


def test_a_cost_is_paid_before_the_roll_and_so_may_leave_nothing_for_a_reroll():
    scene, shot = armed("9, pool 3", "+1 ED, costs 2 wrath"), attack("it", answers=MISS)
    assert asks(scene, shot) == "reroll no"
    assert asks(scene, shot | {"using": ["Gift 1"]}) is None


def test_glory_for_an_ability_and_for_dice_is_counted_together():
    scene = armed("9, pool 3", "+1 ED, costs 1 glory")
    shot = attack("it", answers=MISS, using=["Gift 1"], glory_dice=1)
    scene.refuses("W47", do("glory", change=1), shot)
    assert scene(do("glory", change=2), shot).table["glory"] == 0


def test_sustained_dice_are_rerolled_and_shift_but_a_rerolled_six_adds_none():
    scene = armed("7 / Sustained, pool 2", "reroll failures, +2 DN", "+1 ED a shift")
    dice = {"pool": 6, "wrath": 2, "sustained": 1, "reroll_pool": 6, "reroll_wrath": 6}
    report = scene(attack("it", answers=dice | {"ed": "4 4"}), critical_table=False)
    assert report.log[-1].result == {"success": True, "critical": True, "shifts": 1}
    assert (report.characters["Brute"].wounds, report.characters["Ada"].wrath) == (2, 2)


def test_a_shift_given_for_glory_buys_no_potency_but_still_rends():
    scene = armed("7 / Psychic, Potency (2), Rending (2), pool 3", "+3 ED a shift")
    dice = {"pool": "6 6", "wrath": 6}
    kept = scene(attack("it", answers=dice | {"ed": 4}))
    given = scene(attack("it", answers=dice | {"shift_glory": "yes"}))
    assert [each.characters["Brute"].wounds for each in (kept, given)] == [3, 2]
    assert [each.table["glory"] for each in (kept, given)] == [1, 2]


def test_the_cap_cuts_mortal_wounds_first_and_an_exhausted_victims_shock_comes_after_it():
    scene = skirmish(Brute={"abilities": {"Stone": "at most 2 wounds"}})
    hit = do("hit", "Brute", damage=8, mortal=50, traits="Agonising")
    status = scene.status("Brute", hit)
    assert (status.wounds, status.shock) == (2, 1)
    assert scene.status("Brute", condition("Brute", "exhausted"), hit).wounds == 3


def test_a_limit_on_a_protection_speaks_of_the_hit_and_never_of_fire():
    scene = skirmish(Brute={"abilities": {"Stone": "at most 1 wounds, ranged"}})
    burn = condition("Brute", "on_fire"), do("turn", "Brute", {"fire": 3})
    assert scene.status("Brute", do("hit", "Brute", mortal=3)).wounds == 1
    assert scene.status("Brute", do("hit", "Brute", mortal=3, traits="Psychic")).wounds == 3
    assert scene.status("Brute", *burn).wounds == 3


def test_overheating_then_the_fall_then_the_injury_unless_the_weapon_is_reliable():
    shot = attack("it", answers={"pool": "0 icons", "wrath": 1}, supercharge=True)
    burnt = shot | {"answers": shot["answers"] | {"overheat": 2}}
    line = "9 / Supercharge, Heavy (5), pool 3"
    status = armed(line).status("Ada", burnt)
    assert (status.wounds, status.conditions) == (2, ["prone"])
    reliable = armed(line, "trait Reliable")
    assert reliable.status("Ada", shot).outlook == "well"
    assert reliable.status("Ada", shot, burnt).wounds == 2


def test_a_mob_rolls_to_revive_only_those_that_it_has_to_lose():
    scene = skirmish(Grots={"mob": 2, "abilities": {"Rise": "on death: revive 4+"}})
    blast = do("hit", "Grots", damage=9, traits="Blast (10)")
    assert asks(scene, blast) == "revive 2d6"
    assert scene.status("Grots", blast | {"answers": {"revive": "4 3"}}).mob == 1


def test_a_grant_still_counts_against_the_bleeding_of_the_turn_in_which_it_lapses():
    rise = do("grant", "Brute", name="Rise", effect="on death: revive 2+", turns=1)
    before = rise, do("set", "Brute", wounds=20), condition("Brute", "bleeding")
    status = skirmish().status("Brute", *before, do("end_turn", "Brute", {"revive": 2}))
    assert (status.dead, status.wounds, status.granted) == (False, 20, [])


def test_a_respite_takes_a_grant_and_a_stance_but_ends_no_turn_and_loads_nothing():
    burst = attack("gun", answers=MISS, full_auto=True)
    wild = attack("blade", answers=MISS, all_out=True)
    grant = do("grant", "Ada", name="Ward", effect="+1 defence")
    rest = do("turn", "Ada"), burst, wild, grant, do("respite")
    status = skirmish().status("Ada", *rest, condition("Ada", "hindered"), do("end_turn", "Ada"))
    assert (status.defence, status.granted, status.empty) == (3, [], ["gun"])
    assert status.conditions == ["hindered"]


def test_a_trick_goes_by_whoever_last_put_it_on():
    scene = skirmish(Doc=DOC)
    trick = do("interact", "Brute", {"pool": 4, "wrath": 4}, pool=2, dn=2, condition="hindered")
    twice = trick | {"by": "Ada"}, trick | {"by": "Doc"}, do("turn", "Ada"), do("end_turn", "Brute")
    assert scene.status("Brute", *twice).conditions == ["hindered"]
    assert scene.status("Brute", *twice, do("turn", "Doc")).conditions == []
    by_hand = trick | {"by": "Ada"}, condition("Brute", "hindered")
    assert scene.status("Brute", *by_hand, do("turn", "Ada")).conditions == ["hindered"]
    assert scene.status("Brute", *by_hand, do("end_turn", "Brute")).conditions == []


def test_without_the_full_rules_all_that_is_no_trait_or_ability_still_counts():
    line = "9 / Blast (4), Salvo -, Heavy (9), uses 2, DN 3, pool 3"
    scene = armed(line, "+5 dice, costs 9 wrath", Brute={"size": "large"})
    fields = {"full_auto": True, "engaged": True, "surprise": True, "using": ["Gift 1"]}
    shot = attack("it", ["Brute", "Grots"], MISS, **fields)
    assert dice_of(scene, shot | {"answers": {}}, full_rules=False) == 6
    assert dn_of(scene, shot, full_rules=False) == 5
    status = scene(shot, full_rules=False).characters["Ada"]
    assert (status.uses["it"], status.empty, status.wrath) == (1, [], 2)
