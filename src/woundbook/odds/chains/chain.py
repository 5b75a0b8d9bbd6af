"""One group of interacting characters, through the rounds."""

from collections.abc import Collection, Sequence
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from woundbook.core.table import OUTLOOKS, TABLE, Table, Who
from woundbook.odds.budget import ARRAY_CALL, BYTE, CELL, JOINT_STATES, Budget, OverBudget
from woundbook.odds.chains.cases import ActionCases, Arrivals
from woundbook.odds.chains.groups import Dependencies, Group
from woundbook.odds.chains.growth import Growth
from woundbook.odds.chains.operator import Array, Operator, idle_chance
from woundbook.odds.chains.state_space import StateSpace
from woundbook.odds.chains.transitions import TransitionTables, transitions_of
from woundbook.odds.request import Rounds

Mask = NDArray[np.bool_]


class History(NamedTuple):
    """The mean of `StateSpace.measures` after each round or, if the fight can stop, each step."""

    going: dict[Who, Array]
    """While nobody in the group has stopped the fight."""
    stopping: dict[Who, Array]
    """Where someone in the group stops it at that very step."""


def chance_of(measures: dict[Who, Array]) -> Array:
    """The chance, at each time, of a `History`'s `going` or `stopping`."""
    chances: Array = next(iter(measures.values()))[:, : len(OUTLOOKS)].sum(axis=1)
    return chances


class Chain:
    """The Markov chain of one group: each member's states, and each step's cases."""

    def __init__(
        self,
        table: Table,
        rounds: Rounds,
        group: Group,
        dependencies: Dependencies,
        chooser: Who | None,
        until_down: Collection[Who],
        kept: TransitionTables,
    ) -> None:
        """It is followed no further once anyone in `until_down` is down."""
        self.rounds, self.group = rounds, group
        self.spaces = [
            StateSpace(
                table,
                who,
                transitions_of(table, who, dependencies.plan_for(who), kept, rounds.meters),
                who in until_down,
                dependencies.real_ids,
            )
            for who in (*sorted(group - {TABLE}), TABLE)
        ]
        self.steps = [
            [
                ActionCases(seen[0], self.spaces, seen[1], dependencies, chooser)
                for pick in step
                if (seen := dependencies.within(group, pick))
            ]
            for step in rounds.steps or ((),)
        ]
        # A step is followed only from the states that can come to it, which may be few of them all.
        self._arrivals: list[Arrivals] = [[{} for _ in self.spaces] for step in self.steps if step]
        for places in self._arrivals[0] if self._arrivals else ():
            places[0] = None
        self.closed = False
        """It has every state that any number of rounds can reach."""
        self._rounds_grown = 0
        self._operators: list[Operator] | None = None

    def grow(self, budget: Budget, rounds: int | None = None) -> None:
        """Find the states that this many rounds can reach, or that any number can."""
        growth = Growth(sum(map(len, self.spaces)), budget)
        while not self.closed and (rounds is None or self._rounds_grown < rounds):
            self._operators, before = None, self._arrived()
            onward = self._arrivals[1:] + self._arrivals[:1]
            for step, starts, ends in zip(
                filter(None, self.steps), self._arrivals, onward, strict=True
            ):
                self._grow_step(step, [list(each) for each in starts], ends, budget)
            self.closed = self._arrived() == before
            self._rounds_grown += 1
            left = None if rounds is None else rounds - self._rounds_grown
            growth.note(sum(map(len, self.spaces)), left)

    def _arrived(self) -> int:
        """How many states have been seen to begin a round."""
        return sum(map(len, self._arrivals[0])) if self._arrivals else 0

    def _grow_step(
        self, step: Sequence[ActionCases], starts: list[list[int]], ends: Arrivals, budget: Budget
    ) -> None:
        budget.spend(ARRAY_CALL * len(step) + 10 * CELL * sum(map(len, starts)))
        if idle_chance(step):
            for places, unchanged in zip(ends, starts, strict=True):
                places.update(dict.fromkeys(unchanged))
        for action in step:
            action.grow(starts, ends, budget)
            if self.size > JOINT_STATES:
                raise OverBudget(f"the characters have more than {JOINT_STATES:,} joint states")

    @property
    def size(self) -> int:
        return prod(map(len, self.spaces))

    @property
    def live(self) -> list[int]:
        """The state spaces that need an axis in the arrays: those with more than one state."""
        return [index for index, space in enumerate(self.spaces) if len(space) > 1] or [0]

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(len(self.spaces[index]) for index in self.live)

    def operators(self, budget: Budget) -> list[Operator]:
        if self._operators is None:
            live, shape = self.live, self.shape
            self._operators = [Operator(step, live, shape, budget) for step in self.steps]
        return self._operators

    def space_of(self, who: Who) -> StateSpace:
        return next(space for space in self.spaces if space.who == who)

    def start(self) -> Array:
        chances = np.zeros(self.shape)
        chances.flat[0] = 1
        return chances

    def up(self, who: Who) -> Mask:
        """The joint states in which this character is not down."""
        index = next(index for index, space in enumerate(self.spaces) if space.who == who)
        along = self.spaces[index].up()
        up = np.empty(self.shape, dtype=bool)
        up[...] = along.reshape([len(along) if each == index else 1 for each in self.live])
        return up

    def going(self) -> Mask:
        """The joint states in which the fight goes on."""
        going = np.ones(self.shape, dtype=bool)
        for space in self.spaces:
            if space.frozen:
                going &= self.up(space.who)
        return going

    def history(self, budget: Budget) -> History:
        operators, live = self.operators(budget), self.live
        each_time = [[each] for each in operators] if self.rounds.stop_when_down else [operators]
        times = self.rounds.length * len(each_time)
        stopped = ~self.going() if any(space.frozen for space in self.spaces) else None
        people = self.spaces[:-1]
        measures = [space.measures() for space in people]
        others = [tuple(n for n, i in enumerate(live) if i != own) for own in range(len(people))]
        budget.spend(times * len(people) * BYTE * 64)
        going, stopping = ([np.zeros((times, m.shape[1])) for m in measures] for _ in range(2))

        def note(record: list[Array], time: int, chances: Array) -> None:
            budget.spend(len(people) * (2 * ARRAY_CALL + CELL * chances.size / 2))
            for own, other in enumerate(others):
                margin = chances.sum(axis=other).reshape(-1) if other else chances
                margin.dot(measures[own], record[own][time])

        chances = self.start()
        for time, share in budget.paced(range(times)):
            for operator in each_time[time % len(each_time)]:
                chances = operator.forward(chances, share)
            if stopped is not None:
                note(stopping, time, chances * stopped)
                chances[stopped] = 0
            note(going, time, flush_underflow(chances, time))
        everyone = [space.who for space in people]
        return History(*(dict(zip(everyone, each, strict=True)) for each in (going, stopping)))


def flush_underflow(chances: Array, time: int) -> Array:
    """Now and then, clear chances that are about to underflow, which makes arithmetic very slow."""
    if time % 16 == 15:
        chances[chances < 1e-150] = 0
    return chances
