"""Whom fighters consider attacking, in many runs at once.

A set of one side's members is a whole number with a bit for each.
"""

from collections.abc import Sequence
from itertools import product, starmap, zip_longest

import numpy as np

from woundbook.core.turn_order import member_bits
from woundbook.odds.fights.lineup import BattlePlan, Lineup
from woundbook.odds.fights.moves import FIGHTER_BITS, Turn
from woundbook.odds.sampling.arrays import DRAW_BITS, Ints, fractions
from woundbook.odds.sampling.simulator import Simulator


class Targets:
    def __init__(self, lineup: Lineup, like: Sequence[int]) -> None:
        self._lineup, self._like = lineup, like
        everyone, party = lineup.combatants, len(lineup.side("party"))
        self._place_bits = max(party - 1, len(everyone) - party - 1, 1).bit_length()
        self.first_ally = np.array([party * (each.side != "party") for each in everyone], np.int64)
        self._first_foe = party - self.first_ally
        self._at_random, self.compares = (
            np.array([each.targeting in ways for each in everyone], bool)
            for ways in (["random"], ["best", "weakest"])
        )

    def follow(self, plans: Sequence[BattlePlan]) -> None:
        """A `part` is then a fighter under one of these, counted through each plan in turn."""
        parts = product(plans, range(len(self._like)))
        priorities = zip_longest(*starmap(self._priorities_of, parts), fillvalue=0)
        self._priorities = [np.array(each, np.int64) for each in priorities]

    def _priorities_of(self, plan: BattlePlan, fighter: int) -> list[int]:
        """Sets of foes, each to be attacked before the next, and before any who are in none."""
        lineup, combatant = self._lineup, self._lineup.combatants[fighter]
        foes = {lineup.combatants[foe].who: self._like[foe] for foe in lineup.foes_of(fighter)}
        listed, groups = [who for who in lineup.listed if who in foes], [combatant.named]
        if combatant.targeting == "focus" and listed != [*foes]:
            groups += zip(listed)
        elif combatant.targeting == "best":
            groups += [tuple(who for who in foes if foes[who] == kind) for kind in plan.order]
        return [member_bits([*foes], group) for group in groups if group]

    def among(self, simulator: Simulator, turn: Turn, parts: Ints, sets: Ints) -> tuple[Ints, Ints]:
        """Pairs of a place in the runs and a foe from its set: one, or all who are compared."""
        (runs, fighters, moments), foes = turn, sets.copy()
        for priority in self._priorities:
            foes = np.where(first := foes & priority.take(parts), first, foes)
        if len(at := self._at_random.take(fighters).nonzero()[0]):
            shares = fractions(simulator.keys(runs.take(at), moments.take(at)))
            foes[at] = _without_first(foes.take(at), shares)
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


def _without_first(sets: Ints, shares: Ints) -> Ints:
    """Each set less that share of its members, so that any is as likely to be the first left."""
    skipped = (np.bitwise_count(sets) * shares) >> DRAW_BITS
    for number in range(skipped.max()):
        sets = sets & (sets - (skipped > number))
    return sets
