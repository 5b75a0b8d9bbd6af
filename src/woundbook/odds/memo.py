"""A cache of things of very different sizes."""

from typing import Any, TypeVar

T = TypeVar("T")


class Memo(dict[Any, T]):
    """Starts afresh when what it holds weighs too much. Threads can at worst repeat some work."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self._most, self._weight = most, 0

    def keep(self, key: Any, value: T, weight: int) -> None:
        if self._weight + weight > self._most:
            self.clear()
            self._weight = 0
        self._weight += weight
        self[key] = value
