"""How hard a fight is, and the search for the number of enemies that makes it so hard."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from woundbook.core.errors import InvalidInput
from woundbook.core.words import unknown
from woundbook.odds.reply import FightOdds


class Band(NamedTuple):
    """A range of the party's chance to win."""

    least: float
    most: float
    aim: float
    """Of the numbers that fit, the one nearest to this is taken."""


DIFFICULTIES: Mapping[str, Band] = {
    "easy": Band(0.95, 1.0, aim=0.97),
    "fair": Band(0.70, 0.95, aim=0.85),
    "deadly": Band(0.30, 0.70, aim=0.50),
}
"""From the easiest. A chance on the border of two belongs to the easier."""
MOST_UNDECIDED = 0.25
RUNS = 10_000
_SEARCH_RUNS = 400


class Fit(NamedTuple):
    """What a search for a number of enemies found."""

    number: int | None
    """None if no number gives the difficulty."""
    nearest: dict[int, FightOdds]
    """The odds with the one or two numbers that come nearest to it."""


def difficulty_of(odds: FightOdds) -> str:
    """One of `DIFFICULTIES`, `hopeless` below them, or `stalemate` if fights often do not end."""
    if odds.undecided > MOST_UNDECIDED:
        return "stalemate"
    fitting = (name for name, band in DIFFICULTIES.items() if odds.party_wins >= band.least)
    return next(fitting, "hopeless")


def find_number(odds_with: Callable[[int, int], FightOdds], difficulty: str, most: int) -> Fit:
    """Search from 1 to `most`, given `odds_with(number, runs)`. Raises InvalidInput.

    It takes it that more enemies never help the party. The search plays few fights, and the
    numbers on either side of the aim are then judged on `RUNS` of them.
    """
    if difficulty not in DIFFICULTIES:
        raise InvalidInput(unknown("difficulty", difficulty, DIFFICULTIES))
    aim, odds = DIFFICULTIES[difficulty].aim, cache(odds_with)

    def is_easier(number: int, runs: int = _SEARCH_RUNS) -> bool:
        return odds(number, runs).party_wins >= aim

    # Doubling comes first, as large fights are slow to play.
    easier, harder = 0, 1
    while harder <= most and is_easier(harder):
        easier, harder = harder, most + 1 if harder == most else min(2 * harder, most)
    while harder - easier > 1:
        middle = (easier + harder) // 2
        easier, harder = (middle, harder) if is_easier(middle) else (easier, middle)
    nearest = {number: odds(number, RUNS) for number in (easier, harder) if 1 <= number <= most}
    fitting = [number for number, each in nearest.items() if difficulty_of(each) == difficulty]
    best = min(fitting, key=lambda number: abs(nearest[number].party_wins - aim), default=None)
    return Fit(best, nearest)
