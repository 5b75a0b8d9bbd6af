"""The odds for a campaign as it stands."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from woundbook.campaign.allowed import require_may_play
from woundbook.campaign.sight import Sight
from woundbook.core.errors import Forbidden, Refused, within
from woundbook.core.table import TABLE, Table
from woundbook.core.words import label
from woundbook.odds.budget import Budget, IsCancelled
from woundbook.odds.checked_request import read_request
from woundbook.odds.forecasts import forecast_table
from woundbook.odds.reply import Forecast, Sweep
from woundbook.odds.simulate import Fallback
from woundbook.odds.sweeps import ranges, sweep_script
from woundbook.scenario.script import Script


def forecast(
    sight: Sight, asked: Mapping[str, Any], fallback: Fallback, cancelled: IsCancelled | None = None
) -> Forecast:
    with _concerned(sight, asked) as table:
        reply = forecast_table(table, asked, Budget(cancelled=cancelled), fallback)
    if reply.advice and not sight.sees(TABLE):
        for option in reply.advice.options:
            for name in sight.ruleset.gm_only:  # only stand-ins, but they would pass for true
                option.table.pop(label(name), None)
    return reply


def sweep(
    sight: Sight,
    asked: Mapping[str, Any],
    vary: Mapping[str, Iterable[Any]],
    fallback: Fallback,
    cancelled: IsCancelled | None = None,
) -> Sweep:
    with _concerned(sight, asked) as table:
        script = Script(table, [], asked)
        return sweep_script(script, ranges(vary), Budget(cancelled=cancelled), fallback)


@contextmanager
def _concerned(sight: Sight, asked: Mapping[str, Any]) -> Iterator[Table]:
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
    try:
        yield sight.known.focused_on(whom or sight.known.characters)
    except Refused:
        # The refusal of one of the GM's actions may rest on a stand-in for the GM's numbers.
        for pick in filter(None, (*checked.played, checked.advice)):
            require_may_play(sight.seat, type(pick.action))
        raise
