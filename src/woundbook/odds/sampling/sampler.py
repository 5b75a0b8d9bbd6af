"""Playing moves in many runs together, by moving the runs through a flow a node at a time.

The flow knows characters by their roles in a move, so attacks between different characters share
the nodes of any stage that is alike.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Self

import numpy as np

from woundbook.core.ruleset import Plan
from woundbook.core.table import TABLE, Table
from woundbook.odds import caches
from woundbook.odds.sampling.arrays import Ints, advanced
from woundbook.odds.sampling.flow import CHANGE, DRAW, FIRST_NODE, Flow
from woundbook.odds.sampling.one_run import Move
from woundbook.odds.sampling.roles import Roles
from woundbook.odds.sampling.simulator import Runs, ScriptT, Simulator
from woundbook.odds.sampling.states import States
from woundbook.odds.sampling.tracing import Ending

_MOST_FLOW_BYTES = 100_000_000
_PASS, _NEW_ENTRY = 60, 25
_STILL_MOVING = 0.4
"""Runs get their next moves once no more than this share are in the middle of one."""


class _StartAgain(Exception):
    """A move has turned out to need playing another way, which the sampler has now noted."""


class Sampler(Simulator):
    """The fast player."""

    def __init__(self, table: Table, moves: Sequence[Move], flow: Flow, seed: int) -> None:
        super().__init__(table, moves, flow.states, seed)
        self._flow, self._entries = flow, flow.entries
        self._roles = Roles(table)
        self._first_nodes, self._casts = np.full((2, len(moves)), -1)
        self._role_columns = np.zeros((len(moves), len(self.columns)), np.int16)
        self._names_one, self._untraceable = np.zeros((2, len(moves)), bool)
        self._refuses_late = False
        """Some move has been refused after a change, so each begins with a copy of its run."""

    def play_out(self, runs: Runs, script_for: Callable[[Self], ScriptT]) -> ScriptT:
        while True:
            with suppress(_StartAgain):
                return super().play_out(runs, script_for)

    def _load(self, runs: Runs) -> None:
        super()._load(runs)
        self._before = np.empty_like(self.cells)
        self._moving = [np.empty((4, 0), np.int64)]
        """Arrays with a column for each run that is in a move: run, move, node and stream."""

    def _first_node(self, number: int) -> int:
        move, flow = self.moves[number], self._flow
        casting = self._roles.cast(move)
        self._role_columns[number] = [self.columns[who] for who in casting.cast]
        self._casts[number] = flow.cast_number(casting.cast)
        self._names_one[number] = casting.involved == 1
        if (node := flow.start(casting.key)) is None:
            node = flow.add_action(casting.key, self._roles.routine(move, casting))
        return node

    def _make_room(self) -> None:
        """A script may add to `moves` as it finds that it needs them."""
        more = (0, 2 * len(self.moves) - len(self._casts))
        self._first_nodes = np.pad(self._first_nodes, more, constant_values=-1)
        self._casts, self._names_one = np.pad(self._casts, more), np.pad(self._names_one, more)
        self._untraceable = np.pad(self._untraceable, more)
        self._role_columns = np.pad(self._role_columns, (more, (0, 0)))

    def _begin(self, runs: Ints, moves: Ints, moments: Ints) -> Ints:
        over = []
        if len(self.moves) > len(self._casts):
            self._make_room()
        if (slow := self._untraceable.take(moves)).any():
            over.append(super()._begin(runs[slow], moves[slow], moments[slow]))
            runs, moves, moments = runs[~slow], moves[~slow], moments[~slow]
        if self._refuses_late:
            self._before[runs] = self.cells.take(runs, axis=0)
        for number in set(moves[self._first_nodes.take(moves) < 0].tolist()):
            self._first_nodes[number] = self._first_node(number)
        nodes = self._first_nodes.take(moves)
        # Most starts and ends of turns end here, in one look-up.
        if len(at := self._names_one.take(moves).nonzero()[0]):
            these = moves.take(at)
            where = runs.take(at) * len(self.columns) + self._role_columns[:, 1].take(these)
            nodes[at], states = self._flow.skip(nodes.take(at), self._read(where, these))
            self._write(where, these, states)
        ended = nodes < FIRST_NODE
        if len(at := (~ended).nonzero()[0]):
            streams = self.streams(runs.take(at), moments.take(at)).view(np.int64)
            self._moving.append(np.stack([runs.take(at), moves.take(at), nodes.take(at), streams]))
        self._count_pass(len(runs))
        return np.concatenate([*over, self._end(runs[ended], moves[ended], nodes[ended])])

    def _advance(self) -> Ints:
        flow, width = self._flow, len(self.columns)
        moving = np.concatenate(self._moving, axis=1)
        runs, moves, nodes, streams = *moving[:3], moving[3].view(np.uint64)
        rows, first_roles, columns = runs * width, moves * width, self._role_columns.ravel()
        is_too_large = flow.graph_bytes > _MOST_FLOW_BYTES
        most_left = 0 if is_too_large else _STILL_MOVING * len(runs)
        # An ending leads to itself, so the runs that have reached one can stay in the arrays.
        while np.count_nonzero(nodes >= FIRST_NODE) > most_left:
            kinds = flow.kinds.array.take(nodes)
            where = rows + columns.take(first_roles + flow.roles.array.take(nodes))
            keys = flow.effects.look_up(flow.operations.array.take(nodes), self._read(where, moves))
            if len(at := (kinds == CHANGE).nonzero()[0]):
                self._write(where.take(at), moves.take(at), keys.take(at))
                keys[at] = 0
            if len(at := (kinds == DRAW).nonzero()[0]):
                streams[at] = drawn = advanced(streams.take(at))
                keys[at] = flow.distributions.draw(flow.origins.array.take(nodes.take(at)), drawn)
                self.rolled[runs.take(at)] = True
            nodes = flow.following.look_up(nodes, keys)
            self._count_pass(len(runs))
        moving[2], ended = nodes, nodes < FIRST_NODE
        self._moving = [moving.compress(~ended, axis=1)]
        if is_too_large:
            flow.clear()
            self._first_nodes[:], self._entries = -1, 0
        return self._end(runs[ended], moves[ended], nodes[ended])

    def _end(self, runs: Ints, moves: Ints, endings: Ints) -> Ints:
        if not endings.any():
            return runs
        if (stuck := endings == int(Ending.UNTRACEABLE)).any():
            self._untraceable[moves[stuck]] = True
            raise _StartAgain
        if len(refused := runs[endings == int(Ending.REFUSED)]):
            if not self._refuses_late:
                self._refuses_late = True
                raise _StartAgain
            self.cells[refused], self.footing_changed[refused] = self._before[refused], True
        self.goes_on[runs] = endings != int(Ending.NO_ACTION)
        return runs

    def _read(self, where: Ints, moves: Ints) -> Ints:
        return self._renumbered(self.cells.take(where), moves, to_roles=True)

    def _write(self, where: Ints, moves: Ints, states: Ints) -> None:
        states = self._renumbered(states, moves, to_roles=False)
        cells, footings = self.cells.ravel(), self.states.footings.array
        moved = where[footings.take(states) != footings.take(cells.take(where))]
        self.footing_changed[moved // len(self.columns)] = True
        cells[where] = states

    def _renumbered(self, states: Ints, moves: Ints, to_roles: bool) -> Ints:
        """The states, with any ids in them turned into the roles of each move, or back."""
        if self.states.any_naming and len(at := self.states.naming.array.take(states).nonzero()[0]):
            casts = self._casts.take(moves.take(at))
            states[at] = self._flow.renumbered(casts, states.take(at), to_roles)
        return states

    def _count_pass(self, runs: int) -> None:
        known, self._entries = self._entries, self._flow.entries
        self.work += _PASS + runs // 15 + _NEW_ENTRY * (self._entries - known)
        self.overhead += _PASS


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
        if key not in kept:
            kept[key] = Flow(States(*key))
        yield Sampler(table, moves, kept[key], seed)


def plan_of(table: Table, moves: Sequence[Move]) -> Plan:
    """For a sampler whose moves need to know no more than these do."""
    plan = Plan.of(table, TABLE, [move.action for move in moves])
    preferred = {
        name for each in {move.policy for move in moves} for _, name, _ in each.preferences
    }
    return plan._replace(answered=plan.answered | preferred)
