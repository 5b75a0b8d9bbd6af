"""Logging in: trading a token for a cookie, and creating the campaign if there is none."""

import re

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from woundbook.campaign.campaign import Campaign
from woundbook.campaign.file import SUFFIX
from woundbook.core.errors import Conflict, InvalidInput
from woundbook.core.registry import load_ruleset, ruleset_ids
from woundbook.web.forms import Posted, text
from woundbook.web.host import COOKIE, TheHost, Token, handle_of, no_seat
from woundbook.web.render import page

router = APIRouter()
_YEAR = 365 * 86_400


@router.get("/")
def enter(request: Request, host: TheHost, bearer: Token, token: str = "") -> Response:
    kept = [value for name, value in request.cookies.items() if name.startswith(COOKIE)]
    tokens = [token or bearer] if token or bearer else kept
    tokens = [host.gm_token() if host.is_setup_token(each) else each for each in tokens]
    valid = [each for each in tokens if host.seat(each) or host.is_setup_token(each)]
    if not valid:
        raise no_seat()
    token = next((each for each in valid if host.seat(each) is host.campaign), valid[-1])
    handle = handle_of(token)
    response = RedirectResponse(f"at/{handle}/" if host.campaign else f"new/{handle}", 303)
    # Lax, as a strict cookie is not sent when the link was followed from a chat. The guard checks
    # the origin of everything that acts.
    response.set_cookie(f"{COOKIE}{handle}", token, _YEAR, httponly=True, samesite="lax")
    return response


@router.get("/new/{handle}")
def offer(host: TheHost, token: Token) -> Response:
    if not host.is_setup_token(token):
        raise no_seat()
    if host.campaign:
        return RedirectResponse("../", 303)
    games = [load_ruleset(id) for id in ruleset_ids()]
    name = None if host.place.is_dir() else host.place.stem
    return page("new.html", games=games, name=name, root="../")


@router.post("/new/{handle}")
def create(host: TheHost, token: Token, form: Posted) -> dict[str, str]:
    if not host.is_setup_token(token):
        raise no_seat()
    if host.campaign:
        raise Conflict("The campaign has been made. Reload this page.")
    path, name = host.place, text(form, "name")
    if path.is_dir():
        if not re.fullmatch(r"\w[\w '&()-]{0,59}", name):
            raise InvalidInput("name: use up to 60 letters, digits and spaces")
        path /= name + SUFFIX
    host.campaign = Campaign.create(path, text(form, "ruleset"))
    return {"go": "../"}
