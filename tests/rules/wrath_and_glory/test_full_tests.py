"""W27 to W32: pools, DNs, rerolls, Glory and Ruin."""

import re

import pytest

from tests.helpers import do
from tests.rules.wrath_and_glory.table import (
    DYING,
    VEX,
    asks,
    condition,
    first_question,
    full,
    full_table,
    play,
)

ARMED = full_table(Ork={"keywords": ["Ork"]}, Doc={"defence": 4, "weapons": "foil: 3 / Parry"})
RUIN = do("ruin", change=1)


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
    assert asks(play, do("attack", "Vex", by="Grots", damage=5, pool=4)) == "pool 3d6"


@pytest.mark.parametrize(
    "fields", [{"range": "short"}, {"aim": True}, {"supercharge": True}, {"who": ["Vex", "Ork"]}]
)
def test_w27_without_the_option_its_fields_are_bad_input_that_names_it(fields):
    attack = {"do": "attack", "who": "Vex", "weapon": "5 / Supercharge, Spread", "pool": 3}
    play.rejects("full_rules", attack | fields)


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
    assert play.status("Vex", condition("Vex", "restrained")).defence == 3


def test_w28_parry_counts_only_in_melee():
    assert (dn(who="Doc", range="melee"), dn(who="Doc", range="medium"), dn(who="Doc")) == (5, 4, 4)


def test_w28_blast_is_3_and_unwieldy_and_range_come_after_the_floor():
    assert dn(condition("Doc", "restrained"), who="Doc", weapon="5 / Blast (2)", modifier=1) == 4
    assert dn(weapon="5 / Unwieldy (2)", modifier=-9, range="long") == 1 + 2 + 2


def test_w29_penalties_add_up_and_blindness_counts_only_in_an_attack():
    harried = [do("set", "Vex", wounds=1), condition("Vex", "hindered", 2)]
    harried += [condition("Vex", name) for name in ("poisoned", "fear", "blinded")]
    assert (full.status("Vex", *harried).dn_penalty, play.status("Vex", *harried).dn_penalty) == (
        7,
        1,
    )
    assert "against DN 10:" in full.told(*harried, roll("1", 2))
    assert dn(*harried, who="Ork", by="Vex") == 2 + 7 + 4


def test_w30_only_the_failed_dice_are_rolled_again_for_a_wrath():
    assert asks(full, roll("1 3 4", 2)) == "reroll no"
    assert asks(full, roll("1 3 4", 2, reroll="yes")) == "reroll_pool 2d6"
    report = full(roll("1 3 4", 2, reroll="yes", reroll_pool="4 1", reroll_wrath=4))
    assert (report.log[-1].result["success"], report.characters["Vex"].wrath) == (True, 1)


def test_w30_it_is_offered_once_and_a_rerolled_wrath_die_may_complicate():
    again = roll("1", 3, reroll="yes", reroll_pool=2, reroll_wrath=1)
    assert asks(full, again) is None
    assert full.result(again)["complication"]


@pytest.mark.parametrize(
    "actions",
    [
        [roll("4 4 1", 4)],
        [roll("4", 1)],
        [do("set", "Vex", wrath=0), roll("1", 2)],
        [roll("1", 2, who="Ork")],
        [do("attack", "Vex", {"wrath": 2}, damage=5, pool=1)],
    ],
    ids=["a success", "no failed die", "no Wrath", "no Ruin", "nobody named"],
)
def test_w30_when_it_is_not_offered(actions):
    assert asks(full, *actions) is None


def test_w30_a_threat_pays_in_ruin():
    again = roll("1", 4, who="Ork", reroll="yes", reroll_pool=1)
    report = full(RUIN, again)
    assert (report.table["ruin"], report.characters["Ork"].wrath) == (0, 2)


def test_w30_a_total_is_bad_input_only_where_the_faces_matter():
    assert not full.result(roll("2 icons", 2, reroll="no"))["success"]
    assert full.result(roll("3 icons", 4))["success"]
    assert full.result(roll("1 icon", 2, reroll="yes", reroll_pool="4 4 1", reroll_wrath=2))[
        "success"
    ]
    full.rejects("give the faces", roll("2 icons", 2, reroll="yes"))
    full.rejects("give the faces", roll("4 icons", 4))


def test_w31_sixes_on_every_wrath_die_bring_glory_or_ruin_pass_or_fail():
    assert full(roll("4", 6, dn=9)).table == {"glory": 1, "ruin": 0}
    assert full(roll("4", 6, who="Ork")).table == {"glory": 0, "ruin": 1}
    assert full(do("attack", "Vex", {"wrath": 6}, damage=1, pool=1)).table["glory"] == 0
    assert play(roll("4", 6)).table["glory"] == 0
    two_dice = DYING, do("set", "Vex", traumatic_injuries=["arm"])
    assert full(*two_dice, roll("4", "6 5")).table["glory"] == 0
    assert full(*two_dice, roll("4", "6 6")).table["glory"] == 1


def test_w31_glory_comes_in_time_for_the_same_critical():
    answers = {"wrath": 6, "critical": "3 1", "glory": 1}
    report = full(do("attack", "Ork", answers, by="Vex", damage=8, pool=1))
    assert (report.characters["Ork"].wounds, report.table["glory"]) == (3, 0)


def test_w31_the_limits_count_heroes_living_or_dead():
    flood = do("set", "Doc", dead=True), do("glory", change=20), do("ruin", change=20)
    assert full(*flood).table == {"glory": 6, "ruin": 4}
    assert "stops at 4" in full.told(*flood)
    assert full_table(A=VEX, B=VEX, C=VEX)(*flood).table == {"glory": 7, "ruin": 10}
    assert play(do("glory", change=20)).table["glory"] == 20


def test_w31_a_pool_above_its_limit_stays(campaign):
    campaign.play(do("glory", change=9))
    campaign.set_options({"full_rules": True})
    campaign.play(do("glory", change=1))
    assert campaign.status().table["glory"] == 9


def test_w31_ruin_cannot_go_below_0_and_a_threats_own_has_no_limit():
    full.refuses("W31", do("ruin", change=-1))
    assert full.status("Ork", do("ruin", "Ork", change=9)).ruin == 9
    full.rejects("not a threat", do("ruin", "Vex", change=1))
    play.rejects("full_rules", RUIN)


def test_w32_a_shift_becomes_glory_and_gives_no_die():
    def attack(**answers):
        answers |= {"pool": "6 6 4", "wrath": 4}
        return do("attack", "Ork", answers, by="Vex", damage=5, pool=4)

    assert asks(full, attack()) == "shift_glory no"
    assert asks(full, attack(shift_glory="yes")) == "ed 1d6"
    report = full(attack(shift_glory="yes"))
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
    assert asks(full, *actions) is None


def test_w32_glory_is_not_offered_on_a_threats_critical():
    def critical(by):
        return do("hit", "Vex", {"critical": "3 1"}, by=by, damage=9, critical=True)

    assert asks(full, do("glory", change=2), critical("Doc")) == "glory 0"
    assert asks(full, do("glory", change=2), critical("Ork")) == "use_determination yes"
