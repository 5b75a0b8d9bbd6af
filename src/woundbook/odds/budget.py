"""The one work budget. It counts work, not time, so the speed of a machine changes no answer."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

from woundbook.core.errors import WoundbookError

T = TypeVar("T")
IsCancelled = Callable[[], bool]
"""Asked very often while the odds are worked out, so it must be cheap."""

WORK = 40_000_000
"""In units of roughly a microsecond."""
JOINT_STATES = 3_500_000
"""The most combinations of states that interacting characters may have."""
OWN_STATES = 50_000
"""The most states that one character may have."""

REPLAY = 20
CHANGE = 7
ARRAY_CALL = 5
CELL = 0.004
"""For each element that an array operation reads or writes."""
PRODUCT = 0.00007
"""For each multiplication in a product of matrices."""
BYTE = 0.1
"""For memory that is kept, so that the budget bounds that too."""

FAIR_TRIAL = 500_000
"""The work that is done before any is given up on an estimate."""
_TOO_MUCH = "it needs more work than the budget allows"


class OverBudget(Exception):
    """Its message is the reason that a figure was not calculated."""


class Cancelled(WoundbookError):
    """Whoever asked for the odds no longer wants them."""

    def __init__(self) -> None:
        super().__init__("the odds were cancelled")


class Budget:
    """The work that may still be done. What a share spends also comes out of its `whole`."""

    def __init__(
        self,
        work: float = WORK,
        whole: "Budget | None" = None,
        cancelled: IsCancelled | None = None,
    ) -> None:
        self.left = work
        self._wholes: tuple[Budget, ...] = (whole, *whole._wholes) if whole else ()
        self._cancelled: IsCancelled | None = whole._cancelled if whole else cancelled

    def spend(self, work: float) -> None:
        """Raises OverBudget, having spent nothing, if there is not that much left. Or Cancelled."""
        for each in self._wholes:
            if work > each.left:
                raise OverBudget(_TOO_MUCH)
        if work > self.left:
            raise OverBudget(_TOO_MUCH)
        if self._cancelled and self._cancelled():
            raise Cancelled
        for each in self._wholes:
            each.left -= work
        self.left -= work

    def require(self, work: float) -> None:
        """Raises OverBudget, so that work which cannot be finished is not begun."""
        if work > self.left:
            raise OverBudget(_TOO_MUCH)

    def share(self, fraction: float) -> "Budget":
        """Part of what is left, so that one figure cannot starve the others."""
        return Budget(self.left * fraction, self)

    def at_most(self, work: float) -> "Budget":
        return Budget(min(work, self.left), self)

    def paced(
        self, items: Collection[T], slack: float = 1, trial: float = FAIR_TRIAL
    ) -> Iterator[tuple[T, "Budget"]]:
        """The items, each with a budget that ends where the pace is shown to be too slow.

        That is when, at the mean cost so far, the rest would take `slack` times what is left.
        """
        start, allowed = self.left, Budget(0, self)
        for done, item in enumerate(items, 1):
            most = max(start * slack * done / (slack * done + len(items) - done), trial)
            allowed.left = min(most - (start - self.left), self.left)
            yield item, allowed
