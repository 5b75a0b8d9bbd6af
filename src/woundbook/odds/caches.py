"""Everything that the odds keep from one forecast to the next. Each cache has a limit.

A cache changes how much work a forecast takes, and never the value of a figure. Any number of
threads may forecast at once, and none waits for another.
"""

import gc
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Generic, TypeVar, cast

from woundbook.core.errors import WoundbookError
from woundbook.odds.budget import OverBudget

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

_WORTH_COLLECTING = 20_000_000
_clearers: list[Callable[[], None]] = []


class Lazy(dict[Any, Any]):
    """A mapping that fills itself, and is as fast as a dict for what it already holds."""

    def __init__(self, fill: Callable[[Any], Any]) -> None:
        self._fill = fill

    def __missing__(self, key: Any) -> Any:
        value = self[key] = self._fill(key)
        return value


class Cache(dict[Any, T]):
    """Values that never change, shared by all threads. It empties when their weight passes `most`.

    Threads can at worst repeat some work.
    """

    def __init__(self, most: int) -> None:
        super().__init__()
        self._most, self._weight = most, 0
        _clearers.append(self.clear)

    def keep(self, key: Any, value: T, weight: int) -> None:
        if self._weight + weight > self._most:
            self.clear()
        self._weight += weight
        self[key] = value

    def clear(self) -> None:
        super().clear()
        self._weight = 0


class ExclusiveCache(Generic[T]):
    """Values that are filled in as they are used, so that two threads cannot share them.

    A thread that finds the cache in use gets another, and the two used last are kept. Each value
    must have a `size`, in bytes. One that is returned over a limit loses its oldest values. It is
    dropped if its user is stopped where the odds do not plan for it, as by Ctrl-C.
    """

    def __init__(self, most_bytes: int, most_values: int) -> None:
        self._most_bytes, self._most_values = most_bytes, most_values
        self._free: deque[dict[Any, Any]] = deque(maxlen=2)
        _clearers.append(self._free.clear)

    @contextmanager
    def borrowed(self) -> Iterator[dict[Any, T]]:
        try:
            values = self._free.pop()
        except IndexError:
            values = {}
        try:
            yield values
        except (OverBudget, WoundbookError):
            self._keep(values)
            raise
        self._keep(values)

    def _keep(self, values: dict[Any, Any]) -> None:
        sizes, dropped = [each.size for each in values.values()], 0
        # The newest is the likeliest to be wanted again, as by a what-if, so it may be larger.
        most_bytes = min(max(self._most_bytes, sum(sizes[-1:])), 1.5 * self._most_bytes)
        while len(sizes) > self._most_values or sum(sizes) > most_bytes:
            del values[next(iter(values))]
            dropped += sizes.pop(0)
        self._free.append(values)
        if dropped > _WORTH_COLLECTING:
            gc.collect()  # they refer to themselves, so they would stay until a full collection


def memoised(most: int) -> Callable[[F], F]:
    """Keep the last `most` results of a function. Arguments of different types are told apart."""

    def decorate(function: F) -> F:
        cached = lru_cache(most, typed=True)(function)
        _clearers.append(cached.cache_clear)
        return cast(F, cached)

    return decorate


def clear() -> None:
    """Forget all earlier forecasts, so that the next spends what it would in a fresh process."""
    for clear_one in _clearers:
        clear_one()


stages: Cache[Any] = Cache(most=150_000)
"""Every way that a stage can go, by its rule, its arguments and what it looks at."""

figures: Cache[Any] = Cache(most=30_000)
"""Finished figures, by the starting states and the `odds_key` of each action."""

transitions: ExclusiveCache[Any] = ExclusiveCache(most_bytes=20_000_000, most_values=64)
"""A `TransitionTable` for each kind of character."""

flows: ExclusiveCache[Any] = ExclusiveCache(most_bytes=70_000_000, most_values=2)
"""What the sampler has found out about each game: the states and paths that runs have reached."""
