"""A few outcomes that stand in for many, so that an option can be valued quickly."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")

_MOST_COMPARED = 300
"""Every pair of outcomes is compared, so more than these are first evenly spaced."""
_PASSES = 3
"""Each pick is made again, in the light of the later ones."""


def evenly_spaced(outcomes: Sequence[tuple[T, float]], count: int) -> list[tuple[T, float]]:
    """At most `count`, at equal steps of chance. It is fair only to what they are sorted by."""
    marks = [int(total * count + 0.5) for total in accumulate(chance for _, chance in outcomes)]
    spans = zip(outcomes, [0, *marks], marks, strict=False)
    return [(each, (mark - last) / count) for (each, _), last, mark in spans if mark > last]


def representative(outcomes: Sequence[tuple[T, float]], count: int) -> list[tuple[T, float]]:
    """At most `count`, among which all the numbers in an outcome are spread as in the whole.

    This is kernel herding: each pick is from wherever the picks so far are too few. Even spacing
    can miss a whole kind of outcome, such as a critical hit, that recurs along the list.
    """
    if len(outcomes) > _MOST_COMPARED:
        outcomes = evenly_spaced(outcomes, _MOST_COMPARED)
    chances = np.array([chance for _, chance in outcomes])
    rows = [list(_numbers(each)) for each, _ in outcomes]
    width, apart = max(map(len, rows)), np.zeros((len(rows), len(rows)))
    for column in np.array([row + [0] * (width - len(row)) for row in rows], float).T:
        if np.ptp(column):
            spread = (chances @ (column - chances @ column) ** 2) ** 0.5
            apart += ((column[:, None] - column) / spread) ** 2
    apart **= 0.5
    usual, picked, picks = apart @ chances, np.zeros(len(rows)), deque[int]()
    for _ in range(count * _PASSES):
        if len(picks) == count:
            picked -= apart[picks.popleft()]
        picks.append(int((usual * (len(picks) + 1) - picked).argmin()))
        picked += apart[picks[-1]]
    return [(outcomes[at][0], times / count) for at, times in sorted(Counter(picks).items())]


def _numbers(value: Any) -> Iterator[int]:
    if isinstance(value, int):
        yield value
    elif isinstance(value, tuple):
        for each in value:
            yield from _numbers(each)
