"""The graph through which runs move. Each node looks at a state, changes one, or draws.

A node is one item of a trace, together with the node that follows that trace. So runs that reach
the same stage, with the same still to do, are at the same node however they got there.
"""

from collections.abc import Callable, Hashable
from itertools import islice
from typing import Any

from woundbook.core.table import Who
from woundbook.odds.programs import Change, Fork
from woundbook.odds.sampling.arrays import STRIDE, Column, Distributions, Ints, PairTable
from woundbook.odds.sampling.states import States
from woundbook.odds.sampling.tracing import Branching, Ending, Routine, Trace, trace

LOOK, CHANGE, DRAW, ENDED = range(4)
FIRST_NODE = len(Ending)
"""The numbers below it are the endings, each of which leads to itself."""

_TABLE_BYTES, _NODE_BYTES, _STATE_BYTES, _ENTRY_BYTES = 10_000_000, 1_000, 300, 150
_ABSENT = 1 << 40
"""Added to the id of one who has left the table, so that it is nobody's role."""


class _Look:
    """One part of a state that rules look at, with a number for each thing seen there."""

    def __init__(self, part: Callable[[Any], Any], states: States) -> None:
        self._part, self._states = part, states
        self._numbers: dict[Any, int] = {}
        self.sights: list[Any] = []

    def sight_in(self, state: int) -> int:
        seen = self._part(self._states.values[state])
        # A character's state and the table's are tuples, so they may be equal.
        number = self._numbers.setdefault((type(seen), seen), len(self.sights))
        if number == len(self.sights):
            self.sights.append(seen)
        return number


class Flow:
    """Edges are filled in as runs first take them. Characters are numbered by their roles."""

    def __init__(self, states: States) -> None:
        self.states = states
        self.clear()

    def clear(self) -> None:
        """Forget every node. The states keep their numbers."""
        self.kinds, self.roles = Column(), Column()
        self.operations = Column()
        """For each node, its look's or change's number in `effects`. Number 0 does nothing."""
        self.effects = PairTable(self._effect)
        """For a change and a state, the next state. For a look, the number of what it sees."""
        self.origins, self.distributions = Column(), Distributions()
        self.following = PairTable(self._edge)
        """For a node and the number of what was seen or drawn there, or else 0, the next node."""
        self._skips = PairTable(self._skip, 1 << 16)
        self._renumberings = PairTable(self._renumbering, 1 << 15)
        self._casts: dict[tuple[Who, ...], int] = {}
        self._nodes: dict[tuple[Any, int], int] = {}
        self._details: list[tuple[Any, int, Any]] = []
        self._own_operations: dict[int, tuple[int, int]] = {}
        """The kind and the operation of each node that looks at role 1, or changes them."""
        self._routines: dict[Routine, Trace] = {}
        self._actions: dict[Hashable, int] = {}
        self._operations: list[Change | _Look | None] = [None]
        self._operation_numbers: dict[Hashable, int] = {}
        for ending in Ending:
            self._new_node(ending, ending)

    @property
    def entries(self) -> int:
        """A measure of the work that went into it."""
        parts = self._details, self.following, self.effects, self._skips, self._renumberings
        return sum(map(len, parts))

    @property
    def graph_bytes(self) -> int:
        """Roughly what `clear` would free."""
        return _ENTRY_BYTES * self.entries + _NODE_BYTES * len(self._details)

    @property
    def size(self) -> int:
        return _TABLE_BYTES + self.graph_bytes + _STATE_BYTES * self.states.entries

    def start(self, key: Hashable) -> int | None:
        """The first node of the action with this key, if it has been given one."""
        return self._actions.get(key)

    def add_action(self, key: Hashable, routine: Routine) -> int:
        node = self._actions[key] = self._link(trace(routine), Ending.DONE)
        return node

    def skip(self, nodes: Ints, states: Ints) -> tuple[Ints, Ints]:
        """Where runs get to, and with what state of role 1, before they need any other or a die."""
        both = self._skips.look_up(nodes, states)
        return both >> 32, both & 0xFFFFFFFF

    def cast_number(self, cast: tuple[Who, ...]) -> int:
        """A number for these characters, in the order of their roles."""
        return self._casts.setdefault(cast, len(self._casts))

    def renumbered(self, casts: Ints, states: Ints, to_roles: bool) -> Ints:
        """The states, with the ids in them turned into roles in those casts, or back."""
        return self._renumberings.look_up(2 * casts + to_roles, states)

    def _skip(self, node: int, state: int) -> int:
        own, effects, following = self._own_operations, self.effects, self.following
        while operation := own.get(node):
            kind, number = operation
            if kind == CHANGE:
                node, state = following[node * STRIDE], effects[number * STRIDE + state]
            else:
                node = following[node * STRIDE + effects[number * STRIDE + state]]
        return node << 32 | state

    def _renumbering(self, way: int, state: int) -> int:
        cast = next(islice(self._casts, way // 2, None))

        def role_of(who: Who) -> Who:
            return Who.numbered(cast.index(who) if who in cast else who.number + _ABSENT)

        def id_of(role: Who) -> Who:
            number = role.number
            return cast[number] if number < _ABSENT else Who.numbered(number - _ABSENT)

        return self.states.with_ids(role_of if way % 2 else id_of, state)

    def _link(self, items: Trace, then: int) -> int:
        """The node from which these items are played, before going on to `then`."""
        for item in reversed(items):
            if type(item) is Ending:
                then = item
            elif type(item) is Routine:
                if (inner := self._routines.get(item)) is None:
                    inner = self._routines[item] = trace(item)
                then = self._link(inner, then)
            else:
                if (node := self._nodes.get((item, then))) is None:
                    node = self._nodes[item, then] = self._new_node(item, then)
                then = node
        return then

    def _new_node(self, item: Any, then: int) -> int:
        kind, role, operation, origin = ENDED, 0, 0, 0
        options: Any = None
        if type(item) is Change:
            kind, role, operation = CHANGE, item.who.number, self._operation(item, item)
        elif type(item) is Branching and item.part and item.who is not None:
            operation = self._operation(item.part, _Look(item.part, self.states))
            kind, role, options = LOOK, item.who.number, self._operations[operation]
        elif type(item) is not Ending:
            outcomes = item.branches if type(item) is Fork else item.chances
            kind, origin, options = DRAW, self.distributions.add(outcomes), outcomes
        if role == 1:
            self._own_operations[len(self._details)] = kind, operation
        self.kinds.append(kind)
        self.roles.append(role)
        self.operations.append(operation)
        self.origins.append(origin)
        self._details.append((item, then, options))
        return len(self._details) - 1

    def _operation(self, key: Hashable, operation: Change | _Look) -> int:
        number = self._operation_numbers.setdefault(key, len(self._operations))
        if number == len(self._operations):
            self._operations.append(operation)
        return number

    def _effect(self, number: int, state: int) -> int:
        operation = self._operations[number]
        if isinstance(operation, Change):
            return self.states.after(operation, state)
        return operation.sight_in(state) if operation else 0

    def _edge(self, node: int, key: int) -> int:
        item, then, options = self._details[node]
        if options is None:
            return then
        if type(item) is Fork:
            return self._link(options[key][0], then)
        seen = options.sights[key] if type(options) is _Look else options[key][0]
        return self._link(item.trace_after(key, seen), then)
