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
from woundbook.odds.policy import Policy, Queues, UnknownOwner
from woundbook.odds.programs import Change, Fork, change
from woundbook.odds.sampling.one_run import UnattendedPlay
from woundbook.odds.tree import explore_stage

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
    """A whole action on its table or, with no table, a stage of one that looks at states."""

    rule: Callable[..., Any]
    numbers: tuple[Any, ...]
    policy: Policy
    table: Any = None
    answers: Queues = ()
    goes_on: Callable[[Mapping[str, Any]], bool] | None = None


class Branching:
    """A point where a rule looks at `part` of the state of `who`, or else draws from `chances`."""

    __slots__ = ("_path", "_routine", "_traces", "chances", "part", "who")

    def __init__(
        self,
        routine: Routine,
        path: tuple[Any, ...],
        who: Who | None = None,
        part: Callable[[Any], Any] | None = None,
        chances: Chances[Any] = (),
    ) -> None:
        self._routine, self._path = routine, path
        self.who, self.part, self.chances = who, part, chances
        self._traces: dict[int, Trace] = {}

    def trace_after(self, number: int, seen: Any) -> "Trace":
        """What the rule does next, having seen this, which has this number."""
        if number not in self._traces:
            self._traces[number] = trace(self._routine, (*self._path, seen))
        return self._traces[number]


Trace = tuple[Change | Fork | Routine | Branching | Ending, ...]


class _Stop(Exception):
    """The replay has reached the end of its trace."""


_INLINE = object()
"""In a path: this stage changes something and has several results, so it is traced through."""
_ROUTINE = object()
"""In a path: this stage looks at states, so it is a routine, in which runs merge."""


def trace(routine: Routine, path: tuple[Any, ...] = ()) -> Trace:
    """What a routine does after `path`, which lists all that it has seen so far, in order."""
    tracer = _Tracer(routine, path)
    try:
        routine.rule(tracer, *routine.numbers)
    except _Stop:
        return tuple(tracer.items)
    except Refused:
        return (Ending.REFUSED if tracer.has_changed or not routine.table else Ending.DONE,)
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
        self.has_changed = False
        self._routine = routine
        self._path, self._left = list(path), list(reversed(path))
        self._looked: dict[Hashable, Any] = {}

    def _stop_at(self, **branching: Any) -> _Stop:
        if len(self._path) > _LONGEST_PATH:
            raise OverBudget("one action asks too many questions")
        self.items.append(Branching(self._routine, tuple(self._path), **branching))
        return _Stop()

    def _draw(self, chances: Chances[T]) -> T:
        if len(chances) > 1:
            raise self._stop_at(chances=chances)
        self._path.append(chances[0][0])
        return chances[0][0]

    def _add(self, *items: Any) -> None:
        """Those before the end of the path belong to earlier traces."""
        self.has_changed = True
        self._looked.clear()
        if not self._left:
            self.items += items

    def look(self, who: Who, part: Callable[[Any], T]) -> T:
        if (who, part) not in self._looked:
            if not self._left:
                raise self._stop_at(who=who, part=part)
            self._looked[who, part] = self._left.pop()
        seen: T = self._looked[who, part]
        return seen

    def roll(self, roll: Roll, dice: Dice[T], owner: Who | None, detail: str = "") -> T:
        rolled: T = self._left.pop() if self._left else self._draw(dice.chances())
        return rolled

    def change(self, who: Who, rule: Callable[..., Any], *numbers: Any) -> None:
        self._add(None if self._left else change(who, rule, *numbers))

    def flavour(self, who: Who, rule: Callable[..., Any], *numbers: Any) -> None:
        pass

    def stage(self, rule: Callable[..., T], *args: Any, **named: Any) -> T:
        seen = self._left.pop() if self._left else self._explore(rule, args, named)
        if seen is _INLINE:
            return rule(self, *args, **named)
        if seen is _ROUTINE:
            self._add(Routine(rule, args, self._policy))
            return cast(T, None)
        value: T
        value, self._answers, changes = seen
        if changes:
            self._add()
        return value

    def _explore(self, rule: Callable[..., Any], args: Any, named: dict[str, Any]) -> Any:
        """A stage's result, the answers that it leaves, and whether it changes anything."""
        policy, budget = self._policy, Budget(_STAGE_WORK)
        if (tree := explore_stage(rule, args, named, self._answers, policy, budget)) is None:
            return self._draw(((_INLINE if self._answers or named else _ROUTINE, 1.0),))
        program, endings, _ = tree
        if not program:
            # With no changes nothing is unsure, so the third part of each ending is empty.
            return self._draw(endings)
        value, answers, unsure = endings[0][0]
        if len(endings) > 1 or unsure:
            return self._draw(((_INLINE, 1.0),))
        self.items += program
        return self._draw((((value, answers, True), 1.0),))
