"""Logging in: trading a token for a cookie, and creating the campaign if there is none."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from woundbook.campaign.campaign import Campaign
from woundbook.core.errors import Conflict
from woundbook.core.fields import fields_of
from woundbook.core.registry import load_ruleset, ruleset_ids
from woundbook.lines.campaigns import file_name_for, recommended_options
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
    games = [
        (
            game,
            [field for field in fields_of(game.options) if field.name in recommended_options(game)],
        )
        for game in map(load_ruleset, ruleset_ids())
    ]
    name = None if host.place.is_dir() else host.place.stem
    return page("new.html", games=games, name=name, root="../")


@router.post("/new/{handle}")
def create(host: TheHost, token: Token, form: Posted) -> dict[str, str]:
    if not host.is_setup_token(token):
        raise no_seat()
    if host.campaign:
        raise Conflict("The campaign has been made. Reload this page.")
    path, game = host.place, load_ruleset(text(form, "ruleset"))
    if path.is_dir():
        path /= file_name_for(text(form, "name"))
    ticked = {name: True for name in recommended_options(game) if f"{game.id}.{name}" in form}
    host.campaign = Campaign.create(path, game.id, ticked)
    return {"go": "../"}
