"""Numbers for the states that runs reach, so that a run is a row of an array."""

from typing import Any

from woundbook.core.fight import stands
from woundbook.core.ruleset import AnyRuleset, Plan
from woundbook.core.table import OUTLOOKS
from woundbook.odds.programs import Change, names_another
from woundbook.odds.sampling.arrays import Column

DEAD, FALLEN, STANDING = range(3)


class NamesAnother(Exception):
    """A state holds a character's id, so characters cannot be renumbered by their roles."""


class States:
    """The lumped states of all characters and of the table, in one numbering."""

    def __init__(self, ruleset: AnyRuleset, plan: Plan) -> None:
        self._ruleset, self._plan = ruleset, plan
        self.values: list[Any] = []
        self.outlooks = Column()
        """For each, the place of its outlook in `OUTLOOKS`."""
        self.footings = Column()
        """For each, DEAD, FALLEN or STANDING."""
        self._numbers: tuple[dict[Any, int], dict[Any, int]] = {}, {}
        self._naming: set[int] = set()

    @property
    def entries(self) -> int:
        return sum(map(len, self._numbers))

    def number(self, state: Any, shared: bool) -> int:
        """The number of the lumped state that stands for this one."""
        numbers = self._numbers[shared]
        if (number := numbers.get(state)) is None:
            ruleset = self._ruleset
            lumped = (ruleset.lump_shared if shared else ruleset.lump)(state, self._plan)
            number = numbers[state] = numbers.setdefault(lumped, len(self.values))
            if number == len(self.values):
                self.values.append(lumped)
                if names_another(lumped):
                    self._naming.add(number)
                outlook = "well" if shared else lumped.outlook
                up = shared or stands(ruleset, lumped)
                self.outlooks.append(OUTLOOKS.index(outlook))
                self.footings.append(STANDING if up else DEAD if outlook == "dead" else FALLEN)
        return number

    def after(self, change: Change, number: int, shared: bool) -> int:
        """Where a change takes a state. Raises NamesAnother."""
        after = self.number(change.apply(self.nameless(number)), shared)
        if after in self._naming:
            raise NamesAnother
        return after

    def nameless(self, number: int) -> Any:
        """A state, for a rule that knows characters by their roles. Raises NamesAnother."""
        if number in self._naming:
            raise NamesAnother
        return self.values[number]
