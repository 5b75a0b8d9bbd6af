"""The odds for a campaign as it stands."""

from collections.abc import Mapping
from typing import Any

from woundbook.core.errors import within
from woundbook.core.table import Table
from woundbook.odds.budget import Budget
from woundbook.odds.forecasts import forecast_table
from woundbook.odds.reply import Forecast
from woundbook.odds.request import Request, read_rounds
from woundbook.odds.rounds import Fallback
from woundbook.odds.simulate import Progress


def forecast(
    table: Table,
    asked: Mapping[str, Any],
    *,
    exact: bool = False,
    seed: int = 0,
    progress: Progress | None = None,
) -> Forecast:
    fallback = Fallback(exact, seed, progress)
    return forecast_table(concerned(table, asked), asked, Budget(), fallback)


def concerned(table: Table, asked: Mapping[str, Any]) -> Table:
    """Without the bystanders, or last week's dead would stop a fight before it began."""
    with within("forecast"):
        request = Request.parse(asked)
        rounds = read_rounds(table, request)
        actions = [pick.action for pick in rounds.picks] if rounds else []
        actions += [table.ruleset.read_action(request.advice)] if request.advice else []
        whom = [table.find(name) for name in (request.recovery, request.best_for) if name]
        whom += [
            who for each in actions for side in ("who", "by") for who in each.named(table, side)
        ]
    return table.only(whom) if whom else table
