"""Whom fighters consider attacking, in many runs at once.

A set of one side's members is a whole number with a bit for each.
"""

import numpy as np

from woundbook.core.turn_order import member_bits
from woundbook.odds.fights.lineup import Lineup
from woundbook.odds.fights.moves import FIGHTER_BITS
from woundbook.odds.sampling.arrays import DRAW_BITS, Ints, fractions
from woundbook.odds.sampling.simulator import Simulator


class Targets:
    def __init__(self, lineup: Lineup) -> None:
        everyone, party = lineup.combatants, len(lineup.side("party"))
        whom = [each.who for each in everyone]
        foes = {"party": whom[party:], "enemies": whom[:party]}
        self._place_bits = max(party - 1, len(everyone) - party - 1, 1).bit_length()
        self.first_ally = np.array([party * (each.side != "party") for each in everyone], np.int64)
        self._first_foe = party - self.first_ally
        self._named = np.array([member_bits(foes[e.side], e.named) for e in everyone], np.int64)
        self._at_random, self._focuses, self.compares = (
            np.array([each.targeting in ways for each in everyone], bool)
            for ways in (["random"], ["focus"], ["best", "weakest"])
        )
        self._as_listed = [
            [member_bits(side, [who]) for who in lineup.listed if who in side]
            for side in foes.values()
        ]

    def among(
        self, simulator: Simulator, runs: Ints, fighters: Ints, sets: Ints, moments: Ints
    ) -> tuple[Ints, Ints]:
        """Pairs of a place in `runs` and a foe from its set: one, or all who are compared."""
        foes = np.where(named := sets & self._named.take(fighters), named, sets)
        if len(at := self._at_random.take(fighters).nonzero()[0]):
            shares = fractions(simulator.keys(runs.take(at), moments.take(at)))
            foes[at] = _without_first(foes.take(at), shares)
        for side, bits in enumerate(self._as_listed):
            if bits != sorted(bits) and self._focuses.any():
                is_on_side = (self.first_ally.take(fighters) > 0) == side
                at = (self._focuses.take(fighters) & is_on_side).nonzero()[0]
                foes[at] = _first_listed(foes.take(at), bits)
        if (compares := self.compares.take(fighters)).any():
            places, members = self.members(np.where(compares, foes, foes & -foes))
        else:
            places, members = np.arange(len(foes)), first_place(foes)
        return places, members + self._first_foe.take(fighters.take(places))

    def members(self, sets: Ints) -> tuple[Ints, Ints]:
        """Pairs of a place in `sets`, and the place of a member of that set."""
        octets = sets.astype("<i8").view(np.uint8).reshape(-1, 8)
        bits = np.unpackbits(octets, axis=1, count=1 << self._place_bits, bitorder="little")
        pairs = bits.view(bool).ravel().nonzero()[0]
        return pairs >> self._place_bits, pairs & (1 << self._place_bits) - 1

    def others(self, fighters: Ints, sets: Ints, targets: Ints, counts: Ints) -> Ints:
        """The next members of each set after its target, packed as `Moves.numbers` takes them."""
        first_foe = self._first_foe.take(fighters)
        packed, last = np.zeros(len(sets), np.int64), targets - first_foe
        for place in range(1, counts.max()):
            sets = sets & ~(1 << last)
            later = sets >> last << last
            last = first_place(np.where(later, later, sets | (sets == 0)))
            packed |= (last + first_foe + 1) * (counts > place) << FIGHTER_BITS * place
        return packed


def first_place(sets: Ints) -> Ints:
    """The place of the first member in each set."""
    return np.bitwise_count((sets & -sets) - 1).astype(np.int64)


def _first_listed(sets: Ints, bits: list[int]) -> Ints:
    """Each set, with only its first member in this order."""
    for bit in bits:
        sets = np.where(sets & bit, bit, sets)
    return sets


def _without_first(sets: Ints, shares: Ints) -> Ints:
    """Each set less that share of its members, so that any is as likely to be the first left."""
    skipped = (np.bitwise_count(sets) * shares) >> DRAW_BITS
    for number in range(skipped.max()):
        sets = sets & (sets - (skipped > number))
    return sets
