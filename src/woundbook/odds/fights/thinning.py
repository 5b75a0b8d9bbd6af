"""A few outcomes that stand in for many, so that an option can be valued quickly."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from math import ceil
from typing import Any, TypeVar

T = TypeVar("T")


def thinned(
    outcomes: Sequence[tuple[T, float]], least: float, rank: Callable[[T], Any]
) -> list[tuple[T, float]]:
    """Those with a chance of at least `least`, and a few that share the chance of the rest.

    The few are at equal steps of chance, in the order of `rank`.
    """
    kept = [each for each in outcomes if each[1] >= least]
    rare = sorted((each for each in outcomes if each[1] < least), key=lambda each: rank(each[0]))
    if not (whole := sum(chance for _, chance in rare)):
        return kept
    step = whole / ceil(whole / least)
    marks = [int(total / step + 0.5) for total in accumulate(chance for _, chance in rare)]
    spans = zip(rare, [0, *marks], marks, strict=False)
    return kept + [(each, (mark - last) * step) for (each, _), last, mark in spans if mark > last]


def numbers_in(value: Any) -> list[int]:
    """A `rank` for outcomes of which nothing is known: all the numbers that one holds."""
    if isinstance(value, tuple):
        return [number for each in value for number in numbers_in(each)]
    return [value] if isinstance(value, int) else []
