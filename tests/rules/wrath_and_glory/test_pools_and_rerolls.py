"""W27 to W32: pools, DNs, rerolls, Glory and Ruin."""

import re

import pytest

from tests.helpers import do
from tests.rules.wrath_and_glory.table import (
    DYING,
    NO_RUIN,
    VEX,
    asks,
    condition,
    first_question,
    play,
    table,
)

ARMED = table(Ork={"keywords": ["Ork"]}, Doc={"defence": 4, "weapons": "foil: 3 / Parry"})


def pool(*actions, who="Ork", by="Vex", traits="", **fields):
    attack = do("attack", who, by=by, weapon=f"5 / {traits}", pool=4, **fields)
    return first_question(ARMED, *actions, attack).dice.count + 1


def dn(*actions, who="Vex", weapon="5", **fields):
    attack = do("attack", who, {"wrath": 2}, weapon=weapon, pool=1, **fields)
    return int(re.findall(r"against DN (\d+)", ARMED.told(*actions, attack))[-1])


def roll(faces, wrath, who="Vex", dn=3, **answers):
    answers |= {"pool": faces, "wrath": wrath}
    dice = 5 if "icon" in faces else len(faces.split()) + len(str(wrath).split())
    return do("test", who, answers, pool=dice, dn=dn)


@pytest.mark.parametrize(
    ("fields", "gained"),
    [
        ({"aim": True}, 1),
        ({"aim": True, "traits": "Sniper (3)"}, 2),
        ({"traits": "Sniper (3)"}, 0),
        ({"range": "short"}, 1),
        ({"range": "medium"}, 0),
        ({"traits": "Spread", "who": "Grots"}, 3),
        ({"traits": "Spread", "who": ["Ork", "Grots"]}, 0),
        ({"traits": "Waaagh!", "by": "Ork", "who": "Vex"}, 1),
        ({"traits": "Waaagh!"}, 0),
        ({"by": "Grots"}, 3),
    ],
)
def test_w27_what_a_pool_gains(fields, gained):
    assert pool(**fields) == 4 + gained


def test_w27_a_mob_gains_half_of_those_left_rounded_up():
    assert pool(do("set", "Grots", mob=3), by="Grots") == 6


def test_without_the_full_rules_only_traits_and_salvo_are_left_to_the_gm():
    weapon = "5 +1ED / Salvo 2 / Brutal, Rapid Fire (2), Supercharge"
    fields = {"by": "Grots", "pool": 1, "range": "short", "aim": True, "supercharge": True}
    attack = do(
        "attack", "Vex", {"pool": "4 4 4 1 1", "wrath": 2, "ed": 3}, weapon=weapon, **fields
    )
    told = play.told(condition("Vex", "restrained"), attack, full_rules=False)
    assert "Pool 1 + Aim 1 + short range 1 + half the mob 3 = 6 dice" in told
    assert "Defence 3 - Restrained 2 gives 1" in told
    assert "Damage 5 + 1 Icon = 6" in told
    assert "weapon's line: Salvo 2, Rapid Fire (2), Supercharge" in told


@pytest.mark.parametrize("hurt", [DYING, do("set", "Vex", shock=6), condition("Vex", "exhausted")])
def test_w14_the_dying_and_the_exhausted_cannot_aim_but_a_hit_has_already_landed(hurt):
    play.refuses("W14", hurt, do("attack", "Ork", by="Vex", damage=9, pool=3, aim=True))
    assert play.status("Ork", hurt, do("hit", "Ork", by="Vex", damage=9, aim=True)).wounds == 2


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, 3),
        ({"range": "melee"}, 1),
        ({"weapon": "5 / Range melee"}, 1),
        ({"weapon": "S+2", "by": "Ork"}, 1),
        ({"melee": True, "by": "Ork"}, 1),
        ({"weapon": "S+2", "by": "Ork", "range": "medium"}, 4),
        ({"range": "long"}, 6),
    ],
)
def test_w28_prone_depends_on_the_range(fields, expected):
    assert dn(condition("Vex", "prone"), **fields) == expected


def test_w28_defence_falls_but_not_below_1():
    exposed = condition("Doc", "vulnerable"), condition("Doc", "restrained")
    assert (dn(exposed[0], who="Doc"), dn(exposed[1], who="Doc")) == (3, 2)
    assert dn(*exposed, condition("Doc", "vulnerable", 5), who="Doc", modifier=2) == 3
    assert ARMED.status("Doc", *exposed).defence == 1


def test_w28_parry_counts_only_in_melee():
    assert (dn(who="Doc", range="melee"), dn(who="Doc", range="medium"), dn(who="Doc")) == (5, 4, 4)


def test_w28_blast_is_3_and_unwieldy_and_range_come_after_the_floor():
    assert dn(condition("Doc", "restrained"), who="Doc", weapon="5 / Blast (2)", modifier=1) == 4
    assert dn(weapon="5 / Unwieldy (2)", modifier=-9, range="long") == 1 + 2 + 2


def test_w29_penalties_add_up_and_blindness_counts_only_in_an_attack():
    harried = [do("set", "Vex", wounds=1), condition("Vex", "hindered", 2)]
    harried += [condition("Vex", name) for name in ("poisoned", "fear", "blinded")]
    assert play.status("Vex", *harried).dn_penalty == 7
    assert "against DN 10:" in play.told(*harried, roll("1", 2))
    assert dn(*harried, who="Ork", by="Vex") == 2 + 7 + 4


