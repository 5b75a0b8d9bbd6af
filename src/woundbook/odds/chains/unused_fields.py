"""Making a change once for all the states that differ only in fields that it does not use.

Which fields those are is found by trying. The rule is given a guarded state, which stops it as soon
as it reads or replaces one that was thought unused.
"""

from collections.abc import Callable, Sequence
from functools import partial
from operator import itemgetter
from typing import Any, NoReturn

from woundbook.odds import caches
from woundbook.odds.caches import Lazy
from woundbook.odds.programs import Change

_WHOLE_TUPLE_METHODS = (
    "__add__", "__radd__", "__mul__", "__rmul__", "__contains__", "__getitem__", "__iter__",
    "__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__", "__hash__", "__repr__",
    "__getnewargs__", "count", "index",
)  # fmt: skip


class FieldsUsed(BaseException):
    """Its arguments name guarded fields that a rule used. A rule's own `except` lets it pass."""


@caches.memoised(256)
def _guarded(kind: Any, unused: frozenset[str]) -> Any:
    """A subclass of a state's NamedTuple that raises FieldsUsed at any use of these fields."""
    names, new, values = kind._fields, tuple.__new__, tuple.__iter__

    def stop(*fields: str) -> Callable[..., NoReturn]:
        def method(*_: Any, **_named: Any) -> NoReturn:
            raise FieldsUsed(*fields)

        return method

    def replace(self: Any, **fields: Any) -> Any:
        if not unused.isdisjoint(fields):
            raise FieldsUsed(*fields)
        state = new(guarded, map(fields.pop, names, values(self)))
        if fields:
            raise FieldsUsed(*unused)  # so that the plain state reports the unknown name
        return state

    whole = ("__new__", "_make", *_WHOLE_TUPLE_METHODS)
    members: dict[str, Any] = dict.fromkeys(whole, stop(*unused))
    members |= {name: property(stop(name)) for name in unused}
    guarded: Any = type(kind.__name__, (kind,), {**members, "_replace": replace, "__slots__": ()})
    return guarded


class SharedChanges:
    """Makes changes that leave the same fields unused, to the numbered states of one character.

    A state is split into a stand-in, which is the first state seen that agrees on the used fields,
    and its own unused values. The change is made to the stand-in, and those values are put back.
    The states must have at least two fields.
    """

    def __init__(
        self, states: Sequence[Any], number: Callable[[Any], int], unused: frozenset[str]
    ) -> None:
        self._states, self._number, self._unused = states, number, unused
        self._kind = type(states[0])
        self._guarded, names = _guarded(self._kind, unused), self._kind._fields
        places = [place for place, name in enumerate(names) if name in unused]
        self._unused_values = itemgetter(*places, places[0])  # one more, to always give a tuple
        # This picks from a state's values followed by other values for the unused fields.
        self._joined = itemgetter(
            *(len(names) + places.index(n) if n in places else n for n in range(len(names)))
        )
        self._blanks = (...,) * len(places)
        self._stand_ins: dict[Any, int] = {}
        self._own_values: list[tuple[Any, ...]] = []
        self._own_numbers: dict[tuple[Any, ...], int] = {}
        self._splits = Lazy(self._split)
        self._joins = Lazy(lambda result: Lazy(partial(self._join, result)))
        self._results = Lazy(lambda change: Lazy(partial(self._apply, change)))
        self.made = 0
        """How many states it has had to make."""

    def after(self, change: Change, numbers: Sequence[int]) -> list[int]:
        """The numbers of the states to which a change takes these. Raises FieldsUsed."""
        results = self._results[change]
        return [results[first][own] for first, own in map(self._splits.__getitem__, numbers)]

    def _split(self, number: int) -> tuple[int, int]:
        """The numbers of a state's stand-in, and of its unused values."""
        state = self._states[number]
        own = self._unused_values(state)
        if own not in self._own_numbers:
            self._own_numbers[own] = len(self._own_values)
            self._own_values.append(own)
        used = self._joined(state + self._blanks)
        return self._stand_ins.setdefault(used, number), self._own_numbers[own]

    def _apply(self, change: Change, number: int) -> Any:
        self.made += 1
        result = change.apply(tuple.__new__(self._guarded, self._states[number]))
        if type(result) is not self._guarded:
            raise FieldsUsed(*self._unused)
        return self._joins[self._joined(tuple.__add__(result, self._blanks))]

    def _join(self, result: tuple[Any, ...], own: int) -> int:
        self.made += 1
        return self._number(tuple.__new__(self._kind, self._joined(result + self._own_values[own])))
