"""A whole table through the rounds: its groups solved apart, and their answers put together."""

import numpy as np

from woundbook.core.table import DOWN, OUTLOOKS, Table, Who
from woundbook.odds.budget import REPLAY, Budget, OverBudget
from woundbook.odds.chains.best import best_survival
from woundbook.odds.chains.chain import Chain, History
from woundbook.odds.chains.going_down import first_stop, mean_rounds_to_down
from woundbook.odds.chains.groups import Group, Influence
from woundbook.odds.chains.kernel import Surprise
from woundbook.odds.chains.operator import Array
from woundbook.odds.request import Rounds


class Encounter:
    """Each method raises OverBudget if it cannot finish."""

    def __init__(self, table: Table, rounds: Rounds, chooser: Who | None = None) -> None:
        if rounds.stop_when_down and any(table.states[w].outlook in DOWN for w in table.characters):
            rounds = rounds._replace(steps=(), stop_when_down=False)
        self._table, self._rounds, self._chooser = table, rounds, chooser
        self._influence = Influence(table, rounds, chooser)
        self._groups: dict[Who, Group] = {}
        self._chains: dict[Group, Chain] = {}
        self._histories: dict[Chain, History] = {}
        self._endless: dict[Chain, OverBudget] = {}

    def outlooks(self, budget: Budget) -> dict[Who, list[dict[str, float]]]:
        """For each character, the chance of each outlook after each round."""
        self._grow(budget, self._rounds.length)
        replies = {}
        for who in self._table.characters:
            history = self._history(self._chain(who), budget)
            chances = history.going[who]
            if self._rounds.stop_when_down:
                now = self._others_go_on(who, budget)[:, None]
                before = np.vstack([[1.0], now[:-1]])
                stopped = history.stopping[who] * before + chances * (before - now)
                chances = stopped.cumsum(axis=0) + chances * now
            steps = len(chances) // self._rounds.length
            budget.spend(3 * self._rounds.length)
            by_round = chances[steps - 1 :: steps].clip(0, 1).tolist()
            replies[who] = [dict(zip(OUTLOOKS, each, strict=True)) for each in by_round]
        return replies

    def mean_rounds_to_down(self, who: Who, budget: Budget) -> float | None:
        if self._table.states[who].outlook in DOWN:
            return 0.0
        self._grow(budget, None)
        chain, rivals = self._chain(who), self._rivals(who)
        for each in (chain, *rivals):
            if each in self._endless:
                raise self._endless[each]
        stops = [step for rival in rivals if (step := first_stop(rival, budget)) is not None]
        return mean_rounds_to_down(chain, who, min(stops, default=None), budget)

    def best_survival(self, who: Who, budget: Budget) -> float:
        """Only for the character given as `chooser`."""
        self._grow(budget, self._rounds.length)
        return best_survival(self._chain(who), who, self._others_go_on(who, budget), budget)

    def _grow(self, budget: Budget, rounds: int | None) -> None:
        """Grow every chain, since any of them may show that the groups were drawn too small."""
        while True:
            try:
                for who in self._table.characters:
                    budget.spend(
                        1 if who in self._groups else REPLAY * (4 + len(self._rounds.steps))
                    )
                    self._grow_one(self._chain(who), budget, rounds)
            except Surprise as surprise:
                self._influence.learn(surprise.place, surprise.who)
                self._groups, self._chains, self._histories, self._endless = {}, {}, {}, {}
            else:
                return

    def _grow_one(self, chain: Chain, budget: Budget, rounds: int | None) -> None:
        if rounds is not None:
            chain.grow(budget, rounds)
        elif chain not in self._endless:
            try:
                chain.grow(budget.share(0.25))
            except OverBudget as reason:
                self._endless[chain] = reason

    def _chain(self, who: Who) -> Chain:
        if who not in self._groups:
            self._groups[who] = self._influence.group_of(who)
        group = self._groups[who]
        if group not in self._chains:
            self._chains[group] = Chain(
                self._table, self._rounds, group, self._influence, self._chooser
            )
        return self._chains[group]

    def _rivals(self, who: Who) -> list[Chain]:
        """The other groups that could stop the fight."""
        chains = self._chains.values() if self._rounds.stop_when_down else ()
        return [chain for chain in chains if chain is not self._chain(who) and any(chain.steps)]

    def _history(self, chain: Chain, budget: Budget) -> History:
        if chain not in self._histories:
            self._histories[chain] = chain.history(budget)
        return self._histories[chain]

    def _others_go_on(self, who: Who, budget: Budget) -> Array:
        chances = np.ones(self._rounds.length * len(self._chain(who).steps))
        for rival in self._rivals(who):
            budget.spend(len(chances) / 10)
            chances *= self._history(rival, budget).still_going
        return chances
