"""A forecast of rounds: calculated where the budget allows, and simulated where it does not."""

from collections.abc import Hashable
from threading import Lock
from typing import Any, NamedTuple

from woundbook.core.errors import InvalidInput
from woundbook.core.table import DOWN, Table, Who
from woundbook.odds.budget import Budget, OverBudget
from woundbook.odds.chains.encounter import Encounter
from woundbook.odds.request import Rounds, playing
from woundbook.odds.simulate import Progress, simulate

Figures = dict[Who, dict[str, Any]]

_KEPT_ROWS = 50_000
_ROUNDS_SHARE = 0.2
_SIMULATION_SHARE = 0.3

# Chains share their tables of states, which are not safe to fill from two threads.
_lock = Lock()
_answers: dict[Hashable, Figures] = {}
_sizes: dict[Hashable, int] = {}


class Fallback(NamedTuple):
    """What to do about an encounter that is too large."""

    exact: bool = False
    seed: int = 0
    progress: Progress | None = None
    share: float = 1.0
    """The part of the usual simulation that may be run, where many forecasts share a budget."""


def forecast_rounds(
    table: Table, rounds: Rounds, budget: Budget, fallback: Fallback
) -> tuple[Figures, int | None]:
    """Each character's figures, and the number of runs if they were simulated."""
    key = _gist(table, rounds)
    try:
        with _lock:
            if key not in _answers:
                figures = _calculate(table, rounds, budget)
                if any(each["not_calculated"] for each in figures.values()):
                    return figures, None
                _keep(key, figures, rounds.length * len(figures))
            return _answers[key], None
    except OverBudget as reason:
        if fallback.exact:
            raise InvalidInput(f"cannot be calculated exactly: {reason}") from None
        return _simulate(table, rounds, budget, fallback, str(reason))


def stays_up(table: Table, rounds: Rounds, who: Who, budget: Budget) -> float:
    """The chance of not being down after the last round. Raises OverBudget."""
    with _lock:
        last = Encounter(table, rounds).outlooks(budget)[who][-1]
    return last["well"] + last["hurt"]


def _gist(table: Table, rounds: Rounds) -> Hashable:
    steps = []
    for number, step in enumerate(rounds.steps):
        for pick in step:
            with playing(table, pick):
                action = pick.action
                gist = type(action), action.gist(table), tuple(action.answers.items())
                steps.append((number, pick.chance, gist))
    return table.ruleset, tuple(table.states.items()), rounds._replace(steps=()), tuple(steps)


def _keep(key: Hashable, figures: Figures, size: int) -> None:
    if sum(_sizes.values()) > _KEPT_ROWS:
        _answers.clear()
        _sizes.clear()
    _answers[key], _sizes[key] = figures, size + 20


def _calculate(table: Table, rounds: Rounds, budget: Budget) -> Figures:
    encounter = Encounter(table, rounds)
    outlooks = encounter.outlooks(budget.share(_ROUNDS_SHARE))
    figures: Figures = {
        who: {"rounds": each, "not_calculated": {}} for who, each in outlooks.items()
    }
    means = budget.share(0.5 if rounds.best_for else 0.7)
    for who, figure in figures.items():
        try:
            figure["mean_rounds_to_down"] = encounter.mean_rounds_to_down(who, means)
        except OverBudget as reason:
            figure["not_calculated"]["mean_rounds_to_down"] = f"with no limit on rounds, {reason}"
    if who_chooses := rounds.best_for:
        try:
            best = Encounter(table, rounds, who_chooses).best_survival(who_chooses, budget)
            figures[who_chooses]["best_survival"] = best
        except OverBudget as reason:
            figures[who_chooses]["not_calculated"]["best_survival"] = str(reason)
    return figures


def _simulate(
    table: Table, rounds: Rounds, budget: Budget, fallback: Fallback, why: str
) -> tuple[Figures, int | None]:
    figures: Figures = {who: {"rounds": None, "not_calculated": {}} for who in table.characters}
    for who, figure in figures.items():
        if table.states[who].outlook in DOWN:
            figure["mean_rounds_to_down"] = 0.0
        else:
            figure["not_calculated"]["mean_rounds_to_down"] = why
        if who == rounds.best_for:
            figure["not_calculated"]["best_survival"] = why
    share = budget.share(_SIMULATION_SHARE * fallback.share)
    try:
        outlooks, runs = simulate(table, rounds, share, fallback.seed, fallback.progress)
    except OverBudget as reason:
        for figure in figures.values():
            figure["not_calculated"]["rounds"] = str(reason)
        return figures, None
    return {who: {**figures[who], "rounds": outlooks[who]} for who in figures}, runs
