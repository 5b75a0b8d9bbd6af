"""Simulating a forecast's repeated rounds."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np

from woundbook.core.table import DOWN, OUTLOOKS, Table
from woundbook.odds.budget import CELL, Budget, OverBudget
from woundbook.odds.request import Rounds
from woundbook.odds.sampling.arrays import DRAW_BITS, Ints, fractions
from woundbook.odds.sampling.batch import Batch, Sampler, sampler_for
from woundbook.odds.sampling.one_run import Move

FEWEST_RUNS = 100
_GROWTH = 10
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
            work, overhead = sampler.work, sampler.overhead
            counts += sampler.play_runs(runs, count, partial(_play, rounds, sampler, budget))
            runs += count
            progress(max(runs / most_runs, 1 - budget.left / whole))
            overhead = sampler.overhead - overhead
            each = max(sampler.work - work - overhead, 1) / count
            affordable = int(0.85 * (budget.left - 1.5 * overhead) / each)
            fits = max(_MOST_CELLS // len(sampler.columns), FEWEST_RUNS)
            count = min(most_runs - runs, _GROWTH * runs, affordable, fits)
    return counts, runs


def _play(rounds: Rounds, sampler: Sampler, budget: Budget, batch: Batch) -> Ints:
    characters = len(sampler.columns) - 1
    counts = np.zeros((rounds.length, characters, len(OUTLOOKS)), np.int64)
    runs = _unstopped(rounds, sampler, batch, np.arange(len(batch.states)))
    for number in range(rounds.length):
        before, first_move = batch.states.take(runs, axis=0), 0
        going, batch.rolled[:] = runs, False
        for step, picks in enumerate(rounds.steps):
            work, moment = sampler.work, 2 * (number * len(rounds.steps) + step)
            picked = _pick([pick.chance for pick in picks], batch, going, moment)
            acting, moves = going[picked < len(picks)], first_move + picked[picked < len(picks)]
            sampler.play(batch, acting, moves, batch.streams(acting, moment + 1))
            going, first_move = _unstopped(rounds, sampler, batch, going), first_move + len(picks)
            sampler.work += int(4 * CELL * len(going) * (1 + characters * rounds.stop_when_down))
            budget.spend(sampler.work - work)
        outlooks = sampler.states.outlooks.array.take(batch.states[:, 1:])
        cells = (outlooks + len(OUTLOOKS) * np.arange(characters)).ravel()
        counts[number] = np.bincount(cells, minlength=counts[0].size).reshape(counts[0].shape)
        sampler.work += (work := int(6 * CELL * cells.size))
        budget.spend(work)
        # A round that took no dice and changed nothing will go the same way for ever.
        lively = batch.rolled.take(runs) | (batch.states.take(runs, axis=0) != before).any(axis=1)
        if not len(runs := np.intersect1d(runs[lively], going, assume_unique=True)):
            counts[number:] = counts[number]
            break
    return counts


def _pick(chances: list[float], batch: Batch, runs: Ints, moment: int) -> Ints:
    """Which action of a step each run plays. One past the last stands for none."""
    if chances in ([], [1]):
        return np.zeros(len(runs), np.int64)
    batch.rolled[runs] = True
    bounds = np.cumsum(chances) * (1 << DRAW_BITS)
    picked: Ints = bounds.searchsorted(fractions(batch.streams(runs, moment)), "right")
    return picked


def _unstopped(rounds: Rounds, sampler: Sampler, batch: Batch, runs: Ints) -> Ints:
    if not rounds.stop_when_down:
        return runs
    outlooks = sampler.states.outlooks.array.take(batch.states.take(runs, axis=0))
    return runs.compress(outlooks.max(axis=1) < _FIRST_DOWN)
