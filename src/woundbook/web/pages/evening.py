"""The page that chains saved encounters, with a rest between any two."""

from itertools import zip_longest
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from woundbook.lines.odds import Shown
from woundbook.odds.difficulty import RUNS
from woundbook.odds.evening_reply import MOST_FIGHTS
from woundbook.web.forms import Fields, text
from woundbook.web.host import GmSeat, TheHost
from woundbook.web.pages.odds import drawn
from woundbook.web.pages.table import frame
from woundbook.web.render import html, page
from woundbook.web.scheduler import Forecaster

router = APIRouter()
_RUNS = (300, RUNS)
"""For a first figure, and for the one that replaces it."""


def _chosen(form: Fields) -> list[tuple[str, str]]:
    """Each fight, with the rest before it. The first has none."""
    fights, rests = ([str(each) for each in form.getlist(name)] for name in ("fight", "rest"))
    rows = [row for row in zip_longest(fights, ["", *rests], fillvalue="") if row[0]]
    return [(fight, rest if place else "") for place, (fight, rest) in enumerate(rows)]


@router.get("/evening")
def evening(request: Request, host: TheHost, campaign: GmSeat) -> Response:
    names = [each.name for each in campaign.encounters() if each.members]
    chosen = [row for row in _chosen(request.query_params) if row[0] in names]
    rows = [*chosen, ("", "")][:MOST_FIGHTS]
    rested = bool(text(request.query_params, "rested"))
    return page("evening.html", names=names, rows=rows, rested=rested, **frame(host, campaign))


@router.get("/evening/odds")
async def odds(
    request: Request,
    campaign: GmSeat,
    forecaster: Forecaster,
    step: Annotated[int, Query(ge=0, lt=len(_RUNS))] = 0,
) -> dict[str, Any]:
    form = request.query_params
    steps = [each for fight, rest in _chosen(form) for each in (rest, fight) if each]

    def work(_cancelled: object) -> str:
        reply = campaign.encounter_odds(
            *steps,
            rested=bool(text(form, "rested")),
            progress=forecaster.progress,
            runs=_RUNS[step],
        )
        return html("forecast.html", on_page=True, **drawn(reply, "narrow" in form, Shown()))

    return {"result": await forecaster.run(work), "more": step + 1 < len(_RUNS)}
