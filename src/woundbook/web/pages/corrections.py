"""Correcting the readings of abilities, once for all who share each."""

from collections.abc import Iterable
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from starlette.datastructures import FormData

from woundbook.campaign.campaign import Campaign
from woundbook.importers.abilities import Reading, SharedAbility
from woundbook.importers.corrections import abilities_in, correct
from woundbook.web.forms import Posted, text
from woundbook.web.host import GmSeat
from woundbook.web.pages.once import reply
from woundbook.web.render import html, page

router = APIRouter()
_MOST_FOUND = 30


@router.get("/corrections")
def corrections_form(campaign: GmSeat, search: str = "") -> Response:
    return page("corrections.html", search=search, **_found(campaign, search))


@router.post("/corrections")
def find_or_save(request: Request, campaign: GmSeat, form: Posted) -> Response:
    """Enter in any box presses Find, so whatever has been typed is saved by either button."""
    readings = typed_readings(form, abilities_in(campaign))
    if text(form, "find") and not readings:
        found = _found(campaign, text(form, "search"))
        return JSONResponse({"result": html("corrections_found.html", **found)})
    unchanged = "Nothing has changed."
    return reply(request, campaign, lambda: correct(campaign, readings) if readings else unchanged)


def _found(campaign: Campaign, search: str) -> dict[str, Any]:
    found = abilities_in(campaign, search)
    return {"found": found[:_MOST_FOUND], "more": len(found[_MOST_FOUND:])}


def typed_readings(form: FormData, abilities: Iterable[SharedAbility]) -> list[Reading]:
    """Those whose boxes differ from what the form first showed."""
    readings = []
    for reading, _ in abilities:
        was, effect, partial = (
            text(form, f"{part}.{reading.key}") for part in ("was", "effect", "partial")
        )
        if was and was != f"{effect}|{partial}":
            readings.append(reading._replace(effect=effect, partial=bool(partial)))
    return readings
