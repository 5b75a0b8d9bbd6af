"""Foreseeing that a chain will outgrow the budget, from how it has grown in its first rounds."""

from woundbook.odds.budget import FAIR_TRIAL, Budget

_FEWEST_ROUNDS = 4
_SLOWING = 0.7
"""Each round's rate of growth, as a share of the one before. It is typical of unbounded states."""
_DOUBLING = 1
"""Slower growth than this may be about to stop, so nothing is concluded from it."""
_SETTLED = 20
"""After so many rounds of slowing, there is next to no growth."""
_SLACK = 1.5


class Growth:
    """The states that a chain had after each round, and the budget that was left."""

    def __init__(self, states: int, budget: Budget) -> None:
        self._budget = budget
        self._states, self._left = [states], [budget.left]

    def note(self, states: int, rounds_to_come: int | None) -> None:
        """Raises OverBudget if those rounds would cost well over what is left. None is no limit."""
        self._states.append(states)
        self._left.append(self._budget.left)
        if len(self._states) <= _FEWEST_ROUNDS or self._left[0] - self._left[-1] < 2 * FAIR_TRIAL:
            return
        earlier, before = self._states[-3:-1]
        rate, expected = min(before / earlier, states / before) - 1, float(states)
        if rate < _DOUBLING:
            return
        for _ in range(_SETTLED if rounds_to_come is None else min(rounds_to_come, _SETTLED)):
            rate *= _SLOWING
            expected *= 1 + rate
        work_for_each = (self._left[-2] - self._left[-1]) / (states - before)
        self._budget.require((expected - states) * work_for_each / _SLACK)
