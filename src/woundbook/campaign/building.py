"""The search for a mix of threats that makes a fight easy, fair or deadly.

A quick guess at each mix's `pressure` says which to try, and playing the fight corrects the guess.
"""

from collections.abc import Callable, Mapping
from math import exp, log
from random import Random
from typing import Any, NamedTuple

from woundbook.campaign.balancing import Matchup
from woundbook.campaign.casting import Casting, Mix
from woundbook.campaign.members import Member, members_in_words
from woundbook.core.errors import InvalidInput
from woundbook.core.ruleset import AnyRuleset
from woundbook.odds.difficulty import SEARCH_RUNS, band_of, difficulty_of, verdict
from woundbook.odds.progress import part_of
from woundbook.odds.reply import FightOdds

MOST_TRIES = 10
JUDGED_RUNS = 2_000
_EVEN_PRESSURE, _STEEPNESS = 0.95, 3.5
"""The pressure at which a fight is even, and how fast its log odds fall with the log of that."""
_NEAR_THE_AIM = 0.7
"""In log odds."""


class Suggestion(NamedTuple):
    members: list[Member]
    odds: FightOdds

    def in_words(self, ruleset: AnyRuleset) -> str:
        return f"{members_in_words(ruleset, self.members)}: {verdict(self.odds)}."


def suggest(
    matchup: Matchup,
    difficulty: str,
    filters: Mapping[str, Any],
    seed: int,
    tried: Callable[[str], None] | None = None,
) -> Suggestion:
    """The matchup's locked lines, with threats that make it so hard, or else what came nearest.

    `filters` are those of `Campaign.bestiary`, with its words under `search`. `tried` is told, in
    words, each rough suggestion that is better than the last. Raises InvalidInput.
    """
    band_of(difficulty)
    campaign, filters = matchup.campaign, dict(filters)
    if not (listed := campaign.search_bestiary(filters.pop("search", None) or "", **filters)):
        empty = "the bestiary is empty; import some threats first"
        raise InvalidInput(
            "no threat passes those filters" if campaign.search_bestiary() else empty
        )
    kept = matchup._replace(members=[each for each in matchup.members if each.locked])
    return _Search(kept, Casting(kept, listed, Random(seed)), difficulty, tried).run()


class _Search:
    def __init__(
        self,
        matchup: Matchup,
        casting: Casting,
        difficulty: str,
        tried: Callable[[str], None] | None,
    ) -> None:
        self._matchup, self._casting, self._tried = matchup, casting, tried
        self._difficulty, self._aim = difficulty, _log_odds(band_of(difficulty).aim)
        self._wanted = _EVEN_PRESSURE * exp(-self._aim / _STEEPNESS)
        self._rough: list[Suggestion] = []

    def run(self) -> Suggestion:
        ladders = list(filter(None, map(self._casting.mixes, self._casting.casts())))
        if not ladders:
            raise InvalidInput("none of those threats has a weapon to attack with")
        while ladders and len(self._rough) < MOST_TRIES:
            # Of those that can reach the pressure that is wanted, the first has the most variety.
            ladders.remove(ladder := min(ladders, key=self._out_of_reach))
            self._climb(ladder)
            if self._fits(best := self._best()):
                self._rough[self._rough.index(best)] = judged = self._judged(best)
                if self._fits(judged):
                    return judged
        return self._judged(self._best())

    def _climb(self, ladder: list[Mix]) -> None:
        """Try mixes, each between the last that was too easy and the last that was too hard."""
        while ladder and len(self._rough) < MOST_TRIES:
            place = min(range(len(ladder)), key=lambda at: self._gap(ladder[at].pressure))
            suggestion = self._tried_out(self._casting.members(ladder[place]))
            too_easy = _log_odds(suggestion.odds.party_wins) - self._aim
            self._wanted = ladder[place].pressure * exp(too_easy / _STEEPNESS)
            if self._fits(suggestion) and abs(too_easy) < _NEAR_THE_AIM:
                return
            ladder = ladder[place + 1 :] if too_easy > 0 else ladder[:place]

    def _tried_out(self, members: list[Member]) -> Suggestion:
        progress = part_of(self._matchup.progress, len(self._rough), 2 * MOST_TRIES)
        matchup = self._matchup._replace(members=members, progress=progress)
        self._rough.append(suggestion := Suggestion(members, matchup.odds(SEARCH_RUNS)))
        if self._tried and self._best() is suggestion:
            self._tried(suggestion.in_words(matchup.campaign.ruleset))
        return suggestion

    def _judged(self, rough: Suggestion) -> Suggestion:
        progress = part_of(self._matchup.progress, 1, 2)
        odds = self._matchup._replace(members=rough.members, progress=progress).odds(JUDGED_RUNS)
        return rough._replace(odds=odds)

    def _best(self) -> Suggestion:
        def miss(each: Suggestion) -> tuple[bool, float]:
            return not self._fits(each), abs(_log_odds(each.odds.party_wins) - self._aim)

        return min(self._rough[::-1], key=miss)

    def _fits(self, suggestion: Suggestion) -> bool:
        return difficulty_of(suggestion.odds) == self._difficulty

    def _gap(self, pressure: float) -> float:
        return abs(log(pressure / self._wanted))

    def _out_of_reach(self, ladder: list[Mix]) -> float:
        """0 if the pressure that is wanted lies well within it."""
        least, most = 1.25 * ladder[0].pressure, ladder[-1].pressure
        return 0 if least <= self._wanted <= most else min(map(self._gap, (least, most)))


def _log_odds(chance: float) -> float:
    """Of a chance from the search's few runs, which cannot show that anything is certain."""
    chance = min(max(chance, 1 / SEARCH_RUNS), 1 - 1 / SEARCH_RUNS)
    return log(chance / (1 - chance))
