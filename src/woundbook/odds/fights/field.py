"""Where the fighters of many runs stand. There is no map, only the ground between two lines.

Each fighter has come some metres from their own line, and may be in contact with some foes. Those
who spend a turn closing all move at once, so others see them arrive only as the round ends.
"""

import numpy as np
from numpy.typing import NDArray

from woundbook.odds.sampling.arrays import Ints

_NOW, _NEXT_ROUND = range(2)


class Field:
    """A set of foes is a whole number with a bit for each place in their side."""

    def __init__(self, runs: int, party: int, enemies: int, distance: int) -> None:
        self._distance, self._width = distance, party + enemies
        self._bits = 1 << np.concatenate([np.arange(party), np.arange(enemies)])
        self._is_party = np.arange(self._width) < party
        self._metres = np.zeros((2, runs * self._width), np.int16)
        self._contacts = np.full((2, runs * self._width), 0 if distance else -1)
        self._pursuers = np.zeros(runs * self._width, np.int64)
        self._has_closed = np.zeros(runs, bool)

    def in_contact(self, runs: Ints, fighters: Ints) -> Ints:
        """The foes with whom each fighter is in contact, whether or not those still stand."""
        contacts: Ints = self._contacts[_NOW].take(runs * self._width + fighters)
        return contacts

    def is_pursued(self, runs: Ints, foes: Ints, allies: Ints, fighters: Ints) -> NDArray[np.bool_]:
        """Whether another of a fighter's allies has set out to reach each foe, or has done so."""
        others = allies & ~self._bits.take(fighters)
        pursued: NDArray[np.bool_] = self._pursuers.take(runs * self._width + foes) & others != 0
        return pursued

    def between(self, runs: Ints, fighters: Ints, foes: Ints) -> Ints:
        """The metres between those who are not in contact."""
        metres, rows = self._metres[_NOW], runs * self._width
        left = self._distance - metres.take(rows + fighters) - metres.take(rows + foes)
        between: Ints = np.maximum(left, 1).astype(np.int64)
        return between

    def move(
        self, runs: Ints, fighters: Ints, foes: Ints, metres: Ints, contact: Ints, at_once: bool
    ) -> None:
        """Each fighter moves towards a foe, with whom they may end in `contact`."""
        own, theirs = runs * self._width + fighters, runs * self._width + foes
        for time in (_NOW, _NEXT_ROUND) if at_once else (_NEXT_ROUND,):
            self._metres[time, own] = np.minimum(self._metres[time, own] + metres, self._distance)
            self._contacts[time, own] |= self._bits.take(foes) * contact
            self._contacts[time, theirs] |= self._bits.take(fighters) * contact
        self._pursuers[theirs] |= self._bits.take(fighters) * (contact if at_once else 1)
        self._has_closed[runs] |= not at_once

    def fall_back(self, runs: Ints, fighters: Ints) -> None:
        """Each fighter breaks contact with every foe."""
        is_foe = self._is_party.take(fighters)[:, None] != self._is_party
        contacts = self._contacts.reshape(2, -1, self._width)
        contacts[:, runs] &= ~(self._bits.take(fighters)[:, None] * is_foe)
        contacts[:, runs, fighters] = 0

    def end_round(self, runs: Ints) -> None:
        if len(runs := runs[self._has_closed.take(runs)]):
            self._has_closed[runs] = False
            for each in (self._metres, self._contacts):
                rows = each.reshape(2, -1, self._width)
                rows[_NOW, runs] = rows[_NEXT_ROUND, runs]
