"""The NumPy containers and random numbers of the sampler."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Streams = NDArray[np.uint64]

DRAW_BITS = 40
_STRIDE = 162_013
"""The golden section of 2 ** 18 slots, which spreads consecutive numbers evenly."""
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
        value = self[pair] = self._function(pair >> 32, pair & 0xFFFFFFFF)
        return value

    def look_up(self, firsts: Ints, seconds: Ints) -> Ints:
        pairs, slots = (firsts << 32) | seconds, (firsts * _STRIDE + seconds) & self._last_slot
        values: Ints = self._values.take(slots)
        if len(missed := (self._pairs.take(slots) != pairs).nonzero()[0]):
            pairs, slots = pairs.take(missed), slots.take(missed)
            found = np.fromiter(map(self.__getitem__, pairs.tolist()), np.int64, len(pairs))
            values[missed] = found
            # Two pairs may share a slot, so a value goes in only beside the pair that stayed.
            self._pairs[slots] = pairs
            stayed = self._pairs.take(slots) == pairs
            self._values[slots[stayed]] = found[stayed]
        return values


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
