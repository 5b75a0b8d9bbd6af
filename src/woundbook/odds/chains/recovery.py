"""Recovery: a ruleset's timed step, repeated until the patient is healed or dead."""

from typing import Any

import numpy as np

from woundbook.core.ruleset import Recovery
from woundbook.core.table import Table, Who, is_dead
from woundbook.odds.budget import ARRAY_CALL, Budget, OverBudget
from woundbook.odds.chains.operator import Array
from woundbook.odds.reply import Healing
from woundbook.odds.tree import values

DAY = 86_400
_FIGURES = ("healed", "dead", "mean_days", "median_days", "p90_days")
_MOST_STATES = 1_000
_CHARTED = 0.92
_DAYS_AT_ONCE = 50


def forecast_recovery(table: Table, who: Who, recovery: Recovery, budget: Budget) -> Healing:
    patient = table.characters[who].name
    try:
        states, moves = _chain(table, who, recovery, budget)
    except OverBudget as reason:
        reasons = dict.fromkeys(_FIGURES, str(reason))
        return Healing(patient=patient, healed=None, dead=None, not_calculated=reasons)
    waits = np.array([(recovery.due(state) or 0) / DAY for state in states])
    dead = np.array([is_dead(state) for state in states])
    healed = (moves.sum(axis=1) == 0) & ~dead
    visits = _visits(moves, healed | dead)
    heals, dies = visits @ healed, visits @ dead
    figures: dict[str, Any] = {"healed": min(heals[0], 1), "dead": min(dies[0], 1)}
    if heals[0]:
        figures["mean_days"] = visits[0] @ (waits * heals) / heals[0]
        try:
            curve = _curve(moves, waits, heals, healed, budget)
        except OverBudget as reason:
            figures["not_calculated"] = dict.fromkeys(("median_days", "p90_days"), str(reason))
        else:
            days = (waits[0] + np.arange(len(curve))).tolist()
            figures["median_days"] = days[np.searchsorted(curve, 0.5 - 1e-12)]
            figures["p90_days"] = days[np.searchsorted(curve, 0.9 - 1e-12)]
            figures["curve"] = tuple(zip(days, (curve * heals[0]).tolist(), strict=True))
    return Healing(patient=patient, **figures)


def _chain(table: Table, who: Who, recovery: Recovery, budget: Budget) -> tuple[list[Any], Array]:
    """The states that can be reached, the present one first, and the moves between them."""
    states = [table.states[who]]
    places, entries = {states[0]: 0}, []
    for start, state in enumerate(states):
        if recovery.due(state) is None:
            continue
        for after, chance in values(table, budget, recovery.step, who, state):
            if places.setdefault(after, len(states)) == len(states):
                states.append(after)
            entries.append((start, places[after], chance))
        if len(states) > _MOST_STATES:
            raise OverBudget(f"it reaches more than {_MOST_STATES:,} states")
    moves = np.zeros((len(states), len(states)))
    for start, end, chance in entries:
        moves[start, end] += chance
    return states, moves


def _visits(moves: Array, ends: Any) -> Array:
    """From each state, how often each other is visited on average, of those that lead to an end."""
    leads_to = np.eye(len(moves)) + (moves > 0)
    while ((further := np.sign(leads_to @ leads_to)) != leads_to).any():
        leads_to = further
    # A state that leads to no end would be visited for ever.
    ending = leads_to @ ends > 0
    visits: Array = np.linalg.inv(np.eye(len(moves)) - moves * ending)
    # This keeps an impossible outcome at exactly 0, whatever the rounding.
    visits *= leads_to
    return visits


def _curve(moves: Array, waits: Array, heals: Array, healed: Any, budget: Budget) -> Array:
    """Of those who heal, the share that has by each day after the first step.

    Steps shorter than a day are taken as instant.
    """
    if healed[0]:
        return np.ones(1)
    can = heals > 0
    first, moves, waits, healed = moves[0, can], moves[can][:, can], waits[can], healed[can]
    instant = (waits < 1) & ~healed
    settle = np.linalg.inv(np.eye(len(waits)) - moves * instant[:, None]) * ~instant
    slow = ~instant & ~healed
    # The last column of `onward` is healing; the others are arriving in a state with a wait.
    gather = np.column_stack([np.eye(len(waits))[:, slow], healed])
    onward = moves[slow] @ settle @ gather
    days = np.rint(waits[slow]).astype(int)
    longest, width = int(days.max(initial=1)), len(days) + 1
    # A row for each day, of those who arrive on it. They roll again when their own wait is over.
    arrivals = np.zeros((longest, width))
    arrivals[-1] = first @ settle @ gather
    due = (longest - days) * width + np.arange(len(days))
    daily, total = [arrivals[-1:, -1]], arrivals[-1, -1]
    while total < _CHARTED * heals[0]:
        budget.spend(ARRAY_CALL * _DAYS_AT_ONCE)
        arrivals = np.concatenate([arrivals[-longest:], np.zeros((_DAYS_AT_ONCE, width))])
        cells = due + width * np.arange(_DAYS_AT_ONCE)[:, None]
        for rolling, today in zip(cells, arrivals[longest:], strict=True):
            arrivals.take(rolling).dot(onward, today)
        daily.append(arrivals[longest:, -1].copy())
        total += daily[-1].sum()
    shares: Array = np.concatenate(daily).cumsum() / heals[0]
    return shares[: shares.searchsorted(_CHARTED) + 1]