def test_w30_only_the_failed_dice_are_rolled_again_for_a_wrath():
    assert asks(play, roll("1 3 4", 2)) == "reroll no"
    assert asks(play, roll("1 3 4", 2, reroll="yes")) == "reroll_pool 2d6"
    report = play(roll("1 3 4", 2, reroll="yes", reroll_pool="4 1", reroll_wrath=4))
    assert (report.log[-1].result["success"], report.characters["Vex"].wrath) == (True, 1)


def test_w30_it_is_offered_once_and_a_rerolled_wrath_die_may_complicate():
    again = roll("1", 3, reroll="yes", reroll_pool=2, reroll_wrath=1)
    assert asks(play, again) is None
    assert play.result(again)["complication"]


@pytest.mark.parametrize(
    "actions",
    [
        [roll("4 4 1", 4)],
        [roll("4", 1)],
        [do("set", "Vex", wrath=0), roll("1", 2)],
        [NO_RUIN, roll("1", 2, who="Ork")],
        [do("attack", "Vex", {"wrath": 2}, damage=5, pool=1)],
    ],
    ids=["a success", "no failed die", "no Wrath", "no Ruin", "nobody named"],
)
def test_w30_when_it_is_not_offered(actions):
    assert asks(play, *actions) is None


def test_w30_the_question_says_by_how_much_unless_that_is_a_secret():
    def asked(who, by):
        attack = do("attack", who, {"pool": "1 1", "wrath": 2}, by=by, pool=3, damage=5)
        return first_question(play, attack).text

    assert asked("Vex", "Ork").endswith("for 1 Ruin, as the attack misses by 3 Icons?")
    assert asked("Ork", "Vex").endswith("for 1 Wrath, as the attack misses?")
    assert first_question(play, roll("4 1", 2)).text.endswith("as it fails by 2 Icons?")


def test_w30_a_threat_pays_in_ruin():
    again = roll("1", 4, who="Ork", reroll="yes", reroll_pool=1)
    report = play(again)
    assert (report.table["ruin"], report.characters["Ork"].wrath) == (1, 2)


def test_w30_a_total_is_bad_input_only_where_the_faces_matter():
    assert not play.result(roll("2 icons", 2, reroll="no"))["success"]
    assert play.result(roll("3 icons", 4))["success"]
    assert play.result(roll("1 icon", 2, reroll="yes", reroll_pool="4 4 1", reroll_wrath=2))[
        "success"
    ]
    play.rejects("give the faces", roll("2 icons", 2, reroll="yes"))
    play.rejects("give the faces", roll("4 icons", 4))


def test_w31_sixes_on_every_wrath_die_bring_glory_or_ruin_pass_or_fail():
    assert play(roll("4", 6, dn=9)).table == {"glory": 1, "ruin": 2}
    assert play(roll("4", 6, who="Ork")).table == {"glory": 0, "ruin": 3}
    assert play(do("attack", "Vex", {"wrath": 6}, damage=1, pool=1)).table["glory"] == 0
    two_dice = DYING, do("set", "Vex", traumatic_injuries=["arm"])
    assert play(*two_dice, roll("4", "6 5")).table["glory"] == 0
    assert play(*two_dice, roll("4", "6 6")).table["glory"] == 1


def test_w31_glory_comes_in_time_for_the_same_critical():
    answers = {"wrath": 6, "critical": "3 1", "glory": 1}
    report = play(do("attack", "Ork", answers, by="Vex", damage=8, pool=1))
    assert (report.characters["Ork"].wounds, report.table["glory"]) == (3, 0)


def test_w31_the_limits_count_heroes_living_or_dead():
    flood = do("set", "Doc", dead=True), do("glory", change=20), do("ruin", change=20)
    assert play(*flood).table == {"glory": 6, "ruin": 4}
    assert "stops at 4" in play.told(*flood)
    assert table(A=VEX, B=VEX, C=VEX)(*flood).table == {"glory": 7, "ruin": 10}


def test_w31_a_pool_above_its_limit_stays(campaign):
    names = campaign.add("Kit", VEX, copies=7)
    campaign.play(do("glory", change=9))
    for name in names:
        campaign.remove(name)
    campaign.play(do("glory", change=1))
    assert campaign.status().table["glory"] == 9


def test_w31_ruin_cannot_go_below_0_and_a_threats_own_has_no_limit():
    play.refuses("W31", do("ruin", change=-3))
    assert play.status("Ork", do("ruin", "Ork", change=9)).ruin == 9
    play.rejects("not a threat", do("ruin", "Vex", change=1))


def test_w32_a_shift_becomes_glory_and_gives_no_die():
    def attack(**answers):
        answers |= {"pool": "6 6 4", "wrath": 4}
        return do("attack", "Ork", answers, by="Vex", damage=5, pool=4)

    assert asks(play, attack()) == "shift_glory no"
    assert asks(play, attack(shift_glory="yes")) == "ed 1d6"
    report = play(attack(shift_glory="yes"))
    assert (report.log[-1].result["shifts"], report.table["glory"]) == (2, 1)


@pytest.mark.parametrize(
    "actions",
    [
        [do("glory", change=6), roll("6 6", 4)],
        [do("glory", change=5), roll("6 6", 6)],
        [roll("6 6", 4, who="Ork")],
        [do("medicae", "Vex", {"pool": "6 6 6 6", "wrath": 4}, by="Doc")],
    ],
    ids=["at the limit", "brought to the limit", "a threat", "Medicae"],
)
def test_w32_when_it_is_not_offered(actions):
    assert asks(play, *actions) is None


def test_w32_glory_is_not_offered_on_a_threats_critical():
    def critical(by):
        return do("hit", "Vex", {"critical": "3 1"}, by=by, damage=9, critical=True)

    assert asks(play, do("glory", change=2), critical("Doc")) == "glory 0"
    assert asks(play, do("glory", change=2), critical("Ork")) == "use_determination yes"
