"""The few outcomes by which an option is valued are fair to all of them."""

from itertools import product
from math import comb
from random import Random

import pytest

from woundbook.odds.fights.thinning import representative


@pytest.mark.parametrize("seed", [None, 1, 2, 3])
def test_every_number_keeps_its_spread_in_any_order(seed):
    throws = product(range(9), range(1, 7))
    outcomes = [(((heads, die == 6), die), comb(8, heads) / 256 / 6) for heads, die in throws]
    if seed:
        Random(seed).shuffle(outcomes)
    few = representative(outcomes, 24)
    assert len(few) <= 24
    assert sum(chance for _, chance in few) == pytest.approx(1)
    assert sum(is_six * chance for ((_, is_six), _), chance in few) == pytest.approx(1 / 6)
    assert sum(heads * chance for ((heads, _), _), chance in few) == pytest.approx(4, abs=0.1)
