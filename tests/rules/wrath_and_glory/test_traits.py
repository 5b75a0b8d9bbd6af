"""W33 to W37: what traits do to a hit."""

import pytest

from tests.helpers import do
from tests.rules.wrath_and_glory.table import DYING, GROTS, NO, asks, play, pools, table

# Its Wounds are the damage, and nothing is asked of it.
POST = {"kind": "threat", "resilience": 0, "max_wounds": 99, "max_shock": 99, "defence": 1}
RANGE = table(
    Post=POST,
    Wall=POST | {"resilience": 12, "toughness": 5},
    Rats=GROTS,
    Ork={"keywords": ["ork"]},
    Doc={"strength": 2, "willpower": 5, "keywords": ["Psyker"]},
)


def wounds(weapon, answers=None, who="Post", **fields):
    return RANGE.status(who, do("hit", who, answers, weapon=weapon, **fields)).wounds


@pytest.mark.parametrize(
    ("traits", "fields", "dice"),
    [
        ("Rapid Fire (2)", {"range": "short"}, 3),
        ("Rapid Fire (2)", {"range": "medium"}, 1),
        ("Sniper (2)", {"aim": True}, 3),
        ("Sniper (2)", {}, 1),
        ("Supercharge", {"supercharge": True}, 4),
        ("Supercharge", {}, 1),
        ("Waaagh!", {"by": "Ork"}, 1),
    ],
)
def test_w33_the_extra_dice_that_a_trait_adds(traits, fields, dice):
    assert asks(RANGE, do("hit", "Post", weapon=f"5 +1ED / {traits}", **fields)) == f"ed {dice}d6"


def test_w33_waaagh_needs_a_wounded_ork():
    for by, dice in (("Ork", 2), ("Vex", 1)):
        hit = do("hit", "Post", by=by, weapon="5 +1ED / Waaagh!")
        assert asks(RANGE, do("set", by, wounds=1), hit) == f"ed {dice}d6"


def test_w33_only_a_supercharge_weapon_can_be_supercharged():
    play.rejects("supercharge", do("hit", "Vex", weapon="5", supercharge=True))


def test_w33_melta_rad_and_mortal_change_what_the_faces_score():
    faces = {"ed": "1 2 3 4 5 6"}
    assert wounds("1 +6ED / Melta", faces) == 1 + 4
    assert wounds("1 +6ED / Melta", faces, range="short") == 1 + 6
    assert wounds("1 +6ED / Rad (2)", faces) == 1 + 0 + 1 + 1 + 2 + 2 + 2
    assert wounds("1 +6ED / Rad (1), Brutal", faces) == 1 + 0 + 1 + 1 + 2 + 2 + 2
    assert wounds("1 +6ED / Rad (2), Mortal (3)", faces, who="Wall") == 3


def test_w34_force_helps_a_psyker_and_hinders_anyone_else():
    assert wounds("S+4 / Force", by="Doc") == 4 + 2 + 3
    assert wounds("S+4 / Force", by="Vex") == 4 + 3 - 2
    assert wounds("4 / Force", by="Doc") == wounds("4 / Force", by="Vex") == 4
    weakling = table(Post=POST, Vex={"strength": 1})
    feeble = do("hit", "Post", {"ed": 6}, by="Vex", weapon="S+0 +1ED / Force")
    assert weakling.status("Post", feeble).wounds == 0 + 2


def test_w34_fleshbane_and_warp_weapon_depend_on_the_target():
    assert wounds("9 / Fleshbane", who="Wall") == 9 + 5 - 12
    assert wounds("9 / Fleshbane") == 9
    assert wounds("2 +1ED AP-5 / Warp Weapon", {"ed": 6}, who="Wall") == 8 + 2 - 7
    assert wounds("13 / Warp Weapon", who="Wall") == 1
    assert wounds("2 AP-5 / Fleshbane, Warp Weapon", who="Wall") == 8 - 7


def test_w34_rending_counts_once_if_there_is_a_shift():
    def rent(shifts):
        return wounds("12 AP-1 / Rending (3)", {"ed": "0 icons"}, who="Wall", shifts=shifts)

    assert [rent(shifts) for shifts in (0, 1, 2)] == [1, 4, 4]


def volley(traits, who, wrath=4, **answers):
    answers |= {"pool": "6 6 4", "wrath": wrath}
    return do("attack", who, answers, weapon=f"13 +1ED / {traits}", pool=4)


