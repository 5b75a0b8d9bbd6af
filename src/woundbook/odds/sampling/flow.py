"""The graph through which runs move. Each node looks at a state, changes one, or draws.

A node is one item of a trace, together with the node that follows that trace. So runs that reach
the same stage, with the same still to do, are at the same node however they got there.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from woundbook.core.table import TABLE, Who
from woundbook.odds.caches import Lazy
from woundbook.odds.looks import Look
from woundbook.odds.programs import Change
from woundbook.odds.sampling.arrays import Column, Distributions, Ints, Numbered, PairTable
from woundbook.odds.sampling.states import States
from woundbook.odds.sampling.tracing import Branching, Ending, Routine, Trace, trace

SKIP, LOOK, CHANGE, DRAW, ENDED = range(5)
"""The kinds of node. A SKIP does all that needs only one state. The first nodes are the endings."""

_Parts = tuple[Callable[[Any], Any], ...]
_TABLE_BYTES, _NODE_BYTES, _STATE_BYTES, _ENTRY_BYTES = 10_000_000, 1_000, 300, 150
_FIRST = Who.numbered(1)
_ABSENT = 1 << 40
"""Added to the id of one who has left the table, so that it is nobody's role."""


class _Looking(NamedTuple):
    who: Who
    part: Callable[[Any], Any]
    after: Mapping[Any, int]
    """The next node, by what is seen."""


