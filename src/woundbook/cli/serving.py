"""Commands for the web table: `serve` and `demo`."""

import signal
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import Field

from woundbook.campaign.campaign import Campaign
from woundbook.cli.shell import Command, Shell
from woundbook.core.errors import StorageError
from woundbook.web.address import PublicUrl
from woundbook.web.demo import demo_campaign
from woundbook.web.last_run import LastRun

_DEMO_GAME = "wrath-and-glory"


class _Serving(Command):
    port: Annotated[int, Field(ge=0, le=65_535)] = Field(
        default=8712, description="0 takes any free one."
    )
    lan: bool = Field(default=False, description="Let phones on this network in.")
    public_url: str | None = Field(
        default=None, description="`https://HOST[/PATH]`, where a proxy or tunnel offers the table."
    )

    def serve(
        self,
        shell: Shell,
        campaign: Campaign | Path,
        browse: bool,
        folder: Path | None = None,
        is_demo: bool = False,
    ) -> None:
        from woundbook.web.host import Host  # noqa: PLC0415 - brings in FastAPI
        from woundbook.web.server import serve  # noqa: PLC0415

        def announce(text: str) -> None:
            shell.console.line(text, flush=True)

        # Leave as for Ctrl-C, so that the last backup is made and a demo's folder is removed.
        for name in ("SIGTERM", "SIGHUP"):
            if (number := getattr(signal, name, None)) and not signal.getsignal(number):
                with suppress(ValueError):  # only the main thread may
                    signal.signal(number, signal.default_int_handler)
        public = None if self.public_url is None else PublicUrl.parse(self.public_url)
        host = Host(campaign, public=public, folder=folder, is_demo=is_demo)
        serve(host, self.port, self.lan, browse, announce)


class Serve(_Serving):
    """Serve the table to browsers, and print the GM's link.

    The GM can choose, make and restore campaigns in this folder, unless given `--campaign`.
    Of several, it opens the one that was served last.
    """

    browser: bool = Field(default=False, description="Open the link.")

    def writes(self) -> bool:
        return True

    def run(self, shell: Shell) -> None:
        folder = None if shell.is_campaign_named() else Path()
        self.serve(shell, self._first_campaign(shell), self.browser, folder)

    def _first_campaign(self, shell: Shell) -> Campaign | Path:
        """Or else the file to create, or the folder to choose from."""
        if not shell.has_campaign():
            with suppress(StorageError):
                if (last := Path(LastRun.read(Path()).campaign)) in shell.candidates():
                    return Campaign(last)
            return Path()
        try:
            return shell.campaign if shell.path().exists() else shell.path()
        except StorageError:
            if shell.is_campaign_named() or not self.browser:
                raise
            return Path()  # whose page offers the backups


class Demo(_Serving):
    """Try the web table, with a party in mid-fight. Nothing is kept."""

    game: str = _DEMO_GAME
    browser: bool = Field(default=True, description="Do not open the browser.")

    short = ("game",)
    example = "demo foresight"

    def run(self, shell: Shell) -> None:
        with demo_campaign(self.game) as campaign:
            self.serve(shell, campaign, self.browser, is_demo=True)
