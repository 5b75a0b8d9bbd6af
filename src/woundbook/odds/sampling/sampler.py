"""Playing the moves of a batch together, by moving its runs through a flow a node at a time.

The flow knows characters by their roles in a move: the table, those whom the action names, and
then the rest. So attacks between different characters share the nodes of any stage that is alike.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TypeVar

import numpy as np

from woundbook.core.actions import NAME_FIELDS
from woundbook.core.model import fingerprint
from woundbook.core.ruleset import Plan
from woundbook.core.table import TABLE, Table, Who
from woundbook.odds import caches
from woundbook.odds.policy import Policy
from woundbook.odds.sampling.arrays import Ints, advanced
from woundbook.odds.sampling.batch import Batch, Runs, Script
from woundbook.odds.sampling.flow import CHANGE, DRAW, FIRST_NODE, Flow
from woundbook.odds.sampling.one_run import Move
from woundbook.odds.sampling.states import States
from woundbook.odds.sampling.tracing import Ending, Routine

ScriptT = TypeVar("ScriptT", bound=Script)

_ENTRY_BYTES = 300
_MOST_FLOW_BYTES = 120_000_000
_TABLE_BYTES = 17_000_000
_PASS, _NEW_ENTRY = 60, 25
_STILL_MOVING = 0.4
"""Runs get their next moves once no more than this share are in the middle of one."""


class _Knowledge:
    """What earlier runs have found out about one game."""

    def __init__(self, states: States) -> None:
        self.flow = Flow(states)

    @property
    def size(self) -> int:
        return _TABLE_BYTES + _ENTRY_BYTES * (self.flow.states.entries + self.flow.entries)


class _StartAgain(Exception):
    """A move has turned out to need playing another way, which the sampler has now noted."""


class Sampler:
    """Plays some moves at one table, in any number of batches."""

    def __init__(self, table: Table, moves: Sequence[Move], known: _Knowledge, seed: int) -> None:
        self.table, self.moves, self.known, self.seed = table, moves, known, seed
        self.role_columns = np.zeros((len(moves), 1 + len(table.characters)), np.int64)
        """For each move, the batch's column for each role."""
        self.casts = np.zeros(len(moves), np.int64)
        """For each move, the flow's number for who has which role."""
        self.names_one = np.array([len(_named(table, move)) == 1 for move in moves], bool)
        self.untraceable = np.zeros(len(moves), bool)
        self.refuses_late = False
        """Some move has been refused after a change, so each begins with a copy of its run."""
        self._first_nodes = np.full(len(moves), -1)
        self._table_key = fingerprint((table.options, table.characters, table.bystanders))

    def play_out(self, runs: Runs, script_for: Callable[[Batch], ScriptT]) -> ScriptT:
        """The script that `script_for` gives for a batch of these runs, once they are all over."""
        while True:
            with suppress(_StartAgain):
                batch = _FlowingBatch(self, runs)
                batch.play_out(script := script_for(batch))
                return script

    def forget_flow(self) -> None:
        self.known.flow, self._first_nodes[:] = Flow(self.known.flow.states), -1

    def first_nodes(self, moves: Ints) -> Ints:
        if len(new := moves[self._first_nodes.take(moves) < 0]):
            for number in np.unique(new).tolist():
                self._first_nodes[number] = self._first_node(number)
        return self._first_nodes.take(moves)

    def _first_node(self, number: int) -> int:
        move, table, flow = self.moves[number], self.table, self.known.flow
        named = _named(table, move)
        columns = {who: column for column, who in enumerate([TABLE, *table.characters])}
        cast = tuple(dict.fromkeys([TABLE, *named, *table.characters]))
        self.role_columns[number] = [columns[who] for who in cast]
        self.casts[number] = flow.cast_number(cast)
        key: Hashable = self._table_key, type(move.action), fingerprint(move.action), move[2:]
        if (node := flow.start(key)) is not None:
            return node
        roles = {who: Who.numbered(role) for role, who in enumerate(cast)}
        by_role = replace(
            table,
            characters={roles[who]: each for who, each in table.characters.items()},
            index={name: roles[who] for name, who in table.index.items()},
            states={},
        )
        covered, preferences = tuple(roles[who] for who in named), move.policy.preferences
        theirs = sorted((roles[who], name, said) for who, name, said in preferences if who in named)
        policy = Policy(None, tuple(theirs), covered if len(theirs) < len(preferences) else None)
        answers = tuple(move.action.answers.items())
        routine = Routine(move.action.perform, (), policy, by_role, answers, move.goes_on)
        return flow.add_action(key, routine)