def test_w35_only_blast_flamer_and_spread_cover_an_area():
    assert "Multi-Attack" in RANGE.told(volley("Rending", ["Post", "Wall"]))
    for far in ("melee", "medium", "long"):
        assert "Multi-Attack" in RANGE.told(volley("Spread", ["Post", "Wall"]) | {"range": far})
    report = RANGE(volley("Spread", ["Post", "Wall"], ed="6 4 1"))
    assert [report.characters[name].wounds for name in ("Post", "Wall")] == [16, 4]


def test_w35_the_test_is_against_the_first_one_living():
    dead = do("set", "Post", dead=True)
    assert "against DN 3" in RANGE.told(dead, volley("Flamer", ["Post", "Vex", "Wall"]))


def test_w35_a_critical_counts_for_all_only_with_blast():
    def wall(traits, ed):
        attack = volley(
            traits, ["Post", "Wall"], 6, ed=ed, critical=["3 1", "4 6"], critical_amount=3
        )
        return RANGE.status("Wall", attack).wounds

    assert (wall("Spread", "1 1 1 1"), wall("Blast (2)", "1")) == (1, 1 + 4)


@pytest.mark.parametrize(
    ("size", "struck"),
    [("3", 2), ("Small", 1), ("Medium", 3), ("Large", 5), ("Very Large", 7), ("Huge", 10)],
)
def test_w35_blast_strikes_half_its_rating_of_each_mob(size, struck):
    hordes = table(Grots={"mob": 20}, Rats=GROTS | {"mob": 20})
    report = hordes(volley(f"Blast ({size})", ["Grots", "Rats"], ed=1))
    assert report.characters["Grots"].mob == report.characters["Rats"].mob == 20 - struck


def test_w35_without_blast_a_mob_after_the_first_loses_one():
    report = RANGE(volley("Flamer", ["Grots", "Rats"], ed=1))
    assert (report.characters["Grots"].mob, report.characters["Rats"].mob) == (6 - 5, 5)


def test_w35_a_blast_hit_has_no_shifts_and_may_give_its_members():
    hit = do("hit", "Grots", weapon="9 / Blast (6)", shifts=2)
    assert asks(play, hit) is None
    assert (play.status("Grots", hit).mob, play.status("Grots", hit | {"members": 1}).mob) == (3, 5)


def struck(weapon, icons, scene=play, **fields):
    hit = do("hit", "Vex", {"determination": f"{icons} icons"}, weapon=weapon, **fields)
    return scene.status("Vex", hit)


def test_w36_agonising_counts_the_wounds_left_but_not_mortal_ones():
    assert pools(struck("11 / Agonising", 1, mortal=2)) == (2 + 2, 1 + 2)
    shielded = table(Vex={"power_field": True})
    assert pools(struck("10 / Agonising", 3, shielded, mortal=2)) == (1, 3)


def test_w36_inflict_needs_a_wound_or_mortal_wound_to_be_left():
    assert struck("10 / Inflict (Poisoned 4)", 1).ratings == {"poisoned": 4}
    assert struck("10 / Inflict (Poisoned 4)", 2).conditions == []
    assert struck("10 / Inflict (Poisoned)", 2, mortal=1).ratings == {"poisoned": 3}
    assert struck("10 / Inflict (Hindered 3), Inflict (Hindered 2)", 0).ratings == {"hindered": 3}
    vex = struck("10 / Flamer, Inflict (Bleeding 2)", 0)
    assert (vex.conditions, vex.ratings) == (["bleeding", "on_fire"], {})


def test_w36_shock_turns_mortal_only_for_one_who_was_exhausted_before_the_hit():
    assert pools(struck("11 / Inflict (Exhausted)", 1)) == (2, 1)


def test_w36_a_mob_takes_no_condition():
    assert play.status("Grots", do("hit", "Grots", weapon="9 / Flamer")).conditions == []


def overcharged(wrath, by="Vex", **answers):
    answers |= {"pool": 4, "wrath": wrath, "ed": "1 1 1", "reroll": "no", **NO}
    return do("attack", "Post", answers, by=by, weapon="5 / Supercharge", pool=2, supercharge=True)


def test_w37_a_complication_burns_the_wielder_after_the_hit():
    report = RANGE(overcharged(1, overheat=4))
    assert [report.characters[name].wounds for name in ("Post", "Vex")] == [5, 4]
    rules = [step.rule for step in report.log[-1].steps]
    assert rules.index("W9") < rules.index("W37")
    assert asks(RANGE, overcharged(2)) is None


def test_w37_only_one_who_was_dying_at_the_roll_is_also_injured_by_the_complication():
    felled = RANGE.status("Vex", do("set", "Vex", wounds=8), overcharged(1, overheat=1))
    assert (felled.dying, felled.traumatic_injuries) == (True, [])
    assert len(RANGE.status("Vex", DYING, overcharged(1, overheat=1)).traumatic_injuries) == 2
