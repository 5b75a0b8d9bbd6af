"""Playing the rounds many times over, for encounters too large to calculate."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any, TypeVar

from woundbook.core.actions import Action
from woundbook.core.dice import Dice
from woundbook.core.errors import Refused
from woundbook.core.play import Play
from woundbook.core.questions import Choice, Roll, offered
from woundbook.core.table import DOWN, OUTLOOKS, Table, Who
from woundbook.odds.budget import REPLAY, Budget, OverBudget
from woundbook.odds.request import Pick, Rounds, playing

T = TypeVar("T")
Progress = Callable[[float], None]
Tally = dict[Who, list[dict[str, float]]]

MOST_RUNS = 10_000
FEWEST_RUNS = 100


class _Sampler(Play[Any, Any, Any]):
    def __init__(self, table: Table, action: Action, rng: Random, budget: Budget) -> None:
        super().__init__(table)
        self._answers = {name: deque(queue) for name, queue in action.answers.items()}
        self._rng, self._budget = rng, budget

    def roll(self, roll: Roll, dice: Dice[T], owner: Who | None, detail: str = "") -> T:
        self._budget.spend(REPLAY + dice.count)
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
    budget.spend(rounds.length * len(table.characters))
    tally: Tally = {
        who: [dict.fromkeys(OUTLOOKS, 0.0) for _ in range(rounds.length)]
        for who in table.characters
    }
    with suppress(OverBudget):
        while runs < MOST_RUNS:
            for number, outlooks in enumerate(_run(table, rounds, rng, budget)):
                for who, outlook in zip(table.characters, outlooks, strict=True):
                    tally[who][number][outlook] += 1
            runs += 1
            if progress and runs % 20 == 0:
                progress(max(runs / MOST_RUNS, 1 - budget.left / work))
    if progress:
        progress(1.0)
    if runs < FEWEST_RUNS:
        raise OverBudget("even simulating it needs more work than the budget allows")
    shares = {
        who: [{outlook: times / runs for outlook, times in each.items()} for each in by_round]
        for who, by_round in tally.items()
    }
    return shares, runs


def margin_of_error(runs: int) -> float:
    """At 95% confidence, for the chance that is hardest to pin down: one half."""
    return float(1.96 * 0.5 / runs**0.5)


def _run(start: Table, rounds: Rounds, rng: Random, budget: Budget) -> list[list[str]]:
    states = dict(start.states)
    table, history = replace(start, states=states), []

    def stopped() -> bool:
        return rounds.stop_when_down and any(
            states[who].outlook in DOWN for who in table.characters
        )

    for _ in range(rounds.length):
        for step in rounds.steps:
            if not stopped() and (pick := _draw(step, rng)):
                budget.spend(2 * REPLAY)
                play = _Sampler(table, pick.action, rng, budget)
                with playing(table, pick), suppress(Refused):
                    pick.action.perform(play)
                    states.update(play.changed)
        budget.spend(2 * len(states))
        history.append([states[who].outlook for who in table.characters])
    return history


def _draw(step: Sequence[Pick], rng: Random) -> Pick | None:
    point = rng.random()
    for pick in step:
        point -= pick.chance
        if point < 0:
            return pick
    return None
