"""A close fight is played by the plan that did best in rehearsal."""

import pytest

from tests.odds.close_encounters import encounter
from woundbook import forecast

HEROES = ("Hero A", "Hero B", "Hero C")
TWO_MOBS_AND_A_GUNNER = encounter(210, edge=2)


def reply(seed=0, **asked):
    fight = {"runs": 1_000, **asked}
    return forecast(TWO_MOBS_AND_A_GUNNER | {"forecast": {"fight": fight}}, seed=seed)


def plans(answer):
    return [line for line in answer.assumptions if "rehearsal" in line]


@pytest.fixture(scope="module")
def rehearsed():
    return reply(rehearse=True)


def test_the_plan_is_named_and_wins_more(rehearsed):
    rough = reply()
    assert plans(rough) == []
    assert plans(rehearsed) == [
        "As it did better in rehearsal, the party goes first for Foe C, then Foe A."
    ]
    assert rehearsed.fight.party_wins > rough.fight.party_wins + 0.05


def test_the_plan_does_not_depend_on_the_seed(rehearsed):
    other = reply(seed=1, rehearse=True)
    assert plans(other) == plans(rehearsed)
    assert other.fight.party_wins != rehearsed.fight.party_wins


def test_nothing_that_was_given_is_planned():
    told = {name: {"target": "weakest", "move": "hold"} for name in HEROES}
    told |= {f"Foe {letter}": {"move": "close"} for letter in "ABC"}
    given = {"tactics": told, "party": {"members": HEROES}}
    assert reply(**given, rehearse=True) == reply(**given, rehearse=False)


def test_the_party_is_led_by_whoever_should_go_first():
    def odds(**asked):
        fight = {"runs": 500, **asked}
        return forecast(encounter("315 2", edge=-1) | {"forecast": {"fight": fight}})

    led = odds(rehearse=True)
    assert plans(led)[0].endswith("the party's turns start with Hero A.")
    assert "The order of the party is Hero A and Hero B." in " ".join(led.assumptions)
    assert led.fight.party_wins > odds().fight.party_wins + 0.15


def test_a_watched_fight_follows_the_plan():
    def first_targets(**asked):
        [first, *_] = [
            each.entries
            for each in reply(runs=1, watch="typical", **asked).fight.watched.rounds
            if each.title == "Round 1"
        ]
        attacks = [each.title for each in first if each.do == "attack" and "by Hero" in each.title]
        return {title.partition(",")[0] for title in attacks}

    assert first_targets(rehearse=True) == {"attack Foe C"} != first_targets()
