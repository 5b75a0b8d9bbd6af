import pytest

from tests.helpers import Scene, do
from tests.rules.foresight.table import amy, play

KNOCKED_OUT = amy(level=5), do("turn", "Amy", {"conscious": 99})


def wound(levels, face=None, **fields):
    answers = {"pain": face} if face else {}
    return do("wound", "Amy", answers, levels=levels, **{"pain": bool(face)} | fields)


@pytest.mark.parametrize(
    ("level", "state", "outlook", "conscious"),
    [
        (0, "healthy", "well", True),
        (1, "light", "hurt", True),
        (2, "medium", "hurt", True),
        (3, "heavy", "hurt", True),
        (4, "incapacitated", "hurt", True),
        (5, "critical", "dying", True),
        (6, "dying", "dying", False),
        (7, "near_death", "dying", False),
        (8, "dead", "dead", False),
    ],
)
def test_f4_each_level_has_its_name_and_its_penalty(level, state, outlook, conscious):
    status = play.status("Amy", wound(level))
    assert (status.state, status.outlook, status.conscious) == (state, outlook, conscious)
    assert (status.modifiers, status.dead) == ({"fatigue": -level, "other": -level}, level == 8)


def test_f4_wounds_add_up_to_8_at_most():
    assert play.status("Amy", wound(1), wound(3)).level == 4
    assert play.status("Amy", wound(7), wound(5)).level == 8


@pytest.mark.parametrize("limb", ["arm", "leg"])
@pytest.mark.parametrize(
    ("level", "size", "after"), [(0, 1, 1), (2, 1, 2), (2, 2, 2), (3, 3, 4), (3, 4, 4), (4, 4, 6)]
)
def test_f5_a_wound_to_a_limb_replaces_the_level_or_adds_2_less(limb, level, size, after):
    actions = amy(level=level), wound(size, location=limb)
    assert play.status("Amy", *actions, accumulation=True).level == after
    assert play.status("Amy", *actions).level == level + size


@pytest.mark.parametrize("place", [{}, {"location": "head"}, {"location": "abdomen"}])
def test_f5_the_head_and_trunk_count_whole(place):
    assert play.status("Amy", amy(level=2), wound(2, **place), accumulation=True).level == 4


def test_f5_applies_to_a_hit_too():
    hit = do("hit", "Amy", dc=6, qr=1, location="leg", pain=False)
    assert play.status("Amy", amy(level=2), hit, accumulation=True).level == 3


@pytest.mark.parametrize(
    ("who", "fields", "level"),
    [
        ("Amy", {"dc": 10, "qr": 1}, 5),
        ("Amy", {"dc": 10, "qr": 2}, 4),
        ("Amy", {"dc": 10, "qr": 3}, 2),
        ("Amy", {"dc": 10, "qr": 4}, 1),
        ("Amy", {"dc": 15, "qr": 2}, 6),
        ("Ben", {"dc": 10, "qr": 1}, 4),
        ("Ben", {"dc": 10, "qr": 1, "type": "melee"}, 3),
        ("Ben", {"dc": 11, "qr": 1, "type": "beam"}, 5),
        ("Ben", {"dc": 10, "qr": 1, "type": "melee", "piercing": 2}, 4),
        ("Ben", {"dc": 10, "qr": 1, "piercing": 9}, 5),
        ("Ben", {"dc": 1, "qr": 1, "type": "melee"}, 0),
        ("Ogre", {"dc": 15, "qr": 1}, 2),
        ("Ogre", {"dc": 3, "qr": 1}, 0),
    ],
)
def test_f6_a_damage_class_becomes_levels(who, fields, level):
    assert play.status(who, do("hit", who, pain=False, **fields)).level == level


def test_f6_a_fractional_scale_divides_exactly():
    tiny = Scene("foresight", Rat={"endurance": 5, "willpower": 5, "scale": 0.1})
    assert tiny.status("Rat", do("hit", "Rat", dc=1, qr=2, pain=False)).level == 4


def test_f6_under_a_quarter_nothing_happens_even_from_a_stun_weapon():
    assert play.status("Amy", do("hit", "Amy", dc=1, qr=4, stun=True)).pain == "none"
    assert play.status("Amy", do("hit", "Amy", dc=2, qr=4, stun=True)).pain == "stunned"


@pytest.mark.parametrize("protection", ["M3 X1", "3", "M3 M4"])
def test_f6_protection_must_read_as_printed(protection):
    sheet = {"endurance": 9, "willpower": 9, "protection": protection}
    Scene("foresight", Amy=sheet).rejects("'Amy': protection: .* should be like M3 I1 B2")


@pytest.mark.parametrize(
    ("face", "pain"),
    [(3, "none"), (9, "none"), (10, "shaken"), (36, "shaken"), (37, "stunned"), (40, "stunned")],
)
def test_f7_pain_is_rolled_at_the_new_level(face, pain):
    assert play.status("Amy", wound(2, face)).pain == pain


