"""What one server holds: its campaign, once there is one, and who is asking."""

from contextlib import ExitStack, suppress
from pathlib import Path
from threading import RLock
from typing import Annotated

from anyio import CapacityLimiter
from fastapi import Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from woundbook.campaign.campaign import Campaign
from woundbook.campaign.seat import Seat
from woundbook.campaign.tokens import RevokedTokens, fingerprint, new_token
from woundbook.core.errors import Forbidden, StorageError
from woundbook.web import credentials
from woundbook.web.address import PublicUrl
from woundbook.web.events import Changes
from woundbook.web.last_run import remember
from woundbook.web.limits import Limits

NO_SEAT = "This needs a seat's token."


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
        self.is_demo = False
        path = campaign if isinstance(campaign, Path) else campaign.path
        self.folder = path if path.is_dir() else folder
        """Where the GM may choose a campaign. None if the server is for one campaign only."""
        self.to_create = path if path is campaign and not path.is_dir() else None
        self.home = None if is_demo else (self.folder or path.parent).resolve()
        """Where it keeps what must outlast a restart."""
        self.lan = lan
        """The address for phones on this network, if they may come in."""
        self.public = public
        self.limits = Limits(enforced=public is not None)
        self.changes = Changes(self._revision, self._picture)
        self.redraw_limiter = CapacityLimiter(1)
        """Pages take turns to catch up, or they would crowd out play."""
        self.switching = RLock()
        self.last_switch: dict[str | None, object] = {}
        """What the request that opened this campaign asked for, by its idempotency key."""
        self._gm_tokens = [new_token()]
        self._gm_tokens_lock = RLock()
        self._open = ExitStack()
        self._limits_revision: object = None
        if isinstance(campaign, Campaign):
            self.switch_to(campaign, ExitStack() if is_demo else None)

    def gm_token(self) -> str:
        return self.gm_tokens()[-1]

    def gm_tokens(self) -> list[str]:
        """All that lead to the GM's seat, with the open campaign's own last.

        The others are the one printed before a campaign was open, and those of the campaigns that
        the GM has switched from. Each was a way to the rest, so revoking any ends them all.
        """
        with self._gm_tokens_lock:
            tokens = self._gm_tokens
            with suppress(StorageError):  # a damaged campaign can still be left
                if self.campaign and self.seat(tokens[-1]) is not self.campaign:
                    tokens = [self.campaign.seats().gm]
            if any(revoked := [self.is_revoked(fingerprint(token)) for token in tokens]):
                tokens = [new_token()] if revoked[-1] else tokens[-1:]
            self._gm_tokens = tokens
            return tokens

    def is_revoked(self, token_fingerprint: str) -> bool:
        folders = {self.home, self.campaign and self.campaign.path.resolve().parent}
        return any(
            token_fingerprint in RevokedTokens(folder).successors() for folder in folders if folder
        )

    def current_token(self, token: str) -> str | None:
        """What this token is good for now, if anything."""
        gm_tokens = self.gm_tokens()
        if any(credentials.is_same(each, token) for each in gm_tokens):
            return gm_tokens[-1]
        return token if self.seat(token) else None

    def seat(self, token: str) -> Seat | None:
        try:
            return self.campaign.seat(token) if self.campaign and token else None
        except Forbidden:
            return None

    def handle(self, token: str) -> str:
        """Names this token's seat, in the campaign that is open, in its pages' addresses."""
        return credentials.handle_of(token, self.campaign.path.name if self.campaign else "")

    def link(self, token: str, own_address: str) -> str:
        """A seat's link: for other devices if they may come in, or else at `own_address`."""
        if self.public:
            # A browser never sends the fragment, so no proxy can log it.
            return f"{self.public}/join#token={token}"
        return f"{self.lan or own_address}/?token={token}"

    def switch_to(self, campaign: Campaign, demo: ExitStack | None = None) -> None:
        """Serve this campaign, and close the one before. Closing a `demo` removes its files."""
        with self.switching, ExitStack() as opened:
            if demo:
                opened.push(demo)
            opened.enter_context(campaign)
            token = campaign.seats().gm
            if not demo:
                opened.callback(campaign.backups.save_now)
                if self.folder:
                    remember(self.folder, campaign=campaign.path.name)
            with self._gm_tokens_lock:
                self._gm_tokens = [*(each for each in self.gm_tokens() if each != token), token]
                self.campaign, self.is_demo = campaign, demo is not None
            before, self._open = self._open, opened.pop_all()
            before.close()

    def close(self) -> None:
        self._open.close()

    def _revision(self) -> object:
        campaign = self.campaign
        revision = (campaign, campaign and campaign.revision())
        if self.limits.enforced and revision != self._limits_revision:
            self._limits_revision = revision
            self.limits.set_tokens(self.all_tokens())
        return revision

    def _picture(self, token: str) -> object:
        campaign, seat = self.campaign, self.seat(token)
        if not (campaign and seat):
            return None
        if seat is campaign:
            return campaign, campaign.revision()
        return campaign, seat.picture(), campaign.offered_heroes.all()

    def all_tokens(self) -> list[str]:
        """All that may lead to a seat now."""
        seated: list[str] = []
        with suppress(StorageError):
            seated = self.campaign.tokens() if self.campaign else []
        return [*self.gm_tokens(), *seated]


class LockedOut(HTTPException):
    """The request has no seat in the open campaign. It says why, as far as is safe."""

    def __init__(self, request: Request, host: Host) -> None:
        token = credentials.offered_token(request)
        self.open_instead = ""
        """The name of the open campaign, if this page is another's, but has a seat here too."""
        shown = fingerprint(token) if token else credentials.fingerprint_in_address(request)
        self.is_revoked = host.is_revoked(shown)
        if self.is_revoked:
            why = "This link has been revoked. Ask the GM for a new one."
        elif not token and host.campaign and current_token(request, host):
            self.open_instead = host.campaign.path.stem
            why = f"This page's campaign is no longer open. {self.open_instead} is open instead."
        else:
            why = NO_SEAT
        super().__init__(401, why, {"WWW-Authenticate": "Bearer"})


def current_token(request: Request, host: Host) -> str | None:
    """What a link, or a page of any campaign that this server has had open, is good for now."""
    token = credentials.offered_token(request)
    return host.current_token(token or credentials.token_of_page(request, host.all_tokens()))


async def _host(request: Request) -> Host:
    host: Host = request.app.state.host
    return host


TheHost = Annotated[Host, Depends(_host)]


async def _token(
    request: Request,
    host: TheHost,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> str:
    """The one in the header, or else the page's."""
    if bearer or not host.campaign:
        return bearer.credentials if bearer else ""
    return credentials.token_of_page(request, await run_in_threadpool(host.campaign.tokens))


Token = Annotated[str, Depends(_token)]


def seated(request: Request, host: TheHost, token: Token) -> Seat:
    # Read once, as the GM may switch to a copy with the same tokens in the middle of this.
    if (campaign := host.campaign) and token:
        handle = credentials.handle_of(token, campaign.path.name)
        if credentials.bearer_token(request) == token or request.path_params["handle"] == handle:
            with suppress(Forbidden):
                return campaign.seat(token)
    raise LockedOut(request, host)


AnySeat = Annotated[Seat, Depends(seated)]


async def _gm(seat: AnySeat) -> Campaign:
    if isinstance(seat, Campaign):
        return seat
    raise Forbidden("only the GM may do that")


GmSeat = Annotated[Campaign, Depends(_gm)]
