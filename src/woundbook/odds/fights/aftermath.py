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
_MOVE_BITS, _CHANCE_SCALE = 24, 1_000


class Aftermath:
    """Each does what is likeliest to end someone's trouble. The fallen can help only themselves."""

    def __init__(self, lineup: Lineup, moves: Moves, worth: Worth, simulator: Simulator) -> None:
        self._lineup, self._moves, self._worth, self._simulator = lineup, moves, worth, simulator
        self._chooser = Chooser(lineup, worth)
        party = [lineup.combatants[fighter].who for fighter in lineup.side("party")]
        self._rows = np.array([simulator.rows[who] for who in party], np.int64)[:, None]
        self._counts = PairTable(lambda *asked: len(self._options(*asked)), 1 << 12)
        self._remedies = PairTable(self._remedy, 1 << 12)

    def play(self, runs: Ints) -> None:
        simulator, states, moves = self._simulator, self._simulator.states, self._moves
        steps = product(range(MOST_ROUNDS), range(len(self._rows)), ("start", "action", "end"))
        for moment, (_, fighter, step) in enumerate(steps, moment_of("the aftermath")):
            party = simulator.states_of(self._rows, runs)
            ailing = states.ailing.array.take(party)
            if not (goes_on := ailing.any(axis=0)).any():
                break
            if step == "action":
                runs, party, ailing = runs[goes_on], party[:, goes_on], ailing[:, goes_on]
                taken = self._best_remedies(fighter, party, ailing)
            else:
                turn = moves.starts if step == "start" else moves.ends
                taken = np.where(ailing[fighter], turn[fighter], NO_MOVE)
            simulator.play(runs, taken, moment)

    def _best_remedies(self, fighter: int, party: Ints, ailing: Ints) -> Ints:
        footings = self._simulator.states.footings.array.take(party[fighter])
        able = ailing * (footings == STANDING)
        able[fighter] = ailing[fighter]
        (allies, at), best = able.nonzero(), np.zeros(len(footings), np.int64)
        pairs, states = fighter << FIGHTER_BITS | allies, party[allies, at]
        has_choice = np.bincount(at, self._counts.look_up(pairs, states)).take(at) > 1
        np.maximum.at(best, at, self._remedies.look_up(2 * pairs + has_choice, states))
        return np.where(best, best & (1 << _MOVE_BITS) - 1, NO_MOVE)

    def _options(self, pair: int, number: int) -> list[int]:
        state = self._simulator.states.values[number]
        return self._chooser.help_for(pair >> FIGHTER_BITS, pair & FIGHTER_MASK, state)

    def _remedy(self, asked: int, number: int) -> int:
        """How likely the best move is to help, then whom and which it is. 0 if there is none."""
        (pair, has_choice), state = divmod(asked, 2), self._simulator.states.values[number]
        fighter, ally = pair >> FIGHTER_BITS, pair & FIGHTER_MASK
        chances = {
            option: self._chance(fighter, option, ally, state) if has_choice else 1
            for option in self._options(pair, number)
        }
        if not any(chances.values()):
            return 0
        option = max(chances, key=chances.__getitem__)
        rank = (1 + round(chances[option] * _CHANCE_SCALE)) << FIGHTER_BITS | FIGHTER_MASK - ally
        return rank << _MOVE_BITS | self._moves.number(fighter, option, (ally,))

    def _chance(self, fighter: int, option: int, ally: int, state: Any) -> float:
        ends = self._worth.after_help(fighter, option, ally, state)
        is_ailing = self._lineup.table.ruleset.is_ailing
        when = self._lineup.combatants[fighter].options[option].when or is_ailing
        cured = sum(chance for end, chance in ends.items() if not is_ailing(end))
        # With two troubles at once, no one move cures.
        return cured + sum(chance for end, chance in ends.items() if not when(end)) / 100
