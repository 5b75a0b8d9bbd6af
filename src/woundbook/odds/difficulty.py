"""How hard a fight is, and the search for the number of enemies that makes it so hard."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from woundbook.core.errors import InvalidInput
from woundbook.core.words import unknown
from woundbook.odds.progress import part_of
from woundbook.odds.reply import FightOdds
from woundbook.odds.simulate import Progress
from woundbook.odds.wording import percent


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
SEARCH_RUNS = 400
OddsWith = Callable[[Sequence[int], int, Progress], list[FightOdds]]
"""The odds with each of some numbers, from so many runs."""


class Fit(NamedTuple):
    """What a search for a number of enemies found."""

    number: int | None
    """None if no number gives the difficulty."""
    nearest: dict[int, FightOdds]
    """The odds with the one or two numbers that come nearest to it."""

    def closest(self, difficulty: str) -> int:
        aim = DIFFICULTIES[difficulty].aim
        return min(self.nearest, key=lambda number: abs(self.nearest[number].party_wins - aim))

    def in_words(self, name: str, difficulty: str) -> str:
        if self.number:
            wins = percent(self.nearest[self.number].party_wins, 0)
            found = f"{name} \N{MULTIPLICATION SIGN} {self.number}"
            return f"{found} makes it {difficulty}: the party wins {wins}."
        nearest = "; ".join(f"with {n} {verdict(odds)}" for n, odds in self.nearest.items())
        return f"No number of {name} makes it {difficulty}: {nearest}. Try another threat."


def difficulty_of(odds: FightOdds) -> str:
    """One of `DIFFICULTIES`, `hopeless` below them, or `stalemate` if fights often do not end."""
    if odds.undecided > MOST_UNDECIDED:
        return "stalemate"
    fitting = (name for name, band in DIFFICULTIES.items() if odds.party_wins >= band.least)
    return next(fitting, "hopeless")


def verdict(odds: FightOdds) -> str:
    return f"the party wins {percent(odds.party_wins, 0)} ({difficulty_of(odds)})"


def band_of(difficulty: str) -> Band:
    """Raises InvalidInput, offering the nearest."""
    if difficulty not in DIFFICULTIES:
        raise InvalidInput(unknown("difficulty", difficulty, DIFFICULTIES))
    return DIFFICULTIES[difficulty]


def find_number(odds_with: OddsWith, difficulty: str, most: int, progress: Progress) -> Fit:
    """Search from 1 to `most`. Raises InvalidInput.

    It takes it that more enemies never help the party. The search plays few fights, and the
    numbers on either side of the aim are then judged on `RUNS` of them.
    """
    aim, tries = band_of(difficulty).aim, count()

    def is_easier(number: int) -> bool:
        [odds] = odds_with([number], SEARCH_RUNS, part_of(progress, min(next(tries), 7), 16))
        return odds.party_wins >= aim

    # Doubling comes first, as large fights are slow to play.
    easier, harder = 0, 1
    while harder <= most and is_easier(harder):
        easier, harder = harder, most + 1 if harder == most else min(2 * harder, most)
    while harder - easier > 1:
        middle = (easier + harder) // 2
        easier, harder = (middle, harder) if is_easier(middle) else (easier, middle)
    numbers = [number for number in (easier, harder) if 1 <= number <= most]
    nearest = dict(zip(numbers, odds_with(numbers, RUNS, part_of(progress, 1, 2)), strict=True))
    fitting = [number for number, each in nearest.items() if difficulty_of(each) == difficulty]
    best = min(fitting, key=lambda number: abs(nearest[number].party_wins - aim), default=None)
    return Fit(best, nearest)
