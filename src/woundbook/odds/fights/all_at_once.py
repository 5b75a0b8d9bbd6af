"""Playing many fights at once. Every fight that is still going takes its next turn together.

A set of fighters is a whole number, with a bit for each in the order of their side. Arrays of such
sets have a row for each side, the party's first, and a column for each run.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from woundbook.core.fight import OTHER_SIDE
from woundbook.odds.fights.request import MOST_A_SIDE, Lineup
from woundbook.odds.fights.tally import odds_from
from woundbook.odds.reply import FightOdds
from woundbook.odds.sampling.arrays import DRAW_BITS, Ints, fractions
from woundbook.odds.sampling.batch import Batch, Sampler, moment_of, sampler_for
from woundbook.odds.sampling.one_run import Move
from woundbook.odds.sampling.states import DEAD, STANDING

_AT_ONCE = 20_000
_NO_MOVE = -1
_SIDES = list(OTHER_SIDE)
_START, _TARGET, _ACTION, _END = _PHASES = range(4)


def play_all_at_once(lineup: Lineup, seed: int, progress: Callable[[float], None]) -> FightOdds:
    roster = _Roster(lineup)
    footings, rounds = [], []
    with sampler_for(lineup.table, roster.moves, seed) as sampler:
        for first in range(0, lineup.runs, _AT_ONCE):
            count = min(_AT_ONCE, lineup.runs - first)

            def report(over: int, first: int = first) -> None:
                progress((first + over) / lineup.runs)

            ends = sampler.play_runs(first, count, partial(_play, lineup, roster, sampler, report))
            footings.append(ends[0])
            rounds.append(ends[1])
    return odds_from(lineup, np.concatenate(footings), np.concatenate(rounds))


class _Roster:
    """The fighters' moves as numbers, in arrays indexed by side and place."""

    def __init__(self, lineup: Lineup) -> None:
        self.moves: list[Move] = []
        self.starts, self.ends = np.full((2, 2, MOST_A_SIDE), _NO_MOVE)
        self.actions = np.full((2, MOST_A_SIDE, MOST_A_SIDE), _NO_MOVE)
        self.at_random = np.zeros((2, MOST_A_SIDE), bool)
        self.moments = np.zeros((2, MOST_A_SIDE), np.int64)
        for side, name in enumerate(_SIDES):
            for place, fighter in enumerate(lineup.sides[name]):
                at = side, place
                self.starts[at], self.ends[at] = map(self._number, (fighter.start, fighter.end))
                for foe, move in enumerate(fighter.against.values()):
                    self.actions[side, place, foe] = self._number(move)
                self.at_random[at] = fighter.targets_at_random
                self.moments[at] = moment_of(lineup.table.characters[fighter.who].name)

    def _number(self, move: Move | None) -> int:
        if move is None:
            return _NO_MOVE
        self.moves.append(move)
        return len(self.moves) - 1


def _play(
    lineup: Lineup, roster: _Roster, sampler: Sampler, report: Callable[[int], None], batch: Batch
) -> tuple[Ints, Ints]:
    """Each fighter's footing at the end of each fight, and the round in which that came."""
    fights = _Fights(lineup, roster, sampler, batch)
    runs = np.arange(len(batch.states))
    runs = runs[fights.are_going(runs)]
    fights.rounds[runs] = 1
    if resumed := fights.present_turn():
        sides, places = (np.full(len(runs), each) for each in resumed)
        runs = fights.take_turns(runs, sides, places, started=True)
    while len(runs):
        report(len(batch.states) - len(runs))
        runs = fights.take_turns(*fights.next_turns(runs), started=False)
    states = batch.states[:, np.concatenate(fights.columns)]
    return sampler.states.footings.array.take(states).astype(np.int8), fights.rounds


