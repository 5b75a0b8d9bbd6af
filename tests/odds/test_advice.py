"""What each option of an open choice leads to."""

import subprocess
import sys

import pytest

import woundbook
from tests.helpers import do
from tests.odds.naive import Naive, leaves
from tests.odds.scenes import KIT, ORK, attack, fight, scenario
from woundbook.odds.advice import advise, open_choice, weigh
from woundbook.odds.budget import Budget

FIGHT = fight({"Kit": KIT, "Ork": ORK}, actions=[do("glory", change=2), do("set", "Kit", shock=2)])
HIT = do("hit", "Kit", damage=10)
CRITICAL = do("hit", "Ork", {"critical": "1 1", "critical_amount": 2}, damage=11, critical=True)
MARKED = [do("set", "Ila", tracks=[[1, 2, 3], [1, 2]]), do("downtime")]
BOXES = scenario("mannerism", {"Ila": {"manners": {"force": 0}}}, MARKED, {"tracks": 3})

CHOICES = {
    "use_determination": (FIGHT, HIT, ["yes", "no"]),
    "glory": (FIGHT, CRITICAL | {"by": "Kit"}, ["0", "1", "2"]),
    "track": (BOXES, do("wound", "Ila", level=2), ["1", "2", "3"]),
    "erase": (BOXES, do("recover", "Ila", success=True), ["1", "2", "3"]),
}


def waiting_at(made, action):
    table = Naive(made).table
    action = table.ruleset.read_action(action)
    return table, action, open_choice(table, action)


@pytest.mark.parametrize("question", CHOICES)
def test_each_option_agrees_with_plain_replay(question):
    made, action, options = CHOICES[question]
    advice, naive = advise(*waiting_at(made, action), sees=lambda _: True), Naive(made)
    assert advice == weigh(made, action)
    assert (advice.question, advice.about, advice.not_calculated) == (question, action["who"], {})
    assert [each.option for each in advice.options] == options
    assert sum(each.default for each in advice.options) == 1
    for option in advice.options:
        taken = naive.table.ruleset.read_action(action).answering(**{question: option.option})
        ends = list(leaves(naive.follow(taken, naive.start)))
        for outlook, chance in option.outlook:
            expected = sum(p for end, p in ends if naive.outlook(end, advice.about) == outlook)
            assert chance == pytest.approx(expected)


def test_determination_shows_the_meters_and_the_risk_of_exhaustion():
    rolled, declined = weigh(FIGHT, HIT).options
    # Two dice average 4/3 Icons, and score two or more 5 times in 12.
    assert rolled.meters == pytest.approx({"Wounds": 5 - 4 / 3, "Shock": 2 + 4 / 3})
    assert declined.meters == {"Wounds": 5, "Shock": 2}
    exhausted = [p for text, p in rolled.effects.items() if text.startswith("Exhausted")]
    assert exhausted == pytest.approx([5 / 12])


def test_a_track_shows_the_manner_that_it_would_cost():
    _, deep, empty = weigh(BOXES, do("wound", "Ila", level=2)).options
    assert deep.effects["Manners -1, except in magic"] == 1
    assert not any("Manners" in text for text in empty.effects)


def test_with_a_forecast_each_option_has_its_chance_of_staying_up():
    blow = attack("Kit", pool=3, damage=5)
    advice = woundbook.forecast(fight({"Kit": KIT}, blow, advice=HIT | {"damage": 8})).advice
    for option in advice.options:
        taken = do("hit", "Kit", {"use_determination": option.option}, damage=8)
        made = fight({"Kit": KIT}, taken, blow, blow, blow, rounds=1)
        down = woundbook.forecast(made).characters["Kit"].rounds[0].down
        assert option.stays_up == pytest.approx(1 - down)


def test_advice_past_its_budget_lists_the_options_with_the_reason():
    advice = advise(*waiting_at(FIGHT, HIT), Budget(1))
    assert [each.outlook for each in advice.options] == [None, None]
    assert "budget" in advice.not_calculated["outlook"]


def test_an_answer_typed_ahead_that_fits_no_dice_does_not_break_the_prompt():
    advice = advise(*waiting_at(FIGHT, HIT | {"answers": {"determination": "6"}}))
    assert "2d6 needs 2 faces" in advice.not_calculated["outlook"]


def test_a_roll_before_the_choice_must_be_answered():
    with pytest.raises(woundbook.InvalidInput, match="action: answers: ed: must be answered"):
        weigh(FIGHT, HIT | {"ed": 1})


def test_advice_imports_no_numpy():
    code = f"from woundbook.odds.advice import weigh; weigh({FIGHT}, {HIT})"
    code += "; import sys; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
