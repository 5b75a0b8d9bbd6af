"""The turns of many fights, for the fast sampler and the plain player alike.

A fighter is a place in `Lineup.combatants`. A set of one side's members is a whole number with a
bit for each, and an array of sets has a row for each side and a column for each run.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from woundbook.core.fight import FIGHTING_SIDES, member_bits, next_in_order
from woundbook.odds.fights.lineup import Lineup
from woundbook.odds.fights.tactics import Tactics, first_place
from woundbook.odds.sampling.arrays import Ints
from woundbook.odds.sampling.one_run import Move
from woundbook.odds.sampling.sampler import sampler_for
from woundbook.odds.sampling.simulator import NO_MOVE, Runs, Simulator, moment_of
from woundbook.odds.sampling.states import DEAD, STANDING, States

_START, _TARGET, _ACTION, _END = _PHASES = range(4)


class Endings(NamedTuple):
    """How some fights ended."""

    runs: Runs
    """With everyone's states, so that they can go on to another fight."""
    footings: NDArray[np.int8]
    """DEAD, FALLEN or STANDING, with a row for each run and a column for each fighter."""
    rounds: Ints


def play_fights(
    lineup: Lineup,
    runs: Runs,
    seed: int,
    report: Callable[[int], None] = lambda _over: None,
    *,
    is_last: bool = False,
    plain: bool = False,
) -> Endings:
    """Play a fight in each run. `report` is told how many are over, and may raise to stop them.

    If it `is_last`, the states may lose what only a later fight could tell, which is faster.
    With `plain`, every rule is run every time, which is slow: it is the check and the baseline.
    """
    table, moves = lineup.table, _Moves(lineup)
    script_for = partial(_Fights, lineup, moves, report)
    if plain:
        simulator = Simulator(table, moves.all, States(table.ruleset), seed)
        return simulator.play_out(runs, script_for).endings()
    with sampler_for(table, moves.all, seed, lumping=is_last) as sampler:
        return sampler.play_out(runs, script_for).endings()


class _Moves:
    """Every fighter's moves, numbered."""

    def __init__(self, lineup: Lineup) -> None:
        self.all: list[Move] = []
        everyone = lineup.combatants
        self.starts = np.array([self._number(each.start) for each in everyone], np.int64)
        self.ends = np.array([self._number(each.end) for each in everyone], np.int64)
        self.tactics = Tactics(
            [[*map(self._number, each.against.values())] for each in everyone],
            [each.targets_at_random for each in everyone],
        )

    def _number(self, move: Move | None) -> int:
        if move is None:
            return NO_MOVE
        self.all.append(move)
        return len(self.all) - 1


