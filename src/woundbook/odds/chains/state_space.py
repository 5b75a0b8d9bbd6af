"""The states that one character can reach, numbered so that arrays can be indexed by them."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from woundbook.core.table import DOWN, OUTLOOKS, Table, Who
from woundbook.odds.budget import ARRAY_CALL, BYTE, CELL, CHANGE, OWN_STATES, Budget, OverBudget
from woundbook.odds.caches import Lazy
from woundbook.odds.chains.groups import StateHoldsAnId
from woundbook.odds.chains.transitions import Numbers, Readings, TransitionTable
from woundbook.odds.programs import Changes

Followed = tuple[Numbers, list[int]]
"""A row for each program, with the place to which it takes each state. Then all those places."""

_ONE_OUTLOOK = np.eye(len(OUTLOOKS))
_IS_UP = np.array([outlook not in DOWN for outlook in OUTLOOKS])
_DOWN = {OUTLOOKS.index(outlook) for outlook in DOWN}


class StateSpace:
    """One character's states in one forecast, each at a place, from 0 for the starting one.

    A place is an index along that character's axis of the joint array. If it `freezes`, nothing is
    followed past going down, and all that is kept of such a state is its outlook and readings.
    """

    def __init__(
        self, table: Table, who: Who, transitions: TransitionTable, freezes: bool, real_ids: bool
    ) -> None:
        self.who = who
        self.transitions = transitions
        self.states: list[Any] = []
        self.frozen: set[int] = set()
        """The places of the states that are not followed."""
        self._frozen_by_look: dict[tuple[int, Readings], int] = {}
        self._freezes, self._real_ids = freezes, real_ids
        self._numbers: list[int] = []
        self._outlooks: list[int] = []
        self._places = Lazy(self._add)
        """For each number in the transition table, its place here."""
        start = transitions.number(table.states[who])
        self._places[start] = self._add(start)

    def __len__(self) -> int:
        return len(self.states)

    @property
    def meters(self) -> list[str]:
        """The labels of the meters that any of the states shows, if they are being read."""
        readings = self.transitions.readings
        return list({label: 0 for number in self._numbers for label, _ in readings[number]})

    def up(self) -> NDArray[np.bool_]:
        """For each state, whether it is not down."""
        return _IS_UP.take(self._outlooks)

    def measures(self) -> NDArray[np.float64]:
        """A row for each state: 1 in the column of its outlook, and then each of the `meters`."""
        rows = _ONE_OUTLOOK.take(self._outlooks, axis=0)
        if not (labels := self.meters):
            return rows
        shown = [dict(self.transitions.readings[number]) for number in self._numbers]
        return np.hstack([rows, [[each.get(label, 0) for label in labels] for each in shown]])

    def follow(self, rows: Numbers, places: Sequence[int], budget: Budget) -> Followed:
        """Where each program, given as `TransitionTable.rows`, takes each of these states."""
        budget.spend(4 * ARRAY_CALL + rows.shape[1] * len(places) * (CELL + BYTE * 4))
        numbers = np.array([self._numbers[place] for place in places])
        for line in rows:
            numbers = self.transitions.after(line, numbers, budget)
        numbers = numbers.astype(np.intp)
        ends = np.zeros(len(self.transitions.states), np.int32)
        ends[numbers] = 1
        met = ends.nonzero()[0]
        ends[met] = reached = list(map(self._places.__getitem__, met.tolist()))
        return ends.take(numbers), reached

    def follow_directly(
        self, programs: Sequence[Changes], places: Sequence[int], budget: Budget
    ) -> Followed:
        """The same for programs that few states run, so that nothing is worth remembering."""
        budget.spend(4 * ARRAY_CALL + len(places) * 2 * CHANGE * sum(map(len, programs)))
        ends = []
        for program, place in product(programs, places):
            state = self.states[place]
            for change in program:
                state = change.apply(state)
            ends.append(self._places[self.transitions.number(state)])
        return np.array(ends, np.int32).reshape(len(programs), len(places)), ends

    def _add(self, number: int) -> int:
        """The place for a state that has none yet."""
        place, outlook = len(self.states), self.transitions.outlooks[number]
        if place >= OWN_STATES:
            raise OverBudget(f"it reaches more than {OWN_STATES:,} states")
        if self._freezes and outlook in _DOWN:
            look = outlook, self.transitions.readings[number]
            if look in self._frozen_by_look:
                return self._frozen_by_look[look]
            self._frozen_by_look[look] = place
            self.frozen.add(place)
        if number in self.transitions.naming and not self._real_ids:
            raise StateHoldsAnId
        self.states.append(self.transitions.states[number])
        self._numbers.append(number)
        self._outlooks.append(outlook)
        return place
