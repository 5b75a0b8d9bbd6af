"""Numbers for the states that runs reach, so that a run is a column of an array."""

from collections.abc import Callable
from typing import Any

import numpy as np

from woundbook.core.fight import stands
from woundbook.core.ruleset import AnyRuleset, Plan
from woundbook.core.table import MENTION, OUTLOOKS, TABLE, Who, is_dead
from woundbook.odds.programs import Change, names_another
from woundbook.odds.sampling.arrays import Column

DEAD, FALLEN, STANDING = range(3)


class States:
    """The states of all characters and of the table, in one numbering.

    With a `plan`, those that the game lumps together for it have the same number. The dead
    stay apart, so that their meters can be read.
    """

    def __init__(self, ruleset: AnyRuleset, plan: Plan | None = None) -> None:
        self._ruleset, self._plan = ruleset, plan
        self.values: list[Any] = []
        self.outlooks = Column()
        """For each, the place of its outlook in `OUTLOOKS`."""
        self.footings = Column(np.int8)
        """For each, DEAD, FALLEN or STANDING."""
        self.ailing = Column(np.int8)
        """For each, 1 if it is of someone alive whose turns go on doing them harm."""
        self.naming = Column(np.int8)
        """For each, 1 if it holds a character's id."""
        self.any_naming = False
        self._shared: set[int] = set()
        self._numbers: tuple[dict[Any, int], dict[Any, int]] = {}, {}

    @property
    def entries(self) -> int:
        return sum(map(len, self._numbers))

    def number(self, state: Any, shared: bool) -> int:
        numbers = self._numbers[shared]
        if (number := numbers.get(state)) is None:
            number, kept = len(self.values), state
            if self._plan and shared:
                kept = self._ruleset.lump_shared(state, self._plan)
            elif self._plan and not is_dead(state):
                kept = self._ruleset.lump(state, self._plan)
            if kept is not state:
                number = numbers.setdefault(kept, number)
            numbers[state] = number
            if number == len(self.values):
                self._add(kept, shared)
        return number

    def after(self, change: Change, number: int) -> int:
        """The state to which a change takes this one."""
        after = change.apply(state := self.values[number])
        return number if after is state else self.number(after, change.who == TABLE)

    def with_ids(self, new_id: Callable[[Who], Who], number: int) -> int:
        """The same state, with each character's id that it holds replaced."""
        if not self.naming.array[number]:
            return number
        return self.number(with_ids(self.values[number], new_id), number in self._shared)

    def _add(self, state: Any, shared: bool) -> None:
        outlook, footing, is_ailing = "well", STANDING, False
        if shared:
            self._shared.add(len(self.values))
        elif (outlook := state.outlook) == "dead":
            footing = DEAD
        else:
            footing = STANDING if stands(self._ruleset, state) else FALLEN
            is_ailing = self._ruleset.is_ailing(state)
        self.values.append(state)
        self.outlooks.append(OUTLOOKS.index(outlook))
        self.footings.append(footing)
        self.ailing.append(is_ailing)
        self.naming.append(naming := names_another(state))
        self.any_naming |= naming


def with_ids(value: Any, new_id: Callable[[Who], Who]) -> Any:
    """A state, or part of one, with each character's id that it holds replaced."""
    if isinstance(value, Who):
        return new_id(value)
    if type(value) is str:
        return MENTION.sub(lambda mention: new_id(Who(mention[0])), value)
    if isinstance(value, tuple):
        return tuple.__new__(type(value), [with_ids(item, new_id) for item in value])
    return value
