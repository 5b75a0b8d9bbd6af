"""The NumPy containers and random numbers of the sampler."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Streams = NDArray[np.uint64]

DRAW_BITS = 40
STRIDE = (1 << 32) + 162_013
"""A pair is `first * STRIDE + second`. The golden section of 2 ** 18 spreads them over slots."""
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


class Column:
    """An array of whole numbers that can be added to, as a list can."""

    def __init__(self) -> None:
        self._room: Ints = np.zeros(1024, np.int64)
        self._array = self._room[:0]
        self._new: list[int] = []
        self.append, self.extend = self._new.append, self._new.extend

    def __len__(self) -> int:
        return len(self._array) + len(self._new)

    @property
    def array(self) -> Ints:
        if self._new:
            size = len(self)
            if size > len(self._room):
                self._room = np.resize(self._room, 2 * size)
            self._room[len(self._array) : size] = self._new
            self._array = self._room[:size]
            self._new.clear()
        return self._array


class PairTable(dict[int, int]):
    """A function of two whole numbers, worked out once for each pair, and looked up for many.

    Recent pairs are also kept in arrays, each in the slot that its hash gives.
    """

    def __init__(self, function: Callable[[int, int], int], slots: int = 1 << 18) -> None:
        super().__init__()
        self._function, self._last_slot = function, slots - 1
        self._pairs, self._values = np.full((2, slots), -1, np.int64)

    def __missing__(self, pair: int) -> int:
        value = self[pair] = self._function(pair // STRIDE, pair % STRIDE)
        return value

    def look_up(self, firsts: Ints, seconds: Ints) -> Ints:
        pairs = firsts * STRIDE + seconds
        slots = pairs & self._last_slot
        values: Ints = self._values.take(slots)
        if len(missed := (self._pairs.take(slots) != pairs).nonzero()[0]):
            values[missed] = self._fill(pairs.take(missed), slots.take(missed))
        return values

    def _fill(self, pairs: Ints, slots: Ints) -> Ints:
        """Many runs miss the same pair, so only one is asked for each slot."""
        places = np.arange(len(pairs))
        self._pairs[slots], self._values[slots] = -1, places
        asked = (self._values.take(slots) == places).nonzero()[0]
        kept, theirs = pairs.take(asked), slots.take(asked)
        self._values[theirs], self._pairs[theirs] = self._each(kept), kept
        values: Ints = self._values.take(slots)
        if len(crowded_out := (self._pairs.take(slots) != pairs).nonzero()[0]):
            values[crowded_out] = self._each(pairs.take(crowded_out))
        return values

    def _each(self, pairs: Ints) -> list[int]:
        return list(map(self.__getitem__, pairs.tolist()))


class Distributions:
    """Many lists of chances, laid end to end so that one search draws from a different one each."""

    def __init__(self) -> None:
        self._bounds, self._places = Column(), Column()
        self._known: dict[int, tuple[int, Any]] = {}

    def add(self, outcomes: Sequence[tuple[Any, float]]) -> int:
        """Its origin, by which it is drawn from."""
        if id(outcomes) not in self._known:
            origin, whole = len(self._known) << DRAW_BITS, 1 << DRAW_BITS
            totals = accumulate(chance for _, chance in outcomes[:-1])
            self._bounds.extend([origin + int(min(total, 1) * whole) for total in totals])
            self._bounds.append(origin + whole)
            self._places.extend(range(len(outcomes)))
            self._known[id(outcomes)] = origin, outcomes  # kept, so that its id is not reused
        return self._known[id(outcomes)][0]

    def draw(self, origins: Ints, streams: Streams) -> Ints:
        """The place of each outcome in its own list."""
        drawn = self._bounds.array.searchsorted(origins + fractions(streams), "right")
        return self._places.array.take(drawn)


def scrambled(numbers: Streams) -> Streams:
    """Unrelated bits for related numbers, by the finaliser of SplitMix64."""
    numbers = numbers + _GOLDEN
    numbers = (numbers ^ (numbers >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    numbers = (numbers ^ (numbers >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return numbers ^ (numbers >> np.uint64(31))


def advanced(streams: Streams) -> Streams:
    """Each stream's next random number, by Knuth's 64-bit linear congruential generator."""
    return streams * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)


def fractions(streams: Streams) -> Ints:
    """The present number of each stream, from 0 up to 2 ** DRAW_BITS."""
    return (streams >> np.uint64(64 - DRAW_BITS)).view(np.int64)
