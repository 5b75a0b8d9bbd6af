"""Many runs of one table, each a column of state numbers, in which moves are played."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random
from types import MappingProxyType
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from woundbook.core.table import TABLE, Table, Who
from woundbook.odds.sampling.arrays import NEXT_KEY, Ints, scrambled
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


class Played(NamedTuple):
    """How a move went in each of some runs."""

    goes_on: NDArray[np.bool_]
    rolled: NDArray[np.bool_]
    """Chance played a part."""


class Simulator:
    """Plays moves, known by their places in `moves`, in runs, known by their places in `cells`.

    This class is the plain player: it runs every rule every time.
    """

    def __init__(self, table: Table, moves: Sequence[Move], states: States, seed: int) -> None:
        self.table, self.moves, self.states = table, moves, states
        self.rows = {who: row for row, who in enumerate([TABLE, *table.characters])}
        self.seed: int | str = seed
        """With their numbers, it decides the dice of the runs that are loaded next."""

    def load(self, runs: Runs) -> Ints:
        """Take these runs in place of any others, and give their places."""
        self._numbers, count = runs.numbers, len(runs.numbers)
        self._seeds = scrambled(runs.numbers * NEXT_KEY + Random(str(self.seed)).getrandbits(63))
        self.cells = np.empty((len(self.rows), count), np.int64)
        """The number of each state, with a row for each character and a column for each run."""
        for who, row in self.rows.items():
            if who in runs.states and runs.values is self.states.values:
                self.cells[row] = runs.states[who]
                continue
            places, inverse = np.unique(runs.states.get(who, [0]), return_inverse=True)
            values = runs.values if who in runs.states else [self.table.states[who]]
            numbers = [self.states.number(values[place], who == TABLE) for place in places]
            self.cells[row] = np.take(numbers, inverse)
        self.footing_changed = np.ones(count, bool)
        """Set where someone may have fallen, died or stood up. Whoever reads it clears it."""
        self.work = self.overhead = 0
        """What has been done, in the budget's units, and the part that more runs do not add to."""
        return np.arange(count)

    def runs(self) -> Runs:
        """The runs as they now stand, from which other play can start."""
        states = dict(zip(self.rows, self.cells, strict=True))
        return Runs(self._numbers, states, self.states.values)

    def states_of(self, rows: Ints, runs: Ints) -> Ints:
        return self.cells.take(rows * self.cells.shape[1] + runs)

    def keys(self, runs: Ints, moments: Ints | int) -> Ints:
        """Keys to random numbers, which depend only on the seed, the run and the moment.

        So two forecasts that differ a little roll the same dice at the same points.
        """
        return self._seeds.take(runs) + moments

    def play_in_order(self, moves: Sequence[int], runs: Runs) -> Runs:
        """The runs after each of these moves."""
        if not moves:
            return runs
        places = self.load(runs)
        for moment, move in enumerate(moves):
            self.play(places, np.full(len(places), move), moment)
        return self.runs()

    def play(self, runs: Ints, moves: Ints, moments: Ints | int) -> Played:
        """Play a move, or NO_MOVE, in each of these runs. One that is refused changes nothing."""
        played = Played(np.ones(len(runs), bool), np.zeros(len(runs), bool))
        values, keys = self.states.values, self.keys(runs, moments)
        states: dict[Who, Any] = {}
        table, rng = replace(self.table, states=states), Random(0)
        for at in (moves != NO_MOVE).nonzero()[0].tolist():
            cells = self.cells[:, runs[at]]
            states.update(zip(self.rows, map(values.__getitem__, cells.tolist()), strict=True))
            rng.seed(int(keys[at]))
            play, played.goes_on[at] = self._play_one(table, self.moves[moves[at]], rng)
            for who, state in play.changed.items():
                cells[self.rows[who]] = self.states.number(state, who == TABLE)
            played.rolled[at] = play.rolls > 0
            self.work += 40 + 20 * play.rolls + 7 * len(states)
        self.footing_changed[runs] = True
        return played

    def _play_one(self, table: Table, move: Move, rng: Random) -> tuple[OneRun, bool]:
        play = OneRun(table, move, rng)
        return play, play.run()


def moment_of(name: str) -> int:
    """A number for a name, far enough from any other's to count rounds and steps from."""
    return crc32(name.encode()) << 24