def _named(table: Table, move: Move) -> list[Who]:
    return list(dict.fromkeys(who for f in NAME_FIELDS for who in move.action.named(table, f)))


class _FlowingBatch(Batch):
    def __init__(self, sampler: Sampler, runs: Runs) -> None:
        super().__init__(
            sampler.table, sampler.moves, sampler.known.flow.states, runs, sampler.seed
        )
        self._sampler, self._entries = sampler, sampler.known.flow.entries
        self._before = self.cells.copy() if sampler.refuses_late else None
        self._moving = [np.empty((4, 0), np.int64)]
        """Arrays with a column for each run that is in a move: run, move, node and stream."""

    def _begin(self, runs: Ints, moves: Ints, moments: Ints) -> Ints:
        sampler, over = self._sampler, []
        if (slow := sampler.untraceable.take(moves)).any():
            over.append(super()._begin(runs[slow], moves[slow], moments[slow]))
            runs, moves, moments = runs[~slow], moves[~slow], moments[~slow]
        if self._before is not None:
            self._before[runs] = self.cells.take(runs, axis=0)
        nodes = sampler.first_nodes(moves)
        # Most starts and ends of turns end here, in one look-up.
        if len(at := sampler.names_one.take(moves).nonzero()[0]):
            these = moves.take(at)
            where = runs.take(at) * len(self.columns) + sampler.role_columns[:, 1].take(these)
            nodes[at], states = sampler.known.flow.skip(nodes.take(at), self._read(where, these))
            self._write(where, these, states)
        ended = nodes < FIRST_NODE
        if len(at := (~ended).nonzero()[0]):
            streams = self.streams(runs.take(at), moments.take(at)).view(np.int64)
            self._moving.append(np.stack([runs.take(at), moves.take(at), nodes.take(at), streams]))
        self._count_pass(len(runs))
        return np.concatenate([*over, self._end(runs[ended], moves[ended], nodes[ended])])

    def _advance(self) -> Ints:
        sampler, flow, width = self._sampler, self._sampler.known.flow, len(self.columns)
        moving = np.concatenate(self._moving, axis=1)
        runs, moves, nodes, streams = *moving[:3], moving[3].view(np.uint64)
        rows, first_roles, columns = runs * width, moves * width, sampler.role_columns.ravel()
        is_too_large = flow.entries * _ENTRY_BYTES > _MOST_FLOW_BYTES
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
            nodes = flow.following(nodes, keys)
            self._count_pass(len(runs))
        moving[2], ended = nodes, nodes < FIRST_NODE
        self._moving = [moving.compress(~ended, axis=1)]
        if is_too_large:
            sampler.forget_flow()
            self._entries = 0
        return self._end(runs[ended], moves[ended], nodes[ended])

    def _end(self, runs: Ints, moves: Ints, endings: Ints) -> Ints:
        if not endings.any():
            return runs
        if (stuck := endings == int(Ending.UNTRACEABLE)).any():
            self._sampler.untraceable[moves[stuck]] = True
            raise _StartAgain
        if len(refused := runs[endings == int(Ending.REFUSED)]):
            if self._before is None:
                self._sampler.refuses_late = True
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
            casts = self._sampler.casts.take(moves.take(at))
            states[at] = self._sampler.known.flow.renumbered(casts, states.take(at), to_roles)
        return states

    def _count_pass(self, runs: int) -> None:
        known, self._entries = self._entries, self._sampler.known.flow.entries
        self.work += _PASS + runs // 15 + _NEW_ENTRY * (self._entries - known)
        self.overhead += _PASS


@contextmanager
def sampler_for(
    table: Table, moves: Sequence[Move], seed: int, lumping: bool = True, remembering: bool = True
) -> Iterator[Sampler]:
    """With `lumping`, states lose what the game says that these moves cannot tell apart.

    With `remembering`, it builds on what earlier samplers found, and keeps what it finds.
    """
    plan = Plan.of(table, TABLE, [move.action for move in moves])
    policies = {move.policy for move in moves}
    preferred = {name for policy in policies for _, name, _ in policy.preferences}
    key = table.ruleset, plan._replace(answered=plan.answered | preferred) if lumping else None
    with caches.flows.borrowed() as shared:
        kept = shared if remembering else {}
        if key not in kept:
            kept[key] = _Knowledge(States(*key))
        yield Sampler(table, moves, kept[key], seed)
