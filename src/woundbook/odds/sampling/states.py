"""Numbers for the states that runs reach, so that a run is a column of an array."""

from collections.abc import Callable
from typing import Any

import numpy as np

from woundbook.core.fight import stands
from woundbook.core.ruleset import AnyRuleset, Plan
from woundbook.core.table import MENTION, OUTLOOKS, Who, is_dead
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
        self._is_shared: list[bool] = []
        self._numbers: tuple[dict[Any, int], dict[Any, int]] = {}, {}

    @property
    def entries(self) -> int:
        return sum(map(len, self._numbers))

    def number(self, state: Any, shared: bool) -> int:
        numbers, ruleset = self._numbers[shared], self._ruleset
        number = numbers.get(state)
        if number is None:
            number, kept = len(self.values), state
            if self._plan and (shared or not is_dead(state)):
                kept = (ruleset.lump_shared if shared else ruleset.lump)(state, self._plan)
                number = numbers.setdefault(kept, number)
            numbers[state] = number
            if number == len(self.values):
                self._add(kept, shared)
        return number

    def after(self, change: Change, number: int) -> int:
        """The state to which a change takes this one."""
        after = change.apply(state := self.values[number])
        return number if after is state else self.number(after, self._is_shared[number])

    def with_ids(self, new_id: Callable[[Who], Who], number: int) -> int:
        """The same state, with each character's id that it holds replaced."""
        if not self.naming.array[number]:
            return number
        return self.number(with_ids(self.values[number], new_id), self._is_shared[number])

    def _add(self, state: Any, shared: bool) -> None:
        outlook, naming = "well" if shared else state.outlook, names_another(state)
        up = shared or stands(self._ruleset, state)
        self.values.append(state)
        self.outlooks.append(OUTLOOKS.index(outlook))
        self.footings.append(STANDING if up else DEAD if outlook == "dead" else FALLEN)
        self.ailing.append(not shared and outlook != "dead" and self._ruleset.is_ailing(state))
        self.naming.append(naming)
        self.any_naming |= naming
        self._is_shared.append(shared)


def with_ids(value: Any, new_id: Callable[[Who], Who]) -> Any:
    """A state, or part of one, with each character's id that it holds replaced."""
    if isinstance(value, Who):
        return new_id(value)
    if type(value) is str:
        return MENTION.sub(lambda mention: new_id(Who(mention[0])), value)
    if isinstance(value, tuple):
        return tuple.__new__(type(value), [with_ids(item, new_id) for item in value])
    return value
