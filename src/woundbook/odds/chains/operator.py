"""One step of a round as a linear map on the joint distribution, an array with an axis a character.

The map is a sum of terms. Each takes a slab of the array, applies one character's matrix to it, and
adds it back. The product chain, a matrix of the joint size squared, is never built.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from woundbook.odds.budget import ARRAY_CALL, BYTE, CELL, PRODUCT, Budget
from woundbook.odds.chains.cases import ActionCases, Case, CharacterMoves
from woundbook.odds.chains.transitions import Numbers

Array = NDArray[np.float64]

_DENSE_CELLS_PER_MOVE = 60
_MOST_DENSE_CELLS = 3_000_000
_WORTH_MERGING = 100
_AT_ONCE = 300_000


class _Moves(NamedTuple):
    """Some entries of a `_Matrix`."""

    starts: Sequence[int]
    ends: Numbers
    """Rows, each of where every start goes."""
    chances: Array
    """The chance of each row."""


class _Matrix:
    """From some of one character's states to the next. Dense, unless large and mostly empty."""

    def __init__(self, size: int, moves: Sequence[_Moves], budget: Budget) -> None:
        """No two of the moves share a start."""
        count = sum(each.ends.size for each in moves)
        budget.spend(3 * ARRAY_CALL * len(moves) + 2 * CELL * count)
        self._starts = np.concatenate([each.starts for each in moves])
        self._dense: Any = None
        cells = len(self._starts) * size
        if cells <= min(_DENSE_CELLS_PER_MOVE * count + 2_500, _MOST_DENSE_CELLS):
            budget.spend(BYTE * 8 * cells)
            blocks = [
                np.bincount(flat, chances, len(some) * size)
                for some, flat, chances in _cells(size, moves)
            ]
            self._dense = np.concatenate(blocks).reshape(-1, size)
        else:
            pieces = [_entries(size, *piece, budget) for piece in _cells(size, moves)]
            self._starts, self._ends, self._chances = map(np.concatenate, zip(*pieces, strict=True))

    def apply(self, array: Array, backward: bool, budget: Budget) -> Array:
        """Along the last axis."""
        size = array.shape[-1]
        lines = array.reshape(-1, size)
        if self._dense is not None:
            budget.spend(PRODUCT * len(self._starts) * (array.size + 8 * size))
            if backward:
                result = np.zeros(lines.shape)
                result[:, self._starts] = lines @ self._dense.T
            else:
                result = lines.take(self._starts, axis=1) @ self._dense
            return result.reshape(array.shape)
        budget.spend(3 * ARRAY_CALL + 2 * CELL * len(lines) * len(self._chances))
        read, written = (self._ends, self._starts) if backward else (self._starts, self._ends)
        result, stride = np.empty(lines.shape), 1 + _AT_ONCE // len(read)
        for first in range(0, len(lines), stride):
            some = lines[first : first + stride]
            cells = np.arange(0, some.size, size)[:, None] + written
            moved = some.take(read, axis=1) * self._chances
            sums = np.bincount(cells.ravel(), moved.ravel(), some.size)
            result[first : first + stride] = sums.reshape(some.shape)
        return result.reshape(array.shape)


def _cells(size: int, moves: Sequence[_Moves]) -> Iterator[tuple[Sequence[int], Any, Array]]:
    """A few starts at a time, with their moves as cells of flat rows, and the chance of each."""
    for starts, ends, chances in moves:
        stride = 1 + _AT_ONCE // len(ends)
        for first in range(0, len(starts), stride):
            some = starts[first : first + stride]
            cells = ends[:, first : first + stride] + np.arange(0, len(some) * size, size)
            yield some, cells.ravel(), chances.repeat(len(some))


def _entries(
    size: int, starts: Sequence[int], cells: Any, chances: Array, budget: Budget
) -> tuple[Any, Any, Array]:
    """The start, end and chance of each distinct cell."""
    if len(cells) > _WORTH_MERGING:
        budget.spend(15 * CELL * len(cells))
        cells, which = np.unique(cells, return_inverse=True)
        chances = np.bincount(which, chances).astype(float, copy=False)
    budget.spend(BYTE * 24 * len(cells))
    rows, ends = np.divmod(cells, size)
    return np.take(starts, rows), ends, chances


