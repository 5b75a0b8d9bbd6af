"""What every command works with: the console, and the campaign if it needs one."""

import os
import re
from abc import abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Self

from pydantic import Field

from woundbook.campaign.campaign import Campaign
from woundbook.campaign.file import SUFFIX
from woundbook.campaign.seat import Confirm
from woundbook.cli.console import Console
from woundbook.cli.questions import Prompter
from woundbook.core.actions import Action, Typed
from woundbook.core.errors import Conflict, InvalidInput
from woundbook.core.model import Model
from woundbook.core.registry import load_ruleset, ruleset_ids
from woundbook.core.report import Entry
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.words import listing
from woundbook.lines.campaigns import campaigns_in, file_name_for
from woundbook.lines.flags import read_typed
from woundbook.lines.front_end import ActionFlags, FrontEnd

MODULES = {
    "demo": "serving", "run": "scenarios", "odds": "odds", "example": "scenarios", "new": "files",
    "play": "prompt", "serve": "serving", "import": "importing", "roster": "importing",
    "correct": "correcting", "backup": "files", "export": "files",
}  # fmt: skip
"""The module of each command that only a terminal has, so that running one imports no other."""
OPEN_NO_CAMPAIGN = ("demo", "run", "example", "new")


class CampaignFlag(Model):
    campaign: str | None = Field(default=None, description="The campaign file.")


class Shell(FrontEnd):
    """The terminal, as a front end."""

    program = "woundbook "
    general_flags = (CampaignFlag,)

    def __init__(self) -> None:
        self.console = Console()
        self.attended, self.progress = self.console.interactive, self.console.progress
        self.prompter = Prompter(self.console)
        self.stored = False
        """The present command has stored something, so its exit code must not say otherwise."""
        self._chosen = os.environ.get("WOUNDBOOK_CAMPAIGN")
        self.flagged = False
        """The present command was given `--campaign`."""
        self._open: Campaign | None = None
        self._revision: object = None

    def choose(self, path: str | None) -> None:
        self.flagged = bool(path)
        if path and self._open:
            raise InvalidInput("--campaign: quit first, to play another")
        if path:
            self._chosen = path

    def is_campaign_named(self) -> bool:
        """Whether it was given, by the flag or the environment, and not found in the folder."""
        return bool(self._chosen)

    def candidates(self) -> list[Path]:
        return [Path(self._chosen)] if self._chosen else campaigns_in(Path())

    def path(self) -> Path:
        """The campaign's file, which may have been named without its ending, or by its title."""
        if os.path.isfile(typed := self.candidates()[0]):  # noqa: PTH113 - it never raises
            return typed
        path = campaign_path(typed)
        return next(filter(os.path.isfile, (path, portable_path(path))), path)

    def meanwhile(self, words: str) -> None:
        if self.attended:
            self.console.progress(1)
            self.console.complain(f"So far, {words}")

    def has_campaign(self) -> bool:
        return len(self.candidates()) == 1 or self._open is not None

    def rulesets(self) -> list[AnyRuleset]:
        if self.has_campaign():
            return [self.campaign.ruleset]
        return [load_ruleset(id) for id in ruleset_ids()]

    def own_command(self, name: str) -> "type[Command] | None":
        return command_named(name) if name in MODULES else None

    def confirm(self, question: str) -> None:
        if not self.console.confirms(question):
            raise Conflict("Nothing has changed.")

    def play(self, action: Action, flags: ActionFlags, confirm: Confirm | None = None) -> Entry:
        asks = self.attended and not (flags.as_json or flags.roll)
        return self._seeded(flags.seed).play(
            action, self.prompter.ask if asks else None, confirm=confirm
        )

    def start_command(self) -> None:
        self.prompter, self.stored = Prompter(self.console), False
        self._revision = self._open and self._open.revision()

    def notice_changes(self) -> None:
        """After a step that succeeded: set `stored` if the campaign has been written to."""
        self.stored |= self._revision != (self._open and self._open.revision())

    @property
    def seat(self) -> Campaign:
        return self._seeded(None)

    def _seeded(self, seed: int | None) -> Campaign:
        if not self.has_campaign():
            raise InvalidInput(self._why_no_campaign())
        if self._open is None or seed is not None:
            path = self._open.path if self._open else self.path()
            self.close()
            self._open = Campaign(path, seed=seed)
            self._revision = self._open.revision()
        return self._open

    def _why_no_campaign(self) -> str:
        if found := self.candidates():
            return (
                f"There are several campaigns here: choose {listing(found, 'or')} with --campaign."
            )
        start = "woundbook new NAME --ruleset GAME"
        return f"There is no campaign here. Start one with `{start}`, or give --campaign FILE."

    def close(self) -> None:
        if self._open:
            self._open.close()
            if problem := self._open.backups.problem:
                self.console.complain(f"The automatic backup failed: {problem}.")
        self._open = None


class Command(Typed):
    """One that only a terminal has."""

    @classmethod
    def read(cls, words: Sequence[str]) -> Self:
        return read_typed(cls, words, CampaignFlag)

    @abstractmethod
    def run(self, shell: Shell) -> None: ...

    def writes(self) -> bool:
        """Whether it stores anything, in the campaign or in a file of its own."""
        return False


def command_named(name: str) -> type[Command]:
    command: type[Command] = getattr(import_module(f"woundbook.cli.{MODULES[name]}"), name.title())
    return command


def campaign_path(path: str | Path) -> Path:
    """A campaign's file, given its name with or without the ending."""
    if os.path.isdir(path) or not Path(path).name:  # noqa: PTH112 - it never raises
        raise InvalidInput(f"{str(path)!r} is a folder, and a campaign is a file")
    has_ending = re.fullmatch(r"\.[A-Za-z][A-Za-z0-9]*", Path(path).suffix)
    return Path(path) if has_ending else Path(f"{Path(path)}{SUFFIX}")


def portable_path(path: Path) -> Path:
    """The same campaign under a name that any system accepts, as the web table would give it."""
    with suppress(InvalidInput):
        if path.suffix == SUFFIX:
            return path.with_name(file_name_for(path.name))
    return path
