"""What one action does from every combination of states.

States that look the same to the action form a class. A class for each character makes a case, and
the rule is explored once for the whole case.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count, product
from math import prod
from typing import Any

import numpy as np

from woundbook.core.play import whole
from woundbook.core.table import TABLE, Table, Who
from woundbook.odds.budget import ARRAY_CALL, FAIR_TRIAL, REPLAY, Budget
from woundbook.odds.chains.groups import Dependencies, UndeclaredDependency
from woundbook.odds.chains.state_space import StateSpace
from woundbook.odds.chains.transitions import Numbers
from woundbook.odds.policy import Policy
from woundbook.odds.programs import (
    Changes,
    OutcomeTree,
    Program,
    fewest_outcomes,
    multiply_out,
    touched,
)
from woundbook.odds.request import Pick, playing
from woundbook.odds.tree import explore

Arrivals = Sequence[dict[int, None]]
"""For each member of a group, the places of the states in which they can begin a step."""

_CASE = 200
_FEW_CHANGES = 6
"""Making so many one by one costs less than the calls on arrays alone."""
_MOST_LOOKS = 20
_GOLDEN_RATIO = 1.6180339887


class CharacterMoves:
    """Where each outcome of one case takes one character, from each state of their class."""

    __slots__ = ("_members", "_rows", "ends", "parts", "starts", "which")

    def __init__(self, members: list[int], changes: Sequence[Changes]) -> None:
        """`members` is the case's class, which grows as more states are reached."""
        self.parts = list(dict.fromkeys(changes))
        """The distinct sequences of changes."""
        numbers = dict(zip(self.parts, count()))
        self.which = list(map(numbers.__getitem__, changes))
        """For each outcome, its part."""
        self.starts: list[int] = []
        """The members followed so far."""
        self.ends: Numbers
        """For each part, where it takes each of those."""
        self._members = members
        self._rows: Numbers | None = None

    def follow(self, space: StateSpace, alone: bool, budget: Budget) -> Sequence[int]:
        """Follow the new members, and say where they can end. If `alone`, there is only one."""
        if not (new := self._members[len(self.starts) :]):
            return ()
        if self.parts == [()]:
            budget.spend(ARRAY_CALL + len(new) / 2)
            ends, reached = np.array([new], np.int32), new
        elif alone or not self._is_worth_arrays(space, len(new)):
            ends, reached = space.follow_directly(self.parts, new, budget)
        else:
            if self._rows is None:
                self._rows = space.transitions.rows(self.parts)
            ends, reached = space.follow(self._rows, new, budget)
        self.ends = np.concatenate([self.ends, ends], axis=1) if self.starts else ends
        self.starts += new
        return reached

    def _is_worth_arrays(self, space: StateSpace, new: int) -> bool:
        changes = sum(map(len, self.parts))
        return new * changes > _FEW_CHANGES and (
            self._rows is not None
            or space.transitions.rows_cost_less(self.parts, changes * len(self._members))
        )

    def changes_anything(self) -> bool:
        return self.parts != [()] and bool((self.ends != self.starts).any())


class Case:
    """An action's outcomes and their chances, for states that all look the same to it."""

    __slots__ = ("moves", "outcomes", "tree")

    def __init__(
        self, members: Sequence[list[int]], ids: Sequence[Who], program: Program, budget: Budget
    ) -> None:
        changed = touched(program)
        if len(changed) > 1:
            budget.require(fewest_outcomes(program, budget) * (3 + len(ids)))
        self.tree: OutcomeTree = multiply_out(program, budget)
        self.outcomes = outcomes = list(dict.fromkeys(self.tree.every_outcome()))
        budget.spend(len(outcomes) * (2 + len(ids)))

        def of(who: Who) -> Sequence[Changes]:
            if who not in changed:
                return [()] * len(outcomes)
            if len(changed) == 1:
                return outcomes
            return [tuple([c for c in changes if c.who == who]) for changes in outcomes]

        self.moves = [CharacterMoves(each, of(who)) for each, who in zip(members, ids, strict=True)]


