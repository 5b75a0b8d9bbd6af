"""The odds beside an encounter: its figures, its curve, and making it easy, fair or deadly."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from woundbook.campaign.balancing import Matchup
from woundbook.campaign.campaign import Campaign
from woundbook.campaign.members import Member
from woundbook.core.errors import Conflict
from woundbook.core.fight import is_standing, living_on
from woundbook.odds.budget import IsCancelled
from woundbook.odds.difficulty import DIFFICULTIES, RUNS, Fit, difficulty_of
from woundbook.odds.wording import percent
from woundbook.web.forms import Fields, Orders, Posted, reply, text
from woundbook.web.host import GmSeat
from woundbook.web.render import html
from woundbook.web.scheduler import Forecaster

router = APIRouter()
_STEPS = ((40, 0), (1_000, 0), (1_000, 200), (RUNS, 0), (RUNS, 2_000))
"""The fights played at each step: for the figures, and for each other point of the curve.

With 0, the curve is left as it is.
"""
_POINTS = 7


def posted_line(form: Fields, members: Sequence[Member]) -> int:
    """The line that a form is about. Raises Conflict if another has taken its place."""
    for line, member in enumerate(members):
        if (str(line), member.name) == (text(form, "line"), text(form, "member")):
            return line
    raise Conflict("the encounter has changed meanwhile, so that was not done")


def _matchup(campaign: Campaign, form: Fields, cancelled: IsCancelled) -> Matchup:
    _, members, first, *_ = campaign.encounter(text(form, "name"))
    return Matchup(campaign, members, first, bool(text(form, "rested")), cancelled)


@router.get("/encounters/odds")
async def odds(
    request: Request,
    campaign: GmSeat,
    forecaster: Forecaster,
    line: int = 0,
    step: Annotated[int, Query(ge=0, lt=len(_STEPS))] = 0,
) -> dict[str, Any]:
    runs, curve_runs = _STEPS[step]

    def work(cancelled: IsCancelled) -> dict[str, Any]:
        matchup = _matchup(campaign, request.query_params, cancelled)
        forecast = matchup.forecast(runs)
        more = step + 1 < len(_STEPS)
        assert forecast.fight
        table = campaign.sight().known
        party = {table.characters[who].name: who for who in living_on(table, "party")}
        down = [name for name, who in party.items() if not is_standing(table, who)]
        figures = html(
            "encounter_odds.html",
            forecast=forecast,
            difficulty=difficulty_of(forecast.fight),
            unarmed=[name for name, who in party.items() if not table.attacks(who)],
            already_down=[] if matchup.rested else down,
            refining=runs < RUNS,
        )
        if not curve_runs:
            return {"figures": figures, "more": more}
        now = matchup.number(line)
        points = {
            n: forecast.fight if n == now else matchup.with_number(line, n).odds(curve_runs)
            for n in _numbers_around(now, matchup.most(line))
        }
        curve = html(
            "encounter_curve.html",
            points=[(n, each.party_wins, difficulty_of(each)) for n, each in points.items()],
            now=now,
            runs=curve_runs,
            difficulties=DIFFICULTIES,
        )
        return {"figures": figures, "curve": curve, "more": more}

    return await forecaster.run(work)


def _numbers_around(now: int, most: int) -> list[int]:
    """Evenly spaced, and further apart around a large number."""
    gap = max(round(now / 6), 1)
    below = min((now - 1) // gap, _POINTS // 2)
    numbers = range(now - below * gap, max(most, now) + 1, gap)
    return list(numbers[:_POINTS])


@router.post("/encounters/fit")
async def fit(request: Request, campaign: GmSeat, form: Posted, forecaster: Forecaster) -> Response:
    """Set a line's number to make the fight easy, fair or deadly."""
    name, difficulty = text(form, "name"), text(form, "difficulty")

    def search(cancelled: IsCancelled) -> tuple[Matchup, int, Fit]:
        matchup = _matchup(campaign, form, cancelled)
        line = posted_line(form, matchup.members)
        return matchup, line, matchup.fit(line, difficulty)

    # The search locks nothing, so the encounter is checked again before it is saved.
    matchup, line, found = await forecaster.run(search)

    def save() -> Orders:
        if campaign.encounter(name).members != matchup.members:
            raise Conflict("the encounter has changed meanwhile, so its number was not set")
        if found.number:
            campaign.save_encounter(name, matchup.with_number(line, found.number).members)
        return {"fit": _in_words(found, matchup.members[line].name, difficulty)}

    return await run_in_threadpool(reply, request, campaign, save)


def _in_words(found: Fit, name: str, difficulty: str) -> str:
    if found.number:
        return f"{name} × {found.number} makes it {difficulty}."  # noqa: RUF001
    nearest = "; ".join(
        f"with {number} the party wins {percent(odds.party_wins, 0)} ({difficulty_of(odds)})"
        for number, odds in found.nearest.items()
    )
    return f"No number of {name} makes it {difficulty}: {nearest}. Try another threat."
