"""Playing an action once with random dice, keeping no log and taking no short cut."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, TypeVar

from woundbook.core.actions import Action
from woundbook.core.dice import Dice
from woundbook.core.errors import Refused
from woundbook.core.play import Play
from woundbook.core.questions import Choice, Roll
from woundbook.core.table import Table, Who
from woundbook.odds.policy import DEFAULTS, Policy, Queues, first_offered, take_answer
from woundbook.odds.request import playing

T = TypeVar("T")


def _always(_result: Mapping[str, Any]) -> bool:
    return True


class Move(NamedTuple):
    """An action that a simulation plays again and again."""

    action: Action
    place: str
    """Where it is in the request, for messages."""
    policy: Policy = DEFAULTS
    goes_on: Callable[[Mapping[str, Any]], bool] = _always
    """Whether its `result` leaves the character an action, as the start of a turn may not."""


class UnattendedPlay(Play[Any, Any, Any]):
    """Answers each choice from the action's own answers, or else by a policy. Keeps the result."""

    def __init__(self, table: Table, answers: Queues, policy: Policy) -> None:
        super().__init__(table)
        self._answers, self._policy = answers, policy
        self.fields: dict[str, Any] = {}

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
        typed, self._answers = take_answer(self._answers, choice.name)
        answers = self._policy.preferred(owner, choice.name) if typed is None else [typed]
        return first_offered(answers, options, default)

    def result(self, **fields: Any) -> None:
        self.fields.update(fields)


class OneRun(UnattendedPlay):
    """Plays one move. Afterwards, `changed` holds the new states."""

    def __init__(self, table: Table, move: Move, rng: Random) -> None:
        super().__init__(table, tuple(move.action.answers.items()), move.policy)
        self._move, self._rng = move, rng
        self.rolls = 0

    def run(self) -> bool:
        """Whether the move `goes_on`. One that is refused changes nothing. Raises InvalidInput."""
        try:
            with playing(self.table, self._move.place):
                self._move.action.perform(self)
        except Refused:
            self.changed.clear()
            return True
        return self._move.goes_on(self.fields)

    def roll(self, roll: Roll, dice: Dice[T], owner: Who | None, detail: str = "") -> T:
        self.rolls += 1
        return dice.read(dice.throw(self._rng))
