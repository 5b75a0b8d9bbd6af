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

_FAIR_TRIAL = 500_000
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
        self._whole, self._cancelled = whole, cancelled

    def spend(self, work: float) -> None:
        """Raises OverBudget, having spent nothing, if there is not that much left. Or Cancelled."""
        if work > self.left:
            raise OverBudget(_TOO_MUCH)
        if self._whole:
            self._whole.spend(work)
        elif self._cancelled and self._cancelled():
            raise Cancelled
        self.left -= work

    def share(self, fraction: float) -> "Budget":
        """Part of what is left, so that one figure cannot starve the others."""
        return Budget(self.left * fraction, self)

    def at_most(self, work: float) -> "Budget":
        return Budget(min(work, self.left), self)

    def paced(self, items: Collection[T], slack: float = 1) -> Iterator[T]:
        """The items, until those done show that the rest will cost `slack` times what is left."""
        start = self.left
        for done, item in enumerate(items):
            spent = start - self.left
            if spent > _FAIR_TRIAL and spent / done * (len(items) - done) > slack * self.left:
                raise OverBudget(_TOO_MUCH)
            yield item
