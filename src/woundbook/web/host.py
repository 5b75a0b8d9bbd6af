"""What one server holds: its campaign, once there is one, and who is asking."""

import secrets
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path
from threading import RLock
from typing import Annotated

from anyio import CapacityLimiter
from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from fastapi.security.utils import get_authorization_scheme_param

from woundbook.campaign.campaign import Campaign
from woundbook.campaign.seat import Seat
from woundbook.core.errors import Forbidden, StorageError
from woundbook.web.address import PublicUrl
from woundbook.web.backups import DailyBackups
from woundbook.web.events import Changes
from woundbook.web.limits import Limits

COOKIE = "woundbook-"


class Host:
    def __init__(
        self,
        campaign: Campaign | Path,
        lan: str | None = None,
        *,
        public: PublicUrl | None = None,
        folder: Path | None = None,
        is_demo: bool = False,
    ) -> None:
        """Given a path, it starts with no campaign: that is a file to create, or a folder."""
        self.campaign: Campaign | None = None
        self.backups: DailyBackups | None = None
        is_folder = isinstance(campaign, Path) and campaign.is_dir()
        self.folder = campaign if isinstance(campaign, Path) and is_folder else folder
        """Where the GM may choose a campaign. None if the server is for one campaign only."""
        self.to_create = campaign if isinstance(campaign, Path) and not is_folder else None
        self.lan = lan
        """The address for phones on this network, if they may come in."""
        self.public = public
        self.limits = Limits(enforced=public is not None)
        self.changes = Changes(self._revision, lambda token: self.seat(token) is not None)
        self.redraw_limiter = CapacityLimiter(1)
        """Pages take turns to catch up, or they would crowd out play."""
        self.switching = RLock()
        self.last_switch: str | None = None
        """The idempotency key of the request that opened this campaign."""
        self._first_token = secrets.token_urlsafe(18)
        self._gm_tokens = {self._first_token}
        self._open = ExitStack()
        self._limits_revision: object = None
        if isinstance(campaign, Campaign):
            self._hold(campaign, is_demo)

    def gm_token(self) -> str:
        return self.campaign.seats().gm if self.campaign else self._first_token

    def link(self, token: str) -> str:
        """A seat's link: for other devices if they may come in, or else from a seat's page."""
        if self.public:
            # A browser never sends the fragment, so no proxy can log it.
            return f"{self.public}/join#token={token}"
        return f"{self.lan or '../..'}/?token={token}"

    def current_token(self, token: str) -> str | None:
        """What this token is good for now, if anything.

        The token that was printed before a campaign was open, and that of a GM who has switched
        to another campaign, lead to the GM's seat until the server stops.
        """
        given = token.encode(errors="replace")
        if any(secrets.compare_digest(each.encode(), given) for each in self._gm_tokens):
            return self.gm_token()
        return token if self.seat(token) else None

    def is_gm(self, token: str) -> bool:
        current = self.current_token(token)
        return current is not None and self.seat(current) is self.campaign

    def seat(self, token: str) -> Seat | None:
        try:
            return self.campaign.seat(token) if self.campaign and token else None
        except Forbidden:
            return None

    def switch_to(self, campaign: Campaign, demo: ExitStack | None = None) -> None:
        """Serve this campaign, and close the one before. Closing a `demo` removes its files."""
        with self.switching:
            with ExitStack() as on_error:
                on_error.callback(campaign.close)
                new = campaign.seats().gm
                on_error.pop_all()
            with suppress(StorageError):  # a damaged campaign can still be left
                self._gm_tokens = self._gm_tokens | {self.gm_token()}
            self._gm_tokens = self._gm_tokens - {new}  # so that revoking it ends it
            with self._open.pop_all():
                if demo:
                    self._open.push(demo)
                self._hold(campaign, is_demo=demo is not None)

    def close(self) -> None:
        self._open.close()

    def _hold(self, campaign: Campaign, is_demo: bool) -> None:
        self.campaign = self._open.enter_context(campaign)
        self.backups = None if is_demo else self._open.enter_context(DailyBackups(campaign))

    def _revision(self) -> object:
        campaign = self.campaign
        revision = (campaign, campaign and campaign.revision())
        if self.limits.enforced and revision != self._limits_revision:
            self._limits_revision, tokens = revision, set(self._gm_tokens)
            if seats := campaign and campaign.seats():
                tokens |= {seats.gm, seats.screen, *seats.players.values()}
            self.limits.set_tokens(tokens)
        return revision


def handle_of(token: str) -> str:
    """Names a seat in its pages' addresses and its cookie, so one browser can hold several."""
    return sha256(token.encode(errors="replace")).hexdigest()[:8]


def offered_tokens(request: Request) -> list[str]:
    """The token in the link or the Authorization header or else, from cookies, every seat's."""
    _scheme, bearer = get_authorization_scheme_param(request.headers.get("Authorization"))
    if given := request.query_params.get("token") or bearer:
        return [given]
    return [value for name, value in request.cookies.items() if name.startswith(COOKIE)]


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
