"""A program is all that an action may do, as changes and forks. Multiplied out, it is outcomes."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import filterfalse
from math import prod
from typing import Any, NamedTuple, TypeVar

from woundbook.core.dice import Dice
from woundbook.core.play import Play
from woundbook.core.questions import Choice, Roll
from woundbook.core.table import TABLE, Who
from woundbook.odds import caches
from woundbook.odds.budget import Budget

T = TypeVar("T")

_MENTION = repr(TABLE)[1:5]
_without_ids: caches.Cache[None] = caches.Cache(most=4096)
"""Fields of states that are known to hold no id."""


@caches.memoised(256)
def _only(who: Who) -> frozenset[Who]:
    return frozenset([who])


class Change:
    """A change to one state, not yet made. Make one with `change`, so equal ones are identical."""

    __slots__ = ("numbers", "rule", "touches", "who")

    def __init__(self, who: Who, rule: Callable[..., Any], *numbers: Any) -> None:
        self.who, self.rule, self.numbers = who, rule, numbers
        self.touches = _only(who)

    def apply(self, state: Any) -> Any:
        return self.rule(_FLAVOURLESS, self.who, state, *self.numbers)


class Fork:
    """Programs of which one is taken: by chance or, if `chosen`, at will."""

    __slots__ = ("branches", "chosen", "is_last", "touches")

    def __init__(self, branches: Sequence[tuple["Program", float]], chosen: bool) -> None:
        self.branches, self.chosen = branches, chosen
        items = {item for program, _ in branches for item in program}
        self.is_last = not chosen and REFUSAL not in items and Fork not in map(type, items)
        """It is taken by chance, and its branches hold only changes."""
        sets = {item.touches for item in items}
        self.touches: frozenset[Who] = sets.pop() if len(sets) == 1 else frozenset().union(*sets)


Program = tuple[Change | Fork, ...]
Changes = tuple[Change, ...]

change = caches.memoised(20_000)(Change)

REFUSAL = Change(Who(), lambda _play, _who, state: state)
"""Ends a program in which the rule refused, so that none of its changes is made."""


def names_another(state: Any) -> bool:
    """Whether a state holds a character's id, which differs between a table and its programs."""
    for value in filterfalse(_without_ids.__contains__, state):
        if _MENTION in repr(value):
            return True
        _without_ids.keep(value, None, 1)
    return False


def touched(program: Program) -> frozenset[Who]:
    """Those whom it may change."""
    return frozenset().union(*(item.touches for item in program)) - REFUSAL.touches


def fork(branches: Sequence[tuple[Program, float]], chosen: bool) -> Program:
    if chosen:
        return (Fork(branches, chosen),)
    merged = dict(branches)
    if len(merged) < len(branches):
        merged = dict.fromkeys(merged, 0.0)
        for program, chance in branches:
            merged[program] += chance
        branches = list(merged.items())
    return branches[0][0] if len(branches) == 1 else (Fork(branches, chosen),)


class OutcomeTree(NamedTuple):
    """A program multiplied out. It ends in plain changes, or at a choice among more such trees."""

    outcomes: dict[Changes, float]
    choices: list[tuple[list["OutcomeTree"], float]]

    def every_outcome(self) -> Iterator[Changes]:
        yield from self.outcomes
        for options, _ in self.choices:
            for option in options:
                yield from option.every_outcome()


def multiply_out(program: Program, budget: Budget, only: Who | None = None) -> OutcomeTree:
    """With `only`, whatever does not touch that character is left out."""
    outcomes: dict[Any, float] = defaultdict(float)
    choices: dict[tuple[Program, int], float] = defaultdict(float)
    # One fork deep at a time, so that all the ways into a stage merge before it is opened.
    level = {program: 1.0}
    while level:
        deeper: dict[Program, float] = defaultdict(float)
        work = 0
        for items, chance in level.items():
            for item in items:
                if type(item) is Fork:
                    break
            else:
                outcomes[() if REFUSAL in items else items] += chance
                continue
            index = items.index(item)
            before, after = items[:index], items[index + 1 :]
            if only and only not in item.touches and REFUSAL.who not in item.touches:
                deeper[before + after] += chance
            elif item.chosen:
                choices[items, index] += chance
            elif item.is_last and not after:
                work += len(item.branches) * len(items)
                for branch, share in item.branches:
                    outcomes[before + branch] += chance * share
            elif before or after:
                budget.spend(len(item.branches) * (1 + len(items) / 2))
                for branch, share in item.branches:
                    deeper[before + branch + after] += chance * share
            else:
                work += len(item.branches)
                for branch, share in item.branches:
                    deeper[branch] += chance * share
        budget.spend(len(level) + work / 3)
        level = deeper
    return OutcomeTree(
        outcomes, [(_options(*at, budget), chance) for at, chance in choices.items()]
    )


def fewest_outcomes(program: Program, budget: Budget) -> int:
    """A lower bound on a program's number of outcomes, found without listing them all."""

    @cache
    def of_fork(item: Fork) -> int:
        if len(item.touches) > 1:
            return max(of_program(branch) for branch, _ in item.branches)
        return len(set(multiply_out((item,), budget).every_outcome()))

    def of_program(items: Program) -> int:
        forks = [item for item in items if type(item) is Fork]
        people = len(touched(tuple(forks)))
        apart = sum(len(item.touches) for item in forks) == people
        # Counting a lone character's outcomes would take as long as the work it is meant to save.
        return prod(map(of_fork, forks)) if apart and people > 1 else 1

    return 1 if any(REFUSAL.who in item.touches for item in program) else of_program(program)


def _options(items: Any, index: int, budget: Budget) -> list[OutcomeTree]:
    before, after = items[:index], items[index + 1 :]
    return [multiply_out(before + branch + after, budget) for branch, _ in items[index].branches]


class _Flavourless(Play[Any, Any, Any]):
    """Makes changes for the odds, to which one outcome of a flavour roll is as good as another."""

    def __init__(self) -> None:
        pass

    def roll(self, roll: Roll, dice: Dice[T], owner: Who | None, detail: str = "") -> T:
        if not roll.flavour:
            raise TypeError(f"roll {roll.name} is not flavour, so a change may not ask it")
        return dice.chances()[0][0]

    def choose(self, choice: Choice, *args: Any, **named: Any) -> Any:
        raise TypeError(f"a change may not ask choice {choice.name}")


_FLAVOURLESS = _Flavourless()
