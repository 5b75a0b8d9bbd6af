"""Simulating a forecast's repeated rounds."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np
from numpy.typing import NDArray

from woundbook.core.table import DOWN, OUTLOOKS, Table
from woundbook.odds.budget import CELL, Budget, OverBudget
from woundbook.odds.request import Rounds
from woundbook.odds.sampling.arrays import Distributions, Ints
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
        while count > 0:
            more = Runs(np.arange(runs, runs + count))
            played = sampler.play_out(more, partial(_Repeating, rounds, budget))
            counts, runs = counts + played.counts(), runs + count
            progress(max(runs / most_runs, 1 - budget.left / whole))
            each = max(sampler.work - sampler.overhead, 1) / count
            affordable = int(0.85 * (budget.left - 1.5 * sampler.overhead) / each)
            fits = max(_MOST_CELLS // len(sampler.columns), FEWEST_RUNS)
            count = min(most_runs - runs, _GROWTH * runs, affordable, fits)
    return counts, runs


class _Repeating:
    """Where each run stands in the rounds, and the outlooks counted so far."""

    def __init__(self, rounds: Rounds, budget: Budget, simulator: Simulator) -> None:
        self._simulator, self._rounds, self._budget, self._spent = simulator, rounds, budget, 0
        self._round, self._step = np.zeros((2, len(simulator.cells)), np.int64)
        self._before = simulator.cells.copy()
        self._counts = np.zeros(
            (2, rounds.length, len(simulator.columns) - 1, len(OUTLOOKS)), np.int64
        )
        """Of the runs that go on after each round, and of those that stay as they then are."""
        self._picks, numbers, steps = Distributions(), iter(range(len(rounds.picks))), []
        self._moves = np.full(
            (len(rounds.steps), 1 + max(map(len, rounds.steps), default=0)), NO_MOVE
        )
        for step, picks in enumerate(rounds.steps):
            self._moves[step, : len(picks)] = [next(numbers) for _ in picks]
            steps.append(self._picks.add([*((each, each.chance) for each in picks), (None, 0)]))
        self._origins = np.array(steps, np.int64)
        self._is_random = np.array([any(p.chance < 1 for p in each) for each in rounds.steps], bool)

    def counts(self) -> Ints:
        counts: Ints = self._counts[0] + self._counts[1].cumsum(axis=0)
        return counts

    def proceed(self, runs: Ints) -> Ints:
        simulator, stopped = self._simulator, np.zeros(len(runs), bool)
        if self._rounds.stop_when_down:
            stopped = self._outlooks(runs).max(axis=1, initial=0) >= _FIRST_DOWN
        if (ends := stopped | (self._step.take(runs) == len(self._origins))).any():
            runs = np.concatenate([runs[~ends], self._end_round(runs[ends], stopped[ends])])
        steps = self._step.take(runs)
        self._step[runs] = steps + 1
        moments = 2 * (self._round.take(runs) * len(self._origins) + steps)
        simulator.rolled[runs] |= self._is_random.take(steps)
        picked = self._picks.draw(self._origins.take(steps), simulator.streams(runs, moments))
        free = simulator.begin(runs, self._moves[steps, picked], moments + 1)
        simulator.work += _STEP + int(8 * CELL * len(runs))
        simulator.overhead += _STEP
        self._budget.spend(simulator.work - self._spent)
        self._spent = simulator.work
        return free

    def _end_round(self, runs: Ints, stopped: NDArray[np.bool_]) -> Ints:
        """Count the outlooks in these runs, and give those that have another round."""
        simulator, rounds = self._simulator, self._round.take(runs)
        rows = simulator.cells.take(runs, axis=0)
        # A round that took no dice and changed nothing will go the same way for ever.
        lively = simulator.rolled.take(runs) | (rows != self._before.take(runs, axis=0)).any(axis=1)
        stays = stopped | ~lively | (rounds + 1 == self._rounds.length)
        characters = np.arange(rows.shape[1] - 1)
        cells = (stays * self._rounds.length + rounds)[:, None] * len(characters) + characters
        np.add.at(self._counts.ravel(), (cells * len(OUTLOOKS) + self._outlooks(runs)).ravel(), 1)
        self._before[runs], simulator.rolled[runs] = rows, False
        self._round[runs], self._step[runs] = rounds + 1, 0
        return runs.compress(~stays)

    def _outlooks(self, runs: Ints) -> Ints:
        states = self._simulator.cells.take(runs, axis=0)[:, 1:]
        self._simulator.work += int(5 * CELL * states.size)
        return self._simulator.states.outlooks.array.take(states)
