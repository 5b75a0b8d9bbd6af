"""Checks that stages, loops and changes depend on no more than they may."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple, TypeVar

from woundbook.core.actions import Action
from woundbook.core.dice import Dice
from woundbook.core.errors import Refused, WoundbookError
from woundbook.core.play import whole
from woundbook.core.questions import Choice, Roll
from woundbook.core.table import Table, Who
from woundbook.testing.faults import name_of
from woundbook.testing.replay import NO_FLAVOUR, SeededPlay

T = TypeVar("T")
Rule = Callable[..., Any]

_SHEETS, _STATES = "read a sheet, an option or `play.table`", "look at a state"
_CHANGES, _ASKS, _REFUSES = "make a change", "ask anything but a flavour roll", "refuse"
_FORBIDDEN = {
    "stage": (_SHEETS, _REFUSES),
    "repeat": (_SHEETS, _STATES, _REFUSES, _CHANGES),
    "change": (_SHEETS, _STATES, _REFUSES, _CHANGES, _ASKS),
    "flavour": (),
}
_EARLY_CALLS, _KEPT_CALLS, _SEEDS = 80, 12, range(24)


class Call(NamedTuple):
    """A rule that was given to `play.stage`, `repeat`, `change` or `flavour`."""

    kind: str
    rule: Rule
    args: tuple[Any, ...]
    named: tuple[tuple[str, Any], ...] = ()

    def __str__(self) -> str:
        given = [*map(repr, self.args), *(f"{name}={value!r}" for name, value in self.named)]
        return f"{name_of(self.rule)}({', '.join(given)})"

    def fault(self, problem: str) -> AssertionError:
        return AssertionError(f"`{name_of(self.rule)}`, given to `play.{self.kind}`, {problem}")

    def outcome(self, table: Table, seed: int) -> Any:
        """What it returns and changes at this table, with these dice and without flavour."""
        play = SeededPlay(table, seed, NO_FLAVOUR)
        try:
            return self.rule(play, *self.args, **dict(self.named)), play.changed
        except WoundbookError as error:
            return type(error)


class CallMemory:
    """The odds reuse a call's result, so a call must give the same one whenever it is made."""

    def __init__(self) -> None:
        self._rng = Random(0)
        self._earlier: dict[Rule, list[tuple[Call, Table, int, Any]]] = defaultdict(list)
        self._first: dict[Hashable, Call] = {}
        self._calls: Counter[Rule] = Counter()
        self._shown: set[str] = set()

    def is_due(self, call: Call) -> bool:
        """Every early call of a rule is checked, and then a few, as each check runs it again."""
        self._calls[call.rule] += 1
        return self._rng.randrange(min(1 + self._calls[call.rule] // _EARLY_CALLS, 10)) == 0

    def check(self, call: Call, table: Table) -> None:
        seed = self._rng.randrange(1000)
        try:
            first = self._first.setdefault(call, call)
        except TypeError:
            raise call.fault(f"needs hashable arguments: {call}") from None
        if first is not call and (shown := repr(call)) != repr(first) and shown not in self._shown:
            self._shown.add(shown)
            if any(first.outcome(table, each) != call.outcome(table, each) for each in _SEEDS):
                raise call.fault(f"has equal arguments that act differently: {first} and {call}")
        if earlier := self._earlier[call.rule]:
            old, then, its_seed, outcome = self._rng.choice(earlier)
            if (now := old.outcome(then, its_seed)) != outcome:
                raise call.fault(
                    "reads a global or closure that is not in its arguments: with the same dice, "
                    f"{old} gave {outcome}, and later {now}"
                )
        if len(earlier) < _KEPT_CALLS:
            outcome = call.outcome(table, seed)
            # A result that does not even equal its own repeat cannot be compared later.
            if outcome == call.outcome(table, seed):
                earlier.append((call, table, seed, outcome))


class WatchedPlay(SeededPlay):
    """Notes what a rule does, and raises AssertionError as soon as it does what it may not."""

    def __init__(self, table: Table, seed: int, memory: CallMemory) -> None:
        self._inside: list[Call] = []
        self._memory, self._looks = memory, 0
        self.calls: list[Call] = []
        self.rolls: list[tuple[Roll, Dice[Any]]] = []
        self.choices: list[tuple[Choice, Sequence[Any], Who | None]] = []
        """Each choice, with its options other than the default, and its owner."""
        self.reached: dict[Who, None] = {}
        """Those whose states it looked at or changed."""
        self.details: set[tuple[Who, str]] = set()
        """What it asked `needs` about."""
        self.results: list[tuple[dict[str, Any], list[str]]] = []
        """The fields of each `result`, with the kinds of call inside which they were given."""
        super().__init__(table, seed)

    @property
    def table(self) -> Table:
        self._permit(_SHEETS)
        return self._table

    @table.setter
    def table(self, table: Table) -> None:
        self._table = table

    def look(self, who: Who, part: Callable[[Any], T]) -> T:
        self._permit(_STATES)
        self._looks += self._inside[-1].kind != "flavour" if self._inside else 0
        return part(self._state(who))

    def roll(self, roll: Roll, dice: Dice[T], owner: Who | None, detail: str = "") -> T:
        if not roll.flavour:
            self._permit(_ASKS)
        self.rolls.append((roll, dice))
        return super().roll(roll, dice, owner, detail)

    def choose(
        self,
        choice: Choice,
        options: Sequence[T],
        default: T,
        owner: Who | None,
        detail: str = "",
        about: Who | None = None,
    ) -> T:
        self._permit(_ASKS)
        if len(options) > 1:
            self.choices.append((choice, [each for each in options if each != default], owner))
        return super().choose(choice, options, default, owner, detail, about)

    def change(self, who: Who, rule: Rule, *numbers: Any) -> None:
        self._permit(_CHANGES)
        self.changed[who] = self._call(Call("change", rule, (who, self._state(who), *numbers)))

    def flavour(self, who: Who, rule: Rule, *numbers: Any) -> None:
        # The odds never run it, so it may read what it likes.
        self.calls.append(call := Call("flavour", rule, (who, *numbers)))
        inside, self._inside = self._inside, [call]
        try:
            self.changed[who] = rule(self, who, self.look(who, whole), *numbers)
        finally:
            self._inside = inside

    def stage(self, rule: Rule, *args: Any, **named: Any) -> Any:
        call, looks = Call("stage", rule, args, tuple(named.items())), self._looks
        result = self._call(call)
        if result is not None and self._looks > looks:
            raise call.fault("may not look at a state and also return a value")
        return result

    def repeat(self, rule: Callable[..., tuple[T, bool]], value: T, *numbers: Any) -> T:
        again = True
        while again:
            value, again = self._call(Call("repeat", rule, (value, *numbers)))
        return value

    def needs(self, who: Who, detail: str) -> bool:
        self.details.add((who, detail))
        return True

    def result(self, **fields: Any) -> None:
        self.results.append((fields, [call.kind for call in self._inside]))

    def _state(self, who: Who) -> Any:
        self.reached[who] = None
        return self.changed.get(who, self._table.states[who])

    def _call(self, call: Call) -> Any:
        changed = dict(self.changed)
        self.calls.append(call)
        self._inside.append(call)
        try:
            result = call.rule(self, *call.args, **dict(call.named))
        except Refused:
            self._permit(_REFUSES)
            raise
        finally:
            self._inside.pop()
        if self._memory.is_due(call):
            self._memory.check(call, replace(self._table, states={**self._table.states, **changed}))
        return result

    def _permit(self, operation: str) -> None:
        for call in reversed(self._inside):
            if operation in _FORBIDDEN[call.kind]:
                raise call.fault(f"may not {operation}; do that before, and pass in what it needs")


def check_closures(calls: Sequence[Call], again: Sequence[Call]) -> None:
    """Given the calls of two equal plays: a function made afresh in each must capture no values."""
    for call, twin in zip(calls, again, strict=False):
        if call.kind not in ("stage", "repeat") or call.rule is twin.rule:
            continue
        for place, cell in enumerate(getattr(call.rule, "__closure__", None) or ()):
            with suppress(ValueError):  # the cell is empty
                if not callable(cell.cell_contents):
                    name = call.rule.__code__.co_freevars[place]
                    raise call.fault(f"reads `{name}` from a closure; pass it as an argument")


def check_results(play: WatchedPlay, action: Action) -> None:
    """The fields of `result` that the odds read must be given where the odds can see them."""
    for fields, kinds in play.results:
        for field in action.result_chances.values():
            if field in fields and ("change" in kinds or "flavour" in kinds):
                raise AssertionError(f"`result_chances` reads `{field}`; give it outside a change")
    turns = play.table.ruleset.turns
    if not turns or type(action) is not turns.start:
        return

    def leaves_action(results: Sequence[dict[str, Any]]) -> bool | None:
        with suppress(KeyError):
            return bool(turns.leaves_action({k: v for each in results for k, v in each.items()}))
        return None

    outer = [fields for fields, kinds in play.results if not kinds]
    if leaves_action(outer) != leaves_action([fields for fields, _ in play.results]):
        raise AssertionError(
            "`leaves_action` reads a `result` that is given in a stage or change; "
            "give it in the action's own rule"
        )
