"""The party's odds against an encounter that has not started, and with more or fewer in it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import Any, NamedTuple

from woundbook.campaign.encounters import Encounters
from woundbook.campaign.members import Encounter, Member, mob_size, with_mob_size
from woundbook.core.errors import InvalidInput, without_places
from woundbook.core.fight import living_on
from woundbook.core.table import Table
from woundbook.odds.budget import Budget
from woundbook.odds.difficulty import RUNS, Fit, find_number
from woundbook.odds.fights.request import MOST_A_SIDE, FightRequest
from woundbook.odds.forecasts import forecast_table
from woundbook.odds.reply import FightOdds, Forecast
from woundbook.odds.simulate import Fallback, Progress
from woundbook.odds.what_if import AskedFight, odds_of_each

MOST_IN_A_MOB = 100
"""The largest mob that `Matchup.fit` tries."""


class Matchup(NamedTuple):
    """The living party against some members. Enemies who are already at the table sit out.

    Nothing is stored. A `line` is a place in `members`, from 0. Its number is the size of its
    mob, if it is one, and otherwise its copies. Each method may raise InvalidInput.
    """

    campaign: Encounters
    members: Sequence[Member]
    fields: Mapping[str, Any] = MappingProxyType({})
    """Of a forecast's `fight`, such as an encounter's `opening`."""
    rested: bool = False
    """Take the party as unhurt, instead of as it stands."""
    progress: Progress = lambda _done: None
    """Is told the part done, and may raise to stop the work."""

    @classmethod
    def of(
        cls, campaign: Encounters, encounter: Encounter, rested: bool, progress: Progress | None
    ) -> "Matchup":
        if not (ruleset := campaign.ruleset).turns:
            raise InvalidInput(f"{ruleset.title} has no turns, so an encounter has no odds")
        matchup = cls(campaign, encounter.members, encounter.opening, rested)
        return matchup._replace(progress=progress) if progress else matchup

    def forecast(self, runs: int = RUNS, seed: int = 0, **more: Any) -> Forecast:
        asked = {"fight": {**self.fields, **more, "runs": runs}}
        with without_places():
            return forecast_table(
                self.table(), asked, Budget(), Fallback(False, seed, self.progress)
            )

    def odds(self, runs: int = RUNS) -> FightOdds:
        with without_places():
            return odds_of_each([self.asked(runs)], 0, self.progress)[0]

    def odds_with(
        self, line: int, numbers: Sequence[int], runs: int, progress: Progress
    ) -> list[FightOdds]:
        """With each of these as a line's number."""
        fights = [self.with_number(line, number).asked(runs) for number in numbers]
        with without_places():
            return odds_of_each(fights, 0, progress)

    def asked(self, runs: int) -> AskedFight:
        return AskedFight(self.table(), FightRequest.parse({**self.fields, "runs": runs}))

    def number(self, line: int) -> int:
        member = self._member(line)
        return mob_size(self.campaign.ruleset, member) or member.copies

    def with_number(self, line: int, number: int) -> "Matchup":
        ruleset, members, member = self.campaign.ruleset, list(self.members), self._member(line)
        if mob_size(ruleset, member):
            members[line] = with_mob_size(ruleset, member, number)
        else:
            members[line] = member._replace(copies=number)
        return self._replace(members=members)

    def most(self, line: int) -> int:
        """The largest number that is tried for a line."""
        member = self._member(line)
        if mob_size(self.campaign.ruleset, member):
            return MOST_IN_A_MOB
        return max(MOST_A_SIDE - self._size + member.copies, 1)

    def fit(self, line: int, difficulty: str) -> Fit:
        """The number for a line that makes the fight `easy`, `fair` or `deadly`."""
        if (member := self._member(line)).side != "enemies":
            raise InvalidInput(f"{member.name} is not an enemy; choose a line that is")
        return find_number(
            partial(self.odds_with, line), difficulty, self.most(line), self.progress
        )

    def party(self) -> Table:
        """The table with only the living party."""
        return self._replace(members=())._with_party()

    def table(self) -> Table:
        """The party, and then the members."""
        if not self.members:
            raise InvalidInput("there is nobody in the encounter")
        return self._with_party()

    def _with_party(self) -> Table:
        table = self.campaign.table_with(self.members)
        arrivals = list(table.characters)[len(table.characters) - self._size :]
        if not (party := [who for who in living_on(table, "party") if who not in arrivals]):
            raise InvalidInput("there is nobody in the party")
        unhurt = {
            who: table.ruleset.start(table.characters[who].sheet, table.options)
            for who in (party if self.rested else ())
        }
        table = replace(table, states={**table.states, **unhurt}, fight=None)
        return table.focused_on([*party, *arrivals])

    @property
    def _size(self) -> int:
        return sum(member.copies for member in self.members)

    def _member(self, line: int) -> Member:
        if not 0 <= line < len(self.members):
            raise InvalidInput(f"line: the encounter has no line {line}")
        return self.members[line]
