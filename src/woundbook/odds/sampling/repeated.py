"""Simulating a forecast's repeated rounds."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from woundbook.core.table import DOWN, OUTLOOKS, Table
from woundbook.odds.budget import CELL, Budget, OverBudget
from woundbook.odds.request import Rounds
from woundbook.odds.sampling.arrays import Distributions, Ints
from woundbook.odds.sampling.batch import NO_MOVE, Batch, Runs
from woundbook.odds.sampling.one_run import Move
from woundbook.odds.sampling.sampler import sampler_for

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
    with sampler_for(table, moves, seed, remembering=False) as sampler, suppress(OverBudget):
        while count > 0:
            more = Runs(np.arange(runs, runs + count))
            played = sampler.play_out(more, partial(_Repeating, rounds, budget))
            counts, runs, batch = counts + played.counts(), runs + count, played.batch
            progress(max(runs / most_runs, 1 - budget.left / whole))
            each = max(batch.work - batch.overhead, 1) / count
            affordable = int(0.85 * (budget.left - 1.5 * batch.overhead) / each)
            fits = max(_MOST_CELLS // len(batch.columns), FEWEST_RUNS)
            count = min(most_runs - runs, _GROWTH * runs, affordable, fits)
    return counts, runs


class _Repeating:
    """Where each run of a batch stands in the rounds, and the outlooks counted so far."""

    def __init__(self, rounds: Rounds, budget: Budget, batch: Batch) -> None:
        self.batch, self._rounds, self._budget, self._spent = batch, rounds, budget, 0
        self._round, self._step = np.zeros((2, len(batch.cells)), np.int64)
        self._before = batch.cells.copy()
        self._counts = np.zeros((2, rounds.length, len(batch.columns) - 1, len(OUTLOOKS)), np.int64)
        """Of the runs that go on after each round, and of those that stay as they then are."""
        self._picks, numbers, steps = Distributions(), iter(range(len(rounds.picks))), []
        self._moves = np.full((len(rounds.steps), 1 + len(rounds.picks)), NO_MOVE)
        for step, picks in enumerate(rounds.steps):
            self._moves[step, : len(picks)] = [next(numbers) for _ in picks]
            steps.append(self._picks.add([*((each, each.chance) for each in picks), (None, 0)]))
        self._origins = np.array(steps, np.int64)
        self._is_random = np.array([any(p.chance < 1 for p in each) for each in rounds.steps], bool)

    def counts(self) -> Ints:
        counts: Ints = self._counts[0] + self._counts[1].cumsum(axis=0)
        return counts

    def proceed(self, runs: Ints) -> Ints:
        batch, stopped = self.batch, np.zeros(len(runs), bool)
        if self._rounds.stop_when_down:
            stopped = self._outlooks(runs).max(axis=1, initial=0) >= _FIRST_DOWN
        if (ends := stopped | (self._step.take(runs) == len(self._origins))).any():
            runs = np.concatenate([runs[~ends], self._end_round(runs[ends], stopped[ends])])
        steps = self._step.take(runs)
        self._step[runs] = steps + 1
        moments = 2 * (self._round.take(runs) * len(self._origins) + steps)
        batch.rolled[runs] |= self._is_random.take(steps)
        picked = self._picks.draw(self._origins.take(steps), batch.streams(runs, moments))
        free = batch.begin(runs, self._moves[steps, picked], moments + 1)
        batch.work += _STEP + int(8 * CELL * len(runs))
        batch.overhead += _STEP
        self._budget.spend(batch.work - self._spent)
        self._spent = batch.work
        return free

    def _end_round(self, runs: Ints, stopped: Any) -> Ints:
        """Count the outlooks in these runs, and give those that have another round."""
        batch, rows, rounds = self.batch, self.batch.cells.take(runs, axis=0), self._round[runs]
        # A round that took no dice and changed nothing will go the same way for ever.
        lively = batch.rolled.take(runs) | (rows != self._before.take(runs, axis=0)).any(axis=1)
        stays = stopped | ~lively | (rounds + 1 == self._rounds.length)
        characters = np.arange(rows.shape[1] - 1)
        cells = (stays * self._rounds.length + rounds)[:, None] * len(characters) + characters
        np.add.at(self._counts.ravel(), (cells * len(OUTLOOKS) + self._outlooks(runs)).ravel(), 1)
        self._before[runs], batch.rolled[runs] = rows, False
        self._round[runs], self._step[runs] = rounds + 1, 0
        return runs.compress(~stays)

    def _outlooks(self, runs: Ints) -> Ints:
        states = self.batch.cells.take(runs, axis=0)[:, 1:]
        self.batch.work += int(5 * CELL * states.size)
        return self.batch.states.outlooks.array.take(states)
