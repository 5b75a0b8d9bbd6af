"""Advice on the questions that an attack's options and abilities bring."""

import pytest

import woundbook
from tests.helpers import HERO, ORK, do

GUNS = {"gun": "12 +1ED / Salvo 2, pool 4", "sword": "12 / Range melee, pool 4"}
CAST = {
    "Vex": HERO | {"initiative": 4, "weapons": GUNS},
    "Boss": ORK | {"keywords": ["BOSS"], "defence": 4},
    "Guard": ORK | {"abilities": {"Loyal": "bodyguard BOSS"}},
}
SCENE = {"ruleset": "wrath-and-glory", "characters": CAST}


def options(action):
    return {each.option: each for each in woundbook.weigh(SCENE, action).options}


def test_a_bodyguard_is_told_what_stepping_in_costs_and_spares():
    advice = options(do("attack", "Boss", by="Vex", weapon="gun"))
    assert advice["yes"].meters["Wounds"] > advice["no"].meters["Wounds"] == 0
    assert advice["no"].targets["Boss"].meters["Wounds"].mean > 0
    assert advice["yes"].targets["Boss"].meters["Wounds"].mean == 0


@pytest.mark.parametrize(
    "fields", [{"weapon": "gun", "full_auto": True}, {"weapon": "sword", "all_out": True}]
)
def test_a_reroll_counts_the_dice_that_an_option_added(fields):
    missed = {"pool": "1 1 1 1 1", "wrath": 2}
    advice = options(do("attack", "Guard", missed, by="Vex", **fields))
    assert advice["yes"].chances["hit"] > advice["no"].chances["hit"] == 0


def test_a_reroll_against_fear_shows_the_chance_of_being_afraid():
    advice = options(do("fear", ["Vex"], {"pool": "1", "wrath": 2}, dn=2))
    afraid = {
        name: sum(chance for effect, chance in each.effects.items() if effect.startswith("Fear"))
        for name, each in advice.items()
    }
    assert 0 < afraid["yes"] < afraid["no"] == pytest.approx(1)
