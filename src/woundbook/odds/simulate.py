"""Playing the rounds many times over, for forecasts too large to calculate."""

from collections.abc import Callable
from typing import NamedTuple

from woundbook.core.table import OUTLOOKS, Table, Who
from woundbook.odds.budget import Budget, OverBudget
from woundbook.odds.request import Rounds

Progress = Callable[[float], None]
Tally = dict[Who, list[dict[str, float]]]

MOST_RUNS = 10_000
_ROW = 80


class Fallback(NamedTuple):
    """What to do about a forecast that is too large."""

    exact: bool = False
    seed: int = 0
    progress: Progress | None = None
    share: float = 1.0
    """The part of the usual simulation that may be run, where many forecasts share a budget."""


def simulate(
    table: Table, rounds: Rounds, budget: Budget, seed: int, progress: Progress | None = None
) -> tuple[Tally, int]:
    """Each character's share of each outlook by round, and how many runs the budget allowed."""
    from woundbook.odds.sampling.repeated import count_outlooks  # noqa: PLC0415 - seldom needed

    progress = progress or (lambda _done: None)
    budget.spend(_ROW * rounds.length * len(table.characters))
    counts, runs = count_outlooks(table, rounds, MOST_RUNS, budget, seed, progress)
    progress(1.0)
    if not runs:
        raise OverBudget("even simulating it needs more work than the budget allows")
    shares = (counts / runs).transpose(1, 0, 2).tolist()
    return {
        who: [dict(zip(OUTLOOKS, each, strict=True)) for each in own]
        for who, own in zip(table.characters, shares, strict=True)
    }, runs


def margin_of_error(runs: int) -> float:
    """At 95% confidence, for the chance that is hardest to pin down: one half."""
    return float(1.96 * 0.5 / runs**0.5)
