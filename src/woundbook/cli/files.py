"""Commands that write a file: `new`, `backup` and `export`."""

import os
import time
from codecs import iterdecode
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, Self

from pydantic import Field, PrivateAttr

from woundbook.campaign.campaign import Campaign
from woundbook.campaign.file import BACKUPS, SUFFIX
from woundbook.campaign.new_files import names_from, write_new
from woundbook.cli.shell import CampaignFlag, Command, Shell, campaign_path, portable_path
from woundbook.core.errors import InvalidInput
from woundbook.core.model import Model
from woundbook.core.registry import game_named, ruleset_ids
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.words import listing
from woundbook.lines.flags import refuse_other_flags, take_flags, with_short


class New(Command):
    """Start a campaign file. It never overwrites one. The game's house rules are flags."""

    file: str
    ruleset: str | None = Field(default=None, description="The game.")
    source: str | None = Field(
        default=None, description="An export to rebuild, or a scenario to play."
    )
    _options: dict[str, Any] = PrivateAttr(default_factory=dict)

    short = ("file",)
    flags = {"from": "source", "game": "ruleset"}
    example = "new tuesday --ruleset wrath-and-glory\nnew again --from tuesday.json"

    @classmethod
    def game_flags(cls, ruleset: AnyRuleset) -> Sequence[type[Model]]:
        return (ruleset.options,)

    @classmethod
    def read(cls, words: Sequence[str]) -> Self:
        values, left = take_flags(words, cls, cls.flags)
        if ("ruleset" in values) == ("source" in values):
            games = listing(ruleset_ids(), "or")
            raise InvalidInput(f"give either --ruleset ({games}) or --from FILE")
        model = game_named(values["ruleset"]).options if "ruleset" in values else Model
        options, left = take_flags(left, model)
        new = cls.parse(with_short(cls, values, refuse_other_flags(left, cls, model, CampaignFlag)))
        new._options = options
        return new

    def writes(self) -> bool:
        return True

    def run(self, shell: Shell) -> None:
        console, path = shell.console, campaign_path(self.file)
        if os.name == "nt":  # where a colon would name a stream inside another file
            path = portable_path(path)
        if self.ruleset:
            campaign = Campaign.create(path, game_named(self.ruleset).id, self._options)
        else:
            campaign = Campaign.create_from(path, self.source or "")
        campaign.close()
        console.say(f"Made {path}, for {campaign.ruleset.title}.")
        if not self.source:
            next_steps = "`woundbook add --help`, `woundbook import FILE` or `woundbook serve`"
            console.say(f"Next: {next_steps}.")


class Backup(Command):
    """Copy the campaign, safely, even while it is in use."""

    file: str | None = Field(
        default=None, description="By default, a dated file in `backups` beside it."
    )

    short = ("file",)

    def writes(self) -> bool:
        return True

    def run(self, shell: Shell) -> None:
        campaign = shell.campaign
        # In a folder of its own, or commands would find two campaigns and have to ask which.
        dated = f"{campaign.path.stem}-{time.strftime('%Y-%m-%d-%H%M%S')}{SUFFIX}"
        path = campaign_path(self.file) if self.file else campaign.path.parent / BACKUPS / dated
        if not self.file:
            path = next(each for each in names_from(path) if not os.path.lexists(each))
            with suppress(OSError):  # writing the file will say what is wrong
                path.parent.mkdir()
        write_new(path, campaign.iter_backup())
        shell.console.line(f"Backed up to {path}")
        if len(shell.candidates()) > 1:
            shell.console.say("Move it to another folder, or commands here will need --campaign.")


class Export(Command):
    """Write the whole campaign as JSON, from which `new --from` rebuilds it."""

    file: str | None = Field(default=None, description="By default, it is printed.")

    short = ("file",)
    example = "export tuesday.json"

    def writes(self) -> bool:
        return bool(self.file)

    def run(self, shell: Shell) -> None:
        parts = shell.campaign.iter_export()
        if self.file:
            write_new(Path(self.file), parts)
            shell.console.line(f"Exported to {self.file}")
        else:
            shell.console.document(chain(iterdecode(parts, "utf-8"), "\n"))
