"""What the words of W57 do at a table, and in the odds."""

from functools import cache
from pathlib import Path

import pytest

import woundbook
from tests.helpers import do
from tests.rules.wrath_and_glory.table import NO, ORK, VEX, asks, dn_of, table
from woundbook.rulesets.wrath_and_glory import RULESET, Sheet
from woundbook.rulesets.wrath_and_glory.abilities.effect import is_effect, read_effect
from woundbook.rulesets.wrath_and_glory.features import features, ignored
from woundbook.testing import check_ruleset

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


def test_some_failed_dice_are_rolled_again():
    scene = table(
        Vex={"weapons": {"gun": "7 +2ED, pool 5"}, "abilities": {"Knack": "reroll 2 dice"}}
    )
    attack = shot(pool="1 2 3 4", wrath="2", reroll_some="4 2", ed="4 4")
    assert scene(attack).characters["Ork"].wounds == 2
    assert "Knack: 2 dice rolled again" in scene.told(attack)
    assert "1 die rolled again" in scene.told(shot(pool="4 4 4 2", wrath="2", reroll_some="2"))


def test_rerolled_dice_have_exact_odds():
    scenario = {
        "ruleset": "wrath-and-glory",
        "characters": {
            "Vex": VEX | {"abilities": {"Knack": "reroll 1 die"}},
            "Ork": ORK | {"defence": 1},
        },
        "forecast": {"action": {"do": "attack", "who": "Ork", "by": "Vex", "mortal": 1, "pool": 3}},
    }
    assert woundbook.forecast(scenario).action.chances["hit"] == pytest.approx(1 - 1 / 2**4)


@pytest.mark.parametrize(("ap", "wounds"), [(0, 2), (1, 2), (3, 3)])
def test_incoming_ap_is_lessened_but_not_past_nothing(ap, wounds):
    scene = table(Ork={"abilities": {"Hide": "-2 incoming AP"}})
    assert scene(do("hit", "Ork", NO, damage=9, ap=ap)).characters["Ork"].wounds == wounds


def test_determination_may_be_denied():
    hit = do("hit", "Doc", by="Vex", damage=6)
    assert asks(vex_with("+0 ED"), hit).startswith("use_determination")
    assert asks(vex_with("denies determination"), hit) is None
    assert vex_with("denies determination")(hit).characters["Doc"].wounds == 2


def test_a_criticals_mortal_wounds_may_be_rolled():
    def wounds(effect, **answers):
        hit = do("hit", "Ork", NO | {"critical": "11"} | answers, by="Vex", damage=1, critical=True)
        scene = table(Vex={"abilities": {"Knack": effect}}, Ork={"max_wounds": 30})
        return scene(hit).characters["Ork"].wounds

    assert wounds("+1d3+1 mortal on a critical", ability_amount="2") == wounds("+0 ED") + 3


def test_what_comes_each_turn_may_be_rolled():
    effect = "each turn: regain 2d3 wounds, also, each turn: regain 1 shock"
    scene, hurt = table(Ork={"abilities": {"Knit": effect}}), do("set", "Ork", wounds=5, shock=2)
    ork = scene(hurt, do("turn", "Ork", {"ability_amount": "1 3"})).characters["Ork"]
    assert (ork.wounds, ork.shock) == (1, 1)
    assert asks(scene, do("turn", "Ork")) is None


def test_ruin_may_be_rolled_each_turn():
    scene = table(Ork={"abilities": {"Dread": "each turn: +1d3 ruin"}})
    assert "brings 2 Ruin" in scene.told(do("turn", "Ork", {"ability_amount": "2"}))


@pytest.mark.parametrize(("damage", "ruin"), [(8, 2), (14, 3)])
def test_a_death_may_bring_ruin(damage, ruin):
    scene = table(Ork={"abilities": {"Spite": "on death: +1 ruin"}})
    assert scene(do("hit", "Ork", NO, damage=damage)).table["ruin"] == ruin


@pytest.mark.parametrize(("weapon", "wounds"), [("gun", 3), ("bow", 1), ("sling", 0)])
def test_each_part_has_its_own_limits(weapon, wounds):
    scene = vex_with("+3 damage, with gun, also, +1 damage, with bow")
    assert scene(shot(weapon, pool="4 4", wrath="2", ed="2 2")).characters["Ork"].wounds == wounds


@pytest.mark.parametrize(
    ("keywords", "wounds"),
    [("ORK and PSYKER", 0), ("ORK and BIG", 3), ("PSYKER or ORK", 3), ("not ORK", 0),
     ("ORK and not PSYKER", 3)],
)  # fmt: skip
def test_keywords_may_be_joined(keywords, wounds):
    scene = table(
        Vex={"weapons": GUNS, "abilities": {"Knack": f"+3 damage, against {keywords}"}},
        Ork={"keywords": ["ORK", "BIG"]},
    )
    assert scene(shot(pool="4 4", wrath="2", ed="2 2")).characters["Ork"].wounds == wounds


def test_double_tier_is_twice_the_holders():
    attack = shot(pool="4 4", wrath="2", ed="2 2")
    assert vex_with("+double tier damage")(attack).characters["Ork"].wounds == 4


def test_one_who_is_immune_to_cover_cannot_take_it():
    after = vex_with("immune cover")(do("condition", "Vex", add="cover"))
    assert not after.characters["Vex"].conditions


