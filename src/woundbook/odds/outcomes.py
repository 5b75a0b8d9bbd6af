"""Where one action may leave the table, with no states lumped. Plain Python."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from woundbook.core.actions import Action
from woundbook.core.table import OUTLOOKS, TABLE, Table, Who
from woundbook.odds.budget import CHANGE, REPLAY, Budget
from woundbook.odds.programs import Program, multiply_out
from woundbook.odds.reply import Aftermath, Chances, MeterChange
from woundbook.odds.tree import results

States = dict[Any, float]
"""The states in which one character may end, each with its chance."""

VIEW = 2 * REPLAY
"""The work of asking a game for a character's view or status."""


def tables_after(
    table: Table, program: Program, budget: Budget, only: Who | None = None
) -> Iterator[tuple[Table, float]]:
    """With `only`, everyone else is left as they were."""
    ends: dict[tuple[tuple[Who, Any], ...], float] = defaultdict(float)
    for changes, chance in multiply_out(program, budget, only).outcomes.items():
        budget.spend(CHANGE * len(changes))
        changed: dict[Who, Any] = {}
        for change in changes:
            if only in (None, change.who):
                changed[change.who] = change.apply(
                    changed.get(change.who, table.states[change.who])
                )
        ends[tuple(changed.items())] += chance
    for end, chance in ends.items():
        yield replace(table, states={**table.states, **dict(end)}), chance


def states_after(table: Table, program: Program, who: Who, budget: Budget) -> States:
    states: States = defaultdict(float)
    for end, chance in tables_after(table, program, budget, who):
        states[end.states[who]] += chance
    return states


def outlook_of(states: States) -> Chances:
    chances = dict.fromkeys(OUTLOOKS, 0.0)
    for state, chance in states.items():
        chances[state.outlook] += chance
    return Chances(**{outlook: min(chance, 1.0) for outlook, chance in chances.items()})


def meters_of(
    table: Table, who: Who, states: States, budget: Budget
) -> dict[str, dict[int, float]]:
    """For each meter, the chance of each value. One that a state does not show is at 0."""
    budget.spend(VIEW * len(states))
    sheet, shared = table.characters[who].sheet, table.states[TABLE]
    views = [table.ruleset.view(sheet, state, shared) for state in states]
    shown = [{meter.label: meter.value for meter in view.meters} for view in views]
    meters: dict[str, dict[int, float]] = {
        label: defaultdict(float) for values in shown for label in values
    }
    for values, chance in zip(shown, states.values(), strict=True):
        for label, distribution in meters.items():
            distribution[values.get(label, 0)] += chance
    return meters


def mean(distribution: dict[int, float]) -> float:
    return sum(value * chance for value, chance in distribution.items())


def aftermath(table: Table, program: Program, who: Who, budget: Budget) -> Aftermath:
    states = states_after(table, program, who, budget)
    before = meters_of(table, who, {table.states[who]: 1.0}, budget)
    meters = {}
    for label, values in meters_of(table, who, states, budget).items():
        [start] = before.get(label, [0])
        changes = {value - start: min(chance, 1.0) for value, chance in sorted(values.items())}
        meters[label] = MeterChange(mean=mean(changes), distribution=changes)
    return Aftermath(outlook=outlook_of(states), meters=meters)


def chances_of(table: Table, action: Action, budget: Budget) -> dict[str, float]:
    """The chance of each of the action's own `chances`, such as `hit`."""
    ends = results(table, action, budget) if action.result_chances else ()
    return {
        figure: min(sum(chance for result, chance in ends if result.get(field)), 1.0)
        for figure, field in action.result_chances.items()
    }
