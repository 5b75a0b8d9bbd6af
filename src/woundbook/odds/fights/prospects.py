"""What a move may lead to, from the rule code, near enough to choose between moves.

Each answer is remembered by what the rule looked at, and kept for later forecasts.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Generic, NoReturn, TypeVar

from woundbook.core.errors import InvalidInput, Refused
from woundbook.core.fight import stands
from woundbook.core.table import TABLE, Table, Who
from woundbook.odds import caches
from woundbook.odds.budget import Budget, OverBudget
from woundbook.odds.explorer import Explorer
from woundbook.odds.fights.thinning import evenly_spaced, representative
from woundbook.odds.policy import DEFAULTS, Policy
from woundbook.odds.programs import Fork, Look, Program, names_another
from woundbook.odds.request import playing
from woundbook.odds.sampling.one_run import Move, UnattendedPlay
from woundbook.odds.sampling.roles import Casting, Roles
from woundbook.odds.sampling.states import with_ids

T = TypeVar("T")
Ends = dict[Any, float]
"""The states in which someone may end, each with its chance."""
_Rank = Callable[[Any], Any]
"""Orders states by how badly they are hurt."""

_WIDEST = 30
"""A roll with more outcomes is stood in for by this many."""
_MOST_ENDS = 48
"""The same for the states that someone may be left in."""
_MOST_WORK = 2_000_000
"""A move that takes more to explore is taken to do nothing, as is one that a sheet cannot make."""

_programs: caches.Cache["ByLooks[Program]"] = caches.Cache(most=1_000)
_results: caches.Cache[Ends] = caches.Cache(most=30_000)
_ends: caches.Cache[Ends] = caches.Cache(most=60_000)
"""For the parts of programs. They are many, so they are kept apart from `_results`."""
_thinned: caches.Cache[tuple[Any, Any]] = caches.Cache(most=2_000)


class ByLooks(Generic[T]):
    """Values that depend only on the parts of some states that were looked at to find them."""

    def __init__(self) -> None:
        self._known: dict[tuple[Look, ...], dict[tuple[Any, ...], T]] = {}

    def get(self, states: Mapping[Who, Any], find: Callable[[], tuple[T, Mapping[Look, Any]]]) -> T:
        for looks, known in list(self._known.items()):
            if (seen := tuple([part(states[who]) for who, part in looks])) in known:
                return known[seen]
        value, looked = find()
        self._known.setdefault(tuple(looked), {})[tuple(looked.values())] = value
        return value


class _StatesByRole(dict[Who, Any]):
    """Each is put in terms of roles when it is first looked at, as most of a large cast is not."""

    def __init__(self, cast: Sequence[Who], states: Mapping[Who, Any]) -> None:
        self._cast, self._states = cast, states

    def __missing__(self, role: Who) -> Any:
        self[role] = state = _in_roles(self._states[self._cast[role.number]], self._cast)
        return state


class Prospects:
    """Of moves at one table."""

    def __init__(self, table: Table, moves: Sequence[Move]) -> None:
        self._table, self._moves, self._roles = table, moves, Roles(table)
        self._castings: dict[int, tuple[Casting, ByLooks[Program]]] = {}

    def program(self, move: int, states: Mapping[Who, Any]) -> Program:
        """All that a move may do, in terms of roles. `states` replace those of the table."""
        casting, programs = self._castings.get(move) or self._cast(move)
        now = _StatesByRole(casting.cast, {**self._table.states, **states})

        def explore() -> tuple[Program, Mapping[Look, Any]]:
            routine = self._roles.routine(self._moves[move], casting)
            table = replace(routine.table, states=now)
            explorer = _Rough(table, routine.answers, routine.policy, Budget(_MOST_WORK))
            with suppress(OverBudget, InvalidInput):
                return explorer.tree(routine.rule).program, explorer.seen
            return (), {}

        return programs.get(now, explore)

    def after(self, move: int, program: Program, who: Who, state: Any) -> Ends:
        """Where one of a move's programs may leave someone who is in this state."""
        cast = self._castings[move][0].cast
        key = program, _role_of(who, cast), _in_roles(state, cast)
        if (ends := _results.get(key)) is None:
            _results.keep(key, ends := _after(*key, self._rank), len(ends))
        if not any(map(names_another, ends)):
            return ends
        return {with_ids(end, lambda role: cast[role.number]): p for end, p in ends.items()}

    def _rank(self, state: Any) -> tuple[bool, bool, float]:
        ruleset = self._table.ruleset
        return stands(ruleset, state), ruleset.is_ailing(state), ruleset.health(state)

    def _cast(self, move: int) -> tuple[Casting, ByLooks[Program]]:
        casting = self._roles.cast(self._moves[move])
        # What the actor would spend, as on a reroll, soon runs out, and would flatter a long shot.
        by = self._moves[move].action.named(self._table, "by")
        actors = [_role_of(who, casting.cast) for who in by]
        answers = tuple(each for each in casting.policy.preferences if each[0] not in actors)
        casting = casting._replace(policy=Policy(None, answers))
        if (programs := _programs.get(casting.key)) is None:
            _programs.keep(casting.key, programs := ByLooks(), 1)
        self._castings[move] = casting, programs
        return self._castings[move]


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
    return dict(evenly_spaced(sorted(mixed.items(), key=lambda end: rank(end[0])), _MOST_ENDS))


class _Rough(Explorer):
    """Follows no more than `_WIDEST` outcomes of any roll or stage."""

    def look(self, who: Who, part: Callable[[Any], T]) -> T:
        """Passes over what earlier dice changed, or the hits on several foes would multiply out."""
        if any(type(item) is Fork and who in item.touches for item in self._items):
            seen: T = self.seen[who, part]
            return seen
        return super().look(who, part)

    def _branch(self, options: Sequence[tuple[T, float]], chosen: bool = False) -> T:
        if len(options) > _WIDEST:
            if (known := _thinned.get(id(options))) is None:
                # The options are kept, so that their id is not reused.
                _thinned.keep(id(options), known := (representative(options, _WIDEST), options), 1)
            options = known[0]
        return super()._branch(options, chosen)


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
