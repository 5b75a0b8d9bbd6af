"""Telling how much of the odds is done. Work is stopped by raising from its `Progress`."""

from woundbook.odds.budget import Budget
from woundbook.odds.simulate import Progress


def stoppable(progress: Progress | None, budget: Budget) -> Progress:
    """Passes on the part done, and raises Cancelled once the budget has been."""

    def report(done: float) -> None:
        budget.spend(0)
        if progress:
            progress(done)

    return report


def part_of(progress: Progress, place: int, parts: int) -> Progress:
    """For one of several equal parts of some work, counted from 0."""
    return lambda done: progress((place + done) / parts)