class Flow:
    """Edges are filled in as runs first take them. Characters are numbered by their roles."""

    def __init__(self, states: States) -> None:
        self.states = states
        self.clear()

    def clear(self) -> None:
        """Forget every node. The states keep their numbers."""
        self.actions: dict[Hashable, int] = {}
        """The first node of each action, by its key."""
        self.kinds, self.roles = Column(np.int8), Column()
        self.operations = Column()
        """For each node, the number of its look or its change, or the origin of its draw."""
        self.onward = Column()
        """For each node that changes a state, the next node."""
        self.sights = PairTable(self._sight, 1 << 17)
        """For a look and a state, the number of what it sees."""
        self.effects = PairTable(self._effect, 1 << 17)
        """For a change and a state, the next state."""
        self.edges = PairTable(lambda node, number: self._edges[node](number), 1 << 17)
        """For a node and the number of what was seen or drawn there, the next node."""
        self.skips = PairTable(self._skip, 1 << 16)
        """For a node and a state, the node and the state that they come to, packed."""
        self.distributions = Distributions()
        self._renumberings = PairTable(self._renumbering, 1 << 15)
        self._casts = Numbered[tuple[Who, ...]]()
        self._changes, self._looks = Numbered[Change](), Numbered[tuple[_Parts, bool]]()
        """A look at the table is kept apart, as its state may equal a character's as a tuple."""
        self._seen: dict[int, Numbered[tuple[Any, ...]]] = defaultdict(Numbered)
        """For each look, all that it has seen."""
        self._nodes: dict[tuple[Any, int], int] = {}
        self._edges: list[Any] = []
        self._looking: dict[int, _Looking] = {}
        self._changing: dict[int, tuple[Change, int]] = {}
        self._routines: dict[Routine, Trace] = {}
        for _ in Ending:
            self._new_node(ENDED)

    @property
    def entries(self) -> int:
        """A measure of the work that went into it."""
        parts = self._edges, self.edges, self.sights, self.effects, self.skips, self._renumberings
        return sum(map(len, parts))

    @property
    def graph_bytes(self) -> int:
        """Roughly what `clear` would free."""
        return _ENTRY_BYTES * self.entries + _NODE_BYTES * len(self._edges)

    @property
    def size(self) -> int:
        return _TABLE_BYTES + self.graph_bytes + _STATE_BYTES * self.states.entries

    def add_action(self, key: Hashable, routine: Routine, cast: int, states: Ints) -> None:
        """`states` has one for each role in some run, to show what the action looks at first.

        An action mostly opens with many looks at a few states, and each state then takes one step.
        """
        start = node = self._link(trace(routine), Ending.DONE)
        parts: dict[Who, dict[Callable[[Any], Any], None]] = defaultdict(dict)
        while looking := self._looking.get(node):
            who, part, after = looking
            parts[who][part] = None
            state = self.states.values[self._renumbering(2 * cast + 1, states[who.number])]
            node = after[part(state)]
        looks = [(who, tuple(each)) for who, each in parts.items()]
        if [who for who, _ in looks] == [_FIRST]:  # as do most starts and ends of turns
            self.actions[key] = self._new_node(SKIP, _FIRST.number, start)
        else:
            self.actions[key] = self._glance(start, looks, {})

    def _skip(self, node: int, state: int) -> int:
        while True:
            if (looking := self._looking.get(node)) and looking.who == _FIRST:
                node = looking.after[looking.part(self.states.values[state])]
            elif (changing := self._changing.get(node)) and changing[0].who == _FIRST:
                node, state = changing[1], self.states.after(changing[0], state)
            else:
                return node << 32 | state

    def _glance(self, node: int, looks: list[tuple[Who, _Parts]], seen: Mapping[Look, Any]) -> int:
        """A node that takes these looks, and then goes as far from `node` as they tell."""
        if not looks:
            while (looking := self._looking.get(node)) and looking[:2] in seen:
                node = looking.after[seen[looking[:2]]]
            return node
        (who, parts), *rest = looks

        def edge(sight: tuple[Any, ...]) -> int:
            more = {(who, part): each for part, each in zip(parts, sight, strict=True)}
            return self._glance(node, rest, {**seen, **more})

        return self._new_look(who, parts, edge)

    def cast_number(self, cast: tuple[Who, ...]) -> int:
        """A number for these characters, in the order of their roles."""
        return self._casts[cast]

    def renumbered(self, casts: Ints, states: Ints, to_roles: bool) -> Ints:
        """The states, with the ids in them turned into roles in those casts, or back."""
        return self._renumberings.look_up(2 * casts + to_roles, states)

    def _renumbering(self, way: int, state: int) -> int:
        cast = self._casts.listed[way // 2]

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
                    node = self._nodes[item, then] = self._node_for(item, then)
                then = node
        return then

    def _node_for(self, item: Any, then: int) -> int:
        if type(item) is Change:
            node = self._new_node(CHANGE, item.who.number, self._changes[item], onward=then)
            self._changing[node] = item, then
            return node
        if not item.look:
            origin = self.distributions.add(item.chances)
            return self._new_node(DRAW, 0, origin, partial(self._after, item, then))
        (who, part), after = item.look, Lazy(partial(self._after, item, then))
        node = self._new_look(who, (part,), lambda sight: after[sight[0]])
        self._looking[node] = _Looking(who, part, after)
        return node

    def _after(self, item: Branching, then: int, key: Hashable) -> int:
        return self._link(item.trace_after(key), then)

    def _new_look(self, who: Who, parts: _Parts, edge: Callable[[tuple[Any, ...]], int]) -> int:
        sights = self._seen[look := self._looks[parts, who == TABLE]].listed
        return self._new_node(LOOK, who.number, look, lambda number: edge(sights[number]))

    def _new_node(
        self, kind: int, role: int = 0, operation: int = 0, edge: Any = None, onward: int = 0
    ) -> int:
        self.kinds.append(kind)
        self.roles.append(role)
        self.operations.append(operation)
        self.onward.append(onward)
        self._edges.append(edge)
        return len(self._edges) - 1

    def _sight(self, look: int, number: int) -> int:
        state, (parts, _) = self.states.values[number], self._looks.listed[look]
        return self._seen[look][tuple([part(state) for part in parts])]

    def _effect(self, change: int, state: int) -> int:
        return self.states.after(self._changes.listed[change], state)
