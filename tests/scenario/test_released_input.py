"""Input that release 1 read rightly, or wrote itself, still means the same."""

import pytest

import woundbook
from tests.helpers import HERO, do
from woundbook.authoring import complete
from woundbook.rulesets import mannerism
from woundbook.rulesets import wrath_and_glory as wg


def lines(typed):
    weapons = wg.Sheet.parse({**HERO, "weapons": typed}).weapons
    return {name: weapon.line for name, weapon in weapons.items()}


@pytest.mark.parametrize(
    "rest",
    [
        "Blast: 3",
        "Ammo: 3",
        "Inflict: On Fire",
        "Special: ignores cover",
        "Value: 4, Rarity: Rare",
        "or 12 +2ED when charged",
    ],
)
def test_a_trait_or_remark_after_a_comma_is_no_second_weapon(rest):
    assert lines(f"gun: 10 +1ED, {rest}") == {"gun": f"10 +1ED, {rest}"}


def test_traits_may_run_on_to_the_next_row():
    assert lines("gun: 10 +1ED\nBrutal, Rending (2)") == {"gun": "10 +1ED / Brutal, Rending (2)"}


@pytest.mark.parametrize(
    ("rest", "name", "line"),
    [
        ("; Blast: 12", "Blast", "12"),
        (", Blast: 12 +1ED", "Blast", "12 +1ED"),
        (", heavy bolter: 12", "heavy bolter", "12"),
        (", blaster: 12", "blaster", "12"),
    ],
)
def test_a_weapon_may_be_named_like_a_trait(rest, name, line):
    assert lines(f"gun: 10{rest}") == {"gun": "10", name: line}


@pytest.mark.parametrize(
    ("typed", "spells"),
    [
        ("illusion: 2, level 2 ward: 3", {"illusion": 2, "level 2 ward": 3}),
        ("2 faces: 3", {"2 faces": 3}),
        ("2 faces 3", {"2 faces": 3}),
    ],
)
def test_a_ratings_name_may_hold_a_number(typed, spells):
    assert mannerism.Sheet.parse({"manners": "force 1", "spells": typed}).spells == spells


def test_the_only_weapon_that_starts_so_is_the_one_used():
    vex = {**HERO, "weapons": {"Bolter": "9", "Heavy Bolt Pistol": "12"}}
    hit = do("hit", "Doc", {"use_determination": "no"}, by="Vex", weapon="bolt")
    table = {"ruleset": "wrath-and-glory", "characters": {"Vex": vex, "Doc": HERO}}
    assert woundbook.run({**table, "actions": [hit]}).characters["Doc"].wounds == 1
    assert complete("weapon", "mk 1", ["Mk 12", "Axe"]) == "Mk 12"
    assert complete("weapon", "sword", ["Power Sword", "Axe"]) == "Power Sword"


def test_a_program_that_takes_every_default_still_finishes_a_players_action(campaign):
    vex = campaign.seat(campaign.seats().players["Vex"])
    reply = vex.begin(do("attack", "Doc", by="Vex", pool=3, damage=1))
    while isinstance(reply, woundbook.Pending):
        reply = campaign.answer(campaign.waiting()[0].question.id)
    assert reply.do == "attack"
