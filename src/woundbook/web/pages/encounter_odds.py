"""The odds beside an encounter: its figures, its curve, watching it, fitting it and building it."""

from collections import deque
from collections.abc import Callable, Sequence
from secrets import randbits
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from woundbook.campaign.bestiary import Filters
from woundbook.campaign.campaign import Campaign
from woundbook.campaign.members import Member
from woundbook.campaign.planning import EncounterPlan
from woundbook.core.errors import Conflict
from woundbook.odds.difficulty import DIFFICULTIES, RUNS, difficulty_of
from woundbook.odds.reply import Forecast
from woundbook.web.forms import Fields, Posted, text
from woundbook.web.host import GmSeat
from woundbook.web.pages.once import reply
from woundbook.web.render import html, page
from woundbook.web.scheduler import Forecaster

if TYPE_CHECKING:
    from woundbook.campaign.balancing import Matchup

router = APIRouter()
_POINTS = 7
_CURVE_TO_HEADLINE = 10
"""In `STEPS`, the figures before each curve come from this many times its fights, or `RUNS`."""
_RUNS_BESIDE_A_LOG = 200
_last_headlines: deque[tuple[object, Forecast]] = deque(maxlen=3)
"""The fight and the reply of each `_figures` in `STEPS`, which every line's curve uses again."""


def posted_line(form: Fields, members: Sequence[Member]) -> int:
    """The line that a form is about. Raises Conflict if another has taken its place."""
    for line, member in enumerate(members):
        if (str(line), member.name) == (text(form, "line"), text(form, "member")):
            return line
    raise Conflict("the encounter has changed meanwhile, so that was not done")


def _matchup(campaign: Campaign, form: Fields, forecaster: Forecaster) -> "Matchup":
    encounter = campaign.encounter(text(form, "name"))
    return campaign.matchup(encounter, bool(text(form, "rested")), forecaster.progress)


def _headline(matchup: "Matchup", runs: int) -> Forecast:
    asked = matchup.asked(runs)
    forecast = next((reply for fight, reply in [*_last_headlines] if fight == asked), None)
    if not forecast:
        _last_headlines.append((asked, forecast := matchup.forecast(runs)))
    return forecast


def _figures(matchup: "Matchup", _line: int, runs: int) -> dict[str, str]:
    forecast, party = _headline(matchup, runs), matchup.party()
    assert forecast.fight
    values = {
        "forecast": forecast,
        "difficulty": difficulty_of(forecast.fight),
        "unarmed": [each.name for who, each in party.characters.items() if not party.attacks(who)],
        "refining": runs < RUNS,
    }
    return {
        "verdict": html("encounter_verdict.html", **values),
        "figures": html("encounter_odds.html", **values),
    }


def _span(matchup: "Matchup", _line: int, runs: int) -> dict[str, str]:
    return {"span": html("what_if.html", fight=matchup.forecast(runs, what_if=True).fight)}


def _curve(matchup: "Matchup", line: int, runs: int) -> dict[str, str]:
    numbers = _numbers_around(now := matchup.number(line), matchup.most(line))
    others = [number for number in numbers if number != now]
    odds = dict(zip(others, matchup.odds_with(line, others, runs, matchup.progress), strict=True))
    # From the headline's own fights, so that the two never disagree.
    headline = _headline(matchup, min(_CURVE_TO_HEADLINE * runs, RUNS)).fight
    assert headline
    points = sorted((odds | {now: headline}).items())
    curve = html(
        "encounter_curve.html",
        points=[(number, each.party_wins, difficulty_of(each)) for number, each in points],
        now=now,
        runs=runs,
        difficulties=DIFFICULTIES,
    )
    return {"curve": curve}


def _numbers_around(now: int, most: int) -> list[int]:
    """Evenly spaced, and further apart around a large number."""
    gap = max(round(now / 6), 1)
    below = min((now - 1) // gap, _POINTS // 2)
    numbers = range(now - below * gap, max(most, now) + 1, gap)
    return list(numbers[:_POINTS])


STEPS: Sequence[tuple[Callable[["Matchup", int, int], dict[str, str]], int]] = (
    (_figures, 20), (_figures, 1_000), (_span, 200), (_curve, 100),
    (_figures, RUNS), (_span, 2_000), (_curve, 2_000),
)  # fmt: skip
"""The parts of the page that each step draws, and from how many fights.

The last three have enough for a close fight to be rehearsed.
"""


@router.get("/encounters/odds")
async def odds(
    request: Request,
    campaign: GmSeat,
    forecaster: Forecaster,
    line: int = 0,
    step: Annotated[int, Query(ge=0, lt=len(STEPS))] = 0,
) -> dict[str, Any]:
    draw, runs = STEPS[step]
    parts = await forecaster.run(
        lambda _: draw(_matchup(campaign, request.query_params, forecaster), line, runs)
    )
    return {"parts": parts, "more": step + 1 < len(STEPS)}


@router.get("/watch")
async def watch(
    request: Request, campaign: GmSeat, forecaster: Forecaster, which: str = "typical"
) -> Response:
    def work(_cancelled: object) -> Response:
        matchup = _matchup(campaign, request.query_params, forecaster)
        forecast = matchup.forecast(_RUNS_BESIDE_A_LOG, watch=which, rehearse=True)
        return page("watch.html", fight=forecast.fight)

    return await forecaster.run(work, brief=True)


@router.post("/encounters/fit")
async def fit(request: Request, campaign: GmSeat, form: Posted, forecaster: Forecaster) -> Response:
    """Set a line's number to make the fight easy, fair or deadly."""

    def search(_cancelled: object) -> EncounterPlan:
        line = posted_line(form, campaign.encounter(text(form, "name")).members)
        return campaign.fit_encounter(line=line, **_search_terms(form, forecaster))

    return await _saved(request, campaign, await forecaster.run(search))


@router.post("/encounters/build")
async def build(
    request: Request, campaign: GmSeat, form: Posted, forecaster: Forecaster
) -> Response:
    """Pick a new mix, from the threats that the bestiary's search finds."""
    filters = {name: text(form, name) for name in ("search", *Filters.model_fields)}
    terms: dict[str, Any] = _search_terms(form, forecaster) | filters
    plan = await forecaster.run(
        lambda _: campaign.build_encounter(seed=randbits(32), suggested=forecaster.note, **terms)
    )
    return await _saved(request, campaign, plan)


def _search_terms(form: Fields, forecaster: Forecaster) -> dict[str, Any]:
    """The search locks nothing, so it is saved afterwards, if the encounter is still the same."""
    named = {name: text(form, name) for name in ("name", "difficulty")}
    return named | {
        "rested": bool(text(form, "rested")),
        "save": False,
        "progress": forecaster.progress,
    }


async def _saved(request: Request, campaign: Campaign, plan: EncounterPlan) -> Response:
    return await run_in_threadpool(
        reply, request, campaign, lambda: {"found": campaign.save_plan(plan).message}
    )
