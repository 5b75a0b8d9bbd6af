import pytest
from last_gasp import RULESET

import woundbook
from woundbook.testing import check_ruleset


def test_its_play_and_its_odds_hold_together():
    assert check_ruleset(RULESET)["dead"] > 0


def test_two_more_saves_can_both_fail():
    last = woundbook.forecast(RULESET.example).characters["Wren"].rounds[-1]
    assert (last.hurt, last.dead) == pytest.approx((0.75, 0.25))
