"""Many runs of one table, each a row of state numbers, and the loop that plays them out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol, Self, TypeVar
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from woundbook.core.table import TABLE, Table, Who
from woundbook.odds.sampling.arrays import Ints, Streams, scrambled
from woundbook.odds.sampling.one_run import Move, OneRun
from woundbook.odds.sampling.states import States

NO_MOVE = -1


class Runs(NamedTuple):
    """Some runs, as they go to a simulator or come back."""

    numbers: Ints
    """Each run's own number, on which its dice depend."""
    states: Mapping[Who, Ints] = MappingProxyType({})
    """Someone's state in each run, as a place in `values`. Anyone else is as the table has them."""
    values: Sequence[Any] = ()

    def where(self, kept: NDArray[np.bool_]) -> "Runs":
        """Only some of the runs."""
        states = {who: places[kept] for who, places in self.states.items()}
        return Runs(self.numbers[kept], states, self.values)

    def of(self, whom: Iterable[Who]) -> "Runs":
        """The runs with only these characters' states."""
        return self._replace(states={who: self.states[who] for who in whom if who in self.states})


class Script(Protocol):
    """What runs do: the turns of a fight, or a forecast's repeated rounds."""

    def proceed(self, runs: Ints) -> Ints:
        """Begin the next move of each of these runs, unless it is over. Give any that are free."""


ScriptT = TypeVar("ScriptT", bound=Script)


class Simulator:
    """Plays moves, known by their places in `moves`, in runs, known by their rows in `cells`.

    This class is the plain player: it runs every rule every time.
    """

    def __init__(self, table: Table, moves: Sequence[Move], states: States, seed: int) -> None:
        self.table, self.moves, self.states = table, moves, states
        self.columns = {who: column for column, who in enumerate([TABLE, *table.characters])}
        self._origin = np.uint64(Random(str(seed)).getrandbits(64))

    def play_out(self, runs: Runs, script_for: Callable[[Self], ScriptT]) -> ScriptT:
        """Play until every run is over, and give the script. No run waits for another's move."""
        self._load(runs)
        script, free = script_for(self), np.arange(len(runs.numbers))
        while len(free):
            free = np.concatenate([script.proceed(free), self._advance()])
        return script

    def _load(self, runs: Runs) -> None:
        self._numbers, count = runs.numbers, len(runs.numbers)
        self._seeds = scrambled(runs.numbers.astype(np.uint64) ^ self._origin)
        self.cells = np.empty((count, len(self.columns)), np.int64)
        """The number of each state, with a row for each run."""
        for who, column in self.columns.items():
            if who in runs.states and runs.values is self.states.values:
                self.cells[:, column] = runs.states[who]
                continue
            places, inverse = np.unique(runs.states.get(who, [0]), return_inverse=True)
            values = runs.values if who in runs.states else [self.table.states[who]]
            numbers = [self.states.number(values[place], who == TABLE) for place in places]
            self.cells[:, column] = np.take(numbers, inverse)
        self.goes_on = np.ones(count, bool)
        """For each run, the `goes_on` of its last move."""
        self.footing_changed = np.ones(count, bool)
        """Set where someone may have fallen, died or stood up. Whoever reads it clears it."""
        self.rolled = np.zeros(count, bool)
        """Set where chance has played a part."""
        self.work = self.overhead = 0
        """What has been done, in the budget's units, and the part that more runs do not add to."""

    def runs(self) -> Runs:
        """The runs as they now stand, from which other play can start."""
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
            play, self.goes_on[run] = self._play(table, self.moves[move], rng)
            for who, state in play.changed.items():
                row[self.columns[who]] = self.states.number(state, who == TABLE)
            self.rolled[run] |= play.rolls > 0
            self.work += 40 + 20 * play.rolls + 7 * len(states)
        self.footing_changed[runs] = True
        return runs

    def _play(self, table: Table, move: Move, rng: Random) -> tuple[OneRun, bool]:
        play = OneRun(table, move, rng)
        return play, play.run()

    def _advance(self) -> Ints:
        """Go on with the moves that have begun, if any, until some are over. Give those runs."""
        return np.empty(0, np.int64)


def moment_of(name: str) -> int:
    """A number for a name, far enough from any other's to count rounds and steps from."""
    return crc32(name.encode()) << 24
