"""Every way that an action, a stage or a rule can go.

Changes are written down, not made. The result is a program: a sequence of changes, and of forks
whose branches are programs. It holds for any table on which the rule would see the same things.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from woundbook.core.actions import Action
from woundbook.core.dice import Chances
from woundbook.core.play import replaced
from woundbook.core.table import Table, Who
from woundbook.odds.budget import Budget
from woundbook.odds.explorer import POLICY, Explorer
from woundbook.odds.policy import DEFAULTS, Policy
from woundbook.odds.programs import Program, multiply_out

T = TypeVar("T")
Looks = dict[Who, dict[Callable[[Any], Any], None]]
"""For each character, the parts of their state that a rule looked at."""

_RESULT = Who("result")


def explore(
    table: Table, action: Action, budget: Budget, policy: Policy = DEFAULTS
) -> tuple[Program, Looks]:
    """An action's program, and what it looked at."""
    explorer = Explorer(table, tuple(action.answers.items()), policy, budget)
    program = explorer.tree(action.perform).program
    looks: Looks = defaultdict(dict)
    for who, part in explorer.seen:
        looks[who][part] = None
    looks.pop(POLICY, None)
    return program, looks


def values(table: Table, budget: Budget, rule: Callable[..., T], *args: Any) -> Chances[T]:
    """What a rule that changes nothing can return."""
    endings = Explorer(table, (), DEFAULTS, budget).tree(rule, *args).endings
    return tuple((value, chance) for (value, _, _), chance in endings)


def results(table: Table, action: Action, budget: Budget) -> list[tuple[Mapping[str, Any], float]]:
    """Each `result` that an action can have, with its chance. That of a refusal is empty."""
    explorer = _ResultExplorer(table, tuple(action.answers.items()), DEFAULTS, budget)
    outcomes = multiply_out(explorer.tree(action.perform).program, budget, only=_RESULT).outcomes
    merged: dict[str, float] = defaultdict(float)
    for changes, chance in outcomes.items():
        given = [json.loads(each.numbers[0]) for each in changes if each.who == _RESULT]
        result = {name: value for each in given for name, value in each.items()}
        merged[json.dumps(result)] += chance
    return [(json.loads(result), chance) for result, chance in merged.items()]


class _ResultExplorer(Explorer):
    """Also writes down the fields of `result`, each as a change to nobody."""

    def result(self, **fields: Any) -> None:
        self.change(_RESULT, replaced, json.dumps(fields))
