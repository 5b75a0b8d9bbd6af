"""Playing moves in many runs together, by moving the runs through a flow a node at a time.

The flow knows characters by their roles in a move, so attacks between different characters share
the nodes of any stage that is alike.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from woundbook.core.ruleset import Plan
from woundbook.core.table import TABLE, Table
from woundbook.odds import caches
from woundbook.odds.caches import Lazy
from woundbook.odds.sampling.arrays import NEXT_KEY, Ints, fractions
from woundbook.odds.sampling.flow import CHANGE, DRAW, ENDED, LOOK, SKIP, Flow
from woundbook.odds.sampling.one_run import Move
from woundbook.odds.sampling.roles import Roles
from woundbook.odds.sampling.simulator import NO_MOVE, Played, Runs, Simulator
from woundbook.odds.sampling.states import States
from woundbook.odds.sampling.tracing import Ending

_MOST_FLOW_BYTES = 80_000_000
_STEP, _NEW_ENTRY = 25, 25
_UNKNOWN = -1


class Sampler(Simulator):
    """The fast player."""

    def __init__(self, table: Table, moves: Sequence[Move], flow: Flow, seed: int) -> None:
        super().__init__(table, moves, flow.states, seed)
        self._flow, self._roles = flow, Roles(table)
        self._castings = Lazy(lambda number: self._roles.cast(moves[number]))
        self._untraceable: list[int] = []

    def load(self, runs: Runs) -> Ints:
        self._forget_moves()
        return super().load(runs)

    def _forget_moves(self) -> None:
        """Each array has room for more moves, as a fight adds them, and ends with NO_MOVE's."""
        room = 2 * len(self.moves) + 1
        self._first_nodes, self._casts = np.full((2, room), _UNKNOWN)
        self._first_nodes[NO_MOVE] = Ending.DONE
        self._first_nodes[self._untraceable] = Ending.UNTRACEABLE
        self._role_cells = np.zeros((room, len(self.rows)), np.int64)
        """For each move and role, the first of its cells."""

    def play(self, runs: Ints, moves: Ints, moments: Ints | int) -> Played:
        flow, first_keys = self._flow, self.keys(runs, moments)
        if flow.graph_bytes > _MOST_FLOW_BYTES:
            flow.clear()
            self._forget_moves()
        self._runs, self._moves, self._keys = runs, moves, first_keys.copy()
        self._first_roles = moves * len(self.rows)
        self._written: list[tuple[Ints, Ints, Ints]] = []
        """For each change: places in `runs`, their cells, and what those held."""
        entries = flow.entries
        endings = self._follow(self._starts_of(moves))
        self.work += _NEW_ENTRY * (flow.entries - entries)
        played = Played(endings != int(Ending.NO_ACTION), self._keys != first_keys)
        if (undone := endings >= int(Ending.REFUSED)).any():
            # Dice that led somewhere else must be rolled again too, or those would be favoured.
            stuck = np.isin(moves, moves[endings == int(Ending.UNTRACEABLE)])
            for at, where, states in reversed(self._written):
                back = (undone | stuck).take(at)
                self.cells.put(where[back], states[back])
            if stuck.any():
                self._untraceable = list({*self._untraceable, *moves[stuck].tolist()})
                self._first_nodes[self._untraceable] = Ending.UNTRACEABLE
                plainly = super().play(runs, np.where(stuck, moves, NO_MOVE), moments)
                played = Played(*np.where(stuck, plainly, played))
        return played

    def _starts_of(self, moves: Ints) -> Ints:
        if len(self.moves) >= len(self._casts):
            self._forget_moves()
        nodes: Ints = self._first_nodes.take(moves)
        if nodes.min(initial=0) != _UNKNOWN:
            return nodes
        for number in np.bincount(moves[nodes == _UNKNOWN]).nonzero()[0].tolist():
            move, casting, flow = self.moves[number], self._castings[number], self._flow
            rows = np.array([self.rows[who] for who in casting.cast])
            self._role_cells[number] = rows * self.cells.shape[1]
            self._casts[number] = cast = flow.cast_number(casting.cast)
            if casting.key not in flow.actions:
                states = self.cells[rows, self._runs[(moves == number).argmax()]]
                flow.add_action(casting.key, self._roles.routine(move, casting), cast, states)
            self._first_nodes[number] = flow.actions[casting.key]
        return self._starts_of(moves)

    def _follow(self, nodes: Ints) -> Ints:
        """The ending that each run comes to. All those at one kind of node go on together."""
        kinds = self._flow.kinds.array.take(nodes)
        steps = {SKIP: self._skip, LOOK: self._look, DRAW: self._draw, CHANGE: self._change}
        while len(kinds) and (kind := kinds[kinds.argmin()]) != ENDED:
            at = (kinds == kind).nonzero()[0]
            nodes[at] = onward = steps[kind](at, nodes.take(at))
            kinds[at] = self._flow.kinds.array.take(onward)
            self.work += _STEP + len(at) // 30
            self.overhead += _STEP
        return nodes

    # Each step takes places in the runs, and their nodes. It gives their next nodes.

    def _skip(self, at: Ints, nodes: Ints) -> Ints:
        flow, before = self._flow, self.cells.take(where := self._where(at, nodes))
        both = flow.skips.look_up(flow.operations.array.take(nodes), self._in_roles(before, at))
        self._write(at, where, before, both & 0xFFFFFFFF)
        return both >> 32

    def _look(self, at: Ints, nodes: Ints) -> Ints:
        flow, states = self._flow, self._in_roles(self.cells.take(self._where(at, nodes)), at)
        sights = flow.sights.look_up(flow.operations.array.take(nodes), states)
        return flow.edges.look_up(nodes, sights)

    def _draw(self, at: Ints, nodes: Ints) -> Ints:
        self._keys[at] = keys = self._keys.take(at) + NEXT_KEY
        flow = self._flow
        drawn = flow.distributions.draw(flow.operations.array.take(nodes), fractions(keys))
        return flow.edges.look_up(nodes, drawn)

    def _change(self, at: Ints, nodes: Ints) -> Ints:
        flow, before = self._flow, self.cells.take(where := self._where(at, nodes))
        after = flow.effects.look_up(flow.operations.array.take(nodes), self._in_roles(before, at))
        self._write(at, where, before, after)
        return flow.onward.array.take(nodes)

    def _where(self, at: Ints, nodes: Ints) -> Ints:
        """The cell that each node looks at or changes."""
        roles = self._first_roles.take(at) + self._flow.roles.array.take(nodes)
        return self._role_cells.take(roles) + self._runs.take(at)

    def _write(self, at: Ints, where: Ints, before: Ints, after: Ints) -> None:
        self.cells.ravel()[where] = after = self._in_roles(after, at, undo=True)
        self._written.append((at, where, before))
        footings = self.states.footings.array
        if len(moved := (footings.take(after) != footings.take(before)).nonzero()[0]):
            self.footing_changed[self._runs.take(at.take(moved))] = True

    def _in_roles(self, states: Ints, at: Ints, undo: bool = False) -> Ints:
        """The states, with any ids in them turned into the roles of each move, or back."""
        if self.states.any_naming and (naming := self.states.naming.array.take(states)).any():
            states, naming = states.copy(), naming.nonzero()[0]
            casts = self._casts.take(self._moves.take(at.take(naming)))
            states[naming] = self._flow.renumbered(casts, states.take(naming), not undo)
        return states


@contextmanager
def sampler_for(
    table: Table,
    moves: Sequence[Move],
    seed: int,
    plan: Plan | None = None,
    remembering: bool = True,
) -> Iterator[Sampler]:
    """With a `plan`, the living lose what the game says that it cannot tell apart, which is faster.

    With `remembering`, it builds on what earlier samplers found, and keeps what it finds.
    """
    key = table.ruleset, plan
    with caches.flows.borrowed() as shared:
        kept = shared if remembering else {}
        kept[key] = flow = kept.pop(key, None) or Flow(States(*key))  # it is now the newest
        yield Sampler(table, moves, flow, seed)


def plan_of(table: Table, moves: Sequence[Move]) -> Plan:
    """For a sampler whose moves need to know no more than these do."""
    plan = Plan.of(table, TABLE, [move.action for move in moves])
    preferred = {
        name for each in {move.policy for move in moves} for _, name, _ in each.preferences
    }
    return plan._replace(answered=plan.answered | preferred)