class _Fights:
    """Where each fight stands. It is over once a side has nobody standing."""

    def __init__(
        self, lineup: Lineup, moves: _Moves, report: Callable[[int], None], simulator: Simulator
    ) -> None:
        self._moves, self._simulator, self._report = moves, simulator, report
        table, fight, count = lineup.table, lineup.fight, len(simulator.cells)
        sides = [[each.who for each in lineup.sides[side]] for side in FIGHTING_SIDES]
        everyone = [*sides[0], *sides[1]]
        self._party_size, self._last_round = len(sides[0]), lineup.rounds
        self._columns = np.array([simulator.columns[who] for who in everyone], np.int64)
        self._moments = np.array([moment_of(table.characters[w].name) for w in everyone], np.int64)
        self._first, self._over = FIGHTING_SIDES.index(fight.first), 0
        self._due = np.full(count, FIGHTING_SIDES.index(fight.due))
        self._living, self._standing, self._acted = np.zeros((3, 2, count), np.int64)
        self._acted[:] = [[member_bits(side, (*fight.acted, fight.turn))] for side in sides]
        self._is_on = np.zeros(count, bool)
        self._count_the_standing()
        self._rounds = self._is_on.astype(np.int64)
        put_off = dict(fight.put_off)
        self._put_off = np.array([who in put_off for who in everyone], bool)
        self._may_act = np.array([put_off.get(who, True) for who in everyone], bool)
        resumes = fight.turn in everyone
        self._fighter = np.full(count, everyone.index(fight.turn) if fight.turn and resumes else 0)
        self._next_phase = np.full(count, _ACTION if resumes else _START)
        simulator.goes_on[:] = fight.may_act

    def proceed(self, runs: Ints) -> Ints:
        """A turn is its start, one action and its end. A run passes through all that it can."""
        self._report(self._over)
        phases = self._next_phase.take(runs)
        ended = self._end_turn(runs[phases == _END])
        started = self._start_turn(np.concatenate([runs[phases == _START], ended]))
        return self._act(np.concatenate([runs[phases == _ACTION], started]))

    def endings(self) -> Endings:
        footings = self._footings(self._simulator.cells).astype(np.int8)
        return Endings(self._simulator.runs(), footings, self._rounds)

    def _start_turn(self, runs: Ints) -> Ints:
        runs = self._still_on(runs)
        living, acted = self._living.take(runs, axis=1), self._acted.take(runs, axis=1)
        new_round, sides, member = next_in_order(self._first, self._due.take(runs), living, acted)
        for side in range(2):
            self._acted[side, runs] = acted[side] * ~new_round | member * (sides == side)
        self._due[runs] = 1 - sides
        self._fighter[runs] = sides * self._party_size + first_place(member)
        undecided = new_round & (self._rounds.take(runs) == self._last_round)
        self._rounds[runs[new_round & ~undecided]] += 1
        runs = runs[~undecided]
        fighters = self._fighter.take(runs)
        # A turn that was put off has had its start.
        had_start = self._put_off.take(fighters) & (self._rounds.take(runs) == 1)
        moves = np.where(had_start, NO_MOVE, self._moves.starts.take(fighters))
        free = self._begin(runs, moves, _START, _ACTION)
        self._simulator.goes_on[runs[had_start]] = self._may_act.take(fighters[had_start])
        return free

    def _act(self, runs: Ints) -> Ints:
        runs = self._still_on(runs)
        fighters = self._fighter.take(runs)
        foes = self._standing[(fighters < self._party_size) * 1, runs]
        moments = self._moments_of(runs, _TARGET)
        moves = self._moves.tactics.pick(self._simulator, runs, fighters, foes, moments)
        acts = self._simulator.goes_on.take(runs) & (self._own_footings(runs) == STANDING)
        return self._begin(runs, np.where(acts, moves, NO_MOVE), _ACTION, _END)

    def _end_turn(self, runs: Ints) -> Ints:
        runs = self._still_on(runs)
        moves = self._moves.ends.take(self._fighter.take(runs))
        moves[self._own_footings(runs) == DEAD] = NO_MOVE
        return self._begin(runs, moves, _END, _START)

    def _begin(self, runs: Ints, moves: Ints, phase: int, next_phase: int) -> Ints:
        self._next_phase[runs] = next_phase
        return self._simulator.begin(runs, moves, self._moments_of(runs, phase))

    def _moments_of(self, runs: Ints, phase: int) -> Ints:
        own = self._moments.take(self._fighter.take(runs))
        return own + len(_PHASES) * self._rounds.take(runs) + phase

    def _own_footings(self, runs: Ints) -> Ints:
        states = self._simulator.cells[runs, self._columns.take(self._fighter.take(runs))]
        return self._simulator.states.footings.array.take(states)

    def _footings(self, rows: Ints) -> Ints:
        return self._simulator.states.footings.array.take(rows.take(self._columns, axis=1))

    def _still_on(self, runs: Ints) -> Ints:
        self._count_the_standing()
        still_on = runs[self._is_on.take(runs)]
        self._over += len(runs) - len(still_on)
        return still_on

    def _count_the_standing(self) -> None:
        if len(runs := self._simulator.footing_changed.nonzero()[0]):
            self._simulator.footing_changed[runs] = False
            rows, size = self._footings(self._simulator.cells.take(runs, axis=0)), self._party_size
            for side, footings in enumerate((rows[:, :size], rows[:, size:])):
                bits = 1 << np.arange(footings.shape[1])
                self._living[side, runs] = (footings != DEAD) @ bits
                self._standing[side, runs] = (footings == STANDING) @ bits
            self._is_on[runs] = self._standing.take(runs, axis=1).all(axis=0)
