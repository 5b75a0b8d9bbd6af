"""The Odds page, and the odds of a typed line."""

from base64 import b64encode
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from starlette.datastructures import FormData, QueryParams

from woundbook.campaign.sight import Sight
from woundbook.core.errors import InvalidInput, within, without_places
from woundbook.lines.odds import OddsLine, Shown, read_figure_value
from woundbook.odds.budget import IsCancelled
from woundbook.odds.evening_reply import Evening
from woundbook.odds.figures import figure_title
from woundbook.odds.reply import Forecast, Sweep
from woundbook.odds.simulate import Fallback, Progress
from woundbook.web.forms import Posted, text
from woundbook.web.host import AnySeat, TheHost
from woundbook.web.pages import odds_form
from woundbook.web.pages.table import frame
from woundbook.web.render import html, page
from woundbook.web.scheduler import Forecaster, Working

router = APIRouter()


@router.get("/odds")
def odds(request: Request, host: TheHost, seat: AnySeat, do: str = "", who: str = "") -> Response:
    sight, values = seat.sight(), frame(host, seat)
    subjects = odds_form.subjects(sight)
    do = do or next(iter(subjects), seat.ruleset.actions[0].do)
    # The form comes along when it is drawn again. On a first visit, nothing has been touched.
    typed = request.query_params if "touched" in request.query_params else QueryParams(touched="")
    form = odds_form.offered(sight, do, who or values["me"] or "", typed)
    return page("odds.html", do=do, subjects=subjects, axes=odds_form.SWEEP_AXES, **form, **values)


@router.post("/odds")
async def calculate(seat: AnySeat, form: Posted, forecaster: Forecaster) -> dict[str, str]:
    def work(cancelled: IsCancelled) -> str:
        reply = _reply(seat.sight(), form, forecaster.progress, cancelled)
        shown = _shown(reply, form) if isinstance(reply, Sweep) else Shown()
        return html("forecast.html", on_page=True, **drawn(reply, "narrow" in form, shown))

    return {"result": await forecaster.run(work)}


@router.get("/progress")
async def progress(forecaster: Forecaster) -> Working:
    return forecaster.working()


@router.get("/forecast")
async def typed(
    seat: AnySeat, forecaster: Forecaster, word: Annotated[list[str], Query(default_factory=list)]
) -> Response:
    """What follows `odds` on a typed line."""

    def work(cancelled: IsCancelled) -> Response:
        line = OddsLine.read(word)
        reply = line.reply(seat, forecaster.progress, cancelled)
        values = drawn(reply, True, line.shown(reply))
        return page("asked_odds.html", line=" ".join(word), on_page=False, **values)

    return await forecaster.run(work)


def _reply(
    sight: Sight, form: FormData, progress: Progress, cancelled: IsCancelled
) -> Forecast | Sweep:
    from woundbook.campaign import forecasts  # noqa: PLC0415 - brings in NumPy

    request = odds_form.request(sight, form)
    varied, fallback = odds_form.ranges(form), Fallback(progress=progress)
    with without_places():
        if varied:
            return forecasts.sweep(sight, request, varied, fallback, cancelled)
        return forecasts.forecast(sight, request, fallback, cancelled)


def _shown(sweep: Sweep, form: FormData) -> Shown:
    """The form's figure may be one of the sweep before, and then the first is shown."""
    figure = text(form, "figure")
    figure = figure if figure in sweep.figures else next(iter(sweep.figures), "")
    if not (figure and text(form, "nearest")):
        return Shown(figure)
    with within("Nearest to"):
        value = read_figure_value(text(form, "nearest"))
        sweep.nearest(figure, value)
    return Shown(figure, (figure, value))


def drawn(reply: Forecast | Sweep | Evening, narrow: bool, shown: Shown) -> dict[str, Any]:
    """What `forecast.html` needs."""
    from woundbook.odds.charts import draw_for_page  # noqa: PLC0415 - brings in matplotlib

    values: dict[str, Any] = {"reply": reply, "chart": None, "narrow": narrow, "titles": None}
    values["is_evening"] = isinstance(reply, Evening)
    with suppress(InvalidInput):  # there is nothing to draw, and the text says all
        values["chart"] = b64encode(draw_for_page(reply, shown.figure, narrow)).decode()
    if isinstance(reply, Sweep):
        values["titles"] = {figure: figure_title(figure) for figure in reply.figures}
        values["figure"] = shown.figure or next(iter(reply.figures), "")
        values["nearest"] = shown.nearest_in_words(reply)
    return values
