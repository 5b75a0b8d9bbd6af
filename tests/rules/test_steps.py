"""The log as a GM reads it aloud, and whose numbers each step holds."""

import re

import pytest

from tests.helpers import Scene, do
from tests.rules.foresight.table import play as foresight
from tests.rules.mannerism.table import marked
from tests.rules.mannerism.table import play as mannerism
from tests.rules.wrath_and_glory.table import NO, table

# Numbers that nothing else in these logs comes to.
BOSS = {
    "kind": "threat", "resilience": 37, "max_wounds": 41, "max_shock": 43, "defence": 1,
    "strength": 47, "medicae": 53, "weapons": {"claw": "59 AP-19, pool 2"},
}  # fmt: skip
lair = table(Boss=BOSS, Vex={"max_wounds": 200, "resilience": 30})


def lines(scene, *actions, **options):
    return [f"{step.rule} {step.text}" for step in scene(*actions, **options).log[-1].steps]


def seen_without(name, scene, *actions):
    """What a seat reads that may not see the numbers of `name`."""
    return [step.text for step in scene(*actions).log[-1].steps if name not in step.numbers]


def test_a_hit_gives_each_sum_the_faces_and_the_default_taken():
    hit = do("hit", "Vex", {"ed": "6", "determination": "5 4 2 1"}, damage=9, ed=1, ap=-2)
    assert lines(table(), hit) == [
        "W3 Extra damage, 1d6: 6 = 2 Icons",
        "W3 Damage 9 + 2 Icons = 11",
        "W3 Vex: AP 2 takes Resilience 8 to 6",
        "W3 Vex: Damage 11 - Resilience 6 = 5 Wounds",
        "W7 Vex: Roll Determination against 5 Wounds? yes (by default)",
        "W7 Determination for Vex, 4d6: 5 4 2 1 = 2 Icons",
        "W7 Vex turns 2 of 5 Wounds into Shock",
        "W8 Vex: Shock 0 + 2 = 2 of 5",
        "W9 Vex: Wounds 0 + 3 = 3 of 8",
    ]


def test_sums_that_meet_a_cap_say_so():
    deadly = do("wound", "Amy", levels=11)
    assert lines(foresight, deadly)[0] == "F4 Amy: Level 0 + 11, which stops at 8 (dead)"
    assert lines(foresight, do("check", "Amy", score=26))[:2] == [
        "F1 Amy: Score 26 counts as 20, and adds 2 to the ease",
        "F1 Amy: Score 20 x Ease Factor 7 (ease 5 + 2) = Success Chance 140",
    ]
    assert lines(mannerism, do("wound", "Ila", level=7))[0] == (
        "M2 Ila takes a wound of level 4 (margin 7, Injury Maximum 4)"
    )


@pytest.mark.parametrize(
    "action",
    [
        do("hit", "Boss", by="Vex", damage=50, ap=1, shock=2, critical=True),
        do("hit", "Boss", by="Vex", mortal=99),
        do("attack", "Boss", {"pool": "6 6", "wrath": 4}, by="Vex", pool=3, damage=50),
        do("attack", "Vex", NO | {"pool": 6, "wrath": 4}, by="Boss", weapon="claw"),
        do("hit", "Vex", NO, by="Boss", damage=0, melee=True),
        do("regroup", "Vex", by="Boss"),
    ],
)
def test_no_step_shows_a_sheets_numbers_without_being_marked_as_its_owners(action):
    hurt = do("set", "Vex", wounds=100)
    secret = r"\b(37|36|41|43|47|53|59|19|11)\b"
    assert re.search(secret, lair.told(hurt, action))
    assert not re.search(secret, " ".join(seen_without("Boss", lair, hurt, action)))


def test_a_player_sees_the_arithmetic_of_damage_that_was_called_out():
    hit = do("hit", "Vex", NO, by="Boss", damage=33, ap=1)
    assert "Vex: Damage 33 - Resilience 29 = 4 Wounds" in seen_without("Boss", lair, hit)


def test_all_that_others_see_of_a_wound_is_what_it_looks_like():
    fall = do("wound", "Ben", levels=6)
    assert seen_without("Ben", foresight, fall) == ["Ben falls unconscious"]
    assert seen_without("Oren", mannerism, do("conflict", "Oren", by="Ila", winner=3)) == []


def test_a_winners_minor_wound_is_their_own_business():
    win = marked([2], who="Oren"), do("conflict", "Ila", by="Oren", beats=True)
    assert "Minor wound on Oren" in mannerism.told(*win)
    assert not any("Oren" in text for text in seen_without("Oren", mannerism, *win))


def test_a_name_is_never_taken_for_a_template():
    odd = Scene("mannerism", **{"{0} 100%": {}})
    assert "{0} 100% marks Superficial on track 1" in odd.told(do("wound", "{0} 100%", level=1))
