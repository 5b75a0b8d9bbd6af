"""The states that one character can reach, numbered so that arrays can be indexed by them."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from woundbook.core.ruleset import Plan
from woundbook.core.table import DOWN, TABLE, Table, Who
from woundbook.odds.budget import CHANGE, OWN_STATES, Budget, OverBudget
from woundbook.odds.programs import Change, Changes

_KEPT_CHANGES = 200_000


class _Lazy(dict[Any, Any]):
    """A mapping that fills itself, and is as fast as a dict for what it already holds."""

    def __init__(self, fill: Callable[[Any], Any]) -> None:
        super().__init__()
        self._fill = fill

    def __missing__(self, key: Any) -> Any:
        value = self[key] = self._fill(key)
        return value


class _Atlas:
    """Lumped states, and what each change does to each. Forecasts from one start share it."""

    def __init__(self, lump: Callable[[Any, Plan], Any], plan: Plan) -> None:
        self.states: list[Any] = []
        self.changes_made = 0
        self.after = _Lazy(lambda change: _Lazy(lambda number: self._make(change, number)))
        self._numbers = _Lazy(self._add)
        self._lump, self._plan = lump, plan

    def number(self, state: Any) -> int:
        number: int = self._numbers[self._lump(state, self._plan)]
        return number

    def _add(self, state: Any) -> int:
        self.states.append(state)
        return len(self.states) - 1

    def _make(self, change: Change, number: int) -> int:
        self.changes_made += 1
        return self.number(change.apply(self.states[number]))


@lru_cache(maxsize=16, typed=True)
def _atlas(lump: Callable[[Any, Plan], Any], plan: Plan, _start: Any) -> _Atlas:
    return _Atlas(lump, plan)


class Axis:
    """One character's states in one forecast, from 0 for the one that they start in."""

    def __init__(self, table: Table, who: Who, plan: Plan, stop_when_down: bool) -> None:
        lump = table.ruleset.lump_shared if who == TABLE else table.ruleset.lump
        self.who = who
        self.states: list[Any] = []
        self.frozen: dict[str, int] = {}
        """Where everything stops when someone is down, all that matters then is the outlook."""
        self._freezes = stop_when_down and who != TABLE
        self._atlas = _atlas(lump, plan, table.states[who])
        self._numbers: list[int] = []
        self._places = _Lazy(self._add)
        self._places[self._atlas.number(table.states[who])]

    def __len__(self) -> int:
        return len(self.states)

    def follow(self, programs: list[Changes], places: list[int], budget: Budget) -> list[list[int]]:
        """Where each program takes each of these states. States not seen before are added."""
        atlas, place = self._atlas, self._places.__getitem__
        start = [self._numbers[each] for each in places]
        budget.spend(len(programs) * (3 + len(places) / 3))
        ends = []
        for program in programs:
            made = atlas.changes_made
            numbers: Any = start
            for change in program:
                numbers = map(atlas.after[change].__getitem__, numbers)
            ends.append(list(map(place, numbers)))
            if atlas.changes_made > made:
                budget.spend(CHANGE * (atlas.changes_made - made))
                if atlas.changes_made > _KEPT_CHANGES:
                    _atlas.cache_clear()
        return ends

    def _add(self, number: int) -> int:
        state = self._atlas.states[number]
        if self._freezes and state.outlook in DOWN:
            place = self.frozen.setdefault(state.outlook, len(self))
            if place < len(self):
                return place
        if len(self) >= OWN_STATES:
            raise OverBudget(f"it reaches more than {OWN_STATES:,} states")
        self.states.append(state)
        self._numbers.append(number)
        return len(self) - 1
