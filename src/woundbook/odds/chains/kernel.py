"""What one action does from every combination of states.

States that look the same to the action form a class. A class on each axis makes a block, and the
rule is explored once for the whole block.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from math import prod
from typing import Any

from woundbook.core.table import Table, Who
from woundbook.odds.budget import REPLAY, Budget
from woundbook.odds.chains.axis import Axis
from woundbook.odds.programs import Changes, Lottery, multiply_out
from woundbook.odds.request import Pick, playing
from woundbook.odds.tree import explore


class Surprise(Exception):
    """An action changes someone other than its `who`, so the groups must be drawn again."""

    def __init__(self, place: str, who: Who) -> None:
        super().__init__(place)
        self.place, self.who = place, who


class Block:
    def __init__(
        self, members: Sequence[list[int]], lottery: Lottery, axes: Sequence[Axis]
    ) -> None:
        self.members = members
        """The states of its class on each axis. The lists grow as the axes do."""
        self.lottery = lottery
        self.parts = {
            changes: tuple(tuple([c for c in changes if c.who == axis.who]) for axis in axes)
            for changes in lottery.every_outcome()
        }
        """Each outcome's changes, axis by axis."""
        self.ends: list[dict[Changes, list[int]]] = [
            {part: [] for part in parts} for parts in zip(*self.parts.values(), strict=True)
        ]
        """On each axis, where each part takes each member."""
        self.followed = [0] * len(axes)

    def starts(self, axis: int) -> list[int]:
        return self.members[axis][: self.followed[axis]]


class Kernel:
    def __init__(
        self, table: Table, axes: Sequence[Axis], pick: Pick, writes: set[Who], chooser: Who | None
    ) -> None:
        self.chance = pick.chance
        self._table, self._axes, self._pick = table, axes, pick
        self._writes, self._chooser = writes, chooser
        self._looks: list[dict[Callable[[Any], Any], None]] = [{} for _ in axes]
        self._forget()

    def _forget(self) -> None:
        self.blocks: dict[tuple[Any, ...], Block] = {}
        self._classes: list[dict[Any, list[int]]] = [defaultdict(list) for _ in self._axes]
        self._sorted = [0] * len(self._axes)

    def grow(self, budget: Budget) -> None:
        """Follow the action from every state now known, adding those that it reaches."""
        if self._sorted == [len(axis) for axis in self._axes]:
            return
        self._sort_new_states(budget)
        budget.spend(prod(map(len, self._classes)) * len(self._axes))
        for key in product(*self._classes):
            block = self.blocks.get(key) or self._explore(key, budget)
            if block is None:
                self._forget()
                self.grow(budget)
                return
            self._follow(block, budget)

    def _sort_new_states(self, budget: Budget) -> None:
        for index, axis in enumerate(self._axes):
            places = range(self._sorted[index], len(axis))
            budget.spend(len(places) * (1 + len(self._looks[index])))
            for place in places:
                if place not in axis.frozen.values():
                    state = axis.states[place]
                    self._classes[index][tuple([see(state) for see in self._looks[index]])].append(
                        place
                    )
            self._sorted[index] = len(axis)

    def _explore(self, key: tuple[Any, ...], budget: Budget) -> Block | None:
        """None if the rule looked at something new, by which the classes must be split."""
        members = [classes[each] for classes, each in zip(self._classes, key, strict=True)]
        states = {axis.who: axis.states[m[0]] for axis, m in zip(self._axes, members, strict=True)}
        budget.spend(REPLAY * (2 + len(states)))
        with playing(self._table, self._pick):
            table = replace(self._table, states=states)
            program, looks = explore(table, self._pick.action, budget, self._chooser)
        known = sum(map(len, self._looks))
        for axis, seen in zip(self._axes, self._looks, strict=True):
            seen.update(looks.get(axis.who, {}))
        if sum(map(len, self._looks)) > known:
            return None
        lottery = multiply_out(program, budget)
        budget.spend(len(lottery.outcomes) * 3 * len(self._axes))
        block = self.blocks[key] = Block(members, lottery, self._axes)
        return block

    def _follow(self, block: Block, budget: Budget) -> None:
        for index, axis in enumerate(self._axes):
            if new := block.members[index][block.followed[index] :]:
                ends = axis.follow(list(block.ends[index]), new, budget)
                if axis.who not in self._writes and any(end != new for end in ends):
                    raise Surprise(self._pick.place, axis.who)
                for known, more in zip(block.ends[index].values(), ends, strict=True):
                    known.extend(more)
                block.followed[index] += len(new)
