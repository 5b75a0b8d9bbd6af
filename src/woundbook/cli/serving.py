"""Commands for the web table: `serve` and `demo`."""

import signal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from pydantic import Field

from woundbook.campaign.campaign import Campaign
from woundbook.campaign.edits import Newcomer
from woundbook.campaign.file import SUFFIX
from woundbook.cli.shell import Command, Shell
from woundbook.core.fight import side_of
from woundbook.core.registry import game_named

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

    def writes(self) -> bool:
        return True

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
        # Leave as for Ctrl-C, so that the folder is removed.
        for name in ("SIGTERM", "SIGHUP"):
            if number := getattr(signal, name, None):
                signal.signal(number, signal.default_int_handler)
        with (
            TemporaryDirectory() as folder,
            Campaign.create_from(Path(folder, f"demo{SUFFIX}"), example) as campaign,
        ):
            _start_fight(campaign)
            self.serve(shell, campaign, self.browser)


def _start_fight(campaign: Campaign) -> None:
    """Keep the example's enemies in the bestiary and as an encounter, and give someone the turn."""
    table = campaign.sight().known
    enemies = [each for who, each in table.characters.items() if side_of(table, who) == "enemies"]
    if enemies:
        campaign.add_to_bestiary([Newcomer(each.name, each.sheet) for each in enemies])
    if any(each.npc for each in enemies):
        campaign.save_encounter("The same again")
    if campaign.ruleset.turns:
        campaign.start_fight()
