"""The graph through which runs move. Each node looks at a state, changes one, or draws.

A node is one item of a trace, together with the node that follows that trace. So runs that reach
the same stage or section, with the same still to do, are at the same node however they got there.
"""

from collections.abc import Hashable
from typing import Any

from woundbook.odds.programs import Change, Fork
from woundbook.odds.sampling.arrays import Column, Distributions, PairTable
from woundbook.odds.sampling.states import States
from woundbook.odds.sampling.tracing import Branching, Ending, Routine, Trace, trace

LOOK, CHANGE, DRAW = range(3)
FIRST_NODE = len(Ending)
"""The numbers below it are the endings."""


class Flow:
    """Edges are filled in as runs first take them. Characters are numbered by their roles."""

    def __init__(self, states: States) -> None:
        self.kinds, self.roles = Column(), Column()
        self.operands = Column()
        """For a look or a change, its number in `effects`. For a draw, its origin."""
        self.distributions = Distributions()
        self.effects = PairTable(self._effect)
        """For a change and a state, the next state. For a look, the number of what it sees."""
        self.edges = PairTable(self._edge)
        """For a node and what was seen or drawn there, the next node."""
        self._states = states
        self._nodes: dict[tuple[Any, int], int] = {}
        self._details: list[tuple[Any, int, int]] = []
        self._sections: dict[Routine, Trace] = {}
        self._actions: dict[Hashable, int] = {}
        self._operations: list[Any] = []
        self._operation_numbers: dict[Hashable, int] = {}
        for ending in Ending:
            self._add(ending, ending, DRAW, 0, 0)

    @property
    def entries(self) -> int:
        return len(self._details) + len(self.edges) + len(self.effects)

    def start(self, key: Hashable) -> int | None:
        """The first node of the action with this key, if it has been given one."""
        return self._actions.get(key)

    def add_action(self, key: Hashable, routine: Routine) -> int:
        node = self._actions[key] = self._link(trace(routine), Ending.DONE)
        return node

    def _link(self, items: Trace, then: int) -> int:
        """The node from which these items are played, before going on to `then`."""
        for item in reversed(items):
            if type(item) is Ending:
                then = item
            elif type(item) is Routine:
                if (inner := self._sections.get(item)) is None:
                    inner = self._sections[item] = trace(item)
                then = self._link(inner, then)
            elif (node := self._nodes.get((item, then))) is not None:
                then = node
            else:
                node = self._nodes[item, then] = self._new_node(item, then)
                then = node
        return then

    def _new_node(self, item: Any, then: int) -> int:
        if type(item) is Change:
            return self._add(item, then, CHANGE, item.who.number, self._operation(item, item))
        if type(item) is Branching and item.who is not None:
            look = self._operation(item.part, (item.part, {}, []))
            return self._add(item, then, LOOK, item.who.number, look, look)
        outcomes = item.branches if type(item) is Fork else item.chances
        origin, first = self.distributions.add(outcomes)
        return self._add(item, then, DRAW, 0, origin, first)

    def _add(self, item: Any, then: int, kind: int, role: int, operand: int, note: int = 0) -> int:
        self.kinds.append(kind)
        self.roles.append(role)
        self.operands.append(operand)
        self._details.append((item, then, note))
        return len(self._details) - 1

    def _operation(self, key: Hashable, operation: Any) -> int:
        number = self._operation_numbers.setdefault(key, len(self._operations))
        if number == len(self._operations):
            self._operations.append(operation)
        return number

    def _effect(self, number: int, state: int) -> int:
        operation = self._operations[number]
        if type(operation) is Change:
            return self._states.after(operation, state, operation.who.number == 0)
        part, numbers, sights = operation
        seen = part(self._states.values[state])
        sight: int = numbers.setdefault(seen, len(sights))
        if sight == len(sights):
            sights.append(seen)
        return sight

    def _edge(self, node: int, key: int) -> int:
        item, then, note = self._details[node]
        if type(item) is Change:
            return then
        if type(item) is Fork:
            return self._link(item.branches[key - note][0], then)
        if item.who is None:
            return self._link(item.trace_after(key, item.chances[key - note][0]), then)
        return self._link(item.trace_after(key, self._operations[note][2][key]), then)
