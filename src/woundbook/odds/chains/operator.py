"""One step of a round as a linear map on the joint distribution, an array with an axis a character.

The map is a sum of terms, each a product of one-character matrices. The product chain, whose
matrix would have the square of the joint size, is never built.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from woundbook.odds.budget import ARRAY_CALL, Budget, OverBudget
from woundbook.odds.chains.kernel import Block, Kernel

Array = NDArray[np.float64]
Moves = tuple[Sequence[int], Sequence[Sequence[int]], Sequence[float]]
"""Some states, several lists of where each of them goes, and the chance of each list."""

_SMALL = 300
_DENSEST = 1_500
_MOST_ELEMENTS = 8_000_000


class _Matrix:
    """From one character's state to the next. Dense, unless it is large and mostly empty."""

    def __init__(self, size: int, moves: Sequence[Moves], budget: Budget) -> None:
        entries = sum(len(starts) * len(ends) for starts, ends, _ in moves)
        dense = size <= _SMALL or (size <= _DENSEST and entries * 50 > size**2)
        budget.spend(entries / 4 + 3 * ARRAY_CALL * len(moves) + dense * size**2 / 4)
        self._start = np.concatenate([np.tile(starts, len(ends)) for starts, ends, _ in moves])
        self._end = np.concatenate([np.ravel(ends) for _, ends, _ in moves])
        self._chance = np.concatenate([np.repeat(p, len(starts)) for starts, _, p in moves])
        self._dense: Array | None = None
        if dense:
            cells = np.bincount(self._start * size + self._end, self._chance, size**2)
            self._dense = cells.astype(np.float64, copy=False).reshape(size, size)
            del self._start, self._end, self._chance

    def apply(self, array: Array, axis: int, backward: bool, budget: Budget) -> Array:
        size = array.shape[axis]
        cube = array.reshape(prod(array.shape[:axis]), size, -1)
        if self._dense is not None:
            budget.spend(ARRAY_CALL + array.size * (0.01 + size / 10_000) + size**2 / 2_000)
            matrix = self._dense if backward else self._dense.T
            result = cube[:, :, 0] @ matrix.T if cube.shape[2] == 1 else matrix @ cube
            return result.reshape(array.shape)
        elements = array.size // size * len(self._chance)
        if elements > _MOST_ELEMENTS:
            raise OverBudget("it needs too much memory")
        budget.spend(ARRAY_CALL + elements / 20 + array.size / 100)
        read, written = (self._end, self._start) if backward else (self._start, self._end)
        result = np.zeros_like(cube)
        places: Any = (slice(None), written)
        np.add.at(result, places, cube[:, read] * self._chance[:, None])
        return result.reshape(array.shape)


class Operator:
    def __init__(
        self, kernels: Sequence[Kernel], live: Sequence[int], shape: Sequence[int], budget: Budget
    ) -> None:
        """`live` lists the axes that the arrays have, and `shape` gives their sizes."""
        idle = 1 - sum(kernel.chance for kernel in kernels)
        self._idle = idle if idle > 1e-14 else 0.0
        self._terms = [
            [(axis, _Matrix(shape[axis], moves, budget)) for axis, moves in term]
            for kernel in kernels
            for term in _terms(kernel, live, shape, budget)
        ]

    def forward(self, chances: Array, budget: Budget) -> Array:
        """The distribution after the step."""
        return self._apply(chances, False, budget)

    def backward(self, values: Array, budget: Budget) -> Array:
        """For each state before the step, the value to expect after it. May have an extra axis."""
        return self._apply(values, True, budget)

    def _apply(self, array: Array, backward: bool, budget: Budget) -> Array:
        total = array * self._idle
        for term in self._terms:
            part = array
            for axis, matrix in term:
                part = matrix.apply(part, axis, backward, budget)
            total += part
        return total


def _terms(
    kernel: Kernel, live: Sequence[int], shape: Sequence[int], budget: Budget
) -> Iterator[list[tuple[int, list[Moves]]]]:
    """Outcomes that differ only on the busiest axis share a term."""
    blocks = kernel.blocks
    main = max(
        live, key=lambda i: len({(key[i], p) for key in blocks for p in blocks[key].ends[i]})
    )
    sides = [index for index in live if index != main]
    terms: dict[Any, dict[Block, dict[Any, float]]] = defaultdict(dict)
    for key, block in blocks.items():
        budget.spend(len(block.parts) * len(live))
        for changes, chance in block.lottery.outcomes.items():
            parts = block.parts[changes]
            term = terms[tuple([(key[i], parts[i]) for i in sides])]
            shares = term.setdefault(block, defaultdict(float))
            shares[parts[main]] += chance * kernel.chance
    for side_parts, term in terms.items():
        factors: list[tuple[int, list[Moves]]] = []
        block = next(iter(term))
        for index, (_, part) in zip(sides, side_parts, strict=True):
            axis, starts, ends = live.index(index), block.starts(index), block.ends[index][part]
            if starts != ends or len(starts) < shape[axis]:
                factors.append((axis, [(starts, [ends], [1.0])]))
        moves: list[Moves] = [
            (each.starts(main), [each.ends[main][part] for part in shares], list(shares.values()))
            for each, shares in term.items()
        ]
        yield [*factors, (live.index(main), moves)]
