"""The turns of many fights, for the fast sampler and the plain player alike.

A set of one side's members is a whole number with a bit for each, and an array of sets has a row
for each side and a column for each run.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from woundbook.core.turn_options import Timing
from woundbook.core.turn_order import FIGHTING_SIDES, member_bits, next_in_order
from woundbook.odds.fights.field import Field
from woundbook.odds.fights.lineup import Lineup
from woundbook.odds.fights.moves import Moves
from woundbook.odds.fights.tactics import Picked, Tactics, Turn
from woundbook.odds.fights.targets import first_place
from woundbook.odds.sampling.arrays import Ints, PairTable
from woundbook.odds.sampling.simulator import NO_MOVE, Simulator, moment_of
from woundbook.odds.sampling.states import DEAD, STANDING

_Step = Callable[[Ints], Ints]
_NONE = np.empty(0, np.int64)
_MOMENTS_A_ROUND = 1 << 12
_START, _TARGET, _ACTION, _END, _NEW_ROUND, _DEATH, _CRY, _FREE = range(0, _MOMENTS_A_ROUND, 512)
"""What dice are rolled for. The last three may each be followed by more of their kind."""


class Fights:
    """Where each fight stands. It is over once a side has nobody standing."""

    def __init__(
        self,
        lineup: Lineup,
        moves: Moves,
        tactics: Tactics,
        report: Callable[[int], None],
        simulator: Simulator,
    ) -> None:
        self._lineup, self._moves, self._tactics = lineup, moves, tactics
        self._simulator, self._report, self._over = simulator, report, 0
        fight, count = lineup.fight, len(simulator.cells)
        everyone = [each.who for each in lineup.combatants]
        self._party_size = size = len(lineup.side("party"))
        self._moments = np.array([*map(moment_of, map(lineup.name, range(len(everyone))))])
        self._field = Field(count, size, len(everyone) - size, lineup.distance)
        self._first = FIGHTING_SIDES.index(fight.first)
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
        put_off = dict(fight.put_off)
        self._put_off = np.array([who in put_off for who in everyone], bool)
        self._may_act_if_put_off = np.array([put_off.get(who, True) for who in everyone], bool)
        self._first_rounds = np.array([1 + (who in fight.acted) for who in everyone], np.int64)
        resumes = fight.turn in everyone
        self._fighter = np.full(count, everyone.index(fight.turn) if fight.turn and resumes else 0)
        self._struck = np.full(count, -1)
        """Whom the last action struck in melee, if anyone."""
        self._may_act = np.full(count, fight.may_act)
        self._set_out_steps(resumes)

    def _set_out_steps(self, resumes: bool) -> None:
        """Each begins a move in some runs, and gives those that are free for the next step."""
        moves, everyone = self._moves, self._lineup.combatants

        def each_of(timing: Timing, step: Callable[[Ints, int, Ints], Ints]) -> list[_Step]:
            lists = [moves.timed(fighter, timing) for fighter in range(len(everyone))]
            if timing == "free":  # whoever is told what to do does nothing else
                lists = [
                    [] if each.does else own for each, own in zip(everyone, lists, strict=True)
                ]
            return [
                partial(step, np.array([[*each[place:], NO_MOVE][0] for each in lists]), place)
                for place in range(max(map(len, lists), default=0))
            ]

        self._called_for = PairTable(self._is_called_for, 1 << 14)
        ending: list[_Step] = [*each_of("killed in melee", self._strike_back), self._end_turn]
        starting: list[_Step] = [self._next_turn, self._start_turn, self._note_action_left]
        acting: list[_Step] = [
            *each_of("first turn", self._cry),
            *each_of("free", self._take_free),
            self._act,
        ]
        self._steps: list[_Step] = [*ending, *starting, *acting]
        first = len(ending) + resumes * len(starting)
        self._next_step = np.full(len(self._fighter), first, np.int8)

    def proceed(self, runs: Ints) -> Ints:
        """A run passes through as many steps as it can."""
        self._report(self._over)
        steps, free = self._next_step.take(runs), _NONE
        for number, step in enumerate(self._steps):
            if len(free := np.concatenate([runs[steps == number], free])):
                self._next_step[free] = (number + 1) % len(self._steps)
                free = step(free)
        return free

    # The steps

    def _next_turn(self, runs: Ints) -> Ints:
        runs = self._still_on(runs)
        living, acted = self._living.take(runs, axis=1), self._acted.take(runs, axis=1)
        new_round, sides, member = next_in_order(self._first, self._due.take(runs), living, acted)
        for side in range(2):
            self._acted[side][runs] = acted[side] * ~new_round | member * (sides == side)
        self._due[runs] = 1 - sides
        self._fighter[runs] = sides * self._party_size + first_place(member)
        opening = runs[new_round]
        opening = opening[self.rounds.take(opening) < self._lineup.request.rounds]
        self.rounds[opening] += 1
        self._field.end_round(opening)
        opened = self._begin(opening, np.full(len(opening), self._moves.new_round), _NEW_ROUND)
        return np.concatenate([runs[~new_round], opened])

    def _start_turn(self, runs: Ints) -> Ints:
        fighters = self._fighter.take(runs)
        moves = self._moves.starts.take(fighters)
        if self._lineup.fight.put_off:
            moves[self._had_start(runs)] = NO_MOVE
        return self._begin(runs, moves, _START)

    def _note_action_left(self, runs: Ints) -> Ints:
        self._may_act[runs] = self._simulator.goes_on.take(runs)
        if self._lineup.fight.put_off:
            had = runs[self._had_start(runs)]
            self._may_act[had] = self._may_act_if_put_off.take(self._fighter.take(had))
        return runs

    def _had_start(self, runs: Ints) -> Ints:
        """A turn that was put off has had its start."""
        had: Ints = self._put_off.take(self._fighter.take(runs)) & (self.rounds.take(runs) == 1)
        return had

    def _cry(self, options: Ints, place: int, runs: Ints) -> Ints:
        fighters = self._fighter.take(runs)
        is_due = self.rounds.take(runs) == self._first_rounds.take(fighters)
        at = (is_due & (options.take(fighters) != NO_MOVE)).nonzero()[0]
        at = at[self._own_footings(runs.take(at)) == STANDING]
        moves = np.full(len(runs), NO_MOVE)
        moves[at] = self._moves.numbers(fighters[at], options[fighters[at]], np.zeros_like(at))
        return self._begin(runs, moves, _CRY + place)

    def _take_free(self, options: Ints, place: int, runs: Ints) -> Ints:
        fighters = self._fighter.take(runs)
        asked = fighters << 16 | options.take(fighters) + 1
        moves = self._called_for.look_up(asked, self._own_states(runs))
        return self._begin(runs, moves, _FREE + place)

    def _is_called_for(self, asked: int, state: int) -> int:
        fighter, option, states = asked >> 16, (asked & 0xFFFF) - 1, self._simulator.states
        if option == NO_MOVE or states.footings.array[state] != STANDING:
            return NO_MOVE
        when = self._lineup.combatants[fighter].options[option].when
        is_due = when is None or when(states.values[state])
        return self._moves.number(fighter, option, (fighter,)) if is_due else NO_MOVE

    def _act(self, runs: Ints) -> Ints:
        runs = self._still_on(runs)
        self._struck[runs] = -1
        acts = self._may_act.take(runs) & (self._own_footings(runs) == STANDING)
        idle: Ints = runs[~acts]
        if not len(runs := runs[acts]):
            return idle
        fighters = self._fighter.take(runs)
        is_party, count = fighters < self._party_size, len(self._is_on)
        foes = self._standing.take(runs + count * is_party)
        allies = self._living.take(runs + count * ~is_party)
        turn = Turn(runs, fighters, foes, allies, self._moments_of(runs, _TARGET))
        picked = self._tactics.pick(self._field, turn)
        self._record(turn, picked)
        free: Ints = np.concatenate([idle, self._begin(runs, picked.moves, _ACTION)])
        return free

    def _record(self, turn: Turn, picked: Picked) -> None:
        self._struck[turn.runs] = np.where(picked.in_melee, picked.targets, -1)
        cells = turn.fighters * self.spent.shape[1] + picked.names
        self.spent += np.bincount(cells, minlength=self.spent.size).reshape(self.spent.shape)

    def _strike_back(self, options: Ints, place: int, runs: Ints) -> Ints:
        struck = self._struck.take(runs)
        at = ((struck >= 0) & (options.take(struck) != NO_MOVE)).nonzero()[0]
        states = self._tactics.states_of(runs.take(at), struck.take(at))
        at = at[self._simulator.states.footings.array.take(states) == DEAD]
        moves, dead, killers = np.full(len(runs), NO_MOVE), struck[at], self._fighter[runs[at]]
        moves[at] = self._moves.numbers(dead, options.take(dead), killers + 1)
        return self._begin(runs, moves, _DEATH + place)

    def _end_turn(self, runs: Ints) -> Ints:
        runs = self._still_on(runs)
        moves = self._moves.ends.take(self._fighter.take(runs))
        moves[self._own_footings(runs) == DEAD] = NO_MOVE
        return self._begin(runs, moves, _END)

    # Helpers

    def _begin(self, runs: Ints, moves: Ints, purpose: int) -> Ints:
        return self._simulator.begin(runs, moves, self._moments_of(runs, purpose))

    def _moments_of(self, runs: Ints, purpose: int) -> Ints:
        own: Ints = self._moments.take(self._fighter.take(runs))
        return own + _MOMENTS_A_ROUND * self.rounds.take(runs) + purpose

    def _own_states(self, runs: Ints) -> Ints:
        return self._tactics.states_of(runs, self._fighter.take(runs))

    def _own_footings(self, runs: Ints) -> Ints:
        return self._simulator.states.footings.array.take(self._own_states(runs))

    def _still_on(self, runs: Ints) -> Ints:
        self._count_the_standing()
        still_on = runs[self._is_on.take(runs)]
        self._over += len(runs) - len(still_on)
        return still_on

    def _count_the_standing(self) -> None:
        simulator, size = self._simulator, self._party_size
        if len(runs := simulator.footing_changed.nonzero()[0]):
            simulator.footing_changed[runs] = False
            states = simulator.cells.take(runs, axis=0).take(self._tactics.columns, axis=1)
            rows = simulator.states.footings.array.take(states)
            for side, footings in enumerate((rows[:, :size], rows[:, size:])):
                bits = 1 << np.arange(footings.shape[1])
                self._living[side, runs] = (footings != DEAD) @ bits
                self._standing[side, runs] = (footings == STANDING) @ bits
            self._is_on[runs] = self._standing.take(runs, axis=1).all(axis=0)
