"""The part of the GM's seat that weighs, fits and builds encounters.

Each locks nothing while it works. What it needs is imported on demand, as that brings in NumPy.
"""
# ruff: noqa: PLC0415

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from woundbook.campaign.encounters import Encounters
from woundbook.campaign.members import Encounter
from woundbook.core.errors import Conflict, InvalidInput

if TYPE_CHECKING:
    from woundbook.campaign.balancing import Matchup
    from woundbook.odds.evening_reply import Evening
    from woundbook.odds.reply import FightOdds

Progress = Callable[[float], None]


class EncounterPlan(NamedTuple):
    """What a search for an easy, fair or deadly fight found."""

    fits: bool
    """If not, this is what came nearest, and it is not to be saved."""
    encounter: Encounter
    odds: "FightOdds"
    message: str
    before: Encounter
    """The encounter from which the search started."""


class Planning(Encounters):
    """A base of `Campaign`. `progress` is told the part done, and may raise to stop the work."""

    def encounter_odds(
        self,
        *steps: str,
        rested: bool = False,
        seed: int = 0,
        progress: Progress | None = None,
        **fight: Any,
    ) -> "Evening":
        """The party's odds in saved encounters, in a row: `("Gate", "regroup", "Hall")`.

        `rested` takes it as unhurt at first. `fight` holds fields of a forecast's, such as `runs`.
        """
        from woundbook.campaign.evenings import evening_odds

        return evening_odds(self, steps, fight, rested, seed, progress)

    def matchup(
        self, encounter: Encounter, rested: bool = False, progress: Progress | None = None
    ) -> "Matchup":
        """For Woundbook's own front ends. Raises InvalidInput in a game without turns."""
        from woundbook.campaign.balancing import Matchup

        return Matchup.of(self, encounter, rested, progress)

    def fit_encounter(
        self,
        name: str,
        difficulty: str,
        *,
        line: int | None = None,
        rested: bool = False,
        save: bool = True,
        progress: Progress | None = None,
    ) -> EncounterPlan:
        """Set the number of one line so that the fight is `easy`, `fair` or `deadly`.

        `line` counts from 0. By default, it is the most numerous enemy that is not locked.
        """
        matchup = self.matchup(before := self.encounter(name), rested, progress)
        if line is None:
            lines = enumerate(before.members)
            free = [at for at, each in lines if each.side == "enemies" and not each.locked]
            if not free:
                raise InvalidInput(f"{before.name}: has no enemy that is not locked")
            line = max(free, key=matchup.number)
        found = matchup.fit(line, difficulty)
        number = found.number or found.closest(difficulty)
        after = before._replace(members=tuple(matchup.with_number(line, number).members))
        message = found.in_words(before.members[line].name, difficulty)
        plan = EncounterPlan(bool(found.number), after, found.nearest[number], message, before)
        return self.save_plan(plan) if save else plan

    def build_encounter(
        self,
        name: str,
        difficulty: str = "fair",
        *,
        seed: int = 0,
        rested: bool = False,
        save: bool = True,
        progress: Progress | None = None,
        suggested: Callable[[str], None] | None = None,
        **filters: Any,
    ) -> EncounterPlan:
        """Replace all but its locked lines with a mix of threats that makes the fight so hard.

        `filters` are `search` and those of `bestiary`. Another `seed` gives another mix.
        `suggested` is told each better mix in words, while the search goes on.
        """
        from woundbook.campaign.building import suggest
        from woundbook.odds.difficulty import difficulty_of

        matchup = self.matchup(before := self.encounter_or_new(name), rested, progress)
        found = suggest(matchup, difficulty, filters, seed, suggested)
        fits, message = difficulty_of(found.odds) == difficulty, found.in_words(self.ruleset)
        if not fits:
            message = f"No mix made it {difficulty}, so nothing is changed. Nearest was {message}"
        plan = EncounterPlan(
            fits, before._replace(members=tuple(found.members)), found.odds, message, before
        )
        return self.save_plan(plan) if save else plan

    def save_plan(self, plan: EncounterPlan) -> EncounterPlan:
        """Save it, if it fits. Raises Conflict if the encounter has changed since the search."""
        if plan.fits:
            with self._writing():
                if self.encounter_or_new(plan.before.name) != plan.before:
                    raise Conflict("the encounter has changed meanwhile, so it was left as it is")
                self.save_encounter(plan.before.name, plan.encounter.members)
        return plan
