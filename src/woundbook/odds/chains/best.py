"""The best that a character can do with their choices, by working back from the last round."""

from collections import defaultdict
from collections.abc import Iterable
from math import prod

import numpy as np

from woundbook.core.table import Who
from woundbook.odds.budget import ARRAY_CALL, BYTE, CELL, PRODUCT, Budget, OverBudget
from woundbook.odds.chains.cases import Case, CharacterMoves
from woundbook.odds.chains.chain import Chain, flush_underflow
from woundbook.odds.chains.operator import Array, idle_chance
from woundbook.odds.programs import Changes, OutcomeTree

Node = tuple[int, int]
"""A level, and a number in it. Outcomes are at level 0, and a choice is above all it leads to."""
Mixture = frozenset[tuple[Node, float]]

_AT_ONCE = 300_000
_MOST_CELLS = 5_000_000
_MOST_BYTES = 80_000_000


class _Policy:
    """A case's outcome tree as matrices, which make its choices for many states at once."""

    def __init__(self, tree: OutcomeTree, outcomes: dict[Changes, int], budget: Budget) -> None:
        """`outcomes` gives each one's row, which it shares with any that have the same effect."""
        self._outcomes = outcomes
        self._levels: list[dict[frozenset[Mixture], int]] = []
        root = self._mixture(tree, budget)
        self._first_rows = [0, max(outcomes.values()) + 1]
        self._layers = []
        for choices in self._levels:
            options = {each: n for n, each in enumerate({o: 0 for c in choices for o in c})}
            widest = max(map(len, choices))
            offers = [([options[each] for each in choice] * widest)[:widest] for choice in choices]
            self._layers.append((self._weights(options, budget), np.array(offers).T))
            self._first_rows.append(self._first_rows[-1] + len(choices))
        self._root = self._weights([root], budget)[0]
        self.rows = len(self._root) + sum(offers.size for _, offers in self._layers)
        self._products = len(self._root) + sum(weights.size for weights, _ in self._layers)
        del self._outcomes, self._levels

    def _mixture(self, tree: OutcomeTree, budget: Budget) -> Mixture:
        budget.spend(ARRAY_CALL + len(tree.outcomes))
        nodes: dict[Node, float] = defaultdict(float)
        for changes, chance in tree.outcomes.items():
            nodes[0, self._outcomes[changes]] += chance
        for options, chance in tree.choices:
            choice = frozenset(self._mixture(option, budget) for option in options)
            below = max(level for option in choice for (level, _), _ in option)
            if below == len(self._levels):
                self._levels.append({})
            node = below + 1, self._levels[below].setdefault(choice, len(self._levels[below]))
            nodes[node] += chance
        return frozenset(nodes.items())

    def _weights(self, mixtures: Iterable[Mixture], budget: Budget) -> Array:
        mixtures = list(mixtures)
        budget.spend(3 * ARRAY_CALL + BYTE * 8 * len(mixtures) * self._first_rows[-1])
        weights = np.zeros((len(mixtures), self._first_rows[-1]))
        for row, mixture in enumerate(mixtures):
            for (level, number), chance in mixture:
                weights[row, self._first_rows[level] + number] = chance
        return weights

    def worth(self, values: Array, budget: Budget) -> Array:
        """`values` has a row for each outcome, and a column for each state."""
        work = 1.5 * CELL * self.rows + PRODUCT * self._products
        budget.spend(ARRAY_CALL * (2 + 3 * len(self._layers)) + work * values.shape[1])
        for weights, offers in self._layers:
            values = np.concatenate([values, (weights @ values)[offers].max(axis=0)])
        worths: Array = self._root @ values
        return worths


class _Decision:
    """A case, with its starts and ends as offsets into the flat joint array, axis by axis."""

    def __init__(self, case: Case, live: list[int], shape: tuple[int, ...], budget: Budget) -> None:
        sides = [case.moves[index] for index in live]
        budget.spend(len(case.outcomes) * len(sides))
        effects: dict[tuple[int, ...], int] = {}
        rows = [
            effects.setdefault(each, len(effects)) for each in zip(*map(_parts, sides), strict=True)
        ]
        self._policy = _Policy(case.tree, dict(zip(case.outcomes, rows, strict=True)), budget)
        width = prod(len(side.starts) for side in sides[1:])
        if self._policy.rows * width > _MOST_CELLS:
            raise OverBudget("it needs too much memory")
        cells = (len(effects) + 1) * (len(sides[0].starts) + width)
        budget.spend(6 * ARRAY_CALL * len(sides) + BYTE * 8 * cells)
        # Row 0 holds the starts, and each row after it the ends of one effect.
        self._first, *others = (
            np.concatenate([[side.starts], side.ends[[each[axis] for each in effects]]])
            * prod(shape[axis + 1 :])
            for axis, side in enumerate(sides)
        )
        self._rest = np.zeros((len(self._first), 1, 1), int)
        for other in others:
            self._rest = (self._rest[..., None] + other[:, None, None]).reshape(len(other), 1, -1)
        self._stride = 1 + _AT_ONCE // (self._policy.rows * width)

    def add(self, after: Array, chance: float, before: Array, budget: Budget) -> None:
        """Add to `before` what each start is worth, given what each state is worth `after`."""
        for first in range(0, self._first.shape[1], self._stride):
            cells = self._first[:, first : first + self._stride, None] + self._rest
            cells = cells.reshape(len(cells), -1)
            before[cells[0]] += chance * self._policy.worth(after.take(cells[1:]), budget)


def _parts(side: CharacterMoves) -> list[int]:
    """For each outcome, the first part that ends where its own does."""
    first: dict[bytes, int] = {}
    alike = [first.setdefault(ends.tobytes(), part) for part, ends in enumerate(side.ends)]
    return [alike[part] for part in side.which]


def has_choices(chain: Chain) -> bool:
    cases = (case for step in chain.steps for action in step for case in action.cases.values())
    return any(case.tree.choices for case in cases)


def best_survival(chain: Chain, who: Who, budget: Budget) -> float:
    up, going = chain.up(who).ravel(), chain.going().ravel()
    live, shape, setting_up = chain.live, chain.shape, budget.at_most(BYTE * _MOST_BYTES)
    steps = [
        [
            (action.chance, _Decision(case, live, shape, setting_up))
            for action in step
            for case in action.cases.values()
        ]
        for step in chain.steps
    ]
    idle = list(map(idle_chance, chain.steps))
    values = up.astype(float)
    for time, share in budget.paced(range(chain.rounds.length)):
        for decisions, nothing in zip(reversed(steps), reversed(idle), strict=True):
            if decisions:
                share.spend(2 * ARRAY_CALL + CELL * up.size)
                after = np.where(going, flush_underflow(values, time), up)
                values = after * nothing
                for chance, decision in decisions:
                    decision.add(after, chance, values, share)
    return min(float(values[0]), 1.0)
