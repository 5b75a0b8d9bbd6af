"""The odds for a campaign as it stands."""

from collections.abc import Iterable, Mapping
from typing import Any

from woundbook.campaign.sight import Sight
from woundbook.core.errors import Forbidden, within
from woundbook.core.table import TABLE, Table
from woundbook.odds.asked import read_request
from woundbook.odds.budget import Budget, IsCancelled
from woundbook.odds.forecasts import forecast_table
from woundbook.odds.reply import Forecast, Sweep
from woundbook.odds.simulate import Fallback
from woundbook.odds.sweeps import ranges, sweep_script
from woundbook.scenario.script import Script


def forecast(
    sight: Sight, asked: Mapping[str, Any], fallback: Fallback, cancelled: IsCancelled | None = None
) -> Forecast:
    return forecast_table(_concerned(sight, asked), asked, Budget(cancelled=cancelled), fallback)


def sweep(
    sight: Sight,
    asked: Mapping[str, Any],
    vary: Mapping[str, Iterable[Any]],
    fallback: Fallback,
    cancelled: IsCancelled | None = None,
) -> Sweep:
    script = Script(_concerned(sight, asked), [], asked)
    return sweep_script(script, ranges(vary), Budget(cancelled=cancelled), fallback)


def _concerned(sight: Sight, asked: Mapping[str, Any]) -> Table:
    """The table with only those whom the request names, if it names any. Raises Forbidden.

    Others are left out, or one who is already down would end `stop_when_down` at once.
    """
    with within("forecast"):
        checked = read_request(sight.named, asked)
        whom = checked.named(sight.named)
    if checked.fight and not sight.sees(TABLE):
        raise Forbidden("only the GM sees the odds of a whole fight")
    for who in whom:
        if not sight.knows(who):
            problem = f"only the GM sees the numbers of {who}, and so the odds"
            raise Forbidden(sight.named.spell(problem))
    return sight.known.focused_on(whom or sight.known.characters)
