"""Every way that a rule can go, found by replaying it once for each answer to each question.

Changes are written down, not made. The result is a program: a sequence of changes, and of forks
whose branches are programs. It holds for any table on which the rule would see the same things.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from woundbook.core.actions import Action
from woundbook.core.dice import Chances, Dice
from woundbook.core.errors import Refused
from woundbook.core.play import Play, whole
from woundbook.core.questions import Choice, Roll, offered
from woundbook.core.table import Table, Who
from woundbook.odds.budget import REPLAY, Budget, OverBudget
from woundbook.odds.programs import REFUSAL, Change, Fork, Program, change, fork

T = TypeVar("T")
Queues = tuple[tuple[str, tuple[str, ...]], ...]
Looks = dict[Who, dict[Callable[[Any], Any], None]]

_NEGLIGIBLE = 1e-18
_CACHED_REPLAYS = 300_000


class _Ending(NamedTuple):
    value: Any
    answers: Queues
    unsure: frozenset[str]


class _Tree(NamedTuple):
    program: Program
    endings: Chances[_Ending]
    asked: frozenset[str]
    """The questions for which it reached an answer."""


class _Forked(Exception):
    """The replay has reached a question that its script does not answer."""


class _Entangled(Exception):
    """The rule depends on how an earlier stage went, so stages cannot be kept whole."""


def explore(
    table: Table, action: Action, budget: Budget, chooser: Who | None = None
) -> tuple[Program, Looks]:
    """An action's program, and what it looked at. The choices of `chooser` are left open."""
    search = _Search(table, action.perform, tuple(action.answers.items()), chooser, budget)
    return search.tree().program, search.looks


def values(table: Table, rule: Callable[[Any], T], budget: Budget) -> Chances[T]:
    """What a rule that changes nothing can return."""
    endings = _Search(table, rule, (), None, budget).tree().endings
    return tuple((ending.value, chance) for ending, chance in endings)


class _Search:
    def __init__(
        self,
        table: Any,
        rule: Callable[[Any], Any],
        answers: Queues,
        chooser: Who | None,
        budget: Budget,
    ) -> None:
        self.table, self.rule, self.answers = table, rule, answers
        self.chooser, self.budget = chooser, budget
        self.looks: Looks = defaultdict(dict)
        self.asked: set[str] = set()
        self.endings: dict[_Ending, float] = defaultdict(float)
        self.inline = False
        self.replays = 0

    def tree(self) -> _Tree:
        try:
            program = self._grow((), 1.0)
        except _Entangled:
            self.inline = True
            self.endings.clear()
            return self.tree()
        except RecursionError:
            raise OverBudget("one action asks too many questions") from None
        return _Tree(program, tuple(self.endings.items()), frozenset(self.asked))

    def _grow(self, script: tuple[Any, ...], chance: float) -> Program:
        self.budget.spend(REPLAY)
        self.replays += 1
        replay = _Replay(self, script)
        try:
            value = self.rule(replay)
        except _Forked as forked:
            options, chosen = forked.args
        except Refused:
            if self.table is None:
                raise TypeError("a stage may not refuse; do that before it") from None
            return (REFUSAL,)
        else:
            self.endings[_Ending(value, replay.answers, replay.unsure)] += chance
            return replay.since_script()
        branches = [(self._grow((*script, option), chance * p), p) for option, p in options]
        return replay.since_script() + fork(branches, chosen)


