"""The states that one character can reach, numbered so that arrays can be indexed by them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from woundbook.core.table import DOWN, OUTLOOKS, Table, Who
from woundbook.odds.budget import ARRAY_CALL, BYTE, CELL, CHANGE, OWN_STATES, Budget, OverBudget
from woundbook.odds.chains.transitions import Numbers, Readings, TransitionTable
from woundbook.odds.programs import Changes

_ONE_OUTLOOK = np.eye(len(OUTLOOKS))


class StateSpace:
    """One character's states in one forecast, each at a place, from 0 for the starting one.

    A place is an index along that character's axis of the joint array. If it `freezes`, nothing is
    followed past going down, and all that is kept of such a state is its outlook and readings.
    """

    def __init__(self, table: Table, who: Who, transitions: TransitionTable, freezes: bool) -> None:
        self.who = who
        self.transitions = transitions
        self.states: list[Any] = []
        self.frozen: set[int] = set()
        """The places of the states that are not followed."""
        self._frozen_by_look: dict[tuple[str, Readings], int] = {}
        self._freezes = freezes
        self._numbers: list[int] = []
        self._places: Numbers = np.empty(0, np.int32)
        """For each number in the transition table, its place here, or -1."""
        self._place(self.transitions.number(table.states[who]))

    def __len__(self) -> int:
        return len(self.states)

    @property
    def meters(self) -> list[str]:
        """The labels of the meters that any of the states shows, if they are being read."""
        readings = self.transitions.readings
        return list({label: 0 for number in self._numbers for label, _ in readings[number]})

    def measures(self) -> NDArray[np.float64]:
        """A row for each state: 1 in the column of its outlook, and then each of the `meters`."""
        rows = _ONE_OUTLOOK[[OUTLOOKS.index(state.outlook) for state in self.states]]
        if not (labels := self.meters):
            return rows
        shown = [dict(self.transitions.readings[number]) for number in self._numbers]
        return np.hstack([rows, [[each.get(label, 0) for label in labels] for each in shown]])

    def follow(self, rows: Numbers, places: Sequence[int], budget: Budget) -> Numbers:
        """Where each program, given as `TransitionTable.rows`, takes each of these states."""
        budget.spend(4 * ARRAY_CALL + rows.shape[1] * len(places) * (CELL + BYTE * rows.itemsize))
        numbers = np.array([self._numbers[place] for place in places], np.int32)
        for line in rows:
            numbers = self.transitions.after(line, numbers, budget)
        self._make_room()
        new = np.zeros(len(self._places), bool)
        new[numbers] = True
        for number in (new & (self._places < 0)).nonzero()[0].tolist():
            self._place(number)
        return self._places.take(numbers)

    def follow_one(self, programs: Sequence[Changes], place: int, budget: Budget) -> Numbers:
        """The same for programs that only this state runs, so that nothing need be remembered."""
        budget.spend(ARRAY_CALL + 2 * CHANGE * sum(map(len, programs)))
        ends = []
        for program in programs:
            state = self.states[place]
            for change in program:
                state = change.apply(state)
            ends.append([self._place(self.transitions.number(state))])
        return np.array(ends, np.int32)

    def _place(self, number: int) -> int:
        self._make_room()
        place = int(self._places[number])
        if place < 0:
            place, state = len(self.states), self.transitions.states[number]
            if place >= OWN_STATES:
                raise OverBudget(f"it reaches more than {OWN_STATES:,} states")
            if self._freezes and state.outlook in DOWN:
                look = state.outlook, self.transitions.readings[number]
                place = self._frozen_by_look.setdefault(look, place)
                self.frozen.add(place)
            if place == len(self.states):
                self.states.append(state)
                self._numbers.append(number)
            self._places[number] = place
        return place

    def _make_room(self) -> None:
        if len(self._places) < len(self.transitions.states):
            more = np.full(len(self.transitions.states), -1, np.int32)
            self._places = np.concatenate([self._places, more])