def test_mob_is_another_spelling_of_mobs():
    assert str(read_effect("+1 dice, against mob")) == "+1 dice, against mobs"


def is_afraid(scene, dn=2, **answers):
    return "fear" in scene(do("fear", "Vex", answers, dn=dn)).characters["Vex"].conditions


def test_resolve_gains_and_loses_dice():
    assert asks(vex_with("+2 resolve"), do("fear", "Vex", dn=2)) == "pool 3d6"
    assert asks(vex_with("-1 resolve"), do("fear", "Vex", dn=2)) == "wrath 1d6"


def test_the_dn_of_fear_may_rise():
    assert not is_afraid(vex_with("+0 resolve"), pool="4", wrath="4", reroll="no")
    assert is_afraid(vex_with("+1 resolve DN"), pool="4", wrath="4", reroll="no")


@pytest.mark.parametrize(("keyword", "dn"), [("ORK", 3), ("DAEMON", 2)])
def test_resolve_may_go_by_who_causes_the_fear(keyword, dn):
    scene = table(
        Vex={"abilities": {"Dread": f"+1 resolve DN, against {keyword}"}},
        Ork={"keywords": ["ORK"], "abilities": {"Howl": "battlecry: fear 2"}},
    )
    assert dn_of(scene, do("battlecry", "Vex", by="Ork")) == dn


def test_failed_resolve_may_be_rerolled_for_nothing():
    scene = vex_with("reroll failed resolve")
    assert not is_afraid(scene, pool="2", wrath="4", reroll_pool="4")


@pytest.mark.parametrize(("wrath", "afraid"), [("6", False), ("5", True)])
def test_resolve_may_pass_on_a_six(wrath, afraid):
    answers = {"pool": "2", "wrath": wrath} | ({"reroll": "no"} if afraid else {})
    assert is_afraid(vex_with("resolve passes on a 6"), 9, **answers) == afraid


@pytest.mark.parametrize(("resolve", "pool"), [(6, "pool 5d6"), (1, "pool 1d6")])
def test_a_leaders_resolve_is_used_if_it_is_higher(resolve, pool):
    scene = table(Doc={"resolve": resolve, "abilities": {"Calm": "shares resolve, aura allies"}})
    assert asks(scene, do("fear", "Vex", dn=2)) == pool


def test_an_aura_may_spare_allies_from_fear_and_have_two_parts():
    effect = "immune fear, aura allies, also, +3 damage, ranged, aura allies"
    scene = table(Vex={"weapons": GUNS}, Doc={"abilities": {"Calm": effect}})
    assert not is_afraid(scene, 9)
    assert scene(shot(pool="4 4", wrath="2", ed="2 2")).characters["Ork"].wounds == 3


@pytest.mark.parametrize(
    "effect",
    ["also", "+1 ED, also", "+1 ED, switch, also, +1 dice, costs 1 ruin", "shares resolve",
     "+1 resolve, melee", "power DN 3, +1 ED, also, +1 defence"],
)  # fmt: skip
def test_parts_that_could_not_act_are_refused(effect):
    assert not is_effect(effect)


def test_exact_odds_agree_with_a_plain_replay():
    class WithTheseWords(type(RULESET)):
        folder = RULESET.folder
        example = Path(__file__).with_name("more_words.yaml")

    assert check_ruleset(WithTheseWords(), games=1)["forecasts"] > 50


@cache
def party_wins(terror, vex="+0 ED", brute="+0 ED", doc="+0 ED"):
    """Vex against a Brute who frightens her, while Doc stands by."""
    gun, axe = {"gun": "9 +1ED / AP -2, pool 5"}, {"axe": "12 +1ED, pool 6"}
    foe = ORK | {"class_by_tier": {1: "adversary"}, "free_determination": True}
    foe |= {"max_wounds": 14, "max_shock": 40, "weapons": axe}
    characters = {
        "Vex": VEX | {"weapons": gun, "abilities": {"Knack": vex}},
        "Doc": VEX | {"strength": 1, "fellowship": 1, "resolve": 20, "abilities": {"Knack": doc}},
        "Brute": foe | {"abilities": {"Knack": brute, "Howl": f"battlecry: terror {terror}"}},
    }
    # Wrath would buy the reroll that one of the words gives.
    forecast = {"fight": {"runs": 5_000, "party": {"choices": {"reroll": "no"}}}}
    scenario = {"ruleset": "wrath-and-glory", "characters": characters, "forecast": forecast}
    return woundbook.forecast(scenario).fight.party_wins


@pytest.mark.parametrize(
    ("terror", "abilities"),
    [
        (0, {"vex": "reroll 3 dice"}),
        (0, {"vex": "denies determination"}),
        (0, {"vex": "+3d6 mortal on a critical"}),
        (0, {"vex": "+0 ED, melee, also, +3 damage, ranged"}),
        (3, {"vex": "reroll failed resolve"}),
        (3, {"doc": "shares resolve, aura allies"}),
    ],
    ids=str,
)
def test_a_word_helps_the_party_in_a_whole_fight(terror, abilities):
    assert party_wins(terror, **abilities) > party_wins(terror) + 0.03


@pytest.mark.parametrize("effect", ["-2 incoming AP", "each turn: regain 2d3 wounds"])
def test_a_word_helps_a_threat_in_a_whole_fight(effect):
    assert party_wins(0, brute=effect) < party_wins(0) - 0.03
