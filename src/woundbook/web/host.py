"""What one server holds: its campaign, once there is one, and who is asking."""

import secrets
from hashlib import sha256
from pathlib import Path
from typing import Annotated

from anyio import CapacityLimiter
from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from woundbook.campaign.campaign import Campaign
from woundbook.campaign.seat import Seat
from woundbook.core.errors import Forbidden
from woundbook.web.events import Changes

COOKIE = "woundbook-"


class Host:
    def __init__(self, campaign: Campaign | Path, lan: str | None = None) -> None:
        self.campaign = campaign if isinstance(campaign, Campaign) else None
        self.place = campaign.path if isinstance(campaign, Campaign) else campaign
        self.lan = lan
        """The address for phones, if they may come in."""
        self.changes = Changes(self._revision, lambda token: self.seat(token) is not None)
        self.redraw_limiter = CapacityLimiter(1)
        """Pages take turns to catch up, or they would crowd out play."""
        self._setup_token = None if self.campaign else secrets.token_urlsafe(18)

    def gm_token(self) -> str:
        return self.campaign.seats().gm if self.campaign else str(self._setup_token)

    def link(self, token: str) -> str:
        """A seat's link: for phones if they may come in, or else from another seat's page."""
        return f"{self.lan or '../..'}/?token={token}"

    def is_setup_token(self, token: str) -> bool:
        """Whether this is the token that was printed before there was a campaign."""
        given = token.encode(errors="replace")
        return bool(self._setup_token and secrets.compare_digest(self._setup_token.encode(), given))

    def seat(self, token: str) -> Seat | None:
        try:
            return self.campaign.seat(token) if self.campaign else None
        except Forbidden:
            return None

    def close(self) -> None:
        if self.campaign:
            self.campaign.close()

    def _revision(self) -> object:
        return self.campaign.revision() if self.campaign else None


def handle_of(token: str) -> str:
    """Names a seat in its pages' addresses and its cookie, so one browser can hold several."""
    return sha256(token.encode(errors="replace")).hexdigest()[:8]


def no_seat() -> HTTPException:
    return HTTPException(401, "This needs a seat's token.", {"WWW-Authenticate": "Bearer"})


async def _host(request: Request) -> Host:
    host: Host = request.app.state.host
    return host


async def _token(
    request: Request,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> str:
    handle = request.path_params.get("handle")
    cookie = request.cookies.get(f"{COOKIE}{handle}", "") if handle else ""
    return bearer.credentials if bearer else cookie


TheHost = Annotated[Host, Depends(_host)]
Token = Annotated[str, Depends(_token)]


def seated(host: TheHost, token: Token) -> Seat:
    if seat := host.seat(token):
        return seat
    raise no_seat()


AnySeat = Annotated[Seat, Depends(seated)]


async def _gm(seat: AnySeat) -> Campaign:
    if isinstance(seat, Campaign):
        return seat
    raise Forbidden("only the GM may do that")


GmSeat = Annotated[Campaign, Depends(_gm)]
