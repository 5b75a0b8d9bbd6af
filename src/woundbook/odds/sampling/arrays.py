"""The NumPy containers and random numbers of the sampler."""

from collections.abc import Callable, Hashable, Sequence
from itertools import accumulate
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T", bound=Hashable)
Ints = NDArray[np.int64]

DRAW_BITS = 40
STRIDE = (1 << 32) + 162_013
"""A pair is `first * STRIDE + second`. The golden section of 2 ** 18 spreads them over slots."""
NEXT_KEY = 0x9E3779B97F4A7C15 - (1 << 64)
"""Added to a key for its next random number, as in SplitMix64."""
_MIXING = np.array([[30, 0xBF58476D1CE4E5B9], [27, 0x94D049BB133111EB]], np.uint64).tolist()
_SLICE_BITS = DRAW_BITS - 7
_FEW = 150


class Column:
    """An array of whole numbers that can be added to, as a list can."""

    def __init__(self, kind: type[np.signedinteger[Any]] = np.int64) -> None:
        self._room: Ints = np.zeros(1024, kind)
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


class Numbered(dict[T, int], Generic[T]):
    """Gives each new key the next number."""

    def __init__(self) -> None:
        self.listed: list[T] = []

    def __missing__(self, key: T) -> int:
        number = self[key] = len(self.listed)
        self.listed.append(key)
        return number


class PairTable(dict[int, int]):
    """A function of two whole numbers, worked out once for each pair, and looked up for many.

    Recent pairs are also kept in arrays, each in the slot that its hash gives.
    """

    def __init__(self, function: Callable[[int, int], int], slots: int = 1 << 18) -> None:
        super().__init__()
        self._function, self._last_slot = function, slots - 1
        self._pairs, self._values = np.zeros((2, slots), np.int64)
        self._pairs[0] = -1  # no other slot can be taken for the pair 0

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
        if len(pairs) <= _FEW:
            return self._each(pairs, slots)
        # Many runs miss the same pair, so only one is asked for each slot.
        places = np.arange(len(pairs))
        self._pairs[slots], self._values[slots] = -1, places
        asked = (self._values.take(slots) == places).nonzero()[0]
        self._each(pairs.take(asked), slots.take(asked))
        values: Ints = self._values.take(slots)
        if len(crowded_out := (self._pairs.take(slots) != pairs).nonzero()[0]):
            values[crowded_out] = self._each(pairs.take(crowded_out), slots.take(crowded_out))
        return values

    def _each(self, pairs: Ints, slots: Ints) -> Ints:
        values = np.fromiter(map(self.__getitem__, pairs.tolist()), np.int64, len(pairs))
        self._pairs[slots], self._values[slots] = pairs, values
        return values


class Distributions:
    """Many lists of chances, laid end to end so that one search draws from a different one each."""

    def __init__(self) -> None:
        self._bounds, self._places = Column(), Column()
        self._guide = np.empty(0, np.int64)
        """For each of a list's equal slices, its outcome, or -1 if it has several."""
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

    def draw(self, origins: Ints | int, fractions: Ints) -> Ints:
        """The place of each outcome in its own list."""
        if len(self._guide) < (slices := len(self._known) << DRAW_BITS - _SLICE_BITS):
            starts = np.arange(len(self._guide), slices) << _SLICE_BITS
            first, last = self._search(starts), self._search(starts + (1 << _SLICE_BITS) - 1)
            self._guide = np.concatenate([self._guide, np.where(first == last, first, -1)])
        points = origins + fractions
        places: Ints = self._guide.take(points >> _SLICE_BITS)
        if len(unsure := (places < 0).nonzero()[0]):
            places[unsure] = self._search(points.take(unsure))
        return places

    def _search(self, points: Ints) -> Ints:
        return self._places.array.take(self._bounds.array.searchsorted(points, "right"))


def scrambled(numbers: Ints) -> Ints:
    """Unrelated bits for related numbers, by the finaliser of SplitMix64."""
    bits = numbers.view(np.uint64)
    for shift, factor in _MIXING:
        bits = bits ^ bits >> shift
        bits *= factor
    return bits.view(np.int64)


def fractions(keys: Ints) -> Ints:
    """A random number for each key, from 0 up to 2 ** DRAW_BITS."""
    return (scrambled(keys).view(np.uint64) >> np.uint64(64 - DRAW_BITS)).view(np.int64)