class ActionCases:
    """All the cases of one action for one group, found as the group's states are reached."""

    def __init__(
        self,
        table: Table,
        spaces: Sequence[StateSpace],
        pick: Pick,
        dependencies: Dependencies,
        chooser: Who | None,
    ) -> None:
        self.chance = pick.chance
        self._spaces, self._pick, self._writes = spaces, pick, dependencies.writes[pick.place]
        # The targets get the first ids, then the actor, so that the same action on other characters
        # has the same stage arguments, and finds them in the cache.
        named = [*pick.action.named(table, "who"), *pick.action.named(table, "by")]
        order = dict.fromkeys([TABLE, *named, *table.characters])
        ids = {
            who: who if dependencies.real_ids else Who.numbered(n) for n, who in enumerate(order)
        }
        self._real = {alias: who for who, alias in ids.items()}
        self._ids = [ids[space.who] for space in spaces]
        needed = sorted((ids[s.who], s.transitions.needed) for s in spaces)
        self._policy = Policy(
            ids.get(chooser) if chooser else None,
            needed=tuple([(who, each) for who, each in needed if each is not None]),
        )
        self._states = _States(pick.place, self._real)
        characters = {ids[who]: each for who, each in table.characters.items()}
        index = {name: ids[who] for name, who in table.index.items()}
        self._table = replace(table, characters=characters, states=self._states, index=index)
        self._looks: list[dict[Callable[[Any], Any], None]] = [{} for _ in spaces]
        self._last: tuple[list[int], Program] = [], ()
        self._forget()

    def _forget(self) -> None:
        self.cases: dict[tuple[Any, ...], Case] = {}
        self._classes: list[dict[Any, list[int]]] = [defaultdict(list) for _ in self._spaces]
        self._sorted = [0] * len(self._spaces)

    def grow(self, starts: Sequence[list[int]], ends: Arrivals, budget: Budget) -> None:
        """Follow the action from these places in each space, and add where it leads to `ends`.

        Each list of `starts` begins with those that were given before.
        """
        if self._sorted != list(map(len, starts)):
            while not self._sort_and_explore(starts, ends, budget):
                self._forget()

    def _sort_and_explore(
        self, starts: Sequence[list[int]], ends: Arrivals, budget: Budget
    ) -> bool:
        """False if the rule looked at something new, by which the classes must be split."""
        grown = [self._sort_new_states(index, each, budget) for index, each in enumerate(starts)]
        budget.spend(prod(map(len, self._classes)) / 2)
        # Only a case with a class that has grown has anything new to follow.
        keys = [key for key in product(*self._classes) if any(map(set.__contains__, grown, key))]
        # Cases that look at several characters will multiply in the rounds to come.
        slack = 1 / 3 if sum(len(classes) > 1 for classes in self._classes) > 3 else 3
        for key, share in budget.paced(_spread(keys), slack, trial=2 * FAIR_TRIAL):
            if not (case := self.cases.get(key) or self._explore(key, share)):
                return False
            for moves, space, looks, onward in zip(
                case.moves, self._spaces, self._looks, ends, strict=True
            ):
                onward.update(dict.fromkeys(moves.follow(space, whole in looks, share)))
                if space.who not in self._writes and moves.changes_anything():
                    raise UndeclaredDependency(self._pick.place, space.who, changed=True)
        return True

    def _sort_new_states(self, index: int, starts: list[int], budget: Budget) -> set[Any]:
        space, looks, grown = self._spaces[index], self._looks[index], set()
        places = starts[self._sorted[index] :]
        budget.spend(1 + len(places) * (1 + len(looks)))
        for place in places:
            if place not in space.frozen:
                state = space.states[place]
                seen = tuple([see(state) for see in looks])
                self._classes[index][seen].append(place)
                grown.add(seen)
        self._sorted[index] = len(starts)
        return grown

    def _explore(self, key: tuple[Any, ...], budget: Budget) -> Case | None:
        members = [classes[each] for classes, each in zip(self._classes, key, strict=True)]
        places = [each[0] for each in members]
        budget.spend(_CASE + REPLAY * len(places))
        if places != self._last[0]:
            for who, space, place in zip(self._ids, self._spaces, places, strict=True):
                self._states[who] = space.states[place]
            with playing(self._table, self._pick.place):
                program, looks = explore(self._table, self._pick.action, budget, self._policy)
            self._last = places, program
            for who in touched(program).difference(self._ids):
                raise UndeclaredDependency(self._pick.place, self._real[who], changed=True)
            if self._learn(looks):
                return None
        case = self.cases[key] = Case(members, self._ids, self._last[1], budget)
        return case

    def _learn(self, looks: dict[Who, dict[Callable[[Any], Any], None]]) -> bool:
        learnt = False
        for who, known in zip(self._ids, self._looks, strict=True):
            if whole not in known and (new := [p for p in looks.get(who, ()) if p not in known]):
                # A rule that looks through a new lambda each time would split the classes for ever.
                known.update(dict.fromkeys(new if len(known) < _MOST_LOOKS else [whole]))
                learnt = True
        return learnt


def _spread(keys: list[Any]) -> list[Any]:
    """The keys, shuffled evenly, so that the cost of the first few predicts that of the rest."""
    return [keys[n] for n in sorted(range(len(keys)), key=lambda n: n * _GOLDEN_RATIO % 1)]


class _States(dict[Who, Any]):
    """The states of a group. A rule that wants anyone else's shows that the group is too small."""

    def __init__(self, place: str, real: dict[Who, Who]) -> None:
        super().__init__()
        self._place, self._real = place, real

    def __missing__(self, who: Who) -> Any:
        raise UndeclaredDependency(self._place, self._real[who], changed=False)
