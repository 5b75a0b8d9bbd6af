"""The fields of a scenario's `forecast`, and its rounds, checked against its table."""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput, WoundbookError, within
from woundbook.core.model import Model
from woundbook.core.questions import Roll
from woundbook.core.table import Table, Who
from woundbook.core.values import Name, Numeric
from woundbook.core.words import fold

MOST_ROUNDS = 1_000
MOST_PER_ROUND = 200


class Request(Model):
    """A scenario's `forecast`."""

    fight: Any = Field(
        default=None,
        description="A whole fight: `party`, `enemies`, `tactics`, `first`, `rounds`, `runs`.",
    )
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS), Numeric] | None = None
    repeat: Annotated[list[Any], Field(max_length=MOST_PER_ROUND)] | None = Field(
        default=None,
        description="One round: actions, or `one_of` a list of actions with a `weight` each.",
    )
    stop_when_down: bool = False
    best_for: Name | None = None
    mean_meters: bool = Field(default=False, description="Also find each meter's mean by round.")
    action: Any = Field(default=None, description="An action whose own figures are wanted.")
    recovery: Name | None = Field(default=None, description="Whose recovery to forecast.")
    care: dict[str, Any] | None = Field(default=None, description="Care to compare with none.")
    advice: Any = Field(
        default=None, description="An action whose first open choice is to be weighed."
    )


class _OneOf(Model):
    one_of: Annotated[list[Any], Field(min_length=1, max_length=MOST_PER_ROUND)]


class _Weight(Model):
    weight: Annotated[float, Field(ge=0, le=1e9), Numeric] = 1.0


class Pick(NamedTuple):
    """An action in a step of a round, with its chance of being the one played."""

    chance: float
    action: Action
    place: str
    """Where it is in the request, for messages. No two picks have the same."""


class Rounds(NamedTuple):
    """The rounds that a forecast asks about, checked."""

    length: int
    steps: tuple[tuple[Pick, ...], ...]
    """One round. Where a step's chances add up to less than 1, the rest is nothing happening."""
    stop_when_down: bool
    best_for: Who | None
    meters: bool = False

    @property
    def picks(self) -> list[Pick]:
        return [pick for step in self.steps for pick in step]


def read_rounds(table: Table, request: Request) -> Rounds | None:
    if request.repeat is None and request.rounds is None and request.best_for is None:
        if request.mean_meters:
            raise InvalidInput("rounds is required with mean_meters")
        return None
    if request.repeat is None or request.rounds is None:
        raise InvalidInput(f"{'repeat' if request.repeat is None else 'rounds'} is required")
    steps = [_step(table, data, f"repeat: action {n}") for n, data in enumerate(request.repeat, 1)]
    with within("best_for"):
        best_for = table.find(request.best_for) if request.best_for else None
    return Rounds(
        request.rounds, tuple(steps), request.stop_when_down, best_for, request.mean_meters
    )


def _step(table: Table, data: Any, place: str) -> tuple[Pick, ...]:
    if not isinstance(data, Mapping) or "do" in data or "one_of" not in map(fold, map(str, data)):
        with within(place):
            return (Pick(1.0, read_repeatable(table, data), place),)
    with within(place):
        choices = _OneOf.parse(data).one_of
    picks, total = [], 0.0
    for number, choice in enumerate(choices, 1):
        with within(inner := f"{place}: one_of: item {number}"):
            weight, action = 1.0, choice
            if isinstance(choice, Mapping):
                action = {key: value for key, value in choice.items() if fold(str(key)) != "weight"}
                weight = _Weight.parse({k: v for k, v in choice.items() if k not in action}).weight
            total += weight
            if action != {}:
                picks.append(Pick(weight, read_repeatable(table, action), inner))
    if not total:
        raise InvalidInput(f"{place}: one_of: every weight is 0")
    return tuple(pick._replace(chance=pick.chance / total) for pick in picks if pick.chance)


def read_repeatable(table: Table, data: Any) -> Action:
    """An action whose names are at the table, and whose rolls are all left open."""
    action = table.ruleset.read_action(data)
    action.named(table, "who")
    action.named(table, "by")
    for name, answers in action.answers.items():
        if answers and isinstance(table.ruleset.asks[name], Roll):
            raise InvalidInput(f"answers: {name}: is a roll, and the odds follow every roll")
    return action


def odds_key(table: Table, pick: Pick) -> Hashable:
    """Equal for two picks that have the same odds from the same states."""
    action = pick.action
    with playing(table, pick.place):
        return pick.chance, type(action), action.odds_key(table), tuple(action.answers.items())


@contextmanager
def playing(table: Table, place: str) -> Iterator[None]:
    """Errors from a repeated action get its place, and names for their mentions."""
    with within(place):
        try:
            yield
        except WoundbookError as error:
            error.message = table.spell(error.message)
            raise
