"""A few outcomes that stand in for many rare ones, where the odds need not be exact."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def thinned(outcomes: Iterable[tuple[T, float]], least: float) -> list[tuple[T, float]]:
    """Those with a chance of at least `least`, and a few of the rest, which share their chance.

    The rest are taken in order, in groups of about that chance. The middle of each stands for it.
    """
    kept, middle, group = [], None, 0.0
    for outcome in outcomes:
        if outcome[1] >= least:
            kept.append(outcome)
            continue
        if 2 * group < least:
            middle = outcome
        if (group := group + outcome[1]) >= least and middle:
            kept.append((middle[0], group))
            middle, group = None, 0.0
    return [*kept, (middle[0], group)] if middle else kept
