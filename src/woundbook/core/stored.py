"""States as JSON. Reading one checks its shape and runs no rule."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")
_adapter: Callable[[Any], TypeAdapter[Any]] = lru_cache(maxsize=64)(TypeAdapter)


def to_json(state: Any) -> Any:
    """A state with its fields under their names, which pydantic would leave out."""
    if not isinstance(state, tuple):
        return state
    items: Any = [(to_json(one) if one else []) if isinstance(one, tuple) else one for one in state]
    names = getattr(state, "_fields", None)
    return items if names is None else dict(zip(names, items, strict=True))


def from_json(kind: type[T], data: Any) -> T:
    """Raises pydantic's ValidationError if `data` has another shape."""
    state: T = _adapter(kind).validate_python(data)
    return state