class _Replay(Play[Any, Any, Any]):
    """One run of a rule, which follows a script and stops at the first question beyond it."""

    def __init__(self, search: _Search, script: tuple[Any, ...]) -> None:
        self.table = search.table
        self.answers = search.answers
        self.unsure: frozenset[str] = frozenset()
        """Questions whose answers an earlier stage may or may not have used up."""
        self._search, self._script = search, script
        self._program: list[Change | Fork] = []
        self._position = self._mark = 0

    def since_script(self) -> Program:
        return tuple(self._program[self._mark :])

    def roll(self, roll: Roll, dice: Dice[T], owner: Who | None, detail: str = "") -> T:
        if self.answers and dice.count and (typed := self._answer(roll.name)):
            return dice.typed(typed)
        return self._branch(dice.chances())

    def choose(
        self,
        choice: Choice,
        options: Sequence[T],
        default: T,
        owner: Who | None,
        detail: str = "",
        about: Who | None = None,
    ) -> T:
        if len(options) == 1:
            return options[0]
        if self.answers and (typed := self._answer(choice.name)):
            option = offered(typed, options)
            return default if option is None else option
        if owner and owner == self._search.chooser:
            return self._branch([(option, 1.0) for option in options], chosen=True)
        return default

    def look(self, who: Who, part: Callable[[Any], T]) -> T:
        state, seen = self.table.states[who], part
        for item in self._program:
            if who in item.touches:
                if isinstance(item, Fork):
                    raise _Entangled
                state, seen = item.apply(state), whole
        self._search.looks[who][seen] = None
        return part(state)

    def change(self, who: Who, rule: Callable[..., Any], *numbers: Any) -> None:
        self._program.append(change(who, rule, *numbers))

    def flavour(self, who: Who, rule: Callable[..., Any], *numbers: Any) -> None:
        pass

    def stage(self, rule: Callable[..., T], *args: Any, **named: Any) -> T:
        tree = self._staged(rule, args, named, self.answers)
        if tree.asked:
            self._use(tree.asked)
        if not tree.program:
            ending = self._branch(tree.endings)
        else:
            ending = tree.endings[0][0]
            if self._search.inline or any(end.value != ending.value for end, _ in tree.endings):
                return rule(self, *args, **named)
            # However the stage goes, what follows is the same, so there is no need to branch.
            self._program += tree.program
            if len(tree.endings) > 1:
                ending = _Ending(ending.value, self.answers, tree.asked)
        self.answers, self.unsure = ending.answers, self.unsure | ending.unsure
        value: T = ending.value
        return value

    def repeat(self, rule: Callable[..., tuple[T, bool]], value: T, *numbers: Any) -> T:
        def passes() -> Chances[_Ending]:
            going = {(value, self.answers): 1.0}
            done: dict[_Ending, float] = defaultdict(float)
            while going:
                last, going = going, defaultdict(float)
                for (now, answers), chance in last.items():
                    tree = self._staged(rule, (now, *numbers), {}, answers)
                    self._search.budget.spend(REPLAY)
                    self._use(tree.asked)
                    for ((after, again), left, unsure), share in tree.endings:
                        if not again:
                            done[_Ending(after, left, unsure)] += chance * share
                        elif chance * share > _NEGLIGIBLE:
                            going[after, left] += chance * share
            return tuple(done.items())

        # A replay whose script covers the loop has no need to run it.
        scripted = self._position < len(self._script)
        ending = self._follow_script() if scripted else self._fork(passes(), chosen=False)
        self.answers = ending.answers
        result: T = ending.value
        return result

    def _staged(
        self,
        rule: Callable[..., Any],
        args: tuple[Any, ...],
        named: dict[str, Any],
        answers: Queues,
    ) -> _Tree:
        chooser, budget = self._search.chooser, self._search.budget
        key = (rule, args, tuple(named.items()), answers, chooser)
        if (tree := _STAGES.get(key)) is None:
            search = _Search(
                None, lambda play: rule(play, *args, **named), answers, chooser, budget
            )
            tree = _STAGES.keep(key, search.tree(), search.replays)
        return tree

    def _answer(self, name: str) -> str | None:
        queues = dict(self.answers)
        if not queues.get(name):
            return None
        self._use({name})
        first, *rest = queues[name]
        queues[name] = tuple(rest)
        self.answers = tuple(item for item in queues.items() if item[1])
        return first

    def _use(self, names: frozenset[str] | set[str]) -> None:
        if not self.unsure.isdisjoint(names):
            raise _Entangled
        self._search.asked |= names

    def _branch(self, options: Sequence[tuple[T, float]], chosen: bool = False) -> T:
        if len(options) == 1:
            return options[0][0]
        if self._position == len(self._script):
            self._fork(options, chosen)
        option: T = self._follow_script()
        return option

    def _fork(self, options: Sequence[tuple[Any, float]], chosen: bool) -> Any:
        raise _Forked(options, chosen)

    def _follow_script(self) -> Any:
        self._position += 1
        self._mark = len(self._program)
        return self._script[self._position - 1]


class _Stages(dict[Any, _Tree]):
    """Stages already worked out. It starts afresh when they add up to too many replays."""

    replays = 0

    def keep(self, key: Any, tree: _Tree, replays: int) -> _Tree:
        if self.replays > _CACHED_REPLAYS:
            self.clear()
            self.replays = 0
        self.replays += replays
        self[key] = tree
        return tree


_STAGES = _Stages()
