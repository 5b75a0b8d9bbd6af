"""A whole table through the rounds: its groups solved apart, and their answers put together."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import wraps
from typing import TypeVar

import numpy as np

from woundbook.core.table import DOWN, OUTLOOKS, Table, Who
from woundbook.odds.budget import BYTE, CELL, REPLAY, Budget, OverBudget
from woundbook.odds.chains.best import best_survival, has_choices
from woundbook.odds.chains.chain import Chain, History, chance_of
from woundbook.odds.chains.going_down import first_stop, mean_rounds_to_down
from woundbook.odds.chains.groups import Dependencies, Group, StateHoldsAnId, UndeclaredDependency
from woundbook.odds.chains.operator import Array
from woundbook.odds.chains.transitions import TransitionTables
from woundbook.odds.request import Rounds

T = TypeVar("T")

_LOOK_AHEAD = 150_000
"""The work spent on finding what a group could do after the last round."""
_SMALL = 5_000
_ROW_BYTES = 800


def _regrouping(
    solve: Callable[["Solver", Who, Budget], T],
) -> Callable[["Solver", Who, Budget], T]:
    """A method that starts again whenever a chain shows that the groups were drawn wrongly."""

    @wraps(solve)
    def method(self: "Solver", who: Who, budget: Budget) -> T:
        while True:
            try:
                self._chains = self._chains or self._grown(budget)
                return solve(self, who, budget)
            except UndeclaredDependency as dependency:
                self._dependencies.learn(dependency)
            except StateHoldsAnId:
                self._dependencies = Dependencies(self._table, self._rounds, self._chooser, True)
            self._forget()

    return method


class Solver:
    """Calculates a forecast of rounds. Each method raises OverBudget if it cannot finish."""

    def __init__(
        self, table: Table, rounds: Rounds, kept: TransitionTables, chooser: Who | None = None
    ) -> None:
        """The choices of `chooser` are left open, for `best_survival`."""
        self._kept = kept
        if rounds.stop_when_down and any(table.states[w].outlook in DOWN for w in table.characters):
            rounds = rounds._replace(steps=(), stop_when_down=False)
        self._table, self._rounds, self._chooser = table, rounds, chooser
        self._dependencies = Dependencies(table, rounds, chooser)
        self._forget()

    def _forget(self) -> None:
        self._chains: dict[Who, Chain] = {}
        self._histories: dict[Chain, History] = {}
        self._looked_ahead = False

    def _grown(self, budget: Budget) -> dict[Who, Chain]:
        """Everyone's chain, since growing one may show that another's group is too small."""
        chains: dict[Group, Chain] = {}
        own = {}
        for who in self._table.characters:
            budget.spend(len(self._rounds.steps))
            group = self._dependencies.group_of(who)
            if group not in chains:
                chains[group] = self._chain(group, budget)
                chains[group].grow(budget, self._rounds.length)
            own[who] = chains[group]
        return own

    def _chain(self, group: Group, budget: Budget, until_down: Collection[Who] = ()) -> Chain:
        table, rounds = self._table, self._rounds
        until_down = table.characters if rounds.stop_when_down else until_down
        chain = Chain(
            table, rounds, group, self._dependencies, self._chooser, until_down, self._kept
        )
        actions = sum(map(len, chain.steps))
        budget.spend(len(group) * (10 * REPLAY + len(rounds.steps)))
        budget.spend(actions * (2 * REPLAY + BYTE * 200 * len(table.characters)))
        return chain

    @_regrouping
    def outlooks(self, who: Who, budget: Budget) -> list[dict[str, float]]:
        """The chance of each outlook after each round."""
        chances = self._by_round(who, budget)[:, : len(OUTLOOKS)].clip(0, 1)
        return [dict(zip(OUTLOOKS, each, strict=True)) for each in chances.tolist()]

    @_regrouping
    def meters(self, who: Who, budget: Budget) -> dict[str, list[float]]:
        """Each meter's mean after each round. Only for rounds that ask for `meters`."""
        means = self._by_round(who, budget)[:, len(OUTLOOKS) :].T.tolist()
        return dict(zip(self._chains[who].space_of(who).meters, means, strict=True))

    def _by_round(self, who: Who, budget: Budget) -> Array:
        """The mean of each of `StateSpace.measures` after each round."""
        budget.spend(BYTE * _ROW_BYTES * self._rounds.length)
        history = self._history(self._chains[who], budget)
        chances = history.going[who]
        if self._rounds.stop_when_down:
            now = np.ones((len(chances), 1))
            for other in self._other_groups(who, budget):
                now[:, 0] *= chance_of(self._history(other, budget).going)
            before = np.vstack([[1.0], now[:-1]])
            stopped = history.stopping[who] * before + chances * (before - now)
            steps = len(chances) // self._rounds.length
            chances = (stopped.cumsum(axis=0) + chances * now)[steps - 1 :: steps]
        return chances

    @_regrouping
    def mean_rounds_to_down(self, who: Who, budget: Budget) -> float | None:
        """None unless they are certain to go down."""
        if self._table.states[who].outlook in DOWN:
            return 0.0
        if self._rounds.stop_when_down and self._seen_to_outlast(who, budget):
            return None
        self._look_ahead(budget)
        if not any(who in changed for changed in self._dependencies.writes.values()):
            return None
        others = [self._closed(other, (), budget) for other in self._other_groups(who, budget)]
        stops = [step for other in others if (step := first_stop(other, budget)) is not None]
        chain = self._closed(self._chains[who], [who], budget)
        return mean_rounds_to_down(chain, who, min(stops, default=None), budget)

    def _seen_to_outlast(self, who: Who, budget: Budget) -> bool:
        """Whether, within the rounds asked for, someone else may stop the fight first."""
        own = self._history(self._chains[who], budget)
        standing = own.going[who].any(axis=1)
        return bool(own.stopping[who][:, : -len(DOWN)].any()) or any(
            chance_of(self._history(other, budget).stopping)[standing].any()
            for other in self._other_groups(who, budget)
        )

    def _look_ahead(self, budget: Budget) -> None:
        """Grow every chain past the last round, as far as is cheap."""
        if not self._looked_ahead:
            for chain in dict.fromkeys(self._chains.values()):
                # A chain that is cut short while growing has no history left to give.
                self._history(chain, budget)
                with suppress(OverBudget):
                    chain.grow(budget.share(0.25).at_most(_LOOK_AHEAD))
            self._looked_ahead = True

    def _closed(self, chain: Chain, until_down: Collection[Who], budget: Budget) -> Chain:
        """The chain with no limit on rounds. Ending it at a fall often makes it finite."""
        if chain.closed and (chain.size <= _SMALL or self._rounds.stop_when_down):
            return chain
        chain = self._chain(chain.group, budget, until_down)
        chain.grow(budget.share(0.4))
        return chain

    @_regrouping
    def best_survival(self, who: Who, budget: Budget) -> float | None:
        """Only for the `chooser`. None if no choice of theirs can matter."""
        chain = self._chains[who]
        if not has_choices(chain):
            return None
        # How soon the others may stop the fight is worth knowing, so they cannot be solved apart.
        if others := [r for r in self._other_groups(who, budget) if not r.going().all()]:
            chain = self._chain(chain.group.union(*(other.group for other in others)), budget)
            chain.grow(budget, self._rounds.length)
        return best_survival(chain, who, budget)

    def _other_groups(self, who: Who, budget: Budget) -> list[Chain]:
        """The other groups that could stop the fight."""
        chains = dict.fromkeys(self._chains.values() if self._rounds.stop_when_down else ())
        budget.spend(
            len(chains) * (REPLAY + 4 * CELL * self._rounds.length * len(self._rounds.steps))
        )
        # Where the shared state changes, every group holds the same steps, so there are no others.
        own = self._chains[who].steps
        return [
            c for c in chains if any(c.steps) and not any(map(all, zip(own, c.steps, strict=True)))
        ]

    def _history(self, chain: Chain, budget: Budget) -> History:
        if chain not in self._histories:
            self._histories[chain] = chain.history(budget)
        return self._histories[chain]
