"""Logging in: trading the token in a link for a seat's address and its cookie."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from woundbook.campaign.journal import NEW_PLAYER
from woundbook.web.credentials import set_cookie
from woundbook.web.host import Host, LockedOut, TheHost, current_token
from woundbook.web.render import page, way_to_root

router = APIRouter()


@router.get("/")
@router.get("/at/{handle}/enter")
def enter(request: Request, host: TheHost) -> Response:
    """From a link or, for a page of a campaign that was open before, to the one that is now."""
    token = _required_token(request, host)
    root = way_to_root(request).removeprefix("./")
    response = RedirectResponse(root + _first_page(host, token), 303)
    set_cookie(request, response, token, host.handle(token), host.public)
    return response


@router.get("/join")
async def join_page() -> Response:
    """Its script posts the token that is in the link's fragment."""
    return page("join.html", root="./")


@router.post("/join")
def join(request: Request, host: TheHost) -> Response:
    return go_to_seat(request, host, _required_token(request, host))


def go_to_seat(request: Request, host: Host, token: str, root: str = "") -> Response:
    """For a page's script. `root` leads from that page to the server's root."""
    response = JSONResponse({"go": root + _first_page(host, token)})
    set_cookie(request, response, token, host.handle(token), host.public)
    return response


def _required_token(request: Request, host: Host) -> str:
    if token := current_token(request, host):
        return token
    raise LockedOut(request, host)


def _first_page(host: Host, token: str) -> str:
    seat, first = host.seat(token), "" if host.campaign else "campaigns"
    if seat and seat.sight().seat == NEW_PLAYER:
        first = "my-hero"
    return f"at/{host.handle(token)}/{first}"
