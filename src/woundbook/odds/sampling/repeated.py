"""Simulating a forecast's repeated rounds."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from woundbook.core.table import DOWN, OUTLOOKS, Table
from woundbook.odds.budget import CELL, Budget, OverBudget
from woundbook.odds.request import Rounds
from woundbook.odds.sampling.arrays import Distributions, Ints, fractions
from woundbook.odds.sampling.one_run import Move
from woundbook.odds.sampling.sampler import plan_of, sampler_for
from woundbook.odds.sampling.simulator import NO_MOVE, Runs, Simulator

FEWEST_RUNS = 100
_GROWTH = 10
_STEP = 60
_MOST_CELLS = 2_000_000
_FIRST_DOWN = min(map(OUTLOOKS.index, DOWN))


def count_outlooks(
    table: Table,
    rounds: Rounds,
    most_runs: int,
    budget: Budget,
    seed: int,
    progress: Callable[[float], None],
) -> tuple[Ints, int]:
    """How many runs had each outlook, by round and character, and how many the budget allowed."""
    moves = [Move(pick.action, pick.place) for pick in rounds.picks]
    counts = np.zeros((rounds.length, len(table.characters), len(OUTLOOKS)), np.int64)
    runs, count, whole = 0, FEWEST_RUNS, budget.left
    # It starts from nothing, so that the number of runs does not depend on earlier forecasts.
    plan = plan_of(table, moves)
    with sampler_for(table, moves, seed, plan, remembering=False) as sampler, suppress(OverBudget):
        repeating = _Repeating(rounds, budget, sampler)
        while count > 0:
            counts += repeating.play(Runs(np.arange(runs, runs + count)))
            runs += count
            progress(max(runs / most_runs, 1 - budget.left / whole))
            each = max(sampler.work - sampler.overhead, 1) / count
            affordable = int(0.85 * (budget.left - 1.5 * sampler.overhead) / each)
            fits = max(_MOST_CELLS // len(sampler.rows), FEWEST_RUNS)
            count = min(most_runs - runs, _GROWTH * runs, affordable, fits)
    return counts, runs


class _Repeating:
    def __init__(self, rounds: Rounds, budget: Budget, simulator: Simulator) -> None:
        self._simulator, self._rounds, self._budget = simulator, rounds, budget
        self._picks, numbers = Distributions(), iter(range(len(rounds.picks)))
        self._steps = [
            (
                self._picks.add([*((each, each.chance) for each in picks), (None, 0)]),
                np.array([*(next(numbers) for _ in picks), NO_MOVE]),
                any(each.chance < 1 for each in picks),
            )
            for picks in rounds.steps
        ]
        """For each step: the origin of its picks, their moves, and whether chance picks one."""

    def play(self, runs: Runs) -> Ints:
        """How many of these runs have each outlook, by round and character."""
        going, counts = self._simulator.load(runs), []
        for number in range(self._rounds.length):
            if len(going):
                going, count = self._play_round(number, going), self._count()
            counts.append(count)
        return np.array(counts)

    def _play_round(self, number: int, runs: Ints) -> Ints:
        """Gives the runs in which another round could change anything."""
        simulator, before = self._simulator, self._simulator.cells.take(runs, axis=1)
        rolled, going = np.zeros(simulator.cells.shape[1], bool), runs
        for step, (origin, moves, is_random) in enumerate(self._steps, number * len(self._steps)):
            done = simulator.work
            if self._rounds.stop_when_down:
                going = going[self._outlooks(going).max(axis=0, initial=0) < _FIRST_DOWN]
            picked = self._picks.draw(origin, fractions(simulator.keys(going, 2 * step)))
            played = simulator.play(going, moves.take(picked), 2 * step + 1)
            rolled[going] |= played.rolled | is_random
            simulator.work += _STEP + int(8 * CELL * len(going))
            simulator.overhead += _STEP
            self._budget.spend(simulator.work - done)
        # A round that took no dice and changed nothing will go the same way for ever.
        changed = (simulator.cells.take(runs, axis=1) != before).any(axis=0)
        lively: Ints = runs[rolled.take(runs) | changed]
        return lively

    def _count(self) -> Ints:
        outlooks = self._outlooks(np.arange(self._simulator.cells.shape[1]))
        return np.array([np.bincount(each, minlength=len(OUTLOOKS)) for each in outlooks])

    def _outlooks(self, runs: Ints) -> Ints:
        states = self._simulator.cells[1:].take(runs, axis=1)
        self._simulator.work += int(2 * CELL * states.size)
        return self._simulator.states.outlooks.array.take(states)
