"""Remembering what was worked out from a value that never changes but has no hash."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

K = TypeVar("K")
T = TypeVar("T")


def by_identity(most: int) -> Callable[[Callable[[K], T]], Callable[[K], T]]:
    """Like `lru_cache`, for a function of one sheet, or of one table's characters."""

    def decorate(function: Callable[[K], T]) -> Callable[[K], T]:
        known: dict[int, tuple[T, K]] = {}

        @wraps(function)
        def remembered(value: K) -> T:
            if not (kept := known.get(id(value))):
                if len(known) >= most:
                    known.clear()
                # Holding the value stops another from taking its id.
                kept = known[id(value)] = function(value), value
            return kept[0]

        return remembered

    return decorate
