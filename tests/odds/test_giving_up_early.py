import json
from pathlib import Path

import pytest

from woundbook import InvalidInput, forecast
from woundbook.odds import caches
from woundbook.odds.budget import WORK, Budget, OverBudget
from woundbook.odds.chains.growth import Growth
from woundbook.odds.forecasts import forecast_script
from woundbook.odds.simulate import Fallback
from woundbook.scenario.script import opened, read_script

TOO_LARGE = sorted((Path(__file__).parent.parent / "cases" / "too-large").glob("*.json"))


@pytest.mark.parametrize("path", TOO_LARGE, ids=lambda path: path.stem)
def test_a_forecast_that_is_too_large_is_found_out_on_a_twentieth_of_the_budget(path):
    caches.clear()
    budget = Budget()
    with opened(path) as parts, pytest.raises(InvalidInput, match="cannot be calculated exactly"):
        forecast_script(read_script(parts), budget, Fallback(True, 0, None))
    assert WORK - budget.left < WORK / 20


def test_one_item_is_cut_short_once_it_shows_the_pace_to_be_too_slow():
    budget = Budget(10_000_000)
    _, share = next(budget.paced(range(10)))
    share.spend(1_000_000)
    with pytest.raises(OverBudget):
        share.spend(1)
    assert budget.left == 9_000_000


def grow(sizes, rounds):
    budget = Budget(14_000_000)
    growth = Growth(sizes[0], budget)
    for done, size in enumerate(sizes[1:], 1):
        budget.spend(300 * (size - sizes[done - 1]))
        growth.note(size, rounds - done)


def test_states_that_keep_doubling_are_given_up_only_if_many_rounds_are_to_come():
    sizes = [1, 250, 800, 2_200, 5_600]
    grow(sizes, rounds=5)
    with pytest.raises(OverBudget):
        grow(sizes, rounds=20)


def test_states_that_multiply_at_first_and_then_level_off_are_not_given_up():
    grow([1, 500, 4_300, 8_900, 10_900, 11_700, 11_700], rounds=1_000)


def test_a_step_is_followed_only_from_the_states_that_can_come_to_it():
    """With no step left to chance, few of the states that made it too large can be reached."""
    made = json.loads(next(path for path in TOO_LARGE if path.stem == "exertion").read_text())
    made["forecast"]["repeat"] = [step["one_of"][0] for step in made["forecast"]["repeat"]]
    assert not forecast(made, exact=True).not_calculated
