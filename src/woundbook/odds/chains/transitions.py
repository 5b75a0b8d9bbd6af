"""One character's lumped states, and what each change does to each, kept between forecasts."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from woundbook.core.ruleset import AnyRuleset, Plan
from woundbook.core.table import TABLE, Table, Who
from woundbook.core.view import Bar
from woundbook.odds.budget import ARRAY_CALL, BYTE, CELL, CHANGE, REPLAY, Budget, OverBudget
from woundbook.odds.programs import Change, Changes

Numbers = NDArray[np.int32]
Readings = tuple[tuple[str, int], ...]
"""The label and value of each of a character's meters."""

_UNKNOWN, _WANTED = -1, -2
_AT_ONCE = 5_000
_STATE_BYTES = 400
_MENTION = repr(TABLE)[1:5]


class _Lazy(dict[Any, Any]):
    """A mapping that fills itself, and is as fast as a dict for what it already holds."""

    def __init__(self, fill: Callable[[Any], Any]) -> None:
        super().__init__()
        self._fill = fill

    def __missing__(self, key: Any) -> Any:
        value = self[key] = self._fill(key)
        return value


class TransitionTable:
    """Numbers a character's states, and remembers which state each change leads to from each.

    It is filled in as forecasts ask, so a rule is applied once for each pair of change and state.
    """

    def __init__(
        self, lump: Callable[[Any, Plan], Any], plan: Plan, read: Callable[[Any], Readings] | None
    ) -> None:
        """With `read`, states that the game would lump stay apart if their meters differ."""
        self.states: list[Any] = []
        self.readings: list[Readings] = []
        """For each of those states. Without `read`, they are all empty."""
        self._read = read
        self._first_alike: dict[tuple[Any, Readings], Any] = {}
        self._lump, self._plan = lump, plan
        self._numbers: dict[Any, int] = {}
        self._changes: list[Any] = [None]
        self._rows: dict[Change | None, int] = {None: 0}
        self._after: Numbers = np.empty((0, 0), np.int32)
        """A row for each change, and a column for each state. Row 0 is for no change."""
        self._made = 0
        # A change that ignores some fields is made to a stand-in, and a state's own are put back.
        self._stand_ins: dict[Any, int] = {}
        self._splits = _Lazy(lambda key: self._split(*key))
        self._joins = _Lazy(lambda result: _Lazy(partial(self._join, result)))
        self._results = _Lazy(lambda key: self._joins[self._apply(*key)])

    @property
    def size(self) -> int:
        entries = len(self._numbers) + len(self._rows) + len(self._splits) + len(self._results)
        return self._after.nbytes + _STATE_BYTES * entries

    def number(self, state: Any) -> int:
        """The number of the lumped state that stands for this one."""
        number = self._numbers.get(state)
        if number is None:
            lumped, readings = (
                self._lump(state, self._plan),
                self._read(state) if self._read else (),
            )
            if self._read:
                # The game's own lumped state may have lost what the meters show.
                lumped = self._first_alike.setdefault((lumped, readings), state)
            number = self._numbers.setdefault(lumped, len(self.states))
            if number == len(self.states):
                # `ActionCases` renumbers the characters, which such a state would not survive.
                if _MENTION in repr(tuple(lumped)):
                    raise OverBudget("a character's state names another")
                self.states.append(lumped)
                self.readings.append(readings)
            self._numbers[state] = number
        return number

    def rows(self, programs: Sequence[Changes]) -> Numbers:
        """The programs as rows of the table: one line for each one's first change, and so on."""
        for change in dict.fromkeys(chain.from_iterable(programs)):
            if change not in self._rows:
                self._rows[change] = len(self._changes)
                self._changes.append(change)
        return np.array(
            [list(map(self._rows.__getitem__, each)) for each in zip_longest(*programs)], np.int32
        )

    def after(self, line: Numbers, numbers: Numbers, budget: Budget) -> Numbers:
        """Where each change in `line` takes the states in its own row of `numbers`."""
        self._make_room(budget)
        budget.spend(3 * ARRAY_CALL + 3 * CELL * len(line) * numbers.shape[-1])
        table, width = self._after.ravel(), self._after.shape[1]
        cells = line[:, None] * width + numbers
        ends: Numbers = table.take(cells)
        if ends.min() >= 0:
            return ends
        table[cells[ends < 0]] = _WANTED
        wanted = (table == _WANTED).nonzero()[0]
        table[wanted] = _UNKNOWN
        budget.spend(len(wanted) + CELL * len(table) / 4)
        for first in range(0, len(wanted), _AT_ONCE):
            some, made = wanted[first : first + _AT_ONCE], self._made
            pairs = zip((some // width).tolist(), (some % width).tolist(), strict=True)
            table[some] = [self._make(self._changes[row], number) for row, number in pairs]
            budget.spend((CHANGE + (REPLAY if self._read else 0)) * (self._made - made))
        return table.take(cells, out=ends)

    def _make(self, change: Change, number: int) -> int:
        if not change.ignores:
            return self.number(self._apply(change, number))
        stand_in, own = self._splits[change.ignores, number]
        joined: int = self._results[change, stand_in][own]
        return joined

    def _apply(self, change: Change, number: int) -> Any:
        self._made += 1
        return change.apply(self.states[number])

    def _split(self, fields: tuple[str, ...], number: int) -> tuple[int, tuple[Any, ...]]:
        """The first state seen that differs from this one only in these fields, and its own."""
        state = self.states[number]
        stand_in = self._stand_ins.setdefault(state._replace(**dict.fromkeys(fields, ...)), number)
        return stand_in, tuple([(field, getattr(state, field)) for field in fields])

    def _join(self, result: Any, own: tuple[Any, ...]) -> int:
        self._made += 1
        return self.number(result._replace(**dict(own)))

    def _make_room(self, budget: Budget) -> None:
        old, needed = self._after, (len(self._changes), len(self.states))
        if needed[0] > old.shape[0] or needed[1] > old.shape[1]:
            height, width = (
                has if needs <= has else needs * 3 // 2
                for needs, has in zip(needed, old.shape, strict=True)
            )
            budget.spend(BYTE * old.itemsize * (height * width - old.size))
            table = np.full((height, width), _UNKNOWN, np.int32)
            table[: old.shape[0], : old.shape[1]] = old
            table[0] = np.arange(width)
            self._after = table


TransitionTables = dict[Any, TransitionTable]


def transitions_of(
    table: Table, who: Who, plan: Plan, kept: TransitionTables, meters: bool
) -> TransitionTable:
    """Characters who start alike when unhurt have the same one, which is added to `kept`."""
    ruleset, shared, read = table.ruleset, table.states[TABLE], None
    lump: Callable[[Any, Plan], Any]
    if who == TABLE:
        lump, kind = ruleset.lump_shared, None
    else:
        sheet = table.characters[who].sheet
        lump, kind = ruleset.lump, ruleset.start(sheet, table.options)
        if meters:
            read, kind = partial(_readings, ruleset, sheet, shared), (kind, repr(sheet), shared)
    key = lump, plan, meters, kind
    return kept.get(key) or kept.setdefault(key, TransitionTable(lump, plan, read))


def _readings(ruleset: AnyRuleset, sheet: Any, shared: Any, state: Any) -> Readings:
    """A bar stops at its maximum, or there would be no end to the states past it."""
    return tuple(
        (meter.label, min(meter.value, meter.maximum) if isinstance(meter, Bar) else meter.value)
        for meter in ruleset.view(sheet, state, shared).meters
    )
