"""Playing the same few moves in every run."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from woundbook.core.actions import Action
from woundbook.core.table import Table
from woundbook.odds.sampling.arrays import Ints
from woundbook.odds.sampling.one_run import Move
from woundbook.odds.sampling.sampler import sampler_for
from woundbook.odds.sampling.simulator import Runs, Simulator


def play_in_order(table: Table, actions: Sequence[Action], runs: Runs, seed: int) -> Runs:
    """The runs after each of these actions. One that is refused is skipped. Raises InvalidInput."""
    moves = [Move(action, action.do) for action in actions]
    with sampler_for(table, moves, seed) as sampler:
        return play_moves(sampler, range(len(moves)), runs)


def play_moves(simulator: Simulator, moves: Sequence[int], runs: Runs) -> Runs:
    """The same, for some of a simulator's own moves."""
    if not moves:
        return runs
    simulator.play_out(runs, partial(_InOrder, np.array(moves, np.int64)))
    return simulator.runs()


class _InOrder:
    def __init__(self, moves: Ints, simulator: Simulator) -> None:
        self._moves, self._simulator = moves, simulator
        self._played = np.zeros(len(simulator.cells), np.int64)

    def proceed(self, runs: Ints) -> Ints:
        runs = runs[self._played.take(runs) < len(self._moves)]
        places = self._played.take(runs)
        self._played[runs] = places + 1
        return self._simulator.begin(runs, self._moves.take(places), places)