class _Term:
    """A matrix on the `main` axis. On each of the `sides`, some starts each go to one end."""

    def __init__(
        self, main: int, matrix: _Matrix, sides: dict[int, tuple[Sequence[int], Numbers]]
    ) -> None:
        self._main, self._matrix, self._sides = main, matrix, list(sides)
        self._starts = np.ix_(*(starts for starts, _ in sides.values()))
        self._ends = np.ix_(*(ends for _, ends in sides.values()))
        self._merges = any(len(set(ends.tolist())) < len(ends) for _, ends in sides.values())

    def add(self, array: Array, total: Array, backward: bool, budget: Budget) -> None:
        if not self._sides and self._main == array.ndim - 1:
            budget.spend(ARRAY_CALL + 3 * CELL * array.size)
            total += self._matrix.apply(array, backward, budget)
            return
        rest = [axis for axis in range(array.ndim) if axis not in (*self._sides, self._main)]
        order = (*self._sides, *rest, self._main)
        read, written = (self._ends, self._starts) if backward else (self._starts, self._ends)
        slab = array.transpose(order)[read]
        budget.spend(ARRAY_CALL * (2 + 2 * len(read)) + 3 * CELL * slab.size)
        slab = self._matrix.apply(slab, backward, budget)
        if self._merges and not backward:
            np.add.at(total.transpose(order), written, slab)
        else:
            total.transpose(order)[written] += slab


def idle_chance(step: Sequence[ActionCases]) -> float:
    """The chance that none of a step's actions is played."""
    idle = 1 - sum(action.chance for action in step)
    return idle if idle > 1e-14 else 0.0


class Operator:
    """One step of a round, which can be applied to the joint array forwards or backwards."""

    def __init__(
        self,
        actions: Sequence[ActionCases],
        live: Sequence[int],
        shape: Sequence[int],
        budget: Budget,
    ) -> None:
        """`live` lists the axes that the arrays have, and `shape` gives their sizes."""
        self._idle = idle_chance(actions)
        self._terms = [
            term
            for action in actions
            if action.cases
            for term in _terms(action, live, shape, budget)
        ]

    def forward(self, chances: Array, budget: Budget) -> Array:
        """The distribution after the step."""
        return self._apply(chances, False, budget)

    def backward(self, values: Array, budget: Budget) -> Array:
        """For each state before the step, the value to expect after it. May have an extra axis."""
        return self._apply(values, True, budget)

    def _apply(self, array: Array, backward: bool, budget: Budget) -> Array:
        if not self._terms:
            return array
        total = array * self._idle
        for term in self._terms:
            term.add(array, total, backward, budget)
        return total


def _terms(
    action: ActionCases, live: Sequence[int], shape: Sequence[int], budget: Budget
) -> Iterator[_Term]:
    """An action's terms: one for all outcomes that differ only for its most varied character."""
    cases = action.cases
    busy = {i: _variety(cases, i) if len(live) > 1 else 1 for i in live}
    main = max(live, key=busy.__getitem__)
    # An axis that the action neither looks at nor changes is carried along whole.
    first = next(iter(cases.values()))
    others = [i for i in live if i != main and (busy[i] > 1 or first.moves[i].parts != [()])]
    terms: dict[Any, tuple[Any, list[_Moves]]] = {}
    for key, case in cases.items():
        budget.spend(3 * ARRAY_CALL + len(case.outcomes) * len(live) / 2)
        own, sides = case.moves[main], [case.moves[i] for i in others]
        for parts, (rows, chances) in _alike(case, own, sides).items():
            found = list(zip(others, sides, parts, strict=True))
            name = tuple([(key[i], side.parts[part]) for i, side, part in found])
            if name not in terms:
                terms[name] = {live.index(i): (s.starts, s.ends[part]) for i, s, part in found}, []
            ends = own.ends.take(rows, axis=0)
            terms[name][1].append(_Moves(own.starts, ends, np.multiply(chances, action.chance)))
    axis = live.index(main)
    for places, moves in terms.values():
        budget.spend(20 * ARRAY_CALL)
        yield _Term(axis, _Matrix(shape[axis], moves, budget), places)


def _variety(cases: dict[tuple[Any, ...], Case], axis: int) -> int:
    return len({(key[axis], part) for key in cases for part in cases[key].moves[axis].parts})


def _alike(
    case: Case, main: CharacterMoves, sides: list[CharacterMoves]
) -> dict[tuple[int, ...], tuple[list[int], list[float]]]:
    """By their parts on the sides, the outcomes' parts on the main axis, and their chances."""
    chances = list(case.tree.outcomes.values())
    if all(len(side.parts) == 1 for side in sides):
        return {(0,) * len(sides): (main.which, chances)}
    alike: dict[tuple[int, ...], tuple[list[int], list[float]]] = defaultdict(lambda: ([], []))
    for row in zip(main.which, chances, *(side.which for side in sides), strict=True):
        parts, shares = alike[row[2:]]
        parts.append(row[0])
        shares.append(row[1])
    return alike
