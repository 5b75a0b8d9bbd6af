"""A forecast of rounds: calculated where the budget allows, and simulated where it does not."""

from collections.abc import Hashable
from math import isclose
from typing import Any

from woundbook.core.errors import InvalidInput
from woundbook.core.model import fingerprint
from woundbook.core.table import DOWN, Table, Who
from woundbook.odds import caches
from woundbook.odds.budget import WORK, Budget, OverBudget
from woundbook.odds.chains.solver import Solver
from woundbook.odds.chains.transitions import TransitionTables
from woundbook.odds.request import Rounds, odds_key
from woundbook.odds.simulate import Fallback, simulate

Figures = dict[Who, dict[str, Any]]

_ROUNDS_SHARE, _MEANS_SHARE, _BEST_SHARE, _METERS_SHARE = 0.38, 0.3, 0.8, 0.4
_SIMULATION = WORK / 5
"""A fixed amount, so that a seed gives the same runs whatever was spent before them."""
_TOO_LARGE = "the forecast is too large to calculate, and a simulation cannot give this figure"


def forecast_rounds(
    table: Table, rounds: Rounds, budget: Budget, fallback: Fallback
) -> tuple[Figures, int | None]:
    """Each character's figures, and the number of runs if they were simulated."""
    figures, runs = _outlooks(table, rounds._replace(meters=False), budget, fallback)
    if not rounds.meters:
        return figures, runs
    # Meters need more states kept apart, so they are solved last, and cost no other figure.
    try:
        if runs or not all(each["rounds"] for each in figures.values()):
            raise OverBudget(_TOO_LARGE)
        means = _mean_meters(table, rounds, budget.share(_METERS_SHARE))
    except OverBudget as reason:
        missing = {"mean_meters": str(reason)}
        more = {w: {"not_calculated": f["not_calculated"] | missing} for w, f in figures.items()}
    else:
        more = {who: {"mean_meters": means[who]} for who in figures}
    return {who: figures[who] | more[who] for who in figures}, runs


def _mean_meters(table: Table, rounds: Rounds, budget: Budget) -> dict[Who, dict[str, list[float]]]:
    # A game may draw a meter from the sheet as well as the state.
    key = _cache_key(table, rounds), fingerprint(table.characters)
    if (means := caches.figures.get(key)) is None:
        with caches.transitions.borrowed() as kept:
            solver = Solver(table, rounds, kept)
            means = {who: solver.meters(who, budget) for who in table.characters}
        caches.figures.keep(key, means, _weight(table, rounds))
    return dict(means)


def _weight(table: Table, rounds: Rounds) -> int:
    return (rounds.length + 3) * len(table.characters) + 3 * len(rounds.picks)


def _outlooks(
    table: Table, rounds: Rounds, budget: Budget, fallback: Fallback
) -> tuple[Figures, int | None]:
    key = _cache_key(table, rounds)
    if (figures := caches.figures.get(key)) is not None:
        return figures, None
    try:
        with caches.transitions.borrowed() as kept:
            figures = _calculate(table, rounds, kept, budget)
        if not any(each["not_calculated"] for each in figures.values()):
            caches.figures.keep(key, figures, _weight(table, rounds))
        return figures, None
    except OverBudget as reason:
        if fallback.exact:
            raise InvalidInput(f"cannot be calculated exactly: {reason}") from None
    return _simulate(table, rounds, budget, fallback)


def stays_up(table: Table, rounds: Rounds, who: Who, budget: Budget) -> float:
    """The chance of not being down after the last round. Raises OverBudget."""
    with caches.transitions.borrowed() as kept:
        return _up(Solver(table, rounds._replace(meters=False), kept).outlooks(who, budget))


def _cache_key(table: Table, rounds: Rounds) -> Hashable:
    steps = tuple([tuple([odds_key(table, pick) for pick in step]) for step in rounds.steps])
    return table.ruleset, tuple(table.states.items()), rounds._replace(steps=()), steps


def _calculate(table: Table, rounds: Rounds, kept: TransitionTables, budget: Budget) -> Figures:
    figures = _by_default(table, rounds, kept, budget)
    if who := rounds.best_for:
        default = _up(figures[who]["rounds"])
        try:
            best = Solver(table, rounds, kept, who).best_survival(who, budget.share(_BEST_SHARE))
        except OverBudget as reason:
            figures[who]["not_calculated"]["best_survival"] = str(reason)
        else:
            # Rounding alone must not make the best look different from the default.
            same = best is None or isclose(best, default, rel_tol=1e-12)
            figures[who]["best_survival"] = default if same else best
    return figures


def _by_default(table: Table, rounds: Rounds, kept: TransitionTables, budget: Budget) -> Figures:
    solver, share = Solver(table, rounds, kept), budget.share(_ROUNDS_SHARE)
    figures: Figures = {
        who: {"rounds": solver.outlooks(who, share), "not_calculated": {}}
        for who in table.characters
    }
    means = budget.share(_MEANS_SHARE)
    for who, figure in figures.items():
        try:
            figure["mean_rounds_to_down"] = solver.mean_rounds_to_down(who, means.share(0.7))
        except OverBudget as reason:
            figure["not_calculated"]["mean_rounds_to_down"] = f"with no limit on rounds, {reason}"
    return figures


def _up(outlooks: list[dict[str, float]]) -> float:
    return min(outlooks[-1]["well"] + outlooks[-1]["hurt"], 1.0)


def _simulate(
    table: Table, rounds: Rounds, budget: Budget, fallback: Fallback
) -> tuple[Figures, int | None]:
    figures: Figures = {who: {"rounds": None, "not_calculated": {}} for who in table.characters}
    for who, figure in figures.items():
        if table.states[who].outlook in DOWN:
            figure["mean_rounds_to_down"] = 0.0
        else:
            figure["not_calculated"]["mean_rounds_to_down"] = _TOO_LARGE
        if who == rounds.best_for:
            figure["not_calculated"]["best_survival"] = _TOO_LARGE
    share = budget.at_most(_SIMULATION * fallback.share)
    try:
        outlooks, runs = simulate(table, rounds, share, fallback.seed, fallback.progress)
    except OverBudget as reason:
        for figure in figures.values():
            figure["not_calculated"]["rounds"] = str(reason)
        return figures, None
    return {who: {**figures[who], "rounds": outlooks[who]} for who in figures}, runs
