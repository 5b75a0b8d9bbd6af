"""After a fight, the party's turns go on until nobody is burning or bleeding any more."""

from itertools import product
from typing import Any

import numpy as np

from woundbook.odds.fights.intents import Chooser
from woundbook.odds.fights.lineup import Lineup
from woundbook.odds.fights.moves import FIGHTER_BITS, FIGHTER_MASK, Moves
from woundbook.odds.fights.worth import Worth
from woundbook.odds.sampling.arrays import Ints, PairTable
from woundbook.odds.sampling.simulator import NO_MOVE, Simulator, moment_of
from woundbook.odds.sampling.states import STANDING

MOST_ROUNDS = 30
_OPTION_BITS, _CHANCE_SCALE = 16, 1_000


class Aftermath:
    """Each does what is likeliest to end someone's trouble. The fallen can help only themselves."""

    def __init__(self, lineup: Lineup, moves: Moves, worth: Worth, simulator: Simulator) -> None:
        self._lineup, self._moves, self._worth, self._simulator = lineup, moves, worth, simulator
        self._chooser = Chooser(lineup, worth)
        party = [lineup.combatants[fighter].who for fighter in lineup.side("party")]
        self._rows = np.array([simulator.rows[who] for who in party], np.int64)
        self._counts = PairTable(lambda *asked: len(self._options(*asked)), 1 << 14)
        self._remedies = PairTable(self._remedy, 1 << 14)

    def play(self, runs: Ints) -> None:
        simulator, states, moves = self._simulator, self._simulator.states, self._moves
        for number, (_, fighter) in enumerate(product(range(MOST_ROUNDS), range(len(self._rows)))):
            ailing = states.ailing.array.take(simulator.states_of(self._rows[:, None], runs))
            if not len(at := np.flatnonzero(ailing.any(axis=0))):
                break
            runs, moment = runs.take(at), moment_of("the aftermath") + 3 * number
            self._if_ailing(runs, fighter, moves.starts, moment)
            simulator.play(runs, self._best_remedies(runs, fighter, ailing[:, at]), moment + 1)
            self._if_ailing(runs, fighter, moves.ends, moment + 2)

    def _if_ailing(self, runs: Ints, fighter: int, moves: Ints, moment: int) -> None:
        states = self._simulator.states_of(self._rows[fighter], runs)
        if len(runs := runs.compress(self._simulator.states.ailing.array.take(states))):
            self._simulator.play(runs, np.full(len(runs), moves[fighter]), moment)

    def _best_remedies(self, runs: Ints, fighter: int, ailing: Ints) -> Ints:
        simulator, own = self._simulator, self._simulator.states_of(self._rows[fighter], runs)
        able = ailing * (simulator.states.footings.array.take(own) == STANDING)
        able[fighter] = simulator.states.ailing.array.take(own)
        (allies, at), best = able.nonzero(), np.zeros(len(runs), np.int64)
        pairs = self._worth.like_pairs[fighter].take(allies)
        states = simulator.states_of(self._rows.take(allies), runs.take(at))
        has_choice = np.bincount(at, self._counts.look_up(pairs, states)).take(at) > 1
        remedies = self._remedies.look_up(2 * pairs + has_choice, states)
        np.maximum.at(best, at, (remedies | FIGHTER_MASK - allies << _OPTION_BITS) * (remedies > 0))
        moves, best = np.full(len(runs), NO_MOVE), best.take(at := best.nonzero()[0])
        allies = FIGHTER_MASK - (best >> _OPTION_BITS & FIGHTER_MASK)
        moves[at] = self._moves.numbers(fighter, best & (1 << _OPTION_BITS) - 1, allies + 1)
        return moves

    def _options(self, pair: int, number: int) -> list[int]:
        state = self._simulator.states.values[number]
        return self._chooser.help_for(pair >> FIGHTER_BITS, pair & FIGHTER_MASK, state)

    def _remedy(self, asked: int, number: int) -> int:
        """How likely the best option is to help, room for an ally, and that option. Or else 0."""
        (pair, has_choice), state = divmod(asked, 2), self._simulator.states.values[number]
        fighter, ally = pair >> FIGHTER_BITS, pair & FIGHTER_MASK
        chances = {
            option: self._chance(fighter, option, ally, state) if has_choice else 1
            for option in self._options(pair, number)
        }
        if not any(chances.values()):
            return 0
        option = max(chances, key=chances.__getitem__)
        return 1 + round(chances[option] * _CHANCE_SCALE) << FIGHTER_BITS + _OPTION_BITS | option

    def _chance(self, fighter: int, option: int, ally: int, state: Any) -> float:
        ends = self._worth.after_help(fighter, option, ally, state)
        is_ailing = self._lineup.table.ruleset.is_ailing
        when = self._lineup.combatants[fighter].options[option].when or is_ailing
        cured = sum(chance for end, chance in ends.items() if not is_ailing(end))
        # With two troubles at once, no one move cures.
        return cured + sum(chance for end, chance in ends.items() if not when(end)) / 100
