"""The party's odds against an encounter that has not started, and with more or fewer in it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from woundbook.campaign.encounters import Encounters
from woundbook.campaign.members import Member, mob_size, with_mob_size
from woundbook.core.errors import InvalidInput, without_places
from woundbook.core.fight import FightingSide, living_on
from woundbook.core.table import Table
from woundbook.odds.budget import Budget, IsCancelled
from woundbook.odds.difficulty import RUNS, Fit, find_number
from woundbook.odds.reply import FightOdds, Forecast

MOST_IN_A_MOB = 100
"""The largest mob that `Matchup.fit` tries."""


class Matchup(NamedTuple):
    """The living party against some members. Enemies who are already at the table sit out.

    Nothing is stored. A `line` is a place in `members`, from 0. Its number is the size of its
    mob, if it is one, and otherwise its copies. Each method may raise InvalidInput.
    """

    campaign: Encounters
    members: Sequence[Member]
    first: FightingSide = "party"
    rested: bool = False
    """Take the party as unhurt, instead of as it stands."""
    cancelled: IsCancelled | None = None

    def forecast(self, runs: int = RUNS) -> Forecast:
        from woundbook.odds.forecasts import forecast_table  # noqa: PLC0415 - brings in NumPy
        from woundbook.odds.simulate import Fallback  # noqa: PLC0415

        asked = {"fight": {"first": self.first, "runs": runs}}
        with without_places():
            return forecast_table(
                self._table(), asked, Budget(cancelled=self.cancelled), Fallback()
            )

    def odds(self, runs: int = RUNS) -> FightOdds:
        odds = self.forecast(runs).fight
        assert odds
        return odds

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
        from woundbook.odds.fights.request import MOST_A_SIDE  # noqa: PLC0415 - brings in NumPy

        member = self._member(line)
        if mob_size(self.campaign.ruleset, member):
            return MOST_IN_A_MOB
        return max(MOST_A_SIDE - self._size + member.copies, 1)

    def fit(self, line: int, difficulty: str) -> Fit:
        """The number for a line that makes the fight `easy`, `fair` or `deadly`."""
        if (member := self._member(line)).side != "enemies":
            raise InvalidInput(f"{member.name} is not an enemy; choose a line that is")

        def odds_with(number: int, runs: int) -> FightOdds:
            return self.with_number(line, number).odds(runs)

        return find_number(odds_with, difficulty, self.most(line))

    def _table(self) -> Table:
        table = self.campaign.table_with(self.members)
        arrivals = list(table.characters)[len(table.characters) - self._size :]
        party = [who for who in living_on(table, "party") if who not in arrivals]
        if not (party and arrivals):
            raise InvalidInput(f"there is nobody in the {'encounter' if party else 'party'}")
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
