"""Remembering values by what was looked at to find them.

A rule's first look is always the same, and each later one follows from what it has seen. So all
that is known of one rule is a tree, which branches at each look and ends in values.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from woundbook.core.table import Who

Look = tuple[Who, Callable[[Any], Any]]
"""Whose state a rule looks at, and which part of it."""


class _Looking(NamedTuple):
    who: Who
    part: Callable[[Any], Any]
    then: dict[Any, Any]


def recall(known: Any, look: Callable[[Who, Any], Any]) -> Any:
    """The value in a tree for what `look` sees now, or None. An empty tree is None."""
    while type(known) is _Looking:
        known = known.then.get(look(known.who, known.part))
    return known


def remember(known: Any, seen: Iterable[tuple[Look, Any]], value: Any) -> Any:
    """The tree, with a value for having seen these things, in this order."""
    then = root = {None: known}
    last = None
    for look, sight in seen:
        if type(looking := then.get(last)) is not _Looking or looking[:2] != look:
            looking = then[last] = _Looking(*look, {})
        then, last = looking.then, sight
    then[last] = value
    return root[None]
