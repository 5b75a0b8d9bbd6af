"""A designer's figures: what one action does, played once on the table as it stands."""

from woundbook.core.errors import within
from woundbook.core.model import fingerprint
from woundbook.core.table import TABLE, Table
from woundbook.odds import caches
from woundbook.odds.budget import Budget, OverBudget
from woundbook.odds.outcomes import aftermath, chances_of
from woundbook.odds.programs import touched
from woundbook.odds.reply import ActionOdds
from woundbook.odds.request import Pick, odds_key, playing
from woundbook.odds.starting_table import check_allowed
from woundbook.odds.tree import explore

_WEIGHT = 20


def forecast_action(table: Table, pick: Pick, budget: Budget) -> ActionOdds:
    """Raises Refused if the rules forbid it before any roll, or InvalidInput."""
    # A game may draw a meter from the sheet as well as the state.
    sheets = fingerprint(table.characters)
    key = table.ruleset, tuple(table.states.items()), sheets, odds_key(table, pick)
    odds: ActionOdds | None = caches.figures.get(key)
    if odds is None:
        odds = _calculate(table, pick, budget)
        if not odds.not_calculated:
            caches.figures.keep(key, odds, _WEIGHT * (1 + len(odds.characters)))
    return odds.model_copy(deep=True)


def _calculate(table: Table, pick: Pick, budget: Budget) -> ActionOdds:
    action, chances, characters, missing = pick.action, {}, {}, {}
    with within(pick.place):
        check_allowed(table, action)
    try:
        with playing(table, pick.place):
            program, _ = explore(table, action, budget)
            chances = chances_of(table, action, budget)
        changed = touched(program) - {TABLE}
        for who in dict.fromkeys([*action.named(table, "who"), *sorted(changed)]):
            characters[table.characters[who].name] = aftermath(table, program, who, budget)
    except OverBudget as reason:
        missing["characters"] = str(reason)
    return ActionOdds(chances=chances, characters=characters, not_calculated=missing)
