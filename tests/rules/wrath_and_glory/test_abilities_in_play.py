"""Abilities' changes, limits, costs and triggers, and grants (W52 to W56)."""

import pytest

from tests.helpers import do
from tests.rules.wrath_and_glory.table import (
    asks,
    attack,
    condition,
    dice_of,
    dn_of,
    pools,
    skirmish,
)

HITS = {"pool": "4 1", "wrath": 4}
TURN, END = do("turn", "Ada"), do("end_turn", "Ada")


def having(effect, who="Ada", **fields):
    return skirmish(**{who: {"abilities": {"Gift": effect}, **fields}})


def test_w52_abilities_add_up_under_their_names_and_text_changes_nothing():
    abilities = {"Gift": "+rank dice", "Knack": "+tier dice", "Lore": {"text": "+9 dice"}}
    scene = skirmish(Ada={"abilities": abilities})
    assert "Pool 3 + Gift 1 + Knack 2 = 6 dice" in scene.told(attack("gun"))
    told = scene.told(attack("gun"), full_rules=False)
    assert "Left to the GM from the abilities of Ada: Gift, Knack and Lore" in told
    assert dice_of(scene, attack("gun"), full_rules=False) == 3


def test_w52_the_status_counts_only_defence_without_limits():
    scene = skirmish(Ada={"abilities": {"A": "+1 defence", "B": "+2 defence, melee"}})
    assert (scene.status("Ada").defence, scene.status("Ada", full_rules=False).defence) == (4, 3)


def test_w52_a_threat_without_a_tier_takes_the_partys():
    assert dice_of(having("+tier dice", "Brute"), attack("gun", "Ada", by="Brute")) == 5


def test_w53_changes_to_attacks():
    assert dice_of(having("-9 dice"), attack("gun")) == 1
    assert dn_of(having("-9 DN"), attack("gun", range="long")) == 3
    assert dn_of(having("-9 multi-attack"), attack("gun", ["Brute", "Grots"])) == 2
    hit = do("hit", "Brute", {"ed": "4 4"}, by="Ada", weapon="7 +1ED / Rending (1)")
    assert having("+2 damage, +1 ED, +3 AP").status("Brute", hit).wounds == 7
    assert having("trait Rending (3)").status("Brute", hit | {"shifts": 1}).wounds == 5


def test_w53_more_dice_for_a_shift_but_not_for_potency():
    scene, hit = having("+2 ED a shift"), do("hit", "Brute", by="Ada", weapon="gun", shifts=2)
    assert asks(scene, hit) == "ed 7d6"
    assert asks(scene, hit | {"traits": "Psychic, Potency (1)"}) == "ed 3d6"


def test_w53_a_free_reroll_is_not_asked_for_and_is_the_only_one():
    miss = attack("gun", answers={"pool": "1 1", "wrath": 1, "reroll_pool": "1 1"})
    scene = having("reroll failures")
    assert (asks(scene, miss), scene.status("Ada", miss).wrath) == (None, 2)
    assert "Gift: Ada rerolls 2 dice for nothing" in scene.told(do("wrath", "Ada", change=-2), miss)


def test_w53_changes_to_the_holder():
    assert dn_of(having("+2 defence", "Brute"), attack("gun")) == 4
    warp = do("hit", "Brute", weapon="1 AP-5 / Warp Weapon")
    assert "Resilience 7 + Gift 3 = 10" in having("+3 resilience", "Brute").told(warp)
    assert having("+3 resilience", "Brute").status("Brute", warp).wounds == 1
    hit = do("hit", "Ada", damage=9)
    rolling = hit | {"answers": {"use_determination": "yes"}}
    assert asks(having("+2 determination"), rolling) == "determination 6d6"
    assert asks(having("+2 determination", determination=0), hit) is None


