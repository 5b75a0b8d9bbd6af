"""Replaying a rule once for each answer to each question, with its changes written down."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from operator import itemgetter
from typing import Any, ClassVar, NamedTuple, TypeVar

from woundbook.core.dice import Chances, Dice
from woundbook.core.errors import Refused
from woundbook.core.play import Play, whole
from woundbook.core.questions import Choice, Roll
from woundbook.core.table import Who
from woundbook.odds import caches
from woundbook.odds.budget import REPLAY, Budget, OverBudget
from woundbook.odds.looks import Look, recall, remember
from woundbook.odds.policy import Policy, Queues, first_offered, take_answer
from woundbook.odds.programs import REFUSAL, Change, Fork, Program, change, fork
from woundbook.odds.thinning import thinned

T = TypeVar("T")
Ending = tuple[Any, Queues, frozenset[str]]
"""What a rule returned, the answers it left, and the questions for which that is unsure."""
_Forking = tuple[int, int, float, Sequence[tuple[Any, float]], bool]
"""The items, stages and chance with which a fork was reached, its options, and if it is chosen."""

_NEGLIGIBLE = 1e-18
_NONE: frozenset[str] = frozenset()
POLICY = Who("policy")
"""It is looked at as a state is, so that a stage serves all policies that answer it alike."""


@caches.memoised(1024)
def _preferred(owner: Who | None, choice: str) -> Callable[[Policy], tuple[str, ...]]:
    return lambda policy: policy.preferred(owner, choice)


class Tree(NamedTuple):
    """Every way that a rule can go: what it changes, and apart from that, how it ends."""

    program: Program
    endings: Chances[Ending]
    asked: frozenset[str]
    """The questions for which it reached an answer."""


class _DependsOnStage(Exception):
    """The rule of the explorer in its argument depends on how an earlier stage went."""


class LooksAtStates(Exception):
    """A stage that was explored with no table needs one."""


class _Seen(dict[Look, Any]):
    """Parts of states, each looked up when it is first wanted."""

    def __init__(self, table: Any, policy: Policy, caller: "Explorer | None") -> None:
        self._table, self._policy, self._caller = table, policy, caller

    def __missing__(self, key: Look) -> Any:
        who, part = key
        if self._caller:
            seen = self._caller.look(who, part)
        elif who == POLICY:
            seen = part(self._policy)
        elif self._table is None:
            raise LooksAtStates
        else:
            seen = part(self._table.states[who])
        self[key] = seen
        return seen


class Explorer(Play[Any, Any, Any]):
    """Replays a rule. Each replay follows a script, and past its end takes every first option."""

    least: ClassVar[float] = 0
    """The ways through a stage that are less likely than this are `thinned`."""

    def __init__(
        self,
        table: Any,
        answers: Queues,
        policy: Policy,
        budget: Budget,
        caller: "Explorer | None" = None,
    ) -> None:
        """A stage has no table. It sees the states as its `caller` has left them."""
        self.table = table
        self.seen = _Seen(table, policy, caller)
        """What the rule has looked at in the states that it began with, in order."""
        self.replays = 1
        self._given, self._policy, self._budget = answers, policy, budget
        self._has_preferences = bool(policy.preferences) or policy.covers is not None
        self._items: list[Change | Fork] = []
        self._asked = _NONE
        self._inline = False

    def tree(self, rule: Callable[..., Any], *args: Any) -> Tree:
        self._rule, self._args = rule, args
        self._endings: dict[Ending, float] = defaultdict(float)
        self._script: list[Any] = []
        self._forks: list[_Forking] = []
        self._met: list[Tree] = []
        """The stages that the script passes through, so that a replay need not look them up."""
        try:
            program = self._grow(1.0)
        except _DependsOnStage as dependence:
            if self not in dependence.args:
                raise
            self._inline = True
            return self.tree(rule, *args)
        except RecursionError:
            raise OverBudget("one action asks too many questions") from None
        return Tree(program, tuple(self._endings.items()), self._asked)

    def _grow(self, chance: float) -> Program:
        """The program from the end of the script on."""
        self._answers, self._unsure, self._chance = self._given, _NONE, chance
        self._position = self._mark = self._passed = 0
        self._items = items = []
        forks, known = self._forks, len(self._forks)
        try:
            value = self._rule(self, *self._args)
        except Refused:
            if self.table is None:
                raise TypeError("a stage may not refuse; do that before it") from None
            items.append(REFUSAL)
        else:
            self._endings[value, self._answers, self._unsure] += self._chance
        start = self._mark
        while len(forks) > known:
            self._take_other_options(items, *forks.pop())
        return tuple(items[start:]) if items else ()

    def _take_other_options(
        self, items: list[Any], mark: int, met: int, chance: float, options: Any, chosen: bool
    ) -> None:
        """Replace what followed the first option of the script's last fork with the whole fork."""
        script, grow, stages = self._script, self._grow, self._met
        self._budget.spend(len(options) * REPLAY * (1 + 2 * len(script)) / 3)
        self.replays += len(options) - 1
        programs = [tuple(items[mark:])]
        for script[-1], share in options[1:]:
            del stages[met:]
            programs.append(grow(chance * share))
        script.pop()
        if chosen or any(programs):
            shares = map(itemgetter(1), options)
            items[mark:] = fork(list(zip(programs, shares, strict=True)), chosen)

    def _branch(self, options: Sequence[tuple[T, float]], chosen: bool = False) -> T:
        option: T
        if len(options) == 1:
            return options[0][0]
        if (position := self._position) < len(self._script):
            self._mark, option = len(self._items), self._script[position]
        else:
            if self.least and not chosen:
                options = thinned(options, self.least / self._chance)
            self._forks.append((len(self._items), self._passed, self._chance, options, chosen))
            option, share = options[0]
            self._script.append(option)
            self._chance *= share
        self._position = position + 1
        return option

    # What the rule calls

    def roll(self, roll: Roll, dice: Dice[T], owner: Who | None, detail: str = "") -> T:
        if self._answers and dice.count and (typed := self._answer(roll.name)):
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
        if self._answers and (typed := self._answer(choice.name)):
            return first_offered([typed], options, default)
        if owner and owner == self._policy.chooser:
            return self._branch([(option, 1.0) for option in options], chosen=True)
        if self._has_preferences:
            preferred = self.seen[POLICY, _preferred(owner, choice.name)]
            return first_offered(preferred, options, default)
        return default

    def look(self, who: Who, part: Callable[[Any], T]) -> T:
        if not (changes := self._items and [item for item in self._items if who in item.touches]):
            seen: T = self.seen[who, part]
            return seen
        state = self.seen[who, whole]
        for item in changes:
            if isinstance(item, Fork):
                raise _DependsOnStage(self)
            state = item.apply(state)
        return part(state)

    def change(self, who: Who, rule: Callable[..., Any], *numbers: Any) -> None:
        self._items.append(change(who, rule, *numbers))

    def flavour(self, who: Who, rule: Callable[..., Any], *numbers: Any) -> None:
        pass

    def needs(self, who: Who, detail: str) -> bool:
        for each, needed in self._policy.needed:
            if each == who:
                return detail in needed
        return True

    def stage(self, rule: Callable[..., T], *args: Any, **named: Any) -> T:
        met, passed = self._met, self._passed
        if passed == len(met):
            met.append(self.staged(rule, args, named, self._answers))
        program, endings, asked = met[passed]
        self._passed = passed + 1
        value: T
        if not (program or self._given):  # most stages only roll
            value = (self._branch(endings) if len(endings) > 1 else endings[0][0])[0]
            return value
        if asked:
            self._use(asked)
        value, answers, unsure = endings[0][0] if program else self._branch(endings)
        if program:
            if self._inline or (len(endings) > 1 and any(e[0] != value for e, _ in endings)):
                return rule(self, *args, **named)
            # However the stage goes, what follows is the same, so there is no need to branch.
            self._items += program
            if len(endings) > 1:
                answers, unsure = self._answers, asked
        self._answers = answers
        if unsure:
            self._unsure |= unsure
        return value

    def repeat(self, rule: Callable[..., tuple[T, bool]], value: T, *numbers: Any) -> T:
        # Every replay reaches the same loop, so it is worked out once, as a stage is.
        key = "repeat", rule, value, numbers, self._answers, self._policy, type(self)
        if (tree := caches.stages.get(key)) is None:
            tree = self._passes(rule, value, numbers)
            caches.stages.keep(key, tree, len(tree.endings))
        self._use(tree.asked)
        value, self._answers, _ = self._branch(tree.endings)
        return value

    # Helpers

    def _passes(self, rule: Callable[..., Any], value: Any, numbers: tuple[Any, ...]) -> Tree:
        going, asked = {(value, self._answers): 1.0}, _NONE
        done: dict[Ending, float] = defaultdict(float)
        while going:
            last, going = going, defaultdict(float)
            for (now, answers), chance in last.items():
                tree = self.staged(rule, (now, *numbers), {}, answers)
                if tree.program:
                    raise OverBudget("an action has an open choice or a change inside a loop")
                self._budget.spend(REPLAY)
                asked |= tree.asked
                for ((after, again), left, unsure), share in tree.endings:
                    if not again:
                        done[after, left, unsure] += chance * share
                    elif chance * share > _NEGLIGIBLE:
                        going[after, left] += chance * share
        return Tree((), tuple(done.items()), asked)

    def explorer_for(self, stage: Callable[..., Any]) -> type["Explorer"]:
        return type(self)

    def staged(
        self,
        rule: Callable[..., Any],
        args: tuple[Any, ...],
        named: dict[str, Any],
        answers: Queues,
    ) -> Tree:
        """A stage's tree. One from the cache will do if it saw what it would see now."""
        kind, policy = self.explorer_for(rule), self._policy
        setting = kind, policy.chooser, policy.needed, self._has_preferences
        key = rule, args, tuple(named.items()) if named else (), answers, setting
        tree: Tree | None = recall(known := caches.stages.get(key), self.look)
        if tree is None:
            self._budget.spend(2 * REPLAY)
            explorer = kind(None, answers, policy, self._budget, self)
            tree = explorer.tree(partial(rule, **named) if named else rule, *args)
            size = (explorer.replays if tree.program else len(tree.endings)) + len(explorer.seen)
            caches.stages.keep(key, remember(known, explorer.seen.items(), tree), size + 3)
        return tree

    def _answer(self, name: str) -> str | None:
        answer, self._answers = take_answer(self._answers, name)
        if answer is not None:
            self._use(frozenset([name]))
        return answer

    def _use(self, names: frozenset[str]) -> None:
        """An earlier stage may or may not have used up the answers to those that are unsure."""
        if not self._unsure.isdisjoint(names):
            raise _DependsOnStage(self)
        self._asked |= names
