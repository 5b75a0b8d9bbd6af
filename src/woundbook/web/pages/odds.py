"""The odds page, and the odds of a typed line."""

from base64 import b64encode
from contextlib import suppress
from typing import Annotated, Any

from anyio import to_thread
from fastapi import APIRouter, Query, Response
from starlette.datastructures import FormData

from woundbook.campaign.seat import Seat
from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput, within
from woundbook.lines.actions import read_action
from woundbook.lines.flags import split, take_flags, with_short
from woundbook.lines.odds import OddsLine
from woundbook.web.forms import Posted, given, text
from woundbook.web.host import AnySeat, GmSeat, TheHost
from woundbook.web.pages.playing import action_form
from woundbook.web.pages.table import frame
from woundbook.web.render import html, page

router = APIRouter()
_RECOVERY = "recovery"


@router.get("/odds")
def odds(host: TheHost, seat: AnySeat, do: str = "", who: str = "") -> Response:
    ruleset, sight, values = seat.ruleset, seat.sight(), frame(host, seat)
    cards = [card for card in sight.cards(sight.known.characters) if card.outlook != "dead"]
    recovering = do == _RECOVERY and ruleset.recovery is not None
    if recovering and ruleset.recovery:
        kind, known = ruleset.recovery.care, {}
        cards.sort(key=lambda card: card.outlook == "well")
    else:
        kind = ruleset.action_type(do) if do else ruleset.actions[0]
        known = _from_example(kind)
    names = [card.name for card in cards]
    known["who"] = who or values["me"] or next(iter(names), "")
    choices = [each.do for each in ruleset.actions if "who" in each.model_fields]
    return page(
        "odds.html",
        do=_RECOVERY if recovering else kind.do,
        choices=[*choices, *([_RECOVERY] if ruleset.recovery else [])],
        recovering=recovering,
        names=names,
        **action_form(sight, kind, known),
        **values,
    )


def _from_example(kind: type[Action]) -> dict[str, Any]:
    """Numbers to start from, so that the page opens on a chart."""
    lines = kind.example.splitlines() or [""]
    words = split(next((line for line in lines if "--by" not in line), lines[-1]))
    with suppress(InvalidInput):
        values, left = take_flags(words[2:], kind, kind.flags)
        return {
            name: value for name, value in with_short(kind, values, left).items() if name != "by"
        }
    return {}


@router.post("/odds")
async def calculate(host: TheHost, seat: AnySeat, form: Posted) -> dict[str, str]:
    def work() -> str:
        return html("forecast.html", **_charted(seat, _request(seat, form)))

    return {"result": await to_thread.run_sync(work, limiter=host.calculator)}


@router.get("/forecast")
async def typed(
    host: TheHost, campaign: GmSeat, word: Annotated[list[str], Query(default_factory=list)]
) -> Response:
    """What follows `odds` on a typed line."""

    def work() -> Response:
        request = OddsLine.read(word).request(campaign.sight().named)
        return page("asked_odds.html", line=" ".join(word), **_charted(campaign, request))

    return await to_thread.run_sync(work, limiter=host.calculator)


def _charted(seat: Seat, request: dict[str, Any]) -> dict[str, Any]:
    from woundbook.odds.charts import draw  # noqa: PLC0415 - brings in matplotlib

    forecast, chart = seat.forecast(request), None
    with suppress(InvalidInput):  # nothing could be calculated, and the reasons are shown
        chart = b64encode(draw(forecast, "svg")).decode()
    return {"forecast": forecast, "chart": chart}


def _request(seat: Seat, form: FormData) -> dict[str, Any]:
    ruleset, table = seat.ruleset, seat.sight().named
    if text(form, "do") == _RECOVERY and ruleset.recovery:
        care = given(ruleset.recovery.care, form)
        return {"recovery": care.pop("who", None), "care": care or None}
    first = ruleset.read_action(
        {**given(ruleset.action_type(text(form, "do")), form), "do": text(form, "do")}
    )
    lines = [split(line) for line in text(form, "also").splitlines() if line.strip()]
    with within("Also"):
        repeat = [first, *(read_action(table, words) for words in lines)]
    return {
        "repeat": [action.as_json() for action in repeat],
        "rounds": text(form, "rounds") or None,
        "stop_when_down": bool(text(form, "stop")),
        "best_for": next(iter(first.names("who")), None) if text(form, "best") else None,
    }
