"""Replaying a rule along one path, as far as the first thing that the path has not yet told it.

The result is a trace: the changes that come next, and then a branching point or an ending.
"""

from collections.abc import Callable, Hashable, Mapping
from enum import IntEnum
from typing import Any, NamedTuple, TypeVar, cast

from woundbook.core.dice import Chances, Dice
from woundbook.core.errors import InvalidInput, Refused
from woundbook.core.questions import Roll
from woundbook.core.table import Who
from woundbook.odds.budget import Budget, OverBudget
from woundbook.odds.explorer import Explorer, LooksAtStates
from woundbook.odds.looks import Look
from woundbook.odds.policy import Policy, Queues, UnknownOwner
from woundbook.odds.programs import Change, change
from woundbook.odds.sampling.one_run import UnattendedPlay

T = TypeVar("T")

_STAGE_WORK = 400_000
"""The most that one stage may cost to explore. Past that, it is quicker to roll its dice."""
_LONGEST_PATH = 60
"""Past this, as in a long loop, runs seldom go the same way."""


class Ending(IntEnum):
    DONE = 0
    NO_ACTION = 1
    """Done, with a result that leaves the character no action."""
    REFUSED = 2
    """After a change, perhaps, so the run must go back to how it stood."""
    UNTRACEABLE = 3
    """The action must be played one run at a time: it is too large, or is bad input."""


class Routine(NamedTuple):
    """A whole action on its table or, with no table, a stage of one that changes something."""

    rule: Callable[..., Any]
    numbers: tuple[Any, ...]
    policy: Policy
    answers: Queues
    table: Any = None
    goes_on: Callable[[Mapping[str, Any]], bool] | None = None


class Branching:
    """A point where a rule takes a `look` at a state, or else draws from `chances`."""

    __slots__ = ("_path", "_routine", "_traces", "chances", "look")

    def __init__(
        self, routine: Routine, path: tuple[Any, ...], look: Look | None, chances: Chances[Any]
    ) -> None:
        self._routine, self._path, self.look, self.chances = routine, path, look, chances
        self._traces: dict[Hashable, Trace] = {}

    def trace_after(self, key: Hashable) -> "Trace":
        """What the rule does next, having seen this, or drawn the outcome at this place."""
        if (known := self._traces.get(key)) is None:
            seen = key if self.look else self.chances[cast(int, key)][0]
            known = self._traces[key] = trace(self._routine, (*self._path, seen))
        return known


Trace = tuple[Change | Routine | Branching | Ending, ...]


class NearlyExact(Explorer):
    """Most ways through a large roll are too rare for any number of runs to tell them apart."""

    least = 1e-5


class _Stop(Exception):
    """The replay has reached the end of its trace."""


_INLINE = object()
"""In a path: what follows this stage depends on what it changes, so it is traced through."""


def trace(routine: Routine, path: tuple[Any, ...] = ()) -> Trace:
    """What a routine does after `path`, which lists all that it has seen so far, in order."""
    tracer = _Tracer(routine, path)
    try:
        routine.rule(tracer, *routine.numbers)
    except _Stop:
        return tuple(tracer.items)
    except Refused:
        return (Ending.REFUSED,)
    except (InvalidInput, OverBudget, UnknownOwner):
        return (Ending.UNTRACEABLE,)
    if routine.goes_on and not routine.goes_on(tracer.fields):
        tracer.items.append(Ending.NO_ACTION)
    return tuple(tracer.items)


class _Tracer(UnattendedPlay):
    """Gives a rule what its path holds, and stops it at the first thing that it does not."""

    def __init__(self, routine: Routine, path: tuple[Any, ...]) -> None:
        super().__init__(routine.table, routine.answers, routine.policy)
        self.items: list[Any] = []
        self._routine, self._path, self._left = routine, path, list(path[::-1])
        self._looked: dict[Look, Any] = {}

    def _stop_at(self, look: Look | None = None, chances: Chances[Any] = ()) -> _Stop:
        if len(self._path) > _LONGEST_PATH:
            raise OverBudget("one action asks too many questions")
        self.items.append(Branching(self._routine, self._path, look, chances))
        return _Stop()

    def _draw(self, chances: Chances[T]) -> T:
        if len(chances) > 1:
            raise self._stop_at(chances=chances)
        self._path += (chances[0][0],)
        return chances[0][0]

    def look(self, who: Who, part: Callable[[Any], T]) -> T:
        if (look := (who, part)) not in self._looked:
            if not self._left:
                raise self._stop_at(look)
            self._looked[look] = self._left.pop()
        seen: T = self._looked[look]
        return seen

    def roll(self, roll: Roll, dice: Dice[T], owner: Who | None, detail: str = "") -> T:
        rolled: T = self._left.pop() if self._left else self._draw(dice.chances())
        return rolled

    def change(self, who: Who, rule: Callable[..., Any], *numbers: Any) -> None:
        self._looked.clear()
        if not self._left:  # or else it belongs to an earlier trace
            self.items.append(change(who, rule, *numbers))

    def flavour(self, who: Who, rule: Callable[..., Any], *numbers: Any) -> None:
        pass

    def stage(self, rule: Callable[..., T], *args: Any, **named: Any) -> T:
        seen: Any
        if not (self._answers or named) and returns_nothing(rule):
            seen = None, (), True
        else:
            seen = self._left.pop() if self._left else self._explore(rule, args, named)
        if seen is _INLINE:
            return rule(self, *args, **named)
        value: T
        value, answers, is_routine = seen
        if is_routine:
            self._looked.clear()
            if not self._left:
                self.items.append(Routine(rule, args, self._policy, self._answers))
        self._answers = answers
        return value

    def _explore(self, rule: Callable[..., Any], args: Any, named: dict[str, Any]) -> Any:
        """A stage's result, the answers that it leaves, and whether it is to be a routine."""
        explorer = NearlyExact(None, self._answers, self._policy, Budget(_STAGE_WORK))
        try:
            program, endings, _ = explorer.staged(rule, args, named, self._answers)
        except LooksAtStates:  # so it returns nothing
            return self._draw(((_INLINE if self._answers or named else (None, (), True), 1.0),))
        if not program:
            # With no changes nothing is unsure, so the third part of each ending is empty.
            return self._draw(endings)
        value, answers, unsure = endings[0][0]
        is_routine = len(endings) == 1 and not (named or unsure)
        return self._draw((((value, answers, True) if is_routine else _INLINE, 1.0),))


def returns_nothing(rule: Callable[..., Any]) -> bool:
    """Where its annotation says so, a stage need not be explored to find that out."""
    return getattr(rule, "__annotations__", {}).get("return", Any) is None
