"""Answering a scenario's `forecast`."""

from collections.abc import Mapping
from typing import Any

from woundbook.core.errors import InvalidInput, within
from woundbook.core.fields import as_text
from woundbook.core.table import Table, Who
from woundbook.odds.advice import advise, open_choice
from woundbook.odds.budget import Budget
from woundbook.odds.chains.recovery import forecast_recovery
from woundbook.odds.reply import Advice, Forecast, Healing
from woundbook.odds.request import Request, Rounds, read_rounds
from woundbook.odds.rounds import forecast_rounds, stays_up
from woundbook.odds.simulate import Fallback, Progress, margin_of_error
from woundbook.odds.starting_table import play_without_rolling, starting_table
from woundbook.scenario.script import Script, Source, opened, read_script

# Models are built at first use, for the sake of commands that need few. Every forecast needs these.
for _model in (Request, Healing, Forecast):
    _model.model_rebuild()


def forecast(
    scenario: Source, *, exact: bool = False, seed: int = 0, progress: Progress | None = None
) -> Forecast:
    """Play a scenario's actions, then calculate what its `forecast` asks.

    An encounter too large to calculate is simulated from `seed`, calling `progress` with the part
    done, unless `exact` is set. Raises InvalidInput or Refused.
    """
    with opened(scenario) as parts:
        return forecast_script(read_script(parts), Budget(), Fallback(exact, seed, progress))


def forecast_script(script: Script, budget: Budget, fallback: Fallback) -> Forecast:
    return forecast_table(starting_table(script), script.forecast, budget, fallback)


def forecast_table(table: Table, asked: object, budget: Budget, fallback: Fallback) -> Forecast:
    with within("forecast"):
        request = Request.parse(asked)
        rounds = read_rounds(table, request)
        if request.care is not None and not request.recovery:
            raise InvalidInput("recovery: is required with care")
        if not (rounds or request.recovery or request.advice is not None):
            raise InvalidInput("is required, with rounds and repeat, recovery or advice")
        reply: dict[str, Any] = {"assumptions": _assumptions(table, request, rounds)}
        parts: dict[str, Any] = {}
        if request.recovery:
            parts |= _recoveries(table, request.recovery, request.care, budget)
        if request.advice is not None:
            with within("advice"):
                parts["advice"] = _advice(table, request.advice, rounds, budget.share(0.4))
        missing = {name: part.not_calculated for name, part in parts.items()}
        if rounds:
            figures, runs = forecast_rounds(table, rounds, budget, fallback)
            named = {table.characters[who].name: each for who, each in figures.items()}
            reply["characters"] = named
            missing |= {
                f"characters.{name}": each["not_calculated"] for name, each in named.items()
            }
            if runs:
                reply |= {
                    "method": "simulated",
                    "runs": runs,
                    "margin_of_error": margin_of_error(runs),
                }
    reasons = {
        f"{part}.{name}": why for part, each in missing.items() for name, why in each.items()
    }
    return Forecast(**reply, **parts, not_calculated=reasons)


def _recoveries(
    table: Table, name: str, care: Mapping[str, Any] | None, budget: Budget
) -> dict[str, Healing]:
    recovery = table.ruleset.recovery
    with within("recovery"):
        if recovery is None:
            raise InvalidInput(f"{table.ruleset.title} has no recovery over time")
        who = table.find(name)
    tables = {"recovery": table}
    if care is not None:
        with within("care"):
            tables["recovery_with_care"] = play_without_rolling(
                table, recovery.care.parse({**care, "who": name})
            )
    return {
        part: forecast_recovery(each, who, recovery, budget.share(0.1))
        for part, each in tables.items()
    }


def _advice(table: Table, data: object, rounds: Rounds | None, budget: Budget) -> Advice:
    action = table.ruleset.read_action(data)
    waiting = open_choice(table, action)
    if rounds is None:
        return advise(table, action, waiting, budget)
    # The options of a choice lead to many of the same tables.
    known: dict[Any, float] = {}

    def up(end: Table, who: Who) -> float:
        if (key := tuple(end.states.values())) not in known:
            known[key] = stays_up(end, rounds, who, budget)
        return known[key]

    return advise(table, action, waiting, budget, up)


def _assumptions(table: Table, request: Request, rounds: Rounds | None) -> list[str]:
    options = ", ".join(f"{name} {as_text(value)}" for name, value in vars(table.options).items())
    lines = [f"{table.ruleset.title}{f', with {options}' if options else ''}."]
    lines += table.ruleset.assumptions
    if rounds:
        lines.append("An action that the rules refuse is skipped.")
        if rounds.stop_when_down:
            lines.append("Everything stops as soon as anyone is down.")
        given = {
            f"{n} {as_text(a)}": 0 for pick in rounds.picks for n, a in pick.action.answers.items()
        }
        if given:
            lines.append(f"Where on offer, these answers replace the default: {'; '.join(given)}.")
    if request.recovery:
        lines.append("Recovery runs from the present countdown, with no new harm or further care.")
    return lines
