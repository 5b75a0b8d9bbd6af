from threading import Event, Thread

import pytest
from pydantic import BaseModel, Field

from woundbook import forecast
from woundbook.core.model import Sheet, fingerprint
from woundbook.odds import caches
from woundbook.odds.budget import WORK, Budget, Cancelled
from woundbook.odds.forecasts import forecast_script
from woundbook.odds.simulate import Fallback
from woundbook.scenario.script import read_script

FIGHT = {
    "ruleset": "wrath-and-glory",
    "characters": {"Vex": {"tier": 2, "toughness": 4, "willpower": 3, "armour": 3}},
    "forecast": {"rounds": 3, "repeat": [{"do": "hit", "who": "Vex", "damage": 10, "ed": 1}]},
}


def spending(cancelled=None):
    budget = Budget(cancelled=cancelled)
    reply = forecast_script(read_script(FIGHT), budget, Fallback())
    return WORK - budget.left, reply


def test_after_clearing_a_forecast_costs_what_it_did_at_first():
    caches.clear()
    cold, warm = spending(), spending()
    caches.clear()
    assert spending() == cold
    assert warm[0] < cold[0]
    assert warm[1] == cold[1]


@pytest.mark.parametrize("checks", [0, 30, 100])
def test_a_cancelled_forecast_stops_and_spoils_no_later_one(checks):
    caches.clear()
    expected = forecast(FIGHT).characters["Vex"].rounds[-1].down
    caches.clear()
    answers = iter([False] * checks + [True])
    with pytest.raises(Cancelled):
        spending(lambda: next(answers))
    assert forecast(FIGHT).characters["Vex"].rounds[-1].down == pytest.approx(expected)


def test_a_forecast_does_not_wait_for_another_thread():
    caches.clear()
    started, finish, replies = Event(), Event(), []

    def hang():
        started.set()
        finish.wait()
        return False

    slow = Thread(target=lambda: replies.append(spending(hang)[1]))
    slow.start()
    started.wait()
    try:
        quick = forecast(FIGHT)
        assert not replies
    finally:
        finish.set()
        slow.join()
    assert replies[0].characters["Vex"].rounds[-1].down == pytest.approx(
        quick.characters["Vex"].rounds[-1].down
    )


def test_a_field_that_is_given_its_default_is_not_taken_for_one_left_out():
    def struck(**members):
        blast = {"do": "hit", "weapon": "9 Blast (6)", **members}
        mob = {"kind": "threat", "resilience": 1, "max_wounds": 1, "max_shock": 1, "mob": 3}
        fight = {"rounds": 1, "runs": 100, "tactics": {"Vex": {"does": blast}}}
        made = FIGHT | {"forecast": {"fight": fight}}
        return forecast(made | {"characters": FIGHT["characters"] | {"Mob": mob}}).fight

    assert [struck().party_wins, struck(members=1).party_wins] == [1, 0]


def test_a_fingerprint_has_the_fields_that_a_repr_leaves_out_however_deep():
    class Charm(BaseModel, extra="allow"):
        luck: int = Field(repr=False)

    class Wearer(Sheet):
        charms: dict[str, list[Charm]] = Field(repr=False)

    one, same, other = (Wearer(charms={"neck": [{"luck": luck}]}) for luck in (1, 1, 2))
    assert fingerprint([one]) == fingerprint([same]) != fingerprint([other])
    assert fingerprint(Charm(luck=1, curse=1)) != fingerprint(Charm(luck=1, curse=2))
