"""The plain replay: the odds found the slow way, to check the engine against.

It plays the rules on whole tables, with no stages, lumping, groups, arrays or caches. It either
follows every answer, or throws seeded dice that two replays can share.
"""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from hashlib import shake_128
from struct import unpack
from typing import Any, NamedTuple, TypeVar

from woundbook.core.actions import Action
from woundbook.core.dice import Dice
from woundbook.core.errors import InvalidInput, Refused
from woundbook.core.play import Play
from woundbook.core.questions import Choice, Roll, offered
from woundbook.core.ruleset import Plan
from woundbook.core.table import OUTLOOKS, Table, Who

T = TypeVar("T")
States = tuple[Any, ...]
"""Every state at a table, in the table's order."""

_DICE_BIASES = (1.0, 0.4, 1.0, 2.0)
"""Some seeds favour high or low faces, so that rare results come up."""


class TooLarge(Exception):
    """There are too many ways to go for the replays that are allowed."""


def states_of(table: Table) -> States:
    return tuple(table.states.values())


def with_states(table: Table, states: States) -> Table:
    return replace(table, states=dict(zip(table.states, states, strict=True)))


class Shortcuts(NamedTuple):
    """How a replay differs from play at the table."""

    flavour: bool = True
    """False leaves flavour out."""
    chooser: Who | None = None
    """Whose choices are open."""
    lumped: tuple[Who, Plan] | None = None
    """For whom `play.needs` follows a plan."""


NO_SHORTCUTS, NO_FLAVOUR = Shortcuts(), Shortcuts(flavour=False)


class _PlainPlay(Play[Any, Any, Any]):
    """Plays an action. Choices take its answers or their defaults, but for those left open."""

    def __init__(self, table: Table, shortcuts: Shortcuts = NO_SHORTCUTS) -> None:
        super().__init__(table)
        self._flavour, self._chooser, self._lumped = shortcuts
        self._typed: dict[str, list[str]] = {}
        self.skipped: set[str] = set()
        """The details that it told the rule were not needed."""

    @abstractmethod
    def throw(self, roll: Roll, dice: Dice[T], owner: Who | None) -> T: ...

    @abstractmethod
    def pick(self, choice: Choice, options: Sequence[T]) -> T: ...

    def run(self, action: Action) -> States:
        """The states afterwards. A refusal changes none."""
        self._typed = {name: list(queue) for name, queue in action.answers.items()}
        try:
            action.perform(self)
        except Refused:
            self.changed.clear()
        return tuple({**self.table.states, **self.changed}.values())

    def roll(self, roll: Roll, dice: Dice[T], owner: Who | None, detail: str = "") -> T:
        if not dice.count:
            return dice.read(())
        if self._typed.get(roll.name):
            return dice.typed(self._typed[roll.name].pop(0))
        if roll.flavour and not self._flavour:
            return dice.chances()[-1][0]
        return self.throw(roll, dice, owner)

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
        if self._typed.get(choice.name):
            option = offered(self._typed[choice.name].pop(0), options)
            return default if option is None else option
        return self.pick(choice, options) if owner and owner == self._chooser else default

    def flavour(self, who: Who, rule: Callable[..., Any], *numbers: Any) -> None:
        if self._flavour:
            super().flavour(who, rule, *numbers)

    def needs(self, who: Who, detail: str) -> bool:
        if not self._lumped or who != self._lumped[0] or self._lumped[1].needs(detail):
            return True
        self.skipped.add(detail)
        return False


class SeededPlay(_PlainPlay):
    """With one seed, a question gets the same faces, whatever else is asked."""

    def __init__(self, table: Table, seed: int, shortcuts: Shortcuts = NO_SHORTCUTS) -> None:
        super().__init__(table, shortcuts)
        self.seed = seed
        self.asked: list[tuple[str, int, int]] = []
        """Each question's name, with its number of dice and their sides, or 1 and its options."""
        self._times: dict[str, int] = {}

    @staticmethod
    def fair_seeds(count: int) -> range:
        return range(0, 2 * count, 2)

    def throw(self, roll: Roll, dice: Dice[T], owner: Who | None) -> T:
        return dice.read(self._faces(roll.name, owner, dice.count, dice.sides))

    def pick(self, choice: Choice, options: Sequence[T]) -> T:
        return options[self._faces(choice.name, None, 1, len(options))[0] - 1]

    def after(self, action: Action) -> Table:
        """The table after an action, which is skipped if it does not suit the sheets."""
        try:
            return with_states(self.table, self.run(action))
        except InvalidInput:
            return self.table

    def _faces(self, name: str, owner: Who | None, count: int, sides: int) -> list[int]:
        self.asked.append((name, count, sides))
        question = f"{name} {owner}"
        times = self._times[question] = self._times.get(question, 0) + 1
        # A hash is far quicker than seeding a generator for each question.
        noise = shake_128(f"{self.seed} {question} {times}".encode()).digest(4 * count)
        bias = _DICE_BIASES[self.seed % 4]
        return [int(sides * (each / 2**32) ** bias) + 1 for each in unpack(f"<{count}I", noise)]


class _Unanswered(Exception):
    """Its arguments are the kind of question, and its answers with their weights."""


class _ScriptedPlay(_PlainPlay):
    def __init__(self, table: Table, script: Sequence[Any], shortcuts: Shortcuts) -> None:
        super().__init__(table, shortcuts)
        self._script = list(script)

    def throw(self, roll: Roll, dice: Dice[T], owner: Who | None) -> Any:
        if not self._script:
            raise _Unanswered("roll", dice.chances())
        return self._script.pop(0)

    def pick(self, choice: Choice, options: Sequence[T]) -> Any:
        if not self._script:
            raise _Unanswered("choice", [(option, 1.0) for option in options])
        return self._script.pop(0)


class Tree(NamedTuple):
    """An `end` with its states, or a `roll` or `choice` with its subtrees and their weights."""

    kind: str
    content: Any

    def leaves(self, chance: float = 1.0) -> Iterator[tuple[States, float]]:
        """Each end and its chance, if every option of a choice is as likely as the next."""
        if self.kind == "end":
            yield self.content, chance
            return
        for branch, weight in self.content:
            share = weight / len(self.content) if self.kind == "choice" else weight
            yield from branch.leaves(chance * share)


class ExactReplay:
    """Follows every answer. Each method raises TooLarge once `replays` are used up."""

    def __init__(self, replays: int) -> None:
        self._replays = replays

    def tree(self, table: Table, action: Action, shortcuts: Shortcuts = NO_SHORTCUTS) -> Tree:
        def grow(*script: Any) -> Tree:
            self._replays -= 1
            try:
                return Tree("end", _ScriptedPlay(table, script, shortcuts).run(action))
            except _Unanswered as unanswered:
                kind, answers = unanswered.args
            if len(answers) > self._replays:
                raise TooLarge
            return Tree(kind, [(grow(*script, answer), weight) for answer, weight in answers])

        return grow()


def advance(
    chances: dict[States, float], step: Callable[[States], Iterator[tuple[States, float]]]
) -> dict[States, float]:
    """The chance of each table's states after one more step."""
    after: dict[States, float] = defaultdict(float)
    for states, chance in chances.items():
        for end, share in step(states):
            after[end] += chance * share
    return after


def outlook_chances(table: Table, chances: dict[States, float], who: Who) -> dict[str, float]:
    place, outlooks = list(table.states).index(who), dict.fromkeys(OUTLOOKS, 0.0)
    for states, chance in chances.items():
        outlooks[states[place].outlook] += chance
    return {str(outlook): chance for outlook, chance in outlooks.items()}