def test_w53_a_cap_stops_annihilation_and_cuts_mortal_wounds_first():
    hit = do("hit", "Brute", damage=9, mortal=90, traits="Agonising")
    assert pools(having("at most 3 wounds", "Brute").status("Brute", hit)) == (3, 2)
    assert pools(having("at most 1 wounds", "Brute").status("Brute", hit)) == (1, 1)


def test_w53_immunity_and_ignoring_wounds():
    scene = having("immune on fire, ignores wounded", "Brute")
    burns = do("hit", "Brute", damage=9, traits="Flamer"), condition("Brute", "on_fire")
    status = scene.status("Brute", *burns)
    assert (status.conditions, status.wounds, status.dn_penalty) == ([], 2, 0)
    assert dn_of(scene, *burns, do("test", "Brute", pool=2, dn=2)) == 2


@pytest.mark.parametrize(
    ("limit", "holds", "fails"),
    [
        ("melee", attack("gun", range="melee"), attack("gun")),
        ("ranged", attack("gun"), attack("gun", traits="Psychic")),
        ("against mobs", attack("gun", ["Grots", "Brute"]), attack("gun", ["Brute", "Grots"])),
        ("against ORK", attack("gun"), attack("gun", "Grots")),
        ("with gun", attack("gun"), attack("pistol")),
        ("when short", attack("pistol", engaged=True), attack("pistol")),
        ("when all-out", attack("blade", all_out=True), attack("blade", charge=True)),
        ("while engaged", attack("blade"), attack("blade", charge=True)),
        ("melee, against ORK", attack("blade"), attack("blade", "Grots")),
    ],
)
def test_w54_limits(limit, holds, fails):
    scene = skirmish(Ada={"abilities": {"Gift": f"+1 dice, {limit}"}}, Brute={"keywords": "ork"})
    assert ("Gift" in scene.told(holds), "Gift" in scene.told(fails)) == (True, False)


def test_w54_limits_on_the_holder_speak_of_the_incoming_hit():
    scene, hit = (
        having("+2 resilience, ranged, while wounded", "Brute"),
        do("hit", "Brute", damage=9),
    )
    assert scene.status("Brute", hit, hit).wounds == 2
    assert scene.status("Brute", hit, hit | {"range": "melee"}).wounds == 4
    burning = condition("Brute", "on_fire"), do("turn", "Brute", {"fire": 3})
    assert having("at most 1 wounds, ranged", "Brute").status("Brute", *burning).wounds == 3
    assert having("at most 1 wounds", "Brute").status("Brute", *burning).wounds == 1


def test_w54_a_switch_counts_only_when_it_is_named():
    scene = having("+2 dice, switch, ranged")
    assert [dice_of(scene, attack("gun", using=each)) for each in ([], "gift")] == [3, 5]
    scene.refuses("W54", attack("blade", using=["Gift"]))
    scene.rejects("using: .*Gilt", attack("gun", using=["Gilt"]))
    having("+2 dice").rejects("no switch or cost", attack("gun", using=["Gift"]))
    assert dice_of(scene, attack("blade", using=["Gift"]), full_rules=False) == 4


def test_w54_costs():
    shot = attack("gun", answers=HITS, using=["Gift"])
    assert having("+1 ED, costs 2 wrath").status("Ada", shot).wrath == 0
    having("+1 ED, costs 2 wrath").refuses("W54", shot, shot)
    having("+1 ED, costs 1 glory").refuses("W47", do("glory", change=1), shot | {"glory_dice": 1})
    scene, shot = having("+1 ED, costs 2 ruin", "Brute", personal_ruin=1), shot | {"by": "Brute"}
    report = scene(shot)
    assert (report.characters["Brute"].ruin, report.table["ruin"]) == (0, 0)
    scene.refuses("W54", shot, shot)


