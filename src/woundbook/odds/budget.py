"""The one work budget. It counts work, not time, so an answer does not depend on the machine."""

WORK = 40_000_000
"""In units of very roughly a microsecond."""
JOINT_STATES = 500_000
"""The most combinations of states that interacting characters may have."""
OWN_STATES = 50_000
"""The most states that one character may have."""

REPLAY = 25
CHANGE = 10
ARRAY_CALL = 10


class OverBudget(Exception):
    """Its message is the reason that a figure was not calculated."""


class Budget:
    def __init__(self, work: float = WORK, whole: "Budget | None" = None) -> None:
        self.left = work
        self._whole = whole

    def spend(self, work: float) -> None:
        """Raises OverBudget, having spent nothing, if there is not that much left."""
        if work > self.left:
            raise OverBudget("it needs more work than the budget allows")
        self.left -= work
        if self._whole:
            self._whole.spend(work)

    def share(self, fraction: float) -> "Budget":
        """Part of what is left, so that one figure cannot starve the others."""
        return Budget(self.left * fraction, self)
