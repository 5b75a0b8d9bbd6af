"""The turns of many fights, for the fast sampler and the plain player alike.

A set of one side's members is a whole number with a bit for each, and an array of sets has a row
for each side and a column for each run.
"""

from collections.abc import Callable, Iterator
from itertools import zip_longest

import numpy as np
from numpy.typing import NDArray

from woundbook.core.turn_options import Timing
from woundbook.core.turn_order import FIGHTING_SIDES, member_bits, next_in_order
from woundbook.odds.fights.field import Field
from woundbook.odds.fights.lineup import Lineup
from woundbook.odds.fights.moves import Moves, Turn
from woundbook.odds.fights.tactics import Picked, Tactics
from woundbook.odds.fights.targets import first_place
from woundbook.odds.sampling.arrays import Ints, PairTable
from woundbook.odds.sampling.simulator import NO_MOVE, Simulator, moment_of
from woundbook.odds.sampling.states import DEAD, STANDING

_MOMENTS_A_ROUND = 1 << 12
_START, _TARGET, _ACTION, _END, _NEW_ROUND, _DEATH, _CRY, _FREE = range(0, _MOMENTS_A_ROUND, 512)
"""What dice are rolled for. The last three may each be followed by more of their kind."""


class Fights:
    """A fight in each of a simulator's runs. It is over once a side has nobody standing."""

    def __init__(
        self, lineup: Lineup, moves: Moves, tactics: Tactics, simulator: Simulator
    ) -> None:
        self._lineup, self._moves, self._tactics = lineup, moves, tactics
        self._simulator, fight, count = simulator, lineup.fight, simulator.cells.shape[1]
        self._everyone = everyone = [each.who for each in lineup.combatants]
        self._party_size = size = len(lineup.side("party"))
        self._moments = np.array([*map(moment_of, map(lineup.name, range(len(everyone))))])
        self._field = Field(count, size, len(everyone) - size, lineup.distance)
        self._due = np.full(count, FIGHTING_SIDES.index(fight.due))
        self._living, self._standing, self._acted = np.zeros((3, 2, count), np.int64)
        for side, whom in enumerate((everyone[:size], everyone[size:])):
            self._acted[side] = member_bits(whom, (*fight.acted, fight.turn))
        self._is_on = np.zeros(count, bool)
        self._count_the_standing()
        self.rounds = self._is_on.astype(np.int64)
        """The round that each run has reached."""
        self.spent = np.zeros((len(everyone), len(tactics.names)), np.int64)
        """How many turns each fighter has spent on each of the tactics' `names`."""
        self._first_rounds = np.array([1 + (who in fight.acted) for who in everyone], np.int64)
        self._cries, self._free = list(self._each("first turn")), list(self._each("free"))
        self._last_acts = list(self._each("killed in melee"))
        self._called_for = PairTable(self._is_called_for, 1 << 14)

    def _each(self, timing: Timing) -> Iterator[Ints]:
        """Everyone's first option with this timing, or NO_MOVE, then their second, and so on."""
        lists = [
            # Whoever is told what to do does nothing else.
            [] if timing == "free" and each.does else self._moves.timed(fighter, timing)
            for fighter, each in enumerate(self._lineup.combatants)
        ]
        return map(np.array, zip_longest(*lists, fillvalue=NO_MOVE))

    def play(self, report: Callable[[int], None]) -> None:
        """Play every fight to its end. `report` is told how many are over, and may raise."""
        runs, fight = self._is_on.nonzero()[0], self._lineup.fight
        if fight.turn and fight.turn in self._everyone:
            turn = self._turn(runs, np.full(len(runs), self._everyone.index(fight.turn)))
            runs = self._finish(turn, np.full(len(runs), fight.may_act))
        while len(runs):
            report(len(self._is_on) - len(runs))
            turn = self._next_turn(runs)
            runs = self._finish(turn, self._start(turn))

    @property
    def won(self) -> NDArray[np.bool_]:
        """Whether only the party has anyone standing, in each run."""
        won: NDArray[np.bool_] = (self._standing[0] != 0) & (self._standing[1] == 0)
        return won

    def _next_turn(self, runs: Ints) -> Turn:
        """Leaves out the runs that have had all their rounds."""
        living, acted = self._living.take(runs, axis=1), self._acted.take(runs, axis=1)
        first = FIGHTING_SIDES.index(self._lineup.fight.first)
        new_round, sides, member = next_in_order(first, self._due.take(runs), living, acted)
        acted *= ~new_round
        if (leaders := self._tactics.leaders).any():
            due = leaders.take(runs % len(leaders)) & living[0] & ~acted[0] * (sides == 0)
            member = np.where(due, due & -due, member)
        enemy = member * sides
        self._acted[0][runs], self._acted[1][runs] = acted[0] | member - enemy, acted[1] | enemy
        self._due[runs] = 1 - sides
        fighters = sides * self._party_size + first_place(member)
        if not len(at := new_round.nonzero()[0]):
            return self._turn(runs, fighters)
        is_last = self.rounds.take(opening := runs.take(at)) == self._lineup.request.rounds
        self.rounds[opening] += ~is_last
        self._field.end_round(opening)
        if self._moves.new_round != NO_MOVE:
            moves = np.where(is_last, NO_MOVE, self._moves.new_round)
            self._play(self._turn(opening, fighters.take(at)), moves, _NEW_ROUND)
        if is_last.any():
            runs, fighters = np.delete(runs, at[is_last]), np.delete(fighters, at[is_last])
        return self._turn(runs, fighters)

    def _turn(self, runs: Ints, fighters: Ints) -> Turn:
        moments = self._moments.take(fighters) + _MOMENTS_A_ROUND * self.rounds.take(runs)
        return Turn(runs, fighters, moments)

    def _start(self, turn: Turn) -> NDArray[np.bool_]:
        """Whether each may then act. A turn that was put off has had its start."""
        moves, may_act = self._moves.starts.take(turn.fighters), np.ones(len(turn.runs), bool)
        for who, has_action in self._lineup.fight.put_off:
            if who in self._everyone:
                had = turn.fighters == self._everyone.index(who)
                had &= self.rounds.take(turn.runs) == 1
                moves[had], may_act[had] = NO_MOVE, has_action
        return self._play(turn, moves, _START) & may_act

    def _finish(self, turn: Turn, may_act: NDArray[np.bool_]) -> Ints:
        """All of a turn that follows its start. Gives the runs whose fights go on."""
        for place, options in enumerate(self._cries):
            self._cry(turn, options.take(turn.fighters), _CRY + place)
        for place, options in enumerate(self._free):
            asked = turn.fighters << 16 | options.take(turn.fighters) + 1
            moves = self._called_for.look_up(asked, self._tactics.states_of(*turn[:2]))
            self._play(turn, moves, _FREE + place)
        may_act &= self._is_still_on(turn) & (self._footings(*turn[:2]) == STANDING)
        if may_act.any():
            self._act(turn.where(may_act))
        ends = self._is_still_on(turn) & (self._footings(*turn[:2]) != DEAD)
        self._play(turn, np.where(ends, self._moves.ends.take(turn.fighters), NO_MOVE), _END)
        return turn.runs.compress(self._is_still_on(turn))

    def _cry(self, turn: Turn, options: Ints, purpose: int) -> None:
        is_due = self.rounds.take(turn.runs) == self._first_rounds.take(turn.fighters)
        is_due &= (options != NO_MOVE) & (self._footings(*turn[:2]) == STANDING)
        due, options = turn.where(is_due), options[is_due]
        self._play(due, self._moves.numbers(due.fighters, options, np.zeros_like(options)), purpose)

    def _is_called_for(self, asked: int, state: int) -> int:
        fighter, option, states = asked >> 16, (asked & 0xFFFF) - 1, self._simulator.states
        if option == NO_MOVE or states.footings.array[state] != STANDING:
            return NO_MOVE
        when = self._lineup.combatants[fighter].options[option].when
        is_due = when is None or when(states.values[state])
        return self._moves.number(fighter, option, (fighter,)) if is_due else NO_MOVE

    def _act(self, turn: Turn) -> None:
        is_party, count = turn.fighters < self._party_size, len(self._is_on)
        foes = self._standing.take(turn.runs + count * is_party)
        allies = self._living.take(turn.runs + count * ~is_party)
        aiming = turn._replace(moments=turn.moments + _TARGET)
        picked = self._tactics.pick(self._field, aiming, foes, allies)
        self._record(turn, picked)
        self._play(turn, picked.moves, _ACTION)
        for place, options in enumerate(self._last_acts):
            is_due = (picked.in_melee > 0) & (options.take(picked.targets) != NO_MOVE)
            is_due &= self._footings(turn.runs, picked.targets) == DEAD
            due, dead = turn.where(is_due), picked.targets[is_due]
            moves = self._moves.numbers(dead, options.take(dead), due.fighters + 1)
            self._play(due, moves, _DEATH + place)

    def _record(self, turn: Turn, picked: Picked) -> None:
        cells = turn.fighters * self.spent.shape[1] + picked.names
        self.spent += np.bincount(cells, minlength=self.spent.size).reshape(self.spent.shape)

    def _play(self, turn: Turn, moves: Ints, purpose: int) -> NDArray[np.bool_]:
        """Whether each move `goes_on`."""
        return self._simulator.play(turn.runs, moves, turn.moments + purpose).goes_on

    def _footings(self, runs: Ints, fighters: Ints) -> Ints:
        return self._simulator.states.footings.array.take(self._tactics.states_of(runs, fighters))

    def _is_still_on(self, turn: Turn) -> NDArray[np.bool_]:
        self._count_the_standing()
        return self._is_on.take(turn.runs)

    def _count_the_standing(self) -> None:
        simulator, size = self._simulator, self._party_size
        if len(runs := simulator.footing_changed.nonzero()[0]):
            simulator.footing_changed[runs] = False
            rows = self._footings(runs, np.arange(len(self._everyone))[:, None])
            for side, footings in enumerate((rows[:size], rows[size:])):
                bits = 1 << np.arange(len(footings))
                self._living[side][runs] = bits @ (footings != DEAD)
                self._standing[side][runs] = bits @ (footings == STANDING)
            self._is_on[runs] = self._standing.take(runs, axis=1).all(axis=0)
