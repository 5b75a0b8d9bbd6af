"""Beside the what-ifs is any simple plan that does better than the party's own."""

from tests.odds.test_sensible_play import GUN, GUNNER, WALL, armed
from woundbook import forecast

CAST = dict.fromkeys(["Ana", "Bo"], armed(gun=GUN)) | {"Wall": WALL, "Gunner 1": GUNNER}


def odds(**asked):
    fight = {"runs": 500, "enemies": {"choices": {"reroll": "no"}}, **asked}
    scenario = {"ruleset": "wrath-and-glory", "characters": CAST, "forecast": {"fight": fight}}
    return forecast(scenario).fight


def test_a_better_first_target_is_named_with_its_own_odds():
    poor = odds(tactics={"Ana": {"target": "Wall"}}, party={"target": "focus"}, what_if=True)
    told = odds(tactics={name: {"target": "Gunner"} for name in ("Ana", "Bo")})
    assert poor.better_plan.change == "the party goes for Gunner first"
    assert poor.better_plan.party_wins == told.party_wins > poor.party_wins + 0.05


def test_no_plan_is_named_where_none_does_better():
    assert odds(what_if=True).better_plan is None
