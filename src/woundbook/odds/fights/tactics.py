"""What a fighter does with a turn, of the options that their game lists. It names no game."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from woundbook.core.table import Table, Who
from woundbook.odds.fights.request import MOST_A_SIDE
from woundbook.odds.sampling.arrays import DRAW_BITS, Ints, fractions
from woundbook.odds.sampling.simulator import NO_MOVE, Simulator


def usual_action(table: Table, who: Who) -> Mapping[str, Any] | None:
    """The weapon that the GM chose for them, or else their first option against a foe, if any."""
    character = table.characters[who]
    options = table.ruleset.turn_options(character.sheet)
    attacks = {
        option.name: option.action
        for option in options
        if option.aimed_at == "foe"
        and (option.name == character.weapon or not option.only_if_chosen)
    }
    return attacks.get(character.weapon or "") or next(iter(attacks.values()), None)


class Tactics:
    """Picks each run's action, given each fighter's move against each foe and how they target."""

    def __init__(self, against: Sequence[Sequence[int]], at_random: Sequence[bool]) -> None:
        self._against = np.full((len(against), MOST_A_SIDE), NO_MOVE)
        for fighter, moves in enumerate(against):
            self._against[fighter, : len(moves)] = moves
        self._at_random = np.array(at_random, bool)

    def pick(
        self, simulator: Simulator, runs: Ints, fighters: Ints, foes: Ints, moments: Ints
    ) -> Ints:
        """The move of one fighter in each run. `foes` has a bit for each foe who is standing."""
        if len(at := self._at_random.take(fighters).nonzero()[0]):
            shares = fractions(simulator.streams(runs.take(at), moments.take(at)))
            foes[at] = _without_first(foes.take(at), shares)
        return self._against.take(fighters * MOST_A_SIDE + first_place(foes))


def first_place(sets: Ints) -> Ints:
    """The place of the first member in each set."""
    return np.bitwise_count((sets & -sets) - 1).astype(np.int64)


def _without_first(sets: Ints, shares: Ints) -> Ints:
    """Each set less that share of its members, so that any is as likely to be the first left."""
    skipped = (np.bitwise_count(sets) * shares) >> DRAW_BITS
    for number in range(skipped.max()):
        sets = sets & (sets - (skipped > number))
    return sets
