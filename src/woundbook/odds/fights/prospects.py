"""What a move may lead to, from the rule code, near enough to choose between moves.

Each answer is remembered by what the rule looked at, and kept for later forecasts.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import Any, NoReturn, TypeVar

from woundbook.core.errors import InvalidInput, Refused
from woundbook.core.fight import stands
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import TABLE, Table, Who
from woundbook.odds import caches
from woundbook.odds.budget import Budget, OverBudget
from woundbook.odds.caches import Lazy
from woundbook.odds.explorer import POLICY, Explorer
from woundbook.odds.looks import Look, recall, remember
from woundbook.odds.policy import DEFAULTS, Policy
from woundbook.odds.programs import Fork, Program, names_another
from woundbook.odds.request import playing
from woundbook.odds.sampling.one_run import Move, UnattendedPlay
from woundbook.odds.sampling.roles import Casting, Roles
from woundbook.odds.sampling.states import with_ids
from woundbook.odds.sampling.tracing import NearlyExact, returns_nothing
from woundbook.odds.thinning import thinned

T = TypeVar("T")
Ends = dict[Any, float]
"""The states in which someone may end, each with its chance."""
_Rank = Callable[[Any], Any]
"""Orders states by how badly they are hurt."""

_MOST_ENDS = 48
"""Past this, the states that someone may be left in are `thinned`."""
_MOST_WORK = 2_000_000
"""A move that takes more to explore is taken to do nothing, as is one that a sheet cannot make."""

_programs: caches.Cache[Any] = caches.Cache(most=1_000)
_results: caches.Cache[Ends] = caches.Cache(most=30_000)
_ends: caches.Cache[Ends] = caches.Cache(most=60_000)
"""For the parts of programs. They are many, so they are kept apart from `_results`."""


class Prospects:
    """Of moves at one table."""

    def __init__(self, table: Table, moves: Sequence[Move]) -> None:
        self._table, self._moves, self._roles = table, moves, Roles(table)
        self._castings = Lazy(self._cast)
        self._known: dict[tuple[Any, ...], Any] = {}
        self._rank = cache(partial(_rank, table.ruleset))

    def program(self, move: int, states: Mapping[Who, Any]) -> Program:
        """All that a move may do, in terms of roles. `states` replace those of the table."""
        known = self._known.get(key := (move, *states))
        program: Program | None = recall(known, lambda who, part: part(states[who]))
        if program is None:
            program, looks = self._explored(move, {**self._table.states, **states})
            cast = self._castings[move].cast
            real = [(cast[role.number], part) for role, part in looks]
            seen = [((who, part), part(states[who])) for who, part in real if who in states]
            self._known[key] = remember(known, seen, program)
        return program

    def _explored(self, move: int, states: Mapping[Who, Any]) -> tuple[Program, list[Look]]:
        """Its program and what it looks at, perhaps from a like move in an earlier forecast."""
        casting: Casting = self._castings[move]
        # Most of a large cast is never looked at.
        now = Lazy(lambda role: _in_roles(states[casting.cast[role.number]], casting.cast))
        known = _programs.get(casting.key)
        found: tuple[Program, list[Look]] | None = recall(known, lambda who, part: part(now[who]))
        if found is None:
            routine, program = self._roles.routine(self._moves[move], casting), Program()
            table = replace(routine.table, states=now)
            explorer = _Rough(table, routine.answers, routine.policy, Budget(_MOST_WORK))
            with suppress(OverBudget, InvalidInput):
                program = explorer.tree(routine.rule).program
            seen = {look: each for look, each in explorer.seen.items() if look[0] != POLICY}
            found = program, list(seen)
            _programs.keep(casting.key, remember(known, seen.items(), found), 1)
        return found

    def after(self, move: int, program: Program, who: Who, state: Any) -> Ends:
        """Where one of a move's programs may leave someone who is in this state."""
        cast = self._castings[move].cast
        key = program, _role_of(who, cast), _in_roles(state, cast)
        if (ends := _results.get(key)) is None:
            _results.keep(key, ends := _after(*key, self._rank), len(ends))
        if not any(map(names_another, ends)):
            return ends
        return {with_ids(end, lambda role: cast[role.number]): p for end, p in ends.items()}

    def _cast(self, move: int) -> Casting:
        casting = self._roles.cast(self._moves[move])
        # What the actor would spend, as on a reroll, soon runs out, and would flatter a long shot.
        by = self._moves[move].action.named(self._table, "by")
        actors = [_role_of(who, casting.cast) for who in by]
        answers = tuple(each for each in casting.policy.preferences if each[0] not in actors)
        return casting._replace(policy=Policy(None, answers))


def _rank(ruleset: AnyRuleset, state: Any) -> tuple[bool, bool, float]:
    return stands(ruleset, state), ruleset.is_ailing(state), ruleset.health(state)


def _role_of(who: Who, cast: Sequence[Who]) -> Who:
    return Who.numbered(cast.index(who)) if who in cast else TABLE


def _in_roles(state: Any, cast: Sequence[Who]) -> Any:
    return with_ids(state, lambda who: _role_of(who, cast)) if names_another(state) else state


def _after(program: Program, who: Who, state: Any, rank: _Rank) -> Ends:
    ends = {state: 1.0}
    for item in program:
        if who in item.touches:
            ends = _mixed(
                [(_after_item(item, who, each, rank), share) for each, share in ends.items()], rank
            )
    return ends


def _after_item(item: Any, who: Who, state: Any, rank: _Rank) -> Ends:
    if (ends := _ends.get((item, who, state))) is None:
        if type(item) is Fork:
            ends = _mixed(
                [(_after(branch, who, state, rank), share) for branch, share in item.branches], rank
            )
        else:
            ends = {item.apply(state): 1.0}
        _ends.keep((item, who, state), ends, len(ends))
    return ends


def _mixed(parts: Sequence[tuple[Ends, float]], rank: _Rank) -> Ends:
    if len(parts) == 1:
        return parts[0][0]
    mixed: Ends = defaultdict(float)
    for ends, share in parts:
        for end, chance in ends.items():
            mixed[end] += share * chance
    if len(mixed) <= _MOST_ENDS:
        return mixed
    return dict(thinned(sorted(mixed.items(), key=lambda end: rank(end[0])), 1 / _MOST_ENDS))


class _Rough(Explorer):
    """Follows only a few of the rare outcomes of any roll or stage."""

    least = 1 / 40

    def look(self, who: Who, part: Callable[[Any], T]) -> T:
        """Passes over what the move has changed, or the hits on several foes would multiply out."""
        seen: T = self.seen[who, part]
        return seen

    def explorer_for(self, stage: Callable[..., Any]) -> type[Explorer]:
        """A stage that gives a result is followed in full, as the fight will need it anyway."""
        return _Rough if returns_nothing(stage) else NearlyExact


class _Begun(Exception):
    """The action has got as far as its dice, or a change."""


class Trial(UnattendedPlay):
    """Finds whether moves can be begun. `seen` has all that their rules looked at."""

    def __init__(self, table: Table) -> None:
        super().__init__(table, (), DEFAULTS)
        self.seen: dict[Look, Any] = {}

    def allows(self, move: Move) -> bool:
        try:
            with suppress(_Begun), playing(self.table, move.place):
                move.action.perform(self)
        except Refused:
            return False
        return True

    def look(self, who: Who, part: Callable[[Any], T]) -> T:
        seen = self.seen[who, part] = part(self.table.states[who])
        return seen

    def _begin(self, *_args: Any, **_named: Any) -> NoReturn:
        raise _Begun

    roll = stage = change = repeat = _begin
