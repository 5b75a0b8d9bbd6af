"""One group of interacting characters, through the rounds."""

from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from woundbook.core.table import DOWN, OUTLOOKS, TABLE, Table, Who
from woundbook.odds.budget import ARRAY_CALL, JOINT_STATES, Budget, OverBudget
from woundbook.odds.chains.axis import Axis
from woundbook.odds.chains.groups import Group, Influence
from woundbook.odds.chains.kernel import Kernel
from woundbook.odds.chains.operator import Array, Operator
from woundbook.odds.request import Rounds

Mask = NDArray[np.bool_]


class History(NamedTuple):
    """The chance of each outlook after each step of each round: arrays of steps by outlooks."""

    going: dict[Who, Array]
    """While nobody in the group has stopped the fight."""
    stopping: dict[Who, Array]
    """Where someone in the group stops it at that very step."""

    @property
    def still_going(self) -> Array:
        chances: Array = next(iter(self.going.values())).sum(axis=1)
        return chances


class Chain:
    def __init__(
        self, table: Table, rounds: Rounds, group: Group, influence: Influence, chooser: Who | None
    ) -> None:
        table, plan = table.only(group), rounds.plan(optimises=chooser is not None)
        self.rounds = rounds
        self.axes = [
            Axis(table, who, plan, rounds.stop_when_down) for who in (*table.characters, TABLE)
        ]
        self.steps = [
            [
                Kernel(table, self.axes, felt, influence.writes[pick.place], chooser)
                for pick in step
                if (felt := influence.within(group, pick))
            ]
            for step in rounds.steps or ((),)
        ]
        self._closed, self._rounds_grown = False, 0
        self._operators: list[Operator] | None = None

    def grow(self, budget: Budget, rounds: int | None = None) -> None:
        """Find the states that this many rounds can reach, or that any number can."""
        while not self._closed and (rounds is None or self._rounds_grown < rounds):
            self._operators, before = None, sum(map(len, self.axes))
            for kernel in (kernel for step in self.steps for kernel in step):
                budget.spend(ARRAY_CALL)
                kernel.grow(budget)
                if prod(map(len, self.axes)) > JOINT_STATES:
                    raise OverBudget(f"the characters have more than {JOINT_STATES:,} joint states")
            self._closed = sum(map(len, self.axes)) == before
            self._rounds_grown += 1

    @property
    def live(self) -> list[int]:
        """The axes that arrays need: those with more than one state."""
        return [index for index, axis in enumerate(self.axes) if len(axis) > 1] or [0]

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(len(self.axes[index]) for index in self.live)

    def operators(self, budget: Budget) -> list[Operator]:
        if self._operators is None:
            self._operators = [Operator(step, self.live, self.shape, budget) for step in self.steps]
        return self._operators

    def start(self) -> Array:
        chances = np.zeros(self.shape)
        chances.flat[0] = 1
        return chances

    def up(self, who: Who) -> Mask:
        """The joint states in which this character is not down."""
        index = next(index for index, axis in enumerate(self.axes) if axis.who == who)
        up = np.array([state.outlook not in DOWN for state in self.axes[index].states])
        along = up.reshape([len(up) if each == index else 1 for each in self.live])
        return np.broadcast_to(along, self.shape).copy()

    def going(self) -> Mask:
        """The joint states in which the fight goes on."""
        going = np.ones(self.shape, dtype=bool)
        for axis in self.axes:
            if axis.frozen:
                going &= self.up(axis.who)
        return going

    def history(self, budget: Budget) -> History:
        operators, going, live = self.operators(budget), self.going(), self.live
        count = self.rounds.length * len(operators)
        budget.spend(count * len(live) * (2 * ARRAY_CALL + going.size / 100 + max(self.shape) / 10))
        # By step: each axis's marginal while going, and on stopping.
        marginals = [np.zeros((2, count, size)) for size in self.shape]
        others = [tuple(o for o in range(len(live)) if o != axis) for axis in range(len(live))]
        chances, stops = self.start(), not going.all()
        for step in range(count):
            after = operators[step % len(operators)].forward(chances, budget)
            chances = after * going if stops else after
            for marginal, other in zip(marginals, others, strict=True):
                marginal[0, step] = chances.sum(axis=other)
                if stops:
                    marginal[1, step] = (after - chances).sum(axis=other)
        history = History({}, {})
        for index, axis in enumerate(self.axes[:-1]):
            marginal = (
                marginals[live.index(index)]
                if index in live
                else marginals[0].sum(2, keepdims=True)
            )
            outlooks = np.eye(len(OUTLOOKS))[
                [OUTLOOKS.index(state.outlook) for state in axis.states]
            ]
            history.going[axis.who], history.stopping[axis.who] = marginal @ outlooks
        return history
