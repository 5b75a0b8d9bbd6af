import pytest

import woundbook
from tests.helpers import GAMES, assert_holds, cases

ERRORS = {"refused": woundbook.Refused, "invalid": woundbook.InvalidInput}


@pytest.mark.parametrize(
    "case", [case for game in (*GAMES, "full-rules", "combat") for case in cases(game)]
)
def test_worked_case(case):
    if isinstance(case["expect"], str):
        with pytest.raises(ERRORS[case["expect"]]):
            woundbook.run(case["scenario"])
    else:
        assert_holds(woundbook.run(case["scenario"]).model_dump(mode="json"), case["expect"])


@pytest.mark.parametrize("case", cases("forecast"))
def test_worked_forecast(case):
    assert_holds(woundbook.forecast(case["scenario"]).model_dump(mode="json"), case["expect"])
