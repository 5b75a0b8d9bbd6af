"""After a fight, the party's turns go on until nobody is burning or bleeding any more."""

import numpy as np

from woundbook.odds.fights.intents import help_for
from woundbook.odds.fights.lineup import Lineup
from woundbook.odds.fights.moves import FIGHTER_BITS, FIGHTER_MASK, Moves
from woundbook.odds.fights.worth import Worth
from woundbook.odds.sampling.arrays import Ints, PairTable
from woundbook.odds.sampling.simulator import NO_MOVE, Simulator, moment_of
from woundbook.odds.sampling.states import DEAD, STANDING

MOST_ROUNDS = 30
_START, _ACTION, _END = _PHASES = range(3)
_MOVE_BITS, _CHANCE_SCALE = 24, 1_000


class Aftermath:
    """Each does what is likeliest to end someone's trouble. The fallen can help only themselves."""

    def __init__(self, lineup: Lineup, moves: Moves, worth: Worth, simulator: Simulator) -> None:
        self._lineup, self._moves, self._worth, self._simulator = lineup, moves, worth, simulator
        party = [lineup.combatants[fighter].who for fighter in lineup.side("party")]
        self._columns = np.array([simulator.columns[who] for who in party], np.int64)
        self._steps = np.zeros(len(simulator.cells), np.int64)
        self._remedies = PairTable(self._remedy, 1 << 12)

    def proceed(self, runs: Ints) -> Ints:
        simulator, size = self._simulator, len(self._columns)
        states = simulator.cells.take(runs, axis=0).take(self._columns, axis=1)
        ailing, steps = simulator.states.ailing.array.take(states), self._steps.take(runs)
        goes_on = ailing.any(axis=1) & (steps < MOST_ROUNDS * size * len(_PHASES))
        runs, states, ailing, steps = (each[goes_on] for each in (runs, states, ailing, steps))
        self._steps[runs] = steps + 1
        fighters, phases = steps // len(_PHASES) % size, steps % len(_PHASES)
        own = np.arange(len(runs)), fighters
        turns = np.where(phases == _START, self._moves.starts[fighters], self._moves.ends[fighters])
        moves = np.where((phases != _ACTION) & (ailing[own] > 0), turns, NO_MOVE)

        footings = simulator.states.footings.array.take(states[own])
        at, allies = (ailing * ((phases == _ACTION) & (footings != DEAD))[:, None]).nonzero()
        able = (allies == fighters.take(at)) | (footings.take(at) == STANDING)
        at, allies = at[able], allies[able]
        pairs, best = fighters.take(at) << FIGHTER_BITS | allies, np.zeros(len(runs), np.int64)
        np.maximum.at(best, at, self._remedies.look_up(pairs, states[at, allies]))
        moves = np.where(best, best & (1 << _MOVE_BITS) - 1, moves)
        return simulator.begin(runs, moves, steps + moment_of("the aftermath"))

    def _remedy(self, pair: int, number: int) -> int:
        """How likely the best move is to help, then whom and which it is. 0 if there is none."""
        fighter, ally = pair >> FIGHTER_BITS, pair & FIGHTER_MASK
        state, ruleset = self._simulator.states.values[number], self._lineup.table.ruleset
        chances = {}
        for option in help_for(self._lineup, fighter, ally, state):
            ends = self._worth.after_help(fighter, option, ally, state)
            when = self._lineup.combatants[fighter].options[option].when or ruleset.is_ailing
            cured = sum(chance for end, chance in ends.items() if not ruleset.is_ailing(end))
            # With two troubles at once, no one move cures.
            chances[option] = cured + sum(c for end, c in ends.items() if not when(end)) / 100
        if not any(chances.values()):
            return 0
        option = max(chances, key=chances.__getitem__)
        rank = (1 + round(chances[option] * _CHANCE_SCALE)) << FIGHTER_BITS | FIGHTER_MASK - ally
        return rank << _MOVE_BITS | self._moves.number(fighter, option, (ally,))
