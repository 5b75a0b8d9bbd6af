"""Many runs of one table, each a row of state numbers, and playing a move in all of them."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from typing import TypeVar
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from woundbook.core.actions import NAME_FIELDS
from woundbook.core.model import fingerprint
from woundbook.core.ruleset import Plan
from woundbook.core.table import TABLE, Table, Who
from woundbook.odds import caches
from woundbook.odds.policy import Policy
from woundbook.odds.sampling.arrays import Ints, Streams, advanced, scrambled
from woundbook.odds.sampling.flow import CHANGE, DRAW, FIRST_NODE, Flow
from woundbook.odds.sampling.one_run import Move, OneRun
from woundbook.odds.sampling.states import NamesAnother, States
from woundbook.odds.sampling.tracing import Ending, Routine

T = TypeVar("T")

_ENTRY_BYTES = 300
_MOST_FLOW_BYTES = 120_000_000
_TABLE_BYTES = 8_400_000
_PASS, _NEW_ENTRY = 60, 25
_DROP_BELOW = 0.75


class Knowledge:
    """What earlier runs have found out about one game, under one plan."""

    def __init__(self, states: States) -> None:
        self.states, self.flow = states, Flow(states)

    @property
    def size(self) -> int:
        return _TABLE_BYTES + _ENTRY_BYTES * (self.states.entries + self.flow.entries)


class _Untraceable(Exception):
    """Some moves have turned out to need playing one run at a time."""


class Sampler:
    """Plays some moves at one table, each in any number of runs."""

    def __init__(self, table: Table, moves: Sequence[Move], known: Knowledge, seed: int) -> None:
        self.table, self.states, self._known = table, known.states, known
        self._moves, self._seed = moves, seed
        self.columns = {who: column for column, who in enumerate([TABLE, *table.characters])}
        self.work = self.overhead = 0
        """What has been done, in the budget's units, and the part that more runs do not add to."""
        self._cast = fingerprint((table.options, table.characters, table.bystanders))
        self._starts = np.full(len(moves), -1)
        self._role_columns = np.zeros((len(moves), len(self.columns)), np.int64)
        self._one_by_one = np.zeros(len(moves), bool)

    def play_runs(self, first: int, count: int, script: Callable[["Batch"], T]) -> T:
        """Give `script` so many runs, numbered from `first`. It may be made to start again."""
        while True:
            try:
                return script(Batch(self, first, count, self._seed))
            except _Untraceable:
                continue
            except NamesAnother:
                self._one_by_one[:] = True

    def play(self, batch: "Batch", runs: Ints, moves: Ints, streams: Streams) -> NDArray[np.bool_]:
        """Play each run's move with its stream of random numbers. Says whether each `goes_on`."""
        goes_on = np.ones(len(runs), bool)
        slow = self._one_by_one.take(moves)
        for index in slow.nonzero()[0].tolist():
            goes_on[index] = self._play_one(batch, runs[index], self._moves[moves[index]])
        if not slow.any():
            return self._play_together(batch, runs, moves, streams)
        goes_on[~slow] = self._play_together(batch, runs[~slow], moves[~slow], streams[~slow])
        return goes_on

    def _play_one(self, batch: "Batch", run: int, move: Move) -> bool:
        row, values = batch.states[run], self.states.values
        states = dict(zip(self.columns, map(values.__getitem__, row.tolist()), strict=True))
        play = OneRun(replace(self.table, states=states), move, batch.rng)
        goes_on = play.run()
        for who, state in play.changed.items():
            row[self.columns[who]] = self.states.number(state, who == TABLE)
        batch.changed_runs[run] = True
        batch.rolled[run] |= play.rolls > 0
        self.work += 40 + 20 * play.rolls + 7 * len(states)
        return goes_on

    def _play_together(
        self, batch: "Batch", runs: Ints, moves: Ints, streams: Streams
    ) -> NDArray[np.bool_]:
        """Move every run one node at a time, until each has reached an ending."""
        nodes, flow, width = self._first_nodes(moves), self._known.flow, len(self.columns)
        cells, columns, entries = batch.states.ravel(), self._role_columns.ravel(), flow.entries
        endings, streams = np.empty_like(nodes), streams.copy()
        going, rows, casts = np.arange(len(runs)), runs * width, moves * width
        while left := np.count_nonzero(nodes >= FIRST_NODE):
            # A run that has ended does no harm, so those are dropped only when they are many.
            if left < _DROP_BELOW * len(nodes):
                endings[going], kept = nodes, (nodes >= FIRST_NODE).nonzero()[0]
                nodes, going, rows, casts = (
                    each.take(kept) for each in (nodes, going, rows, casts)
                )
            kinds = flow.kinds.array.take(nodes)
            where = rows + columns.take(casts + flow.roles.array.take(nodes))
            keys = flow.effects.look_up(flow.operations.array.take(nodes), cells.take(where))
            if len(at := (kinds == CHANGE).nonzero()[0]):
                self._write(batch, where.take(at), keys.take(at))
                keys[at] = 0
            if len(at := (kinds == DRAW).nonzero()[0]):
                these = going.take(at)
                streams[these] = drawn = advanced(streams.take(these))
                keys[at] = flow.distributions.draw(flow.origins.array.take(nodes.take(at)), drawn)
                batch.rolled[runs.take(these)] = True
            nodes = flow.following(nodes, keys)
            self.work += _PASS + len(nodes) // 15
            self.overhead += _PASS
        endings[going] = nodes
        self.work += _NEW_ENTRY * (flow.entries - entries)
        if (stuck := endings == int(Ending.UNTRACEABLE)).any():
            self._one_by_one[moves[stuck]] = True
            raise _Untraceable
        goes_on: NDArray[np.bool_] = endings == int(Ending.DONE)
        return goes_on

    def _write(self, batch: "Batch", where: Ints, states: Ints) -> None:
        cells, footings = batch.states.ravel(), self.states.footings.array
        moved = where[footings.take(states) != footings.take(cells.take(where))]
        batch.changed_runs[moved // len(self.columns)] = True
        cells[where] = states

    def _first_nodes(self, moves: Ints) -> Ints:
        if self._known.flow.entries * _ENTRY_BYTES > _MOST_FLOW_BYTES:
            self._known.flow, self._starts[:] = Flow(self.states), -1
        if len(new := moves[self._starts.take(moves) < 0]):
            for number in np.unique(new).tolist():
                self._starts[number] = self._first_node(number)
        return self._starts.take(moves)

    def _first_node(self, number: int) -> int:
        """Renumbered by role, like actions on like characters share their stages and sections."""
        move, table = self._moves[number], self.table
        named = [who for side in NAME_FIELDS for who in move.action.named(table, side)]
        order = list(dict.fromkeys([TABLE, *named, *table.characters]))
        self._role_columns[number] = [self.columns[who] for who in order]
        key: Hashable = self._cast, type(move.action), fingerprint(move.action), move[2:]
        if (node := self._known.flow.start(key)) is not None:
            return node
        roles = {who: Who.numbered(role) for role, who in enumerate(order)}
        by_role = replace(
            table,
            characters={roles[who]: each for who, each in table.characters.items()},
            index={name: roles[who] for name, who in table.index.items()},
            states={},
        )
        covered = tuple(roles[who] for who in dict.fromkeys(named))
        preferences = move.policy.preferences
        theirs = sorted((roles[who], *rest) for who, *rest in preferences if who in named)
        policy = Policy(None, tuple(theirs), covered if len(theirs) < len(preferences) else None)  # type: ignore[arg-type]
        answers = tuple(move.action.answers.items())
        routine = Routine(move.action.perform, (), policy, by_role, answers, move.goes_on)
        return self._known.flow.add_action(key, routine)


class Batch:
    """Some runs, which all start from the sampler's table."""

    def __init__(self, sampler: Sampler, first: int, count: int, seed: int) -> None:
        start = [
            sampler.states.number(sampler.table.states[w], w == TABLE) for w in sampler.columns
        ]
        self.states: Ints = np.tile(np.array(start, np.int64), (count, 1))
        """A row for each run, and a column for the table and each character."""
        self.changed_runs = np.zeros(count, bool)
        """Set where someone may have fallen, died or stood up. Whoever reads it clears it."""
        self.rolled = np.zeros(count, bool)
        """Set where chance has played a part."""
        self.rng = Random(f"{seed} {first}")
        origin = np.uint64(Random(str(seed)).getrandbits(64))
        self._seeds = scrambled(np.arange(first, first + count, dtype=np.uint64) ^ origin)

    def streams(self, runs: Ints, moments: Ints | int) -> Streams:
        """Random numbers that depend only on the seed, the run and a number for the moment.

        So two forecasts that differ a little roll the same dice at the same points.
        """
        return scrambled(self._seeds.take(runs) + np.asarray(moments, np.int64).view(np.uint64))


def moment_of(name: str) -> int:
    """A number for a name, far enough from any other's to count rounds and steps from."""
    return crc32(name.encode()) << 24


@contextmanager
def sampler_for(
    table: Table, moves: Sequence[Move], seed: int, remembering: bool = True
) -> Iterator[Sampler]:
    """With `remembering`, it builds on what earlier samplers found, and keeps what it finds."""
    plan = Plan.of(table, TABLE, [move.action for move in moves])
    policies = {move.policy for move in moves}
    preferred = {name for policy in policies for _, name, _ in policy.preferences}
    plan = plan._replace(answered=plan.answered | preferred)
    with caches.flows.borrowed() as shared:
        kept, key = shared if remembering else {}, (table.ruleset, plan)
        if key not in kept:
            kept[key] = Knowledge(States(table.ruleset, plan))
        yield Sampler(table, moves, kept[key], seed)
