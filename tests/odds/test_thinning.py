"""The few outcomes that stand in for rare ones are fair to them."""

from math import comb

import pytest

from woundbook.core.table import Who
from woundbook.odds.budget import Budget
from woundbook.odds.explorer import Explorer
from woundbook.odds.policy import Policy
from woundbook.odds.sampling.tracing import NearlyExact
from woundbook.odds.thinning import thinned
from woundbook.rulesets.wrath_and_glory import making_a_test


def test_common_outcomes_stay_and_rare_ones_share_their_chance():
    heads = [(number, comb(40, number) / 2**40) for number in range(41)]
    few = thinned(heads, 0.02)
    assert {each for each in heads if each[1] >= 0.02} < set(few)
    assert len(few) <= 15
    assert sum(chance for _, chance in few) == pytest.approx(1)
    assert sum(number * chance for number, chance in few) == pytest.approx(20, abs=0.05)


@pytest.mark.parametrize(("pool", "dn"), [(4, 3), (8, 4), (10, 7), (15, 3), (15, 7)])
def test_a_simulated_roll_is_within_a_thousandth_of_the_exact_one(pool, dn):
    who, wording = Who.numbered(1), making_a_test.Wording(None, False, "", False)
    test = making_a_test.Test(pool, dn, wording, has_shifts=True, who=who, can_pay=True)
    policy = Policy(preferences=((who, "reroll", ("yes",)),))
    exact, near = (
        dict(kind(None, (), policy, Budget()).tree(making_a_test.roll_test, test, False).endings)
        for kind in (Explorer, NearlyExact)
    )
    assert near.keys() <= exact.keys()
    assert sum(near.values()) == pytest.approx(1)
    assert sum(max(chance - near.get(each, 0), 0) for each, chance in exact.items()) < 0.001
