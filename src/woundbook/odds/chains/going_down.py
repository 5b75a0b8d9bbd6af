"""The mean number of rounds until a character goes down.

Whether that is certain is decided first, from what can be reached, so a fight that cannot end is
answered without being run.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count

import numpy as np

from woundbook.core.table import Who
from woundbook.odds.budget import ARRAY_CALL, CELL, PRODUCT, Budget, OverBudget
from woundbook.odds.chains.chain import Chain, Mask
from woundbook.odds.chains.operator import Array

_SOLVED_DIRECTLY = 2_000_000
_WELL_CONDITIONED = 1e4
_PRECISION = 1e-11


def first_stop(chain: Chain, budget: Budget) -> int | None:
    """The first step at which this group might stop the fight, if it ever can."""
    going = chain.going()
    return next(
        (step for step, after in _reach(chain, going, budget) if (after & ~going).any()), None
    )


def mean_rounds_to_down(
    chain: Chain, who: Who, others_stop: int | None, budget: Budget
) -> float | None:
    """None unless certain. `others_stop` is the first step at which another group may stop."""
    up, going = chain.up(who), chain.going()
    standing, steps = up & going, len(chain.steps)
    if up.all() or (others_stop is not None and _may_last(chain, standing, others_stop, budget)):
        return None
    reached = chain.start() > 0
    for step, after in _reach(chain, standing, budget):
        if (after & up & ~going).any():
            return None
        if step % steps == steps - 1:
            reached |= after & standing
    if (reached & ~_can_fall(chain, up, reached, budget)).any():
        return None
    direct = reached.size * reached.sum() <= _SOLVED_DIRECTLY
    return (_solve if direct else _iterate)(chain, up, reached, budget)


def _reach(chain: Chain, kept: Mask, budget: Budget) -> Iterator[tuple[int, Mask]]:
    """Steps, each with states that it can lead to, until a round finds nothing new."""
    operators, step = chain.operators(budget), count()
    seen = frontier = chain.start() > 0
    while frontier.any():
        for operator in operators:
            after = operator.forward(frontier.astype(float), budget) > 0
            budget.spend(2 * ARRAY_CALL + CELL * after.size)
            yield next(step), after
            frontier = after & kept
        frontier &= ~seen
        seen = seen | frontier


def _may_last(chain: Chain, standing: Mask, steps: int, budget: Budget) -> bool:
    operators, possible = chain.operators(budget), chain.start() > 0
    for step in range(steps):
        after = operators[step % len(operators)].forward(possible.astype(float), budget)
        possible = (after > 0) & standing
    return bool(possible.any())


def _round_back(chain: Chain, up: Mask, values: Array, if_down: float, budget: Budget) -> Array:
    """What to expect from a round, given `values` for those still up after it."""
    up = up.reshape(up.shape + (1,) * (values.ndim - up.ndim))
    for operator in reversed(chain.operators(budget)):
        budget.spend(ARRAY_CALL + CELL * values.size)
        values = operator.backward(np.where(up, values, if_down), budget)
    return values


def _can_fall(chain: Chain, up: Mask, reached: Mask, budget: Budget) -> Mask:
    can = np.zeros(up.shape, dtype=bool)
    while True:
        more = (_round_back(chain, up, can.astype(float), 1, budget) > 0) & reached
        if (more == can).all() or (more == reached).all():
            return more
        can = more


def _solve(chain: Chain, up: Mask, reached: Mask, budget: Budget) -> float:
    places = np.flatnonzero(reached)
    size = len(places)
    budget.spend(PRODUCT * size**3)
    basis = np.zeros((reached.size, size))
    basis[places, range(size)] = 1
    basis = basis.reshape(*up.shape, size)
    moves = _round_back(chain, up, basis, 0, budget).reshape(-1, size)[places]
    falls = _round_back(chain, up, np.zeros(up.shape), 1, budget).ravel()[places]
    # Adding up the ways to leave a state keeps the digits that 1 - stay would lose.
    np.fill_diagonal(moves, 0)
    with suppress(np.linalg.LinAlgError):
        means = np.linalg.solve(np.diag(falls + moves.sum(axis=1)) - moves, np.ones(size))
        if 0 < means.min() <= means.max() < _WELL_CONDITIONED:
            return float(means[0])
    return _eliminate(moves, falls, budget)


def _eliminate(moves: Array, falls: Array, budget: Budget) -> float:
    """Fold each state into those that lead to it. Slower than `solve`, but it never subtracts.

    So it keeps its digits for someone who is healed so well that a fall takes millions of rounds.
    """
    budget.spend(4 * ARRAY_CALL * len(falls) + CELL * len(falls) ** 3 / 6)
    rounds = np.ones(len(falls))
    for last in range(len(falls) - 1, 0, -1):
        visits = moves[:last, last] / (falls[last] + moves[last, :last].sum())
        moves[:last, :last] += visits[:, None] * moves[last, :last]
        falls[:last] += visits * falls[last]
        rounds[:last] += visits * rounds[last]
    if falls[0] < 1e-300 * rounds[0]:
        raise OverBudget("it is too large a number to hold")
    return float(rounds[0] / falls[0])


def _iterate(chain: Chain, up: Mask, reached: Mask, budget: Budget) -> float:
    """Sum the chances of lasting each round, until the bounds on the rest of the sum meet."""
    lasting, rounds = np.ones(up.shape), np.zeros(up.shape)
    while True:
        rounds += lasting
        lasting = _round_back(chain, up, lasting, 0, budget)
        budget.spend(4 * ARRAY_CALL + 3 * CELL * up.size)
        fallen = 1 - lasting[reached]
        if fallen.min() > 1e-6:
            means = rounds[reached] / fallen
            low, high = (rounds.flat[0] + lasting.flat[0] * m for m in (means.min(), means.max()))
            if high - low <= _PRECISION * low:
                return float(low)
