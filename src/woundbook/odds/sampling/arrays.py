"""The NumPy containers and random numbers of the sampler."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Streams = NDArray[np.uint64]

DRAW_BITS = 40
_SLOT_BITS = 18
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


class Column:
    """An array of whole numbers that can be added to, as a list can."""

    def __init__(self) -> None:
        self._array: Ints = np.zeros(1024, np.int64)
        self._size = 0
        self._new: list[int] = []
        self.append, self.extend = self._new.append, self._new.extend

    def __len__(self) -> int:
        return self._size + len(self._new)

    @property
    def array(self) -> Ints:
        if self._new:
            size = len(self)
            if size > len(self._array):
                self._array = np.resize(self._array, 2 * size)
            self._array[self._size : size] = self._new
            self._size = size
            self._new.clear()
        return self._array[: self._size]


class PairTable(dict[int, int]):
    """A function of two whole numbers, worked out once for each pair, and looked up for many.

    The pairs used most recently are also kept in arrays, each in the slot that its hash gives.
    """

    def __init__(self, function: Callable[[int, int], int]) -> None:
        super().__init__()
        self._function = function
        self._keys = np.full(1 << _SLOT_BITS, -1, np.int64)
        self._values = np.zeros(1 << _SLOT_BITS, np.int64)

    def __missing__(self, key: int) -> int:
        value = self[key] = self._function(key >> 32, key & 0xFFFFFFFF)
        return value

    def look_up(self, firsts: Ints, seconds: Ints) -> Ints:
        keys = (firsts << 32) | seconds
        slots = ((keys.view(np.uint64) * _GOLDEN) >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
        values = self._values.take(slots)
        if len(missed := (self._keys.take(slots) != keys).nonzero()[0]):
            keys, slots = keys.take(missed), slots.take(missed)
            values[missed] = found = np.fromiter(map(self.__getitem__, keys.tolist()), np.int64)
            # Two keys may share a slot, so a value goes in only beside the key that stayed.
            self._keys[slots] = keys
            stayed = self._keys.take(slots) == keys
            self._values[slots[stayed]] = found[stayed]
        return values


class Distributions:
    """Many lists of chances, laid end to end so that one search draws from a different one each."""

    def __init__(self) -> None:
        self._bounds = Column()
        self._known: dict[int, tuple[int, int, Any]] = {}

    def add(self, outcomes: Sequence[tuple[Any, float]]) -> tuple[int, int]:
        """Its origin, to draw from, and the number that its first outcome is drawn as."""
        if id(outcomes) not in self._known:
            origin, first, total = len(self._known) << DRAW_BITS, len(self._bounds), 0.0
            for _, chance in outcomes[:-1]:
                total += chance
                self._bounds.append(origin + int(min(total, 1) * (1 << DRAW_BITS)))
            self._bounds.append(origin + (1 << DRAW_BITS))
            self._known[id(outcomes)] = origin, first, outcomes  # kept, so its id is not reused
        return self._known[id(outcomes)][:2]

    def draw(self, origins: Ints, streams: Streams) -> Ints:
        return self._bounds.array.searchsorted(origins + fractions(streams), "right")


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
