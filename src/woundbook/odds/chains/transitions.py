"""One character's lumped states, and what each change does to each, kept between forecasts."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from woundbook.core.model import fingerprint
from woundbook.core.ruleset import AnyRuleset, Plan
from woundbook.core.table import OUTLOOKS, TABLE, Table, Who
from woundbook.core.view import Bar
from woundbook.odds.budget import ARRAY_CALL, BYTE, CELL, CHANGE, REPLAY, Budget
from woundbook.odds.caches import Lazy
from woundbook.odds.chains.unused_fields import FieldsUsed, SharedChanges
from woundbook.odds.programs import Change, Changes, names_another

Numbers = NDArray[np.signedinteger[Any]]
Readings = tuple[tuple[str, int], ...]
"""The label and value of each of a character's meters."""

_UNKNOWN = -1
_AT_ONCE = 5_000
_STATE_BYTES = 400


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
        self.outlooks: list[int] = []
        """For each of those, where its outlook is in `OUTLOOKS`. The shared state is well."""
        self.naming: set[int] = set()
        """The numbers of those that hold a character's id."""
        self.needed = None if read else plan.needed
        """The details that these states keep. None for all, as a meter may show any."""
        self._read = read
        self._first_alike: dict[tuple[Any, Readings], Any] = {}
        self._lump, self._plan = lump, plan
        self._numbers: dict[Any, int] = {}
        self._changes: list[Any] = [None]
        self._rows = Lazy(self._add_row)
        self._rows[None] = 0
        self._after: Numbers = np.empty((0, 0), np.int32)
        """A row for each change, and a column for each state. Row 0 is for no change."""
        self._unused: dict[Callable[..., Any], frozenset[str]] = {}
        """For each rule, the fields that it has not yet been seen to use."""
        self._shared = Lazy(partial(SharedChanges, self.states, self.number))

    @property
    def size(self) -> int:
        entries = len(self._numbers) * (1 + len(set(self._unused.values()))) + 3 * len(self._rows)
        return self._after.nbytes + _STATE_BYTES * entries

    def number(self, state: Any) -> int:
        """The number of the lumped state that stands for this one."""
        number = self._numbers.get(state)
        if number is None:
            lumped = self._lump(state, self._plan)
            readings = self._read(state) if self._read else ()
            if self._read:
                # The game's own lumped state may have lost what the meters show.
                lumped = self._first_alike.setdefault((lumped, readings), state)
            if (number := self._numbers.get(lumped)) is None:
                number = self._numbers[lumped] = len(self.states)
                self.states.append(lumped)
                self.naming.update([number] if names_another(lumped) else ())
                self.readings.append(readings)
                self.outlooks.append(OUTLOOKS.index(getattr(lumped, "outlook", "well")))
            self._numbers[state] = number
        return number

    def rows_cost_less(self, programs: Sequence[Changes], changes: int) -> bool:
        """Whether the rows that these programs lack cost less than making so many changes."""
        lacking = set(chain.from_iterable(programs)).difference(self._rows)
        return BYTE * self._after.itemsize * len(lacking) * len(self.states) <= 2 * CHANGE * changes

    def rows(self, programs: Sequence[Changes]) -> Numbers:
        """The programs as rows of the table: one line for each one's first change, and so on."""
        return np.array(
            [list(map(self._rows.__getitem__, each)) for each in zip_longest(*programs)]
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
        wanted = _each_once(cells[ends < 0], table)
        budget.spend(len(wanted) / 2)
        for first in range(0, len(wanted), _AT_ONCE):
            some = wanted[first : first + _AT_ONCE]
            rows, states = (some // width).tolist(), (some % width).tolist()
            results: list[int] = []
            while (start := len(results)) < len(rows):
                stop = bisect_right(rows, rows[start], start)
                results += self._make(self._changes[rows[start]], states[start:stop], budget)
            table[some] = results
        return table.take(cells, out=ends)

    def _make(self, change: Change, numbers: list[int], budget: Budget) -> list[int]:
        """The numbers of the states to which a change takes these."""
        fields, work = self.states[0]._fields, CHANGE + (REPLAY if self._read else 0)
        unused = self._unused.get(change.rule, frozenset(fields if len(fields) > 1 else ()))
        while unused:
            shared: SharedChanges = self._shared[unused]
            try:
                made, ends = shared.made, shared.after(change, numbers)
            except FieldsUsed as used:
                unused = self._unused[change.rule] = unused.difference(used.args)
            else:
                self._unused[change.rule] = unused
                budget.spend(work * (shared.made - made))
                return ends
        budget.spend(work * len(numbers))
        return [self.number(change.apply(self.states[number])) for number in numbers]

    def _add_row(self, change: Change) -> int:
        self._changes.append(change)
        return len(self._changes) - 1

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


def _each_once(cells: Numbers, table: Numbers) -> Numbers:
    """These unknown cells in order, without repeats, which are found by marking the table."""
    table[cells] = marks = np.arange(len(cells), dtype=np.int32)
    once = np.sort(cells[table.take(cells) == marks])
    table[once] = _UNKNOWN
    return once


TransitionTables = dict[Any, TransitionTable]


def transitions_of(
    table: Table, who: Who, plan: Plan, kept: TransitionTables, meters: bool
) -> TransitionTable:
    """A character's table, from `kept` or added to it. Those with equal unhurt states share one."""
    ruleset, shared, read = table.ruleset, table.states[TABLE], None
    lump: Callable[[Any, Plan], Any]
    if who == TABLE:
        lump, kind = ruleset.lump_shared, None
    else:
        sheet = table.characters[who].sheet
        lump, kind = ruleset.lump, ruleset.start(sheet, table.options)
        if meters:
            read = partial(_readings, ruleset, sheet, shared)
            kind = kind, fingerprint(sheet), shared
    key = lump, plan, meters, kind
    return kept.get(key) or kept.setdefault(key, TransitionTable(lump, plan, read))


def _readings(ruleset: AnyRuleset, sheet: Any, shared: Any, state: Any) -> Readings:
    """A state's meters. A bar stops at its maximum, so that the states past it can be lumped."""
    return tuple(
        (meter.label, min(meter.value, meter.maximum) if isinstance(meter, Bar) else meter.value)
        for meter in ruleset.view(sheet, state, shared).meters
    )
