"""Many runs of one table, each a row of state numbers, and the loop that plays them out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol
from zlib import crc32

import numpy as np

from woundbook.core.table import TABLE, Table, Who
from woundbook.odds.sampling.arrays import Ints, Streams, scrambled
from woundbook.odds.sampling.one_run import Move, OneRun
from woundbook.odds.sampling.states import States

NO_MOVE = -1


class Runs(NamedTuple):
    """Some runs, as they go into a batch or come out of one."""

    numbers: Ints
    """Each run's own number, on which its dice depend."""
    states: Mapping[Who, Ints] = MappingProxyType({})
    """Someone's state in each run, as a place in `values`. Anyone else is as the table has them."""
    values: Sequence[Any] = ()


class Script(Protocol):
    """What the runs of a batch do: the turns of a fight, or a forecast's repeated rounds."""

    def proceed(self, runs: Ints) -> Ints:
        """Begin the next move of each of these runs, unless it is over. Give any that are free."""


class Batch:
    """Runs that play moves, by their places in `moves`. This class plays each the plain way.

    Here a run is known by its row.
    """

    def __init__(
        self, table: Table, moves: Sequence[Move], states: States, runs: Runs, seed: int
    ) -> None:
        self.table, self.states = table, states
        self._moves, self._numbers = moves, runs.numbers
        self.columns = {who: column for column, who in enumerate([TABLE, *table.characters])}
        count = len(runs.numbers)
        self.cells = np.empty((count, len(self.columns)), np.int64)
        """The number of each state, with a row for each run."""
        for who, column in self.columns.items():
            places, inverse = np.unique(runs.states.get(who, [0]), return_inverse=True)
            values = runs.values if who in runs.states else [table.states[who]]
            numbers = [states.number(values[place], who == TABLE) for place in places]
            self.cells[:, column] = np.take(numbers, inverse)
        self.goes_on = np.ones(count, bool)
        """For each run, the `goes_on` of its last move."""
        self.footing_changed = np.ones(count, bool)
        """Set where someone may have fallen, died or stood up. Whoever reads it clears it."""
        self.rolled = np.zeros(count, bool)
        """Set where chance has played a part."""
        self.work = self.overhead = 0
        """What has been done, in the budget's units, and the part that more runs do not add to."""
        origin = np.uint64(Random(str(seed)).getrandbits(64))
        self._seeds = scrambled(runs.numbers.astype(np.uint64) ^ origin)

    def play_out(self, script: Script) -> None:
        """Play until every run is over. Each goes on when its own move ends, and waits for none."""
        free = np.arange(len(self.cells))
        while len(free):
            free = np.concatenate([script.proceed(free), self._advance()])

    def runs(self) -> Runs:
        """The runs as they now stand, from which another batch can start."""
        states = {who: self.cells[:, column] for who, column in self.columns.items()}
        return Runs(self._numbers, states, self.states.values)

    def streams(self, runs: Ints, moments: Ints) -> Streams:
        """Random numbers that depend only on the seed, the run and a number for the moment.

        So two forecasts that differ a little roll the same dice at the same points.
        """
        return scrambled(self._seeds.take(runs) + moments.view(np.uint64))

    def begin(self, runs: Ints, moves: Ints, moments: Ints) -> Ints:
        """Begin a move, or NO_MOVE, in each of these runs. Give those in which it is over."""
        self.goes_on[runs] = True
        idle = moves == NO_MOVE
        if not len(at := (~idle).nonzero()[0]):
            return runs
        over = self._begin(runs.take(at), moves.take(at), moments.take(at))
        return np.concatenate([runs[idle], over])

    def _begin(self, runs: Ints, moves: Ints, moments: Ints) -> Ints:
        values, streams = self.states.values, self.streams(runs, moments)
        states: dict[Who, Any] = {}
        table, rng = replace(self.table, states=states), Random(0)
        for run, move, stream in zip(runs.tolist(), moves.tolist(), streams.tolist(), strict=True):
            row = self.cells[run]
            states.update(zip(self.columns, map(values.__getitem__, row.tolist()), strict=True))
            rng.seed(stream)
            play = OneRun(table, self._moves[move], rng)
            self.goes_on[run] = play.run()
            for who, state in play.changed.items():
                row[self.columns[who]] = self.states.number(state, who == TABLE)
            self.rolled[run] |= play.rolls > 0
            self.work += 40 + 20 * play.rolls + 7 * len(states)
        self.footing_changed[runs] = True
        return runs

    def _advance(self) -> Ints:
        """Go on with the moves that have begun, if any, until some are over. Give those runs."""
        return np.empty(0, np.int64)


def moment_of(name: str) -> int:
    """A number for a name, far enough from any other's to count rounds and steps from."""
    return crc32(name.encode()) << 24
