"""What a move may lead to, from the rule code, near enough to choose between moves.

Each answer is remembered by what the rule looked at, and kept for later forecasts.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from typing import Any, Generic, NoReturn, TypeVar

from woundbook.core.errors import Refused
from woundbook.core.table import TABLE, Table, Who
from woundbook.odds import caches
from woundbook.odds.budget import Budget, OverBudget
from woundbook.odds.explorer import Explorer
from woundbook.odds.policy import DEFAULTS, Policy
from woundbook.odds.programs import Fork, Program, names_another
from woundbook.odds.request import playing
from woundbook.odds.sampling.one_run import Move, UnattendedPlay
from woundbook.odds.sampling.roles import Casting, Roles
from woundbook.odds.sampling.states import with_ids

T = TypeVar("T")
Look = tuple[Who, Callable[[Any], Any]]
Ends = dict[Any, float]
"""The states in which someone may end, each with its chance."""

_WIDEST = 24
"""A roll with more outcomes is stood in for by this many, evenly spaced by chance."""
_MOST_WORK = 2_000_000
"""A move that takes more to explore is taken to do nothing."""

_programs: caches.Cache["ByLooks[Program]"] = caches.Cache(most=5_000)
_ends: caches.Cache[Ends] = caches.Cache(most=100_000)
_thinned: caches.Cache[tuple[Any, Any]] = caches.Cache(most=5_000)
_names_another = caches.memoised(20_000)(names_another)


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


class Prospects:
    """Of moves at one table."""

    def __init__(self, table: Table, moves: Sequence[Move]) -> None:
        self._table, self._moves, self._roles = table, moves, Roles(table)
        self._castings: dict[int, tuple[Casting, dict[Who, Who], ByLooks[Program]]] = {}

    def after(self, move: int, whom: Sequence[Who], states: Mapping[Who, Any]) -> list[Ends]:
        """Where a move may leave each of `whom`. `states` replace those of the table."""
        casting, roles, programs = self._castings.get(move) or self._cast(move)
        now = {role: states.get(who, self._table.states[who]) for who, role in roles.items()}
        now = {role: _recast(state, roles) for role, state in now.items()}

        def explore() -> tuple[Program, Mapping[Look, Any]]:
            routine = self._roles.routine(self._moves[move], casting)
            table = replace(routine.table, states=now)
            explorer = _Rough(table, routine.answers, routine.policy, Budget(_MOST_WORK))
            with suppress(OverBudget), playing(table, self._moves[move].place):
                return explorer.tree(routine.rule).program, explorer.seen
            return (), {}

        program = programs.get(now, explore)
        ids = {role: who for who, role in roles.items()}
        ends = [_after(program, roles[who], now[roles[who]]) for who in whom]
        return [{_recast(end, ids): chance for end, chance in each.items()} for each in ends]

    def _cast(self, move: int) -> tuple[Casting, dict[Who, Who], ByLooks[Program]]:
        casting = self._roles.cast(self._moves[move])
        roles = {who: Who.numbered(role) for role, who in enumerate(casting.cast)}
        # What the actor would spend, as on a reroll, soon runs out, and would flatter a long shot.
        actors = [roles[who] for who in self._moves[move].action.named(self._table, "by")]
        answers = tuple(each for each in casting.policy.preferences if each[0] not in actors)
        casting = casting._replace(policy=Policy(None, answers))
        if (programs := _programs.get(casting.key)) is None:
            _programs.keep(casting.key, programs := ByLooks(), 1)
        self._castings[move] = casting, roles, programs
        return self._castings[move]


def _recast(state: Any, ids: Mapping[Who, Who]) -> Any:
    return with_ids(state, lambda who: ids.get(who, TABLE)) if _names_another(state) else state


def _after(program: Program, who: Who, state: Any) -> Ends:
    ends = {state: 1.0}
    for item in program:
        if who in item.touches:
            before, ends = ends, defaultdict(float)
            for each, chance in before.items():
                for end, share in _after_item(item, who, each).items():
                    ends[end] += chance * share
    return ends


def _after_item(item: Any, who: Who, state: Any) -> Ends:
    if (ends := _ends.get((item, who, state))) is None:
        ends = defaultdict(float) if type(item) is Fork else {item.apply(state): 1.0}
        for branch, chance in item.branches if type(item) is Fork else ():
            for end, share in _after(branch, who, state).items():
                ends[end] += chance * share
        _ends.keep((item, who, state), ends, len(ends))
    return ends


class _Rough(Explorer):
    """Follows no more than `_WIDEST` outcomes of any roll or stage."""

    def _branch(self, options: Sequence[tuple[T, float]], chosen: bool = False) -> T:
        if len(options) > _WIDEST:
            if (known := _thinned.get(id(options))) is None:
                # The options are kept, so that their id is not reused.
                _thinned.keep(id(options), known := (_evenly_spaced(options), options), 1)
            options = known[0]
        return super()._branch(options, chosen)


def _evenly_spaced(options: Sequence[tuple[T, float]]) -> list[tuple[T, float]]:
    marks = [int(total * _WIDEST + 0.5) for total in accumulate(chance for _, chance in options)]
    shares = Counter[T]()
    for (option, _), last, mark in zip(options, [0, *marks], marks, strict=False):
        shares[option] += mark - last
    return [(option, share / _WIDEST) for option, share in shares.items() if share]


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
