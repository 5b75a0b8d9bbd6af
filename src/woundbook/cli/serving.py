"""Commands for the web table: `serve`, `demo` and `seats`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from pydantic import Field

from woundbook.campaign.campaign import Campaign
from woundbook.campaign.file import SUFFIX
from woundbook.cli.shell import JSON, Command, Shell, game_named
from woundbook.core.words import complete

_DEMO_GAME = "wrath-and-glory"


class _Serving(Command):
    port: Annotated[int, Field(ge=0, le=65_535)] = Field(
        default=8712, description="0 takes any free one."
    )
    lan: bool = Field(default=False, description="Let phones on this network in.")

    def serve(self, shell: Shell, campaign: Campaign | Path, browse: bool) -> None:
        from woundbook.web.server import serve  # noqa: PLC0415 - brings in FastAPI

        def announce(text: str) -> None:
            shell.console.line(text, flush=True)

        serve(campaign, self.port, self.lan, browse, announce)


class Serve(_Serving):
    """Serve the table to browsers, and print the GM's link."""

    browser: bool = Field(default=False, description="Open the link.")

    def run(self, shell: Shell) -> None:
        if len(shell.candidates()) > 1 or (shell.has_campaign() and shell.path().exists()):
            self.serve(shell, shell.campaign, self.browser)
        else:
            self.serve(shell, shell.path() if shell.has_campaign() else Path(), self.browser)


class Demo(_Serving):
    """Try the web table, with a party in mid-fight. Nothing is kept."""

    game: str = _DEMO_GAME
    browser: bool = Field(default=True, description="Do not open the browser.")

    short = ("game",)
    example = "demo foresight"

    def run(self, shell: Shell) -> None:
        example = game_named(self.game).example
        with (
            TemporaryDirectory() as folder,
            Campaign.create_from(Path(folder, f"demo{SUFFIX}"), example) as campaign,
        ):
            self.serve(shell, campaign, self.browser)


class Seats(Command):
    """Show the tokens of the GM, the shared screen and each player."""

    revoke: str | None = Field(
        default=None, description="Replace the token of a character, `screen` or `gm`."
    )
    as_json: bool = JSON

    def run(self, shell: Shell) -> None:
        campaign = shell.campaign
        if self.revoke:
            tokens = dict(_rows(campaign))
            campaign.revoke(tokens[complete("seat", self.revoke, tokens)])
        if self.as_json:
            shell.console.json(campaign.seats().model_dump(mode="json"))
        for name, token in () if self.as_json else _rows(campaign):
            shell.console.line(f"{token}  {name}")


def _rows(campaign: Campaign) -> list[tuple[str, str]]:
    seats = campaign.seats()
    return [("GM", seats.gm), ("Screen", seats.screen), *seats.players.items()]
