"""Logging in: trading the token in a link for a cookie."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from woundbook.web.host import COOKIE, Host, TheHost, handle_of, no_seat, offered_tokens
from woundbook.web.render import page

router = APIRouter()
_YEAR = 365 * 86_400


@router.get("/")
def enter(request: Request, host: TheHost) -> Response:
    token = _best_token(request, host)
    return _with_cookie(RedirectResponse(_home(host, token), 303), host, token)


@router.get("/join")
async def join_page() -> Response:
    """Its script posts the token that is in the link's fragment."""
    return page("join.html", root="./")


@router.post("/join")
def join(request: Request, host: TheHost) -> Response:
    return go_to_seat(host, _best_token(request, host))


def go_to_seat(host: Host, token: str) -> Response:
    """For the script of a page at the server's root."""
    return _with_cookie(JSONResponse({"go": _home(host, token)}), host, token)


def _best_token(request: Request, host: Host) -> str:
    """The GM's if this browser holds it, or else the newest."""
    valid = [token for each in offered_tokens(request) if (token := host.current_token(each))]
    if not valid:
        raise no_seat()
    return next(filter(host.is_gm, valid), valid[-1])


def _home(host: Host, token: str) -> str:
    return f"at/{handle_of(token)}/" if host.campaign else "campaigns"


def _with_cookie(response: Response, host: Host, token: str) -> Response:
    response.set_cookie(
        f"{COOKIE}{handle_of(token)}",
        token,
        _YEAR,
        path=f"{host.public.path if host.public else ''}/",
        secure=host.public is not None,
        httponly=True,
        # A strict cookie is not sent when the link was followed from a chat. The guard checks the
        # origin of everything that acts.
        samesite="lax",
    )
    return response