def test_f7_a_graze_or_an_absorbed_hit_still_hurts():
    assert play.status("Amy", wound(0, 61)).pain == "stunned"
    ogre = play.status("Ogre", do("hit", "Ogre", {"pain": 100}, dc=4, qr=1))
    assert (ogre.level, ogre.pain) == (0, "stunned")


def test_f7_the_roll_never_improves_pain():
    assert play.status("Amy", amy(pain="shaken"), wound(0, 1)).pain == "shaken"
    assert play.status("Amy", amy(pain="stunned"), wound(0, 1)).pain == "stunned"
    assert play.status("Amy", amy(pain="stunned"), wound(0, 50)).pain == "stunned"


def test_f7_shaken_is_minus_2_to_the_next_pain_roll_too():
    assert play.status("Amy", amy(pain="shaken"), wound(0, 37)).pain == "stunned"
    assert play.status("Amy", amy(pain="stunned")).modifiers["other"] == 0


def test_f7_a_stun_weapon_stuns_whatever_pain_says():
    assert play.status("Amy", wound(1, stun=True)).pain == "stunned"
    assert play.status("Amy", wound(1, 1, stun=True)).pain == "stunned"
    assert play.status("Amy", wound(1, 99, pain=False)).pain == "none"


def test_f7_the_unconscious_feel_nothing():
    assert play.status("Amy", wound(6, 99, stun=True)).pain == "none"
    assert play.status("Amy", *KNOCKED_OUT, wound(0, 99)).pain == "none"


@pytest.mark.parametrize(
    ("level", "pain", "answers", "actions", "after", "conscious"),
    [
        (3, "none", {}, 2, "none", True),
        (6, "none", {}, 0, "none", False),
        (5, "none", {"conscious": 6, "act": 99}, 1, "none", True),
        (5, "stunned", {"conscious": 7, "stun": 1}, 0, "none", False),
        (0, "stunned", {"stun": 6}, 2, "none", True),
        (0, "stunned", {"stun": 7}, 0, "none", True),
        (0, "stunned", {"stun": 60}, 0, "none", True),
        (0, "stunned", {"stun": 61}, 0, "stunned", True),
        (0, "stunned", {"stun": 70}, 0, "none", False),
        (4, "none", {"act": 12}, 1, "none", True),
        (4, "none", {"act": 20}, 0, "none", True),
        (4, "stunned", {"stun": 1, "act": 12}, 1, "none", True),
        (4, "stunned", {"stun": 1, "act": 13}, 0, "none", True),
        (4, "stunned", {"stun": 2, "act": 1}, 0, "none", True),
        (0, "shaken", {"shaken": 36}, 1, "none", True),
        (0, "shaken", {"shaken": 40}, 1, "shaken", True),
        (4, "shaken", {"act": 4, "shaken": 3}, 0, "none", True),
        (5, "shaken", {"conscious": 1}, 0, "none", False),
    ],
)
def test_f8_a_turn_goes_through_its_rolls_in_order(level, pain, answers, actions, after, conscious):
    report = play(amy(level=level, pain=pain), do("turn", "Amy", answers))
    status = report.characters["Amy"]
    assert (report.log[-1].result, status.pain) == ({"actions": actions}, after)
    assert (status.conscious, status.level) == (conscious, level)


def test_f8_the_unconscious_roll_nothing():
    assert "d100" not in play.told(*KNOCKED_OUT, do("turn", "Amy"))


def test_f9_reaching_level_6_clears_pain():
    assert play.status("Amy", amy(level=5, pain="shaken"), wound(1)).pain == "none"


def test_f9_wake_ends_a_knock_out_but_not_at_level_6():
    assert play.status("Amy", *KNOCKED_OUT, do("wake", "Amy")).conscious
    play.refuses("F9", amy(level=6), do("wake", "Amy"))
    play.refuses("F9", amy(level=7), do("wake", "Amy"))


def test_f9_a_knock_out_lasts_until_the_level_falls_to_4():
    sunk = *KNOCKED_OUT, wound(1)
    assert not play.status("Amy", *sunk, do("care", "Amy", levels=1)).conscious
    assert play.status("Amy", *sunk, do("care", "Amy", levels=2)).conscious
    healing = do("wait", answers={"convalescence": 3}, time="30 min")
    assert play.status("Amy", *KNOCKED_OUT, healing).conscious


def test_f9_time_and_lesser_care_do_not_end_a_knock_out():
    out = amy(level=2, pain="stunned"), do("turn", "Amy", {"stun": 90})
    later = do("wait", time="1 day"), do("care", "Amy", penalty=1)
    assert not play.status("Amy", *out, *later).conscious


def test_f9_without_a_knock_out_falling_to_5_wakes():
    assert play.status("Amy", amy(level=6), do("care", "Amy", levels=1)).conscious
