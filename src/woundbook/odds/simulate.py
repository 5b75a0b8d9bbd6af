"""Playing the rounds many times over, for encounters too large to calculate."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, pairwise
from random import Random
from typing import Any, NamedTuple, TypeVar

from woundbook.core.actions import Action
from woundbook.core.dice import Dice
from woundbook.core.errors import InvalidInput, Refused
from woundbook.core.play import Play
from woundbook.core.questions import Choice, Roll, offered
from woundbook.core.table import DOWN, OUTLOOKS, TABLE, Table, Who
from woundbook.odds.budget import CHANGE, REPLAY, Budget, OverBudget
from woundbook.odds.request import Pick, Rounds, playing

T = TypeVar("T")
Progress = Callable[[float], None]
Tally = dict[Who, list[dict[str, float]]]

MOST_RUNS = 10_000
FEWEST_RUNS = 100
_ROLL = 20
_ROW = 80


class Fallback(NamedTuple):
    """What to do about an encounter that is too large."""

    exact: bool = False
    seed: int = 0
    progress: Progress | None = None
    share: float = 1.0
    """The part of the usual simulation that may be run, where many forecasts share a budget."""


class _Sampler(Play[Any, Any, Any]):
    def __init__(self, table: Table, action: Action, rng: Random) -> None:
        super().__init__(table)
        self._answers = {name: deque(queue) for name, queue in action.answers.items()}
        self._rng = rng
        self.work, self.rolled = float(REPLAY), False

    def roll(self, roll: Roll, dice: Dice[T], owner: Who | None, detail: str = "") -> T:
        self.work += _ROLL + dice.count
        self.rolled = True
        return dice.read(dice.throw(self._rng))

    def choose(
        self,
        choice: Choice,
        options: Sequence[T],
        default: T,
        owner: Who | None,
        detail: str = "",
        about: Who | None = None,
    ) -> T:
        typed = self._answers.get(choice.name)
        option = offered(typed.popleft(), options) if typed and len(options) > 1 else None
        return default if option is None else option


def simulate(
    table: Table, rounds: Rounds, budget: Budget, seed: int, progress: Progress | None = None
) -> tuple[Tally, int]:
    """Each character's share of each outlook by round, and how many runs the budget allowed."""
    rng, work, runs = Random(seed), budget.left, 0
    budget.spend(_ROW * rounds.length * len(table.characters))
    # A count is kept as its change from the round before, so a run that ends early costs no more.
    shifts: list[list[dict[str, int]]]
    shifts = [[dict.fromkeys(OUTLOOKS, 0) for _ in range(rounds.length)] for _ in table.characters]
    with suppress(OverBudget):
        while runs < MOST_RUNS:
            history = _run(table, rounds, rng, budget)
            for own, outlooks in zip(shifts, zip(*history, strict=True), strict=True):
                own[0][outlooks[0]] += 1
                for number, (before, now) in enumerate(pairwise(outlooks), 1):
                    own[number][before] -= 1
                    own[number][now] += 1
            runs += 1
            if (work - budget.left) / runs * FEWEST_RUNS > 3 * work:
                break
            if progress and runs % 20 == 0:
                progress(max(runs / MOST_RUNS, 1 - budget.left / work))
    if progress:
        progress(1.0)
    if runs < FEWEST_RUNS:
        raise OverBudget("even simulating it needs more work than the budget allows")
    return {
        who: _shares(own, runs) for who, own in zip(table.characters, shifts, strict=True)
    }, runs


def _shares(shifts: list[dict[str, int]], runs: int) -> list[dict[str, float]]:
    counts = [accumulate([each[outlook] for each in shifts]) for outlook in OUTLOOKS]
    return [
        {outlook: times / runs for outlook, times in zip(OUTLOOKS, row, strict=True)}
        for row in zip(*counts, strict=True)
    ]


def margin_of_error(runs: int) -> float:
    """At 95% confidence, for the chance that is hardest to pin down: one half."""
    return float(1.96 * 0.5 / runs**0.5)


def _run(start: Table, rounds: Rounds, rng: Random, budget: Budget) -> list[list[str]]:
    """Everyone's outlook after each round, until nothing more can happen."""
    states = dict(start.states)
    table, history = replace(start, states=states), []
    # Actions that were refused or did nothing, without dice, since the table last changed.
    idle: set[str] = set()
    picks = len(rounds.picks)
    stopped = rounds.stop_when_down and any(states[w].outlook in DOWN for w in table.characters)
    for _ in range(rounds.length):
        for step in rounds.steps:
            if stopped or not (pick := _draw(step, rng)) or pick.place in idle:
                continue
            play = _Sampler(table, pick.action, rng)
            try:
                pick.action.perform(play)
            except Refused:
                play.changed.clear()
            except InvalidInput:
                with playing(table, pick):
                    raise
            budget.spend(play.work + CHANGE * len(play.changed))
            if changed := {who: new for who, new in play.changed.items() if new != states[who]}:
                states.update(changed)
                idle.clear()
                stopped = rounds.stop_when_down and any(
                    new.outlook in DOWN for who, new in changed.items() if who != TABLE
                )
            elif not play.rolled:
                idle.add(pick.place)
        budget.spend(len(states) + len(rounds.steps))
        history.append([states[who].outlook for who in table.characters])
        if stopped or len(idle) == picks:
            break
    return history


def _draw(step: Sequence[Pick], rng: Random) -> Pick | None:
    point = rng.random()
    for pick in step:
        point -= pick.chance
        if point < 0:
            return pick
    return None