def test_w55_each_turn():
    abilities = {"A": "each turn: regain 2 wounds", "B": "each turn: regain 1 shock"}
    scene = skirmish(Brute={"abilities": abilities | {"C": "each turn: +3 ruin"}})
    report = scene(do("set", "Brute", wounds=3, shock=3), do("turn", "Brute"))
    assert (pools(report.characters["Brute"]), report.table["ruin"]) == ((1, 2), 2)
    dies = do("set", "Brute", wounds=20), condition("Brute", "on_fire"), do("turn", "Brute")
    assert scene(*dies).table["ruin"] == 1


@pytest.mark.parametrize(("mortal", "face", "dead"), [(21, 5, False), (21, 4, True), (41, 6, True)])
def test_w55_reviving(mortal, face, dead):
    hit = do("hit", "Brute", {"revive": face}, mortal=mortal)
    status = having("on death: revive 5+", "Brute").status(
        "Brute", condition("Brute", "prone"), hit
    )
    assert status.dead == dead
    assert dead or (status.wounds, status.conditions) == (20, [])


def test_w55_a_mob_rolls_for_those_it_really_loses():
    hit = do("hit", "Grots", {"revive": "1 2 3 4 5 6"}, mortal=1, members=9)
    assert having("on death: revive 5+", "Grots").status("Grots", hit).mob == 2


def test_w55_copies_of_a_battlecry_cause_one_test():
    cry = {"abilities": {"Howl": "battlecry: fear 9"}}
    scene, howl = skirmish(Brute=cry, Grots=cry), do("battlecry", by="Brute")
    assert scene.status("Ada", howl).conditions == ["fear"]
    assert scene.status("Ada", howl | {"skip": True}).conditions == []
    assert asks(scene, do("fear", "Brute", dn=9)) is None
    scene.refuses("W55", howl, do("battlecry", by="Grots"))
    scene.refuses("W55", do("battlecry", by="Ada"))


def test_w55_a_death_strike_comes_once_and_only_from_the_dead():
    dies, strike = do("set", "Brute", dead=True), do("death_strike", "Ada", by="Brute")
    scene = having("on death: blast 2 Mortal", "Brute")
    assert scene.status("Ada", dies, strike).wounds == 2
    scene.refuses("W55", strike)
    scene.refuses("W55", dies, strike, strike)
    assert asks(having("on death: attack", "Brute"), dies, strike) == "pool 2d6"
    chancy = having("on death: roll 6 to blast 2 Mortal", "Brute")
    for face, wounds in ((6, 2), (5, 0)):
        assert (
            chancy.status("Ada", dies, strike | {"answers": {"death_blast": face}}).wounds == wounds
        )


def grant(name="Luck", **fields):
    return do("grant", "Ada", name=name, **{"effect": "+1 dice"} | fields)


@pytest.mark.parametrize(
    ("actions", "granted"),
    [
        ([grant(turns=1), END], []),
        ([grant(turns=2), TURN, END], ["Luck"]),
        ([TURN, grant(turns=1), END], ["Luck"]),
        ([TURN, grant(turns=1), END, END], []),
        ([TURN, grant(turns=1), TURN, END], []),
        ([grant(), grant("Aid"), END, END], ["Aid", "Luck"]),
        ([grant(), grant("luck", turns=1), END], []),
        ([grant(), do("grant", "Ada", name="LUCK", remove=True)], []),
    ],
)
def test_w56_how_long_a_grant_lasts(actions, granted):
    assert skirmish().status("Ada", *actions).granted == granted


def test_w56_a_grant_counts_like_any_ability():
    play = skirmish()
    assert dice_of(play, grant(), grant(effect="+2 dice"), attack("gun")) == 5
    regain = grant(effect="each turn: regain 1 wounds")
    assert play.status("Ada", do("set", "Ada", wounds=2), regain, TURN).wounds == 1
    play.rejects("lance", grant(effect="+1 dice, with lance"))
    play.rejects("must be on a sheet", grant(effect="+1 dice, aura allies"))
    play.rejects("give an effect", do("grant", "Ada", name="Luck"))
