"""F21: rest that comes with waiting, and resting or exerting together."""

import pytest

from tests.helpers import do
from tests.rules.foresight.table import amy, play
from woundbook.rulesets.foresight import Exert, Rest


@pytest.mark.parametrize(
    ("before", "time", "after"),
    [
        ({"fatigue": 1}, "14 min", {"fatigue": 1}),
        ({"fatigue": 1}, "15 min", {}),
        ({"fatigue": 3, "mana": 4}, "9 hours", {"fatigue": 1, "mana": 4}),
        ({"fatigue": 3}, "9h 15m", {}),
        ({"fatigue": 3, "mana": 2}, "2 hours", {"fatigue": 3}),
        ({"fatigue": 1, "mana": 2}, "1 hour", {"fatigue": 1, "mana": 1}),
        ({"mana": 2, "fatigue": 2}, "1 hour", {"fatigue": 1, "mana": 2}),
        ({"fatigue": 4}, "3 weeks", {"fatigue": 4}),
    ],
)
def test_f21_each_level_cleared_is_the_deepest_that_the_time_left_allows(before, time, after):
    rested = play.status("Amy", amy(exhaustion=before), do("wait", time=time, resting=True))
    assert rested.exhaustion == after


def test_f21_a_plain_wait_and_the_dead_clear_nothing():
    tired = {"fatigue": 1}
    assert play.status("Amy", amy(exhaustion=tired), do("wait", time="1 day")).exhaustion == tired
    dying = amy(level=7, exhaustion=tired)
    wait = do("wait", time="1 day", resting=True, answers={"convalescence": 99})
    assert play.status("Amy", dying, wait).exhaustion == tired


def test_f21_a_wait_that_stops_early_rests_only_for_the_time_that_passed():
    tired = do("set", "Ben", exhaustion={"fatigue": 2, "mana": 1})
    wait = do("wait", time="1 day", resting=True, answers={"convalescence": 99})
    assert play.status("Ben", amy(level=5), tired, wait).exhaustion == {"fatigue": 2}


def test_f21_several_rest_and_the_dead_are_passed_over():
    tired = [do("set", name, exhaustion={"fatigue": 2}) for name in ("Amy", "Ben", "Ogre")]
    rest = do("rest", ["Amy", "Ogre", "Ben"], kind="break")
    report = play(*tired, do("set", "Ogre", level=8), rest)
    assert [each.exhaustion["fatigue"] for each in report.characters.values()] == [1, 1, 2]


def test_f21_several_exert_in_the_order_named_with_no_result():
    report = play(do("exert", ["Ben", "Amy"], {"exertion": [99, 1]}))
    assert report.characters["Ben"].exhaustion == {"fatigue": 1}
    assert report.characters["Amy"].exhaustion == {}
    assert not report.log[-1].result
    assert play.result(do("exert", ["Amy"], {"exertion": 1})) == {
        "success_chance": 60,
        "qr": 1,
        "success": True,
    }


def test_f21_nobody_exerts_if_one_of_them_cannot():
    play.refuses("F18", amy(pain="stunned"), do("exert", ["Ben", "Amy"]))
    play.refuses("T2", amy(level=8), do("exert", ["Ben", "Amy"]))
    play.rejects("named twice", do("exert", ["Ben", "ben"]))


def test_f21_one_name_stays_one_name():
    assert Exert(who="Amy").as_json() == {"do": "exert", "who": "Amy"}
    assert Rest(who=["Amy", "Ben"], kind="sleep").as_json()["who"] == ["Amy", "Ben"]