class _Fights:
    """Where each fight of a batch stands."""

    def __init__(self, lineup: Lineup, roster: _Roster, sampler: Sampler, batch: Batch) -> None:
        self._lineup, self._roster, self._sampler, self._batch = lineup, roster, sampler, batch
        self._members = [[each.who for each in lineup.sides[side]] for side in _SIDES]
        self.columns = [
            np.array([sampler.columns[who] for who in side], int) for side in self._members
        ]
        count, fight = len(batch.states), lineup.fight
        self.rounds = np.zeros(count, np.int64)
        self._first = _SIDES.index(fight.first)
        self._due = np.full(
            count, _SIDES.index(OTHER_SIDE[fight.side]) if fight.turn else self._first
        )
        self._living, self._standing, self._acted = np.zeros((3, 2, count), np.int64)
        for side, members in enumerate(self._members):
            done = (*fight.acted, fight.turn)
            self._acted[side] = sum(1 << place for place, who in enumerate(members) if who in done)
        batch.changed_runs[:] = True
        self._count_the_standing()

    def present_turn(self) -> tuple[int, int] | None:
        """The side and place of the one whose turn the fight resumes in."""
        for side, members in enumerate(self._members):
            if self._lineup.fight.turn in members:
                return side, members.index(self._lineup.fight.turn)
        return None

    def are_going(self, runs: Ints) -> NDArray[np.bool_]:
        going: NDArray[np.bool_] = np.minimum(*self._standing.take(runs, axis=1)) > 0
        return going

    def next_turns(self, runs: Ints) -> tuple[Ints, Ints, Ints]:
        """As `Fight.advanced`: the runs with a round left, and whose turn it is in each."""
        waiting = self._living.take(runs, axis=1) & ~self._acted.take(runs, axis=1)
        if len(spent := runs[(waiting[0] | waiting[1]) == 0]):
            last = self.rounds.take(spent) == self._lineup.rounds
            self.rounds[spent[~last]] += 1
            self._acted[:, spent], self._due[spent] = 0, self._first
            if last.any():
                runs = np.setdiff1d(runs, spent[last], assume_unique=True)
            waiting = self._living.take(runs, axis=1) & ~self._acted.take(runs, axis=1)
        due, each = self._due.take(runs), np.arange(len(runs))
        sides = due ^ (waiting[due, each] == 0)
        places = _first_of(waiting[sides, each])
        self._acted[sides, runs] |= 1 << places
        self._due[runs] = 1 - sides
        return runs, sides, places

    def take_turns(self, runs: Ints, sides: Ints, places: Ints, started: bool) -> Ints:
        """Play one turn in each run, and give those runs in which the fight goes on."""
        roster, bits = self._roster, 1 << places
        moments = roster.moments[sides, places] + len(_PHASES) * self.rounds.take(runs)
        if started:
            acts = np.full(len(runs), self._lineup.fight.may_act)
        else:
            acts = self._play(runs, roster.starts[sides, places], moments + _START)
        acts &= self.are_going(runs) & (self._standing[sides, runs] & bits > 0)
        foes = self._standing[1 - sides, runs]
        if len(at := (acts & roster.at_random[sides, places]).nonzero()[0]):
            streams = self._batch.streams(runs.take(at), moments.take(at) + _TARGET)
            foes[at] = _without_first(foes.take(at), fractions(streams))
        actions = roster.actions[sides, places, _first_of(np.maximum(foes, 1))]
        self._play(runs, np.where(acts, actions, _NO_MOVE), moments + _ACTION)
        ends = self.are_going(runs) & (self._living[sides, runs] & bits > 0)
        self._play(runs, np.where(ends, roster.ends[sides, places], _NO_MOVE), moments + _END)
        return runs[self.are_going(runs)]

    def _play(self, runs: Ints, moves: Ints, moments: Ints) -> NDArray[np.bool_]:
        goes_on = np.ones(len(runs), bool)
        if len(at := (moves != _NO_MOVE).nonzero()[0]):
            runs = runs.take(at)
            streams = self._batch.streams(runs, moments.take(at))
            goes_on[at] = self._sampler.play(self._batch, runs, moves.take(at), streams)
            self._count_the_standing()
        return goes_on

    def _count_the_standing(self) -> None:
        if len(runs := self._batch.changed_runs.nonzero()[0]):
            self._batch.changed_runs[runs] = False
            rows = self._sampler.states.footings.array.take(self._batch.states.take(runs, axis=0))
            for side, columns in enumerate(self.columns):
                footings, bits = rows.take(columns, axis=1), 1 << np.arange(len(columns))
                self._living[side, runs] = (footings != DEAD) @ bits
                self._standing[side, runs] = (footings == STANDING) @ bits


def _first_of(sets: Ints) -> Ints:
    """The place of the first fighter in each set."""
    return np.bitwise_count((sets & -sets) - 1).astype(np.int64)


def _without_first(sets: Ints, shares: Ints) -> Ints:
    """Each set less that share of its fighters, so that any is as likely to be the first left."""
    skipped = (np.bitwise_count(sets) * shares) >> DRAW_BITS
    for number in range(skipped.max()):
        sets = np.where(skipped > number, sets & (sets - 1), sets)
    return sets
