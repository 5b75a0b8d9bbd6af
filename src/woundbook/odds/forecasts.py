"""Answering a scenario's `forecast`."""

from typing import Any

from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput, within
from woundbook.core.garbage_collection import gc_paused
from woundbook.core.table import Table, Who
from woundbook.odds.advice import advise, open_choice
from woundbook.odds.assumptions import inputs, taken_for_granted
from woundbook.odds.budget import Budget
from woundbook.odds.chains.recovery import forecast_recovery
from woundbook.odds.checked_request import CheckedRequest, read_request
from woundbook.odds.fights.request import FightRequest
from woundbook.odds.one_action import forecast_action
from woundbook.odds.progress import stoppable
from woundbook.odds.reply import Advice, Forecast, Healing
from woundbook.odds.request import Request, Rounds
from woundbook.odds.rounds import forecast_rounds, stays_up
from woundbook.odds.simulate import Fallback, Progress, margin_of_error
from woundbook.odds.starting_table import play_without_rolling, starting_table
from woundbook.odds.what_if import AskedFight, answer_fight
from woundbook.scenario.script import Script, Source, opened, read_script

# Models are built at first use, for the sake of commands that need few. Every forecast needs these.
for _model in (Request, Healing, Forecast):
    _model.model_rebuild()

_RECOVERY_SHARE, _ADVICE_SHARE, _ACTION_SHARE = 0.1, 0.4, 0.5


def forecast(
    scenario: Source,
    *,
    exact: bool = False,
    seed: int = 0,
    progress: Progress | None = None,
    what_if: bool = False,
    watch: str | None = None,
) -> Forecast:
    """Play a scenario's actions, then calculate what its `forecast` asks.

    A whole fight, or rounds too large to calculate, are simulated from `seed`, calling `progress`
    with the part done, unless `exact` is set. `what_if` and `watch` set those fields of its
    `fight`. Raises InvalidInput or Refused.
    """
    with gc_paused(), opened(scenario) as parts:
        script = read_script(parts)
        if extras := {
            name: each for name, each in {"what_if": what_if, "watch": watch}.items() if each
        }:
            with within("forecast"):
                if not (fight := read_request(script.table, script.forecast).fight):
                    raise InvalidInput("has no fight to watch, or to try under other assumptions")
            script = script._replace(forecast={"fight": fight.given() | extras})
        return forecast_script(script, Budget(), Fallback(exact, seed, progress))


def forecast_script(script: Script, budget: Budget, fallback: Fallback) -> Forecast:
    return forecast_table(starting_table(script), script.forecast, budget, fallback)


def forecast_table(table: Table, request: object, budget: Budget, fallback: Fallback) -> Forecast:
    with within("forecast"), gc_paused():
        asked = read_request(table, request)
        parts = calculate(table, asked, budget, fallback)
        return Forecast.model_validate(parts | described(table, asked, parts))


def described(table: Table, asked: CheckedRequest, parts: dict[str, Any]) -> dict[str, list[str]]:
    """A reply's `inputs` and `assumptions`, given the `parts` that were calculated."""
    used = inputs(table, asked)
    if asked.fight:
        game, *starts = used
        lines = [game, *parts["assumptions"], *starts]
        return {"inputs": lines, "assumptions": lines}
    return {"inputs": used, "assumptions": [*used, *taken_for_granted(table, asked)]}


def calculate(
    table: Table, asked: CheckedRequest, budget: Budget, fallback: Fallback
) -> dict[str, Any]:
    """The fields of a `Forecast` that hold figures. A sweep needs no more than these."""
    if asked.fight:
        with within("fight"):
            return _fight(table, asked.fight, budget, fallback)
    parts: dict[str, Any] = {}
    reply: dict[str, Any] = {}
    if asked.recovery:
        parts |= _recoveries(table, asked.recovery, asked.care, budget)
    if asked.advice:
        with within("advice"):
            share = budget.share(_ADVICE_SHARE)
            parts["advice"] = _advice(table, asked.advice.action, asked.rounds, share)
    if asked.rounds:
        figures, runs = forecast_rounds(table, asked.rounds, budget, fallback)
        reply["characters"] = {table.characters[who].name: each for who, each in figures.items()}
        reply |= _simulated(runs) if runs else {}
    if asked.action:
        parts["action"] = forecast_action(table, asked.action, budget.share(_ACTION_SHARE))
    missing = {name: part.not_calculated for name, part in parts.items()}
    for name, each in reply.get("characters", {}).items():
        missing[f"characters.{name}"] = each["not_calculated"]
    reasons = {
        f"{part}.{name}": why for part, each in missing.items() for name, why in each.items()
    }
    return {**reply, **parts, "not_calculated": reasons}


def _fight(table: Table, fight: FightRequest, budget: Budget, fallback: Fallback) -> dict[str, Any]:
    if fallback.exact:
        raise InvalidInput("cannot be calculated exactly: a whole fight is always simulated")
    # A fight has its own limits, so the budget only passes on a cancellation.
    progress = stoppable(fallback.progress, budget)
    odds, assumptions = answer_fight(AskedFight(table, fight), fallback.seed, progress)
    parts = {"fight": odds, "assumptions": assumptions, "not_calculated": {}}
    return parts | _simulated(fight.runs)


def _simulated(runs: int) -> dict[str, Any]:
    return {"method": "simulated", "runs": runs, "margin_of_error": margin_of_error(runs)}


def _recoveries(table: Table, who: Who, care: Action | None, budget: Budget) -> dict[str, Healing]:
    recovery, tables = table.ruleset.recovery, {"recovery": table}
    assert recovery
    if care:
        with within("care"):
            tables["recovery_with_care"] = play_without_rolling(table, care)
    return {
        part: forecast_recovery(each, who, recovery, budget.share(_RECOVERY_SHARE))
        for part, each in tables.items()
    }


def _advice(table: Table, action: Action, rounds: Rounds | None, budget: Budget) -> Advice:
    # The options of a choice lead to many of the same tables.
    known: dict[Any, float] = {}

    def up(end: Table, who: Who) -> float:
        assert rounds
        if (key := tuple(end.states.values())) not in known:
            known[key] = stays_up(end, rounds, who, budget)
        return known[key]

    waiting = open_choice(table, action)
    return advise(table, action, waiting, budget, up if rounds else None, sees=lambda _: True)
