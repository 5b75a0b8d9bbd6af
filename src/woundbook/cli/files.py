"""Commands that write a file: `new`, `backup` and `export`."""

import json
import time
from contextlib import suppress
from pathlib import Path

from pydantic import Field

from woundbook.campaign.campaign import Campaign
from woundbook.campaign.file import SUFFIX, write_new
from woundbook.cli.shell import Command, Shell, suffixed
from woundbook.core.errors import InvalidInput
from woundbook.core.registry import game_named, ruleset_ids
from woundbook.core.words import listing


class New(Command):
    """Start a campaign file. It never overwrites one."""

    file: str
    ruleset: str | None = Field(default=None, description="The game.")
    source: str | None = Field(
        default=None, description="An export to rebuild, or a scenario to play."
    )

    short = ("file",)
    flags = {"from": "source", "game": "ruleset"}
    example = "new tuesday --ruleset wrath-and-glory\nnew again --from tuesday.json"

    def run(self, shell: Shell) -> None:
        path = suffixed(self.file)
        if self.source and not self.ruleset:
            campaign = Campaign.create_from(path, self.source)
        elif self.ruleset and not self.source:
            campaign = Campaign.create(path, game_named(self.ruleset).id)
        else:
            games = listing(ruleset_ids(), "or")
            raise InvalidInput(f"give either --ruleset ({games}) or --from FILE")
        campaign.close()
        shell.console.say(f"Made {path}, for {campaign.ruleset.title}.")
        if not self.source:
            shell.console.say(
                "Next: `woundbook add --help`, `woundbook import FILE` or `woundbook serve`."
            )


class Backup(Command):
    """Copy the campaign, safely, even while it is in use."""

    file: str | None = Field(
        default=None, description="By default, a dated file in `backups` beside it."
    )

    short = ("file",)

    def run(self, shell: Shell) -> None:
        campaign = shell.campaign
        # In a folder of its own, or commands would find two campaigns and have to ask which.
        dated = f"{campaign.path.stem}-{time.strftime('%Y-%m-%d-%H%M%S')}{SUFFIX}"
        path = suffixed(self.file) if self.file else campaign.path.parent / "backups" / dated
        if not self.file:
            with suppress(OSError):  # writing the file will say what is wrong
                path.parent.mkdir()
        write_new(path, campaign.backup())
        shell.console.line(f"Backed up to {path}")
        if len(shell.candidates()) > 1:
            shell.console.say("Move it to another folder, or commands here will need --campaign.")


class Export(Command):
    """Write the whole campaign as JSON, from which `new --from` rebuilds it."""

    file: str | None = Field(default=None, description="By default, it is printed.")

    short = ("file",)
    example = "export tuesday.json"

    def run(self, shell: Shell) -> None:
        exported = shell.campaign.export()
        if self.file:
            write_new(Path(self.file), json.dumps(exported, ensure_ascii=False).encode())
            shell.console.line(f"Exported to {self.file}")
        else:
            shell.console.json(exported)
